package engine

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/rules"
)

// stands reports whether the last trouble is kept because the Node, infrastructure machine or machines that showed
// it cannot be read. Progress ends it, and so does a finding that is more than a guess.
func (r *run) stands(found []rules.Finding, stages []rules.Stage, view *evidence.View) bool {
	if r.previous == nil || !r.previous.State.Troubled() || len(r.previous.Findings) == 0 || slices.ContainsFunc(stages, r.isProgress) ||
		len(found) > 0 && found[0].Severity != api.SeverityInfo && found[0].Confidence != api.ConfidenceLow {
		return false
	}
	for _, key := range view.Reads() {
		kind := key.Ref
		switch {
		case key.Index == model.Itself && (kind.Kind == model.KindNode || rules.MayBeSubject(kind)) && r.engine.source.Objects().Get(kind) == nil:
		case key.Index == model.ChildrenOf && len(r.engine.source.Objects().List(key)) == 0 && r.previous.Findings[0].Rule == rules.ChildrenInTrouble:
			kind.Kind = childKinds[kind.Kind]
			if kind.Group == model.ControlPlaneGroup || key.Ref.Kind == model.KindNodePool {
				kind.Group = model.ClusterAPIGroup
			}
		default:
			continue
		}
		if _, gap := view.Covered(kind, ""); gap != nil && gap.Reason == api.SourceFailedReason {
			view.Miss(gap)
			return true
		}
	}
	return false
}

var childKinds = map[string]string{
	model.KindMachineSet: model.KindMachine, model.KindControlPlaneMachineSet: model.KindMachine, model.KindKubeadmControlPlane: model.KindMachine,
	model.KindMachineDeployment: model.KindMachineSet, model.KindNodePool: model.KindMachineDeployment, model.KindHostedCluster: model.KindNodePool,
}

func (r *run) isProgress(stage rules.Stage) bool {
	before := meta.FindStatusCondition(r.previous.Conditions, stage.Type)
	return before == nil || stage.Status == metav1.ConditionTrue && before.Status != metav1.ConditionTrue
}
