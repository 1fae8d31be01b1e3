package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/logs"
	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// retryHorizon is how long a call that keeps failing can go unreported: an Event series is refreshed every 30 minutes.
const retryHorizon = 35 * time.Minute

// provider is the controller that talks to the machine's provider, and the object that it logs about.
func (m *machine) provider() (evidence.Controller, model.Ref) {
	switch m.api {
	case api.MachineAPI:
		return evidence.MachineController, m.Ref
	case api.HyperShift:
		return evidence.HostedProvider(m.Namespace), m.Infra
	}
	return evidence.Provider(m.Infra), m.Infra
}

func (m *machine) infraMeta() *model.Meta {
	if m.infra != nil {
		return &m.infra.Meta
	}
	return &model.Meta{Ref: m.Infra}
}

func (m *machine) events() []*model.Event {
	events := m.view.Events(m.meta)
	if !m.Infra.IsZero() {
		events = append(events, m.view.Events(m.infraMeta())...)
	}
	return events
}

// progress is the last time at which the machine is known to have moved on. Errors from before it are history.
func (m *machine) progress() time.Time {
	at := model.Latest(m.Created, m.Deleted, m.ProviderConditions.Get("MachineCreation", "MachineCreated").TrueSince())
	if exists := m.Conditions.Get("InstanceExists"); exists.Status != metav1.ConditionUnknown {
		at = model.Latest(at, exists.Since)
	}
	if m.infra != nil {
		for _, c := range m.infra.Conditions {
			// The AWS provider says Deleting anew before each attempt to terminate.
			if c.Type != "Paused" && c.Reason != "Deleting" && (c.True() || c.Severity == "Info" || c.Reason == "InstanceNotReady") {
				at = model.Latest(at, c.Since)
			}
		}
	}
	if m.node != nil {
		at = model.Latest(at, m.node.Created)
	}
	// Not every provider dates a stage, so the last diagnosis tells too.
	if m.provisioned() {
		at = model.Latest(at, m.passedAt(api.ProvisionedCondition))
	}
	if m.Node != "" {
		at = model.Latest(at, m.passedAt(api.JoinedCondition))
	}
	for _, e := range m.events() {
		switch {
		case e.Warning:
		case slices.Contains([]string{"Create", "Created", "SuccessfulCreate", "Successfulcreateserver", "SuccessfulSetNodeRef"}, e.Reason):
			at = model.Latest(at, e.First)
		case m.provisioned() && !m.Deleting() && (e.Reason == "Update" || e.Reason == "Updated"):
			at = model.Latest(at, e.Last)
		}
	}
	return at
}

// statusComplaints are the errors in the Machine, its infrastructure machine and its host.
func (m *machine) statusComplaints() (found []complaint) {
	if m.Failure != "" && !m.Deleting() {
		found = append(found, standing(field(m.Ref, "status error", "").Source, m.Failure, cmp.Or(m.Updated, m.Created)))
	}
	if exists := m.Conditions.Get("InstanceExists"); exists.Status == metav1.ConditionUnknown {
		found = append(found, standing(conditionSource(m.Ref, exists), exists.Text(), exists.Since))
	}
	if c := m.ProviderConditions.Get("MachineCreation", "MachineCreated"); c.False() && c.Message != "" && m.Node == "" && !m.Deleting() {
		one := standing(m.String()+", providerStatus condition "+c.Type+"=False", c.Message, c.Since)
		// Not every provider resets the condition once the instance exists.
		one.standing = !m.provisioned() || m.terminal()
		found = append(found, one)
	}
	switch mirrored := m.Conditions.Get("InfrastructureReady"); {
	case m.infra != nil:
		if m.infra.Failure != "" && !m.Deleting() {
			found = append(found, standing(field(m.Infra, "status.failureMessage", "").Source, m.infra.Failure, cmp.Or(mirrored.Since, m.Created)))
		}
		for _, c := range fromConditions(m.Infra, m.infra.Conditions) {
			// What kept the instance from being created does not keep it from being deleted.
			if !c.last.Before(m.Deleted) {
				found = append(found, c)
			}
		}
	case !m.Deleting():
		found = append(found, fromConditions(m.Ref, model.Conditions{mirrored})...)
	}
	if host := evidence.Get[*model.Host](m.view, m.hostRef()); host != nil && host.Error != "" {
		found = append(found, standing(field(host.Ref, "status.errorMessage", "").Source, host.ErrorType+": "+host.Error, model.Latest(host.Attempted, m.Created)))
	}
	return found
}

