package rules

import (
	"cmp"
	"slices"
	"strings"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// preflight returns what says that a check holds the pool back, or nil.
func (p *pool) preflight() *complaint {
	for _, c := range p.Conditions {
		blocked := c.True() && strings.HasPrefix(c.Type, "Scaling") && strings.Contains(c.Message, "is blocked because") && !mentionsAny(c.Message, "not exist")
		if blocked || c.False() && c.Reason == "PreflightCheckFailed" || c.True() && c.Type == "Degraded" && p.Kind == model.KindControlPlaneMachineSet && !p.Inactive {
			said := standing(conditionSource(p.Ref, c), cmp.Or(c.Message, c.Reason), c.Since)
			return &said
		}
	}
	if p.work == "" {
		return nil
	}
	for _, e := range slices.Backward(p.view.Events(p.meta)) {
		if e.Reason == "ControlPlaneUnhealthy" && !e.Last.Before(p.changed) {
			return &fromEvents([]*model.Event{e})[0]
		}
	}
	// Once the Event has expired, the conditions that the checks read are left.
	if c := slices.IndexFunc(p.Conditions, func(c model.Condition) bool {
		return c.Unmet() && (c.Type == "EtcdClusterHealthy" || c.Type == "ControlPlaneComponentsHealthy")
	}); c >= 0 {
		said := standing(conditionSource(p.Ref, p.Conditions[c]), p.Conditions[c].Text(), p.Conditions[c].Since)
		return &said
	}
	return nil
}

func (p *pool) preflightFails() *Finding {
	said := p.preflight()
	if said == nil || p.Deleting() || p.machinesMove() {
		return nil
	}
	since, patience := model.Latest(said.first, p.changed, p.workSince), p.deadline(api.StageRollout)
	if mentionsAny(said.text, "is upgrading", "is provisioning") {
		patience *= 3 // workers wait for a whole control plane
	}
	if before := p.remembered(p.changed); before != nil && !said.standing {
		since = before.Since
	}
	if !p.lasted(since, patience) {
		return nil
	}
	reason := said.text
	for _, lead := range []string{"is blocked because:", "to continue reconciliation:"} {
		if _, rest, found := strings.Cut(reason, lead); found {
			reason = rest
		}
	}
	f := &Finding{
		Cause: api.CausePreflightBlocked, Message: because("A check holds the pool back", reason), Since: since, Evidence: []api.Evidence{said.evidence()},
		Severity: degradedIf(p.work == "" && p.Kind == model.KindControlPlaneMachineSet),
		Steps:    []remedy.Step{p.cli.Describe("Repair what the check names; the pool then goes on by itself. Do not skip the check.", p.Ref)},
	}
	for _, m := range p.family().machines {
		for _, c := range model.ConditionsOf(m.Object) {
			if c.Unmet() && (c.Type == "EtcdMemberHealthy" || strings.HasSuffix(c.Type, "PodHealthy")) {
				f.Evidence = append(f.Evidence, condition(m.Metadata().Ref, c))
			}
		}
	}
	switch {
	case mentionsAny(reason, "unmanaged node"):
		f.Steps = []remedy.Step{{
			Description: "Find the control-plane Node that has no Machine. If its instance is gone, check that etcd has no member on it, then delete the Node.",
			Command:     p.cli.Run("get", "nodes", "-l", "node-role.kubernetes.io/master", "-o", `custom-columns=NODE:.metadata.name,MACHINE:.metadata.annotations.machine\.openshift\.io/machine`),
		}}
	case mentionsAny(reason, "version") && p.outermost != nil && !p.ControlPlane:
		f.Steps = append(f.Steps, p.cli.Edit("Upgrade the control plane first, or set the pool's version back to the control plane's.", &p.outermost.Meta, "Changes the version of the pool's machines."))
	}
	return f
}
