package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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

// recentFailures remembers the machines that went without having become Nodes, until a later one has.
func (p *pool) recentFailures() []api.MachineFailure {
	if !p.OwnsMachines() {
		return nil
	}
	var failures []api.MachineFailure
	if p.previous != nil {
		failures = slices.Clone(p.previous.RecentFailures)
	}
	failures = append(failures, p.memory.Departed(p.Ref)...)
	var success time.Time
	for _, m := range p.family().machines {
		if machine, ok := m.Object.(*model.Machine); ok && machine.Node != "" {
			success = model.Latest(success, machine.Created)
		}
	}
	if p.awaitsNode() {
		failures = append(failures, p.remediated()...)
	}
	var kept []api.MachineFailure
	for _, f := range failures {
		if !f.Time.After(success) || slices.ContainsFunc(kept, func(known api.MachineFailure) bool { return known.Machine == f.Machine }) {
			continue
		}
		kept = append(kept, f)
	}
	slices.SortStableFunc(kept, func(a, b api.MachineFailure) int {
		return cmp.Or(a.Time.Compare(b.Time.Time), cmp.Compare(a.Machine, b.Machine))
	})
	return thinned(kept)
}

// thinned bounds a list of failures. A wide pool fills it in one round, so rounds are kept before their members.
func thinned(failures []api.MachineFailure) []api.MachineFailure {
	for len(failures) > api.MaxRecentFailures {
		starts, drop := rounds(failures), 0
		for i := range failures {
			if !slices.Contains(starts, i) {
				drop = i
				break
			}
		}
		failures = slices.Delete(failures, drop, drop+1)
	}
	return failures
}

// rounds returns the places of the failures that each replaced the one before, without a long break.
func rounds(failures []api.MachineFailure) (starts []int) {
	const slack, longBreak = 5 * time.Second, 2 * time.Hour
	for i, f := range failures {
		if f.Created == nil {
			continue
		}
		if len(starts) > 0 {
			gap := f.Created.Sub(failures[starts[len(starts)-1]].Time.Time)
			if gap < -min(slack, f.Time.Sub(f.Created.Time)/2) {
				continue
			} else if gap > longBreak {
				starts = nil
			}
		}
		starts = append(starts, i)
	}
	return starts
}

func (p *pool) awaitsNode() bool {
	return p.short || slices.ContainsFunc(p.family().machines, func(m member) bool {
		machine, ok := m.Object.(*model.Machine)
		return ok && machine.Node == ""
	})
}

// remediated reads failures out of the Events about machines that a health check has removed.
func (p *pool) remediated() (failures []api.MachineFailure) {
	about := map[string][]*model.Event{}
	for _, e := range evidence.List[*model.Event](p.view, model.MemberEvents(p.Namespace, p.Name)) {
		about[e.About.Name] = append(about[e.About.Name], e)
	}
	for _, m := range p.family().machines {
		delete(about, m.Metadata().Name)
	}
	for _, name := range slices.Sorted(maps.Keys(about)) {
		var first, removed time.Time
		joined := false
		for _, e := range about[name] {
			first = model.Earliest(first, e.First)
			if e.Reason == "MachineDeleted" || e.Reason == "MachineMarkedUnhealthy" {
				// The Event names the machine as namespace/check/machine/node.
				removed, joined = model.Latest(removed, e.First), joined || strings.Contains(e.Message, name+"/") && !strings.Contains(e.Message, name+"/ ")
			}
			joined = joined || e.Reason == "SuccessfulSetNodeRef"
		}
		if removed.IsZero() || joined {
			continue
		}
		failure := api.MachineFailure{Machine: name, Created: new(metav1.NewTime(first)), Time: metav1.NewTime(removed)}
		if g := leading(p.weigh(fromEvents(about[name]), first)); g != nil && g[0].clarity() == specific {
			f := p.explain(g, p.target(p.Spec), p.facts(p.Spec))
			failure.Cause, failure.Message = f.Cause, f.Message
		}
		failures = append(failures, failure)
	}
	return failures
}

func (p *pool) replacesInALoop() *Finding {
	failures := p.out.RecentFailures
	starts := rounds(failures)
	// An autoscaler may give up a machine or two. A health check that removes one has seen it fail.
	needed := 3
	if len(starts) == 2 && len(p.healthChecks())+len(p.remediated()) > 0 {
		needed = 2
	}
	if len(starts) < needed || p.Desired == 0 || p.Deleting() || !p.awaitsNode() {
		return nil
	}
	loop := &Finding{
		Cause: api.CauseReplacementLoop, Message: "Machines are replaced again and again before they become Nodes.", Since: failures[starts[0]].Time.UTC(),
		Evidence: []api.Evidence{field(p.Ref, "machines removed without a Node", "several in a row; this diagnosis lists the latest under recentFailures")},
	}
	for _, check := range p.healthChecks() {
		if p.api == api.HyperShift {
			break
		}
		loop.Steps = append(loop.Steps, remedy.Step{
			Description: "Pause " + check.String() + ", so that one machine lives long enough to show why. If they are only slow, raise its nodeStartupTimeout.",
			Command:     p.cli.On("annotate", check.Ref, "cluster.x-k8s.io/paused=", "--overwrite"),
			Risk:        "No unhealthy machine that it watches is replaced until you remove the annotation.",
		})
	}
	if len(loop.Steps) == 0 {
		loop.Steps = []remedy.Step{{Description: "Stop what removes them (a health check, a NodePool's autoRepair or the autoscaler), so that one machine lives long enough to show why."}}
	}
	loop.Steps = append(loop.Steps, remedy.Step{
		Description: "Then read that machine's diagnosis.",
		Command:     p.cli.Run("get", "machinediagnosis", "-n", p.Namespace, "-l", api.PoolLabel+"="+p.out.Lineage.Labels[api.PoolLabel]),
	})

	cause := p.causeOfLoop(failures)
	if cause == nil {
		return loop
	}
	cause.Message, cause.Since, cause.Severity = "Machines are replaced again and again: "+continued(cause.Message), loop.Since, api.SeverityCritical
	cause.Evidence, cause.Steps = append(cause.Evidence, loop.Evidence...), append(cause.Steps, loop.Steps...)
	if before := p.remembered(time.Time{}); before != nil && before.Cause == cause.Cause {
		cause = before // the machines differ from round to round, and the fault does not
	}
	cause.besides = []*Finding{loop}
	return cause
}

// causeOfLoop is the last cause known of a machine of the loop, living or gone.
func (p *pool) causeOfLoop(failures []api.MachineFailure) *Finding {
	telling := func(cause api.Cause) bool { return cause != "" && cause != api.CauseNodeNotJoined }
	for _, m := range p.family().machines {
		machine, ok := m.Object.(*model.Machine)
		if ok && machine.Node == "" && m.status != nil && len(m.status.Findings) > 0 && telling(m.status.Findings[0].Cause) && !machine.Deleting() {
			return restore(m.status.Findings[0])
		}
	}
	for _, failure := range slices.Backward(failures) {
		if telling(failure.Cause) {
			return &Finding{
				Cause: failure.Cause, Confidence: api.ConfidenceMedium, Message: failure.Message,
				Evidence: []api.Evidence{{Source: "Last diagnosis of Machine " + failure.Machine, Excerpt: failure.Message}},
				Steps:    []remedy.Step{{Description: "Read what to do about this cause.", Command: "machine-doctor explain " + remedy.Words(string(failure.Cause))}},
			}
		}
	}
	return nil
}
