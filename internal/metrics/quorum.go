package metrics

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// quorum holds a cluster's control-plane machines that have joined, and whether each serves. It goes by name, since
// a migrated machine has two diagnoses.
type quorum map[string]bool

func quorums(subjects []*subject) map[cluster]quorum {
	all := map[cluster]quorum{}
	for _, s := range subjects {
		if s.controlPlane && s.Kind == model.KindMachine && s.is(api.JoinedCondition, metav1.ConditionTrue) {
			if all[s.cluster] == nil {
				all[s.cluster] = quorum{}
			}
			all[s.cluster][s.Name] = !s.down()
		}
	}
	return all
}

// atRisk reports whether a member is out, and the next failure would cost the majority, or the last one has.
func (q quorum) atRisk() bool {
	serving := 0
	for _, serves := range q {
		if serves {
			serving++
		}
	}
	// Two members are three, of which one has been removed.
	return serving <= len(q)/2+1 && (serving < len(q) || len(q) == 2)
}

func (s *subject) down() bool { return s.is(api.NodeReadyCondition, metav1.ConditionFalse) }

// weakensControlPlane reports whether the subject's trouble keeps a member out of the control plane.
func (s *subject) weakensControlPlane() bool {
	return s.controlPlane && (s.Kind != model.KindMachine || s.down())
}
