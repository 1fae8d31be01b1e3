package rules

import (
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// hasNoMachine reports whether an infrastructure machine is a subject. Any other shows on its Machine's diagnosis.
func (s *subject) hasNoMachine(infra *model.ProviderObject) bool {
	if !model.IsInfraMachine(infra.Ref) || infra.Labels[clusterv1.MachinePoolNameLabel] != "" ||
		len(evidence.List[*model.Machine](s.view, model.Key{Index: model.UsersOf, Ref: infra.Ref})) > 0 {
		return false
	}
	coverage, _ := s.view.Covered(model.Ref{Group: model.ClusterAPIGroup, Kind: model.KindMachine, Namespace: infra.Namespace}, infra.ClusterName)
	if coverage == evidence.Unseen || coverage == evidence.Likely && s.setLacksMachines(infra) {
		return false
	}
	// It is made a moment before its Machine, and may be seen a moment longer.
	return s.overdue(s.memory.Noticed("no machine", model.Latest(infra.Created, infra.Deleted)), api.StageError)
}

// setLacksMachines reports whether saved files hold fewer Machines than their MachineSet counts, or not the set.
func (s *subject) setLacksMachines(infra *model.ProviderObject) bool {
	ref := model.Ref{Group: model.ClusterAPIGroup, Kind: model.KindMachineSet, Namespace: infra.Namespace, Name: infra.Labels[clusterv1.MachineSetNameLabel]}
	if set := evidence.Get[*model.Pool](s.view, ref); set != nil {
		return set.Replicas > len(evidence.List[*model.Machine](s.view, model.Key{Index: model.ChildrenOf, Ref: ref}))
	}
	return !infra.Parent.IsZero() && !infra.Deleting() && !s.view.Absent(ref, infra.ClusterName)
}

func isOrphaned(s *subject) *Finding {
	infra, ok := s.object.(*model.ProviderObject)
	since := model.Latest(s.meta.Created, s.meta.Deleted)
	if !ok || s.pauser() != nil || !s.overdue(since, api.StageReconcile) {
		return nil
	}
	f := &Finding{
		Cause: api.CauseOrphaned, Message: "No Machine refers to this " + infra.Kind + ", so nothing manages it.", Since: since,
		Evidence: []api.Evidence{field(infra.Ref, "owner", "no Machine")},
		Steps: []remedy.Step{{
			Description: "It has no instance. Unless its Machine is still to be created, delete it.",
			Command:     s.cli.On("delete", infra.Ref, "--wait=false"), Risk: "Deletes the " + infra.Kind + ".",
		}},
	}
	if infra.ProviderID != "" {
		f.Evidence = append(f.Evidence, field(infra.Ref, "spec.providerID", infra.ProviderID))
		f.Steps = []remedy.Step{{
			Description: "Check whether the instance " + infra.InstanceID() + " still runs, and serves as a Node. A provider does not act on an object " +
				"without a Machine, so remove the instance yourself, and only then this object and its finalizer.",
		}}
	}
	return f
}
