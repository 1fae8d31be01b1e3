package rules

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// Stage is a step in a machine's life, and whether it has been passed.
type Stage struct {
	Type   string
	Status metav1.ConditionStatus
	Since  time.Time
}

func (m *machine) stages() {
	add := func(kind string, passed, known bool, since time.Time) {
		stage := Stage{kind, metav1.ConditionTrue, since}
		if !passed && known {
			stage.Status, stage.Since = metav1.ConditionFalse, m.out.Since
		} else if !passed {
			stage.Status, stage.Since = metav1.ConditionUnknown, m.out.Since
		}
		m.out.Stages = append(m.out.Stages, stage)
	}
	joined, joinedAt := m.Node != "", m.ready.TrueSince()
	if m.node != nil {
		joinedAt = m.node.Created
	}
	add(api.ProvisionedCondition, m.provisioned(), true, m.provisionedAt())
	ignitionFails := slices.ContainsFunc(m.out.Findings, func(f Finding) bool {
		return f.Cause == api.CauseIgnitionUnreachable || f.Cause == api.CauseIgnitionRejected
	})
	add(api.IgnitedCondition, joined || !ignitionFails && (m.ignited || m.stageBefore(api.IgnitedCondition).Status == metav1.ConditionTrue), !m.provisioned() || ignitionFails, m.provisionedAt())
	add(api.JoinedCondition, joined, true, cmp.Or(joinedAt, m.provisionedAt()))
	add(api.NodeReadyCondition, m.ready.True(), !joined || m.ready.Unmet(), m.ready.Since)
	if m.Deleting() {
		add(api.DrainedCondition, m.drained(), true, m.drainedAt())
		add(api.TerminatedCondition, !slices.ContainsFunc(m.Finalizers, isControllerFinalizer), true, m.drainedAt())
	}
}

// stageBefore is a stage as the last diagnosis had it.
func (s *subject) stageBefore(stage string) metav1.Condition {
	if s.previous == nil {
		return metav1.Condition{}
	}
	return ptr.Deref(meta.FindStatusCondition(s.previous.Conditions, stage), metav1.Condition{})
}

// passedAt is when a stage that has been passed was seen to be, or zero.
func (s *subject) passedAt(stage string) time.Time {
	if before := s.stageBefore(stage); before.Status != metav1.ConditionFalse {
		return before.LastTransitionTime.UTC()
	}
	return s.view.Now
}
