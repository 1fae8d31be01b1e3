package rules

import (
	"fmt"
	"slices"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// healthChecks returns those that watch a machine of the pool.
func (p *pool) healthChecks() []*model.HealthCheck {
	checks := evidence.List[*model.HealthCheck](p.view, model.All(p.childKind().Group, model.KindHealthCheck, p.Namespace))
	return slices.DeleteFunc(checks, func(check *model.HealthCheck) bool {
		return check.Group == model.ClusterAPIGroup && check.ClusterName != p.ClusterName ||
			!check.Selects(p.MachineLabels) && !slices.ContainsFunc(p.family().machines, func(m member) bool { return check.Selects(m.Metadata().Labels) })
	})
}

// remediationIsBlocked needs Nodes in trouble: a health check short-circuits during ordinary provisioning too.
func (p *pool) remediationIsBlocked() *Finding {
	faults := p.family().faults()
	if !p.OwnsMachines() || len(faults) == 0 || faults[0].Cause != api.CauseNodeNotReady && faults[0].Cause != api.CauseNodeMissing {
		return nil
	}
	for _, check := range p.healthChecks() {
		if !check.Allowed.False() {
			continue
		}
		symptom := p.rolledUp(faults[0])
		f := &Finding{
			Cause: api.CauseRemediationBlocked, Since: model.Latest(check.Allowed.Since, symptom.Since),
			Message:  fmt.Sprintf("%s replaces no machine, because too many are unhealthy: %d of %d.", check.Ref, len(faults[0].members), len(p.family().machines)),
			Evidence: append([]api.Evidence{condition(check.Ref, check.Allowed)}, symptom.Evidence...),
			Steps:    []remedy.Step{{Description: "So many failures at once usually share a cause, such as a zone, a network or a datastore. Look for that first."}},
		}
		f.Steps = append(f.Steps, symptom.Steps...)
		return f
	}
	return nil
}
