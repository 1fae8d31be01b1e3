package policy

import (
	"time"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// defaults are several times what a healthy stage takes, and well under the hour of OpenShift's own alerts.
var defaults = map[v1alpha1.Stage]time.Duration{
	v1alpha1.StageReconcile:      10 * time.Minute,
	v1alpha1.StageProvision:      20 * time.Minute,
	v1alpha1.StageJoin:           20 * time.Minute,
	v1alpha1.StageNodeReady:      10 * time.Minute,
	v1alpha1.StageDrain:          20 * time.Minute,
	v1alpha1.StageHook:           30 * time.Minute,
	v1alpha1.StageDelete:         20 * time.Minute,
	v1alpha1.StageControlPlane:   30 * time.Minute,
	v1alpha1.StageRollout:        30 * time.Minute,
	v1alpha1.StageMigration:      15 * time.Minute,
	v1alpha1.StageError:          90 * time.Second,
	v1alpha1.StageTransientError: 10 * time.Minute,
}

// longest keeps a deadline from overflowing where a rule multiplies it.
const longest = 30 * 24 * time.Hour

// physical is for servers that test their memory, are wiped and reboot several times.
var physical = map[v1alpha1.Stage]time.Duration{
	v1alpha1.StageProvision: 90 * time.Minute,
	v1alpha1.StageJoin:      60 * time.Minute,
	v1alpha1.StageNodeReady: 30 * time.Minute,
	v1alpha1.StageDelete:    60 * time.Minute,
}

var platformDefaults = map[v1alpha1.Platform]map[v1alpha1.Stage]time.Duration{
	v1alpha1.PlatformBareMetal: physical,
	v1alpha1.PlatformAgent:     physical,
	v1alpha1.PlatformKubeVirt:  {v1alpha1.StageProvision: 30 * time.Minute, v1alpha1.StageJoin: 30 * time.Minute},
	v1alpha1.PlatformPowerVS:   {v1alpha1.StageProvision: 45 * time.Minute, v1alpha1.StageJoin: 45 * time.Minute},
}

// Deadline is how long a subject may take for a stage.
func (p *Policy) Deadline(stage v1alpha1.Stage, subject Subject) time.Duration {
	for i := len(p.deadlines) - 1; i >= 0; i-- {
		if deadline, set := p.deadlines[i].stages[stage]; set && p.deadlines[i].selects(subject) {
			return deadline
		}
	}
	if deadline, set := platformDefaults[subject.Platform][stage]; set {
		return deadline
	}
	return defaults[stage]
}
