package adapt

import (
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

func condition[Type, Status ~string](kind Type, status Status, reason, message string, since metav1.Time) model.Condition {
	return model.Condition{
		Type: intern(string(kind)), Status: intern(metav1.ConditionStatus(status)), Reason: intern(reason), Since: since.UTC(),
		// Without its request ID, a retry that fails in the same way is no change.
		Message: intern(foreign.Steady(message)),
	}
}

func conditions(list []metav1.Condition) model.Conditions { return capiConditions(list, nil) }

func mapiConditions(list []machinev1beta1.Condition) model.Conditions {
	adapted := slices.Grow(model.Conditions(nil), len(list))
	for _, c := range list {
		adapted = append(adapted, condition(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime))
	}
	return adapted
}

// capiConditions leaves out the older conditions that only repeat that all is well.
func capiConditions(newer []metav1.Condition, older clusterv1.Conditions) model.Conditions { //nolint:staticcheck // Both generations are in use.
	older = slices.DeleteFunc(slices.Clone(older), func(c clusterv1.Condition) bool { //nolint:staticcheck // As above.
		return c.Status == corev1.ConditionTrue && meta.IsStatusConditionTrue(newer, string(c.Type))
	})
	adapted := slices.Grow(model.Conditions(nil), len(newer)+len(older))
	for _, c := range newer {
		adapted = append(adapted, condition(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime))
	}
	for _, c := range older {
		old := condition(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
		old.Severity = intern(string(c.Severity))
		adapted = append(adapted, old)
	}
	return adapted
}