// complaints are all the errors about the machine, stale ones too. Logs are fetched only for an unsettled machine.
func (m *machine) complaints(progress time.Time) []complaint {
	found := m.statusComplaints()
	for _, e := range m.events() {
		// Health checks and drains have rules of their own, and a launch that later succeeded is history.
		launched := m.api != api.MachineAPI && e.Reason == "FailedCreate" && m.instance.ProviderID != "" && !m.terminal()
		if !launched && !strings.Contains(e.Reason, "Drain") && !strings.Contains(e.Reason, "Unhealthy") && !strings.Contains(e.Reason, "NodeRef") {
			found = append(found, fromEvents([]*model.Event{e})...)
		}
	}
	unsettled := m.work != "" || m.terminal() || slices.ContainsFunc(found, func(c complaint) bool {
		return !c.weak && (c.standing || !c.last.Before(progress) && !m.lasted(c.last, retryHorizon))
	})
	controller, about := m.provider()
	log := m.view.LogAtHand(controller)
	if unsettled && !about.IsZero() {
		log = m.view.Log(controller)
		found = append(found, m.hearsay()...)
	}
	entries := log.About(about, m.view.Now)
	if id := m.instance.InstanceID(); unsettled && id != "" && id != m.Name {
		entries = append(entries, log.Mentioning(m.view.Now, id)...)
	}
	entries = slices.DeleteFunc(entries, func(e logs.Entry) bool { return isAboutDrain(e.Text) })
	// A reconcile that began after the last error, and had time to fail, shows that the error has passed.
	if attempt := log.LastAttempt(m.Name, m.view.Now); m.serves() && len(entries) > 0 && attempt.After(entries[len(entries)-1].Last) && m.lasted(attempt, sameAttempt) {
		return slices.DeleteFunc(found, func(c complaint) bool { return !c.standing && c.last.Before(attempt) })
	}
	return append(found, fromLog(controller, entries)...)
}

// hearsay is what Cluster API's own manager and the infrastructure cluster say about the machine.
func (m *machine) hearsay() (found []complaint) {
	if m.api == api.MachineAPI {
		return nil
	}
	core := m.coreController()
	found = marked(fromLog(core, m.view.Log(core).About(m.Ref, m.view.Now)), asHearsay)
	if m.cluster == nil || m.cluster.Infra.IsZero() {
		return found
	}
	for _, c := range fromEvents(m.view.Events(&model.Meta{Ref: m.cluster.Infra})) {
		// A failed lookup of instances is reported on the cluster, and names no machine.
		c.weak = !foreign.Mentions(c.text, m.instance.InstanceID()) && !foreign.Mentions(c.text, m.Name)
		if !c.weak || m.infra != nil && strings.Contains(c.source, "DescribeInstances") && m.infra.Conditions.Get("InstanceReady").Reason == "InstanceNotFound" {
			found = append(found, c)
		}
	}
	return found
}

func isAboutDrain(text string) bool {
	return strings.Contains(text, "drain") || strings.Contains(text, "evicting pod") || strings.Contains(text, "when waiting for pod")
}

// current returns the errors that no progress contradicts.
func (m *machine) current() []complaint {
	if m.errors == nil {
		progress := m.progress()
		weighed := m.weigh(m.complaints(progress), progress)
		if m.serves() {
			weighed = slices.DeleteFunc(weighed, func(c complaint) bool { return !c.standing && m.lasted(c.last, retryHorizon) })
		}
		m.errors = &weighed
	}
	return *m.errors
}

