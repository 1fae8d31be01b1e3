package rules

import (
	"fmt"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

func (s *subject) isPaused(object *model.Meta) bool {
	return object.PausedBy != "" && (object.PausedUntil.IsZero() || !s.view.Passed(object.PausedUntil))
}

// pauser returns the object on which a person set the pause that holds the subject, or nil.
func (s *subject) pauser() *model.Meta {
	holders := []*model.Meta{s.meta}
	if s.cluster != nil {
		holders = append(holders, &s.cluster.Meta)
	}
	if m, ok := s.object.(*model.Machine); ok {
		if infra := evidence.Get[*model.ProviderObject](s.view, m.Infra); infra != nil {
			holders = append(holders, &infra.Meta)
		}
	}
	at := slices.IndexFunc(holders, s.isPaused)
	if at < 0 {
		return nil
	}
	// HyperShift hands its own pause down, and would put it back.
	for _, ancestor := range s.out.Lineage.Ancestors {
		if ancestor.PausedBy == model.PausedUntilField && s.isPaused(ancestor) && holders[at].Group != model.HyperShiftGroup {
			return ancestor
		}
	}
	return holders[at]
}

func pausedWithWork(s *subject) *Finding {
	pauser := s.pauser()
	if pauser == nil {
		return nil
	}
	how := pauser.PausedBy
	if how == clusterv1.PausedAnnotation {
		how = "the annotation " + how
	}
	said := model.ConditionsOf(s.object).Get("Paused", "ReconciliationActive")
	// Without its twin in sight, a paused copy may well be the one that is meant to be paused.
	mayBeMirror := !s.meta.Twin().IsZero() && s.view.Coverage(s.meta.Twin(), s.meta.ClusterName) != evidence.Complete
	if s.work == "" || mayBeMirror {
		if s.out.State == api.StateHealthy || mayBeMirror {
			s.held = mayBeMirror
			s.settle(api.StatePaused, fmt.Sprintf("Paused by %s on %s.", how, pauser.Ref), said.Since)
		}
		return nil
	}
	since := s.memory.Noticed("paused with work", model.Latest(s.workSince, said.Since))
	if !s.overdue(since, api.StageReconcile) {
		return s.hold(fmt.Sprintf("Waiting for the pause on %s to end.", pauser.Ref))
	}
	resume := remedy.Step{
		Description: "Find out who paused it and why; a cluster that is being moved must stay paused. Then resume it.",
		Risk:        "The controller at once does all that has waited, deletions and rollouts included.",
	}
	switch pauser.PausedBy {
	case model.PausedField:
		resume.Command = s.cli.On("patch", pauser.Ref, "--type=merge", "-p", `{"spec":{"paused":false}}`)
	case model.PausedUntilField:
		resume.Command = s.cli.On("patch", pauser.Ref, "--type=merge", "-p", `{"spec":{"pausedUntil":null}}`)
	default:
		resume.Command = s.cli.On("annotate", pauser.Ref, pauser.PausedBy+"-")
	}
	f := &Finding{
		Cause: api.CausePaused, Since: since, Steps: []remedy.Step{s.cli.Change(pauser, resume)},
		Message:  fmt.Sprintf("%s is paused by %s, so the %s cannot %s.", pauser.Ref, how, s.meta.Kind, s.work),
		Evidence: []api.Evidence{field(pauser.Ref, pauser.PausedBy, "set")},
	}
	if pauser == s.meta {
		f.Message = fmt.Sprintf("The %s is paused by %s, so it cannot %s.", s.meta.Kind, how, s.work)
	} else if pauser.Kind == model.KindCluster || pauser.Kind == model.KindHostedCluster {
		f.SharedFault = pauser.String()
	}
	if pauser != s.meta && pauser.Group == model.HyperShiftGroup {
		f.CausedBy = pauser.Ref
	}
	return f
}