func (m *machine) knownError() *Finding {
	var f *Finding
	if g := leading(m.current()); g != nil && g[0].clarity() != unknown && !m.followsFromNothing(g) && !m.bootSaysMore(g) {
		f = m.timed(m.explain(g, m.remedy().Target, m.ownFacts()), g)
	}
	return m.steadyError(f)
}

// followsFromNothing reports whether an instance is called lost that is meant to go, or that never was.
func (m *machine) followsFromNothing(g grievance) bool {
	return g[0].cause() == api.CauseInstanceLost && (m.Deleting() || g[0].clarity() == fallback)
}

func (m *machine) unknownError() *Finding {
	if len(m.out.Findings) > 0 {
		return nil
	}
	g := leading(slices.DeleteFunc(slices.Clone(m.current()), func(c complaint) bool { return c.clarity() != unknown }))
	if g == nil {
		return m.steadyError(nil)
	}
	// The latest is the one to quote, unless a status holds one.
	slices.SortStableFunc(g, func(a, b complaint) int {
		return cmp.Or(compareFlags(b.standing, a.standing), compareFlags(b.count > 1, a.count > 1))
	})
	first, _, _, _ := g.span()
	f := &Finding{Cause: api.CauseProviderError, Confidence: api.ConfidenceMedium, Since: first, Evidence: g.quotes()}
	f.Message = because(sentence(providerName(m.spec.Platform)+" or its controller reports an error"), g[0].text)
	f.Steps = append([]remedy.Step{m.readLog(m.provider())}, m.remedy().Finish(false)...)
	switch host := m.hostRef(); {
	case m.spec.Malformed != "":
		f.Cause, f.Message = api.CauseInvalidConfiguration, because("The providerSpec cannot be decoded", m.spec.Malformed)
		f.Steps = append(m.remedy().EditSpec("Correct the providerSpec."), m.remedy().Finish(true)...)
	case strings.HasPrefix(g[0].source, model.KindHost):
		f.Cause, f.Message = api.CauseInstanceFailed, because(host.String()+" has failed", g[0].text)
		f.Steps = []remedy.Step{m.cli.Describe("Read the host's error and its Events. Metal3 keeps trying.", host)}
	}
	return m.steadyError(m.timed(f, g))
}

// timed sets when a fault counts, and what it does to the machine.
func (m *machine) timed(f *Finding, g grievance) *Finding {
	_, last, _, standing := g.span()
	if m.terminal() {
		return f
	}
	f.Severity, f.due = degradedIf(m.serves()), f.Since.Add(m.patience(g))
	if m.TaskFailed { // what could pass by itself is not tried again
		f.due = f.Since.Add(m.deadline(api.StageError))
	}
	// With an instance in place, calls succeed silently, so only one that keeps failing is a fault.
	explains := m.joining() && g[0].clarity() == specific && !g[0].match.Transient && m.joinOverdue() && !m.lasted(last, retryHorizon)
	if m.provisioned() && !m.Deleting() && !standing && last.Before(f.due) && !explains && m.remembered(m.progress()) == nil {
		return nil
	}
	if stage := m.progress().Add(m.deadline(api.StageProvision)); m.creating() && stage.Before(f.due) {
		f.due = stage
	}
	return f
}

func (m *machine) steadyError(f *Finding) *Finding {
	if f == nil && m.previous == nil {
		return nil
	}
	progress := m.progress()
	kept := m.steady(f, m.current(), progress)
	if f == nil && kept != nil && m.provisioned() && !m.Deleting() {
		// Here success leaves no trace but that the errors stop: those that are still to be seen have been weighed.
		stale := len(m.current()) == 0 && slices.ContainsFunc(m.complaints(progress), func(c complaint) bool { return c.last.After(kept.Since) })
		if stale || m.cleared() || m.lasted(m.memory.Noticed("errors stopped", time.Time{}), retryHorizon) {
			return nil
		}
	}
	return kept
}

// cleared reports whether the log shows a reconcile after the last error.
func (m *machine) cleared() bool {
	controller, about := m.provider()
	log := m.view.Log(controller)
	entries := log.About(about, m.view.Now)
	return len(entries) > 0 && log.LastAttempt(m.Name, m.view.Now).After(entries[len(entries)-1].Last)
}
