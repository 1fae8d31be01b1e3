// Package engine runs the rules on one subject at a time, and keeps each subject's latest verdict. The operator and
// the command differ only in the evidence source that they give it.
package engine

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/policy"
	"github.com/machine-doctor/machine-doctor/internal/rules"
)

// Engine diagnoses subjects. Different subjects may be diagnosed at the same time.
type Engine struct {
	// Changed, if set before the first diagnosis, is told of the keys of verdicts that have changed. An engine
	// that has it runs continuously, and so sees for itself when a state begins.
	Changed func(keys []model.Key)

	source evidence.Source
	policy atomic.Pointer[policy.Policy]

	mu       sync.RWMutex
	verdicts map[model.Ref]*Verdict
	departed map[model.Ref][]api.MachineFailure
}

// New returns an engine with the default policy.
func New(source evidence.Source) *Engine {
	e := &Engine{source: source, verdicts: map[model.Ref]*Verdict{}, departed: map[model.Ref][]api.MachineFailure{}}
	e.SetPolicy(policy.Default())
	return e
}

// SetPolicy puts a policy in force for the diagnoses to come.
func (e *Engine) SetPolicy(p *policy.Policy) { e.policy.Store(p) }

// Policy is the policy in force.
func (e *Engine) Policy() *policy.Policy { return e.policy.Load() }

// Verdict is the diagnosis of a subject. It never changes.
type Verdict struct {
	Subject model.Object
	Lineage rules.Lineage
	Status  api.MachineDiagnosisStatus
	// Provisional is set while the stored diagnosis cannot be read. It may know a cause whose evidence has expired.
	Provisional bool

	noticed map[string]time.Time
}

// Result is one run of the rules.
type Result struct {
	// Verdict is nil where there is no such subject, or where Waiting is set.
	Verdict *Verdict
	// Waiting is set where the subject rolls up one that has no verdict yet.
	Waiting bool
	// Reads are the keys on which the result depends, and Next is when it may change by itself, or zero.
	Reads   []model.Key
	Next    time.Time
	Gaps    []evidence.Gap
	Crashes []rules.Crash
}

// Diagnose runs the rules on a subject.
func (e *Engine) Diagnose(ref model.Ref, now time.Time) Result {
	view := evidence.NewView(e.source, now)
	subject := e.source.Objects().Get(ref)
	if subject == nil {
		e.record(ref, nil, nil, now)
		return Result{}
	}
	run := &run{engine: e, now: now, last: e.Verdict(subject.Metadata()), policy: e.Policy()}
	provisional := run.recall(subject.Metadata(), view)
	outcome := rules.Diagnose(rules.Input{Subject: subject, View: view, Policy: run.policy, Previous: run.previous, Memory: run})

	var result Result
	switch {
	case outcome == nil:
		e.record(ref, nil, nil, now)
	case outcome.Incomplete:
		result.Waiting = true
	default:
		result.Verdict = &Verdict{Subject: subject, Lineage: outcome.Lineage, Status: run.status(subject.Metadata(), outcome, view), Provisional: provisional, noticed: run.noticed}
		result.Crashes = outcome.Crashes
		e.record(ref, result.Verdict, run.previous, now)
	}
	result.Reads, result.Next, result.Gaps = view.Reads(), view.Next(), view.Gaps()
	return result
}

// recall finds the previous diagnosis: the engine's own, or else the stored one. It reports whether that is out of reach.
func (r *run) recall(subject *model.Meta, view *evidence.View) (provisional bool) {
	if r.last != nil {
		if r.previous = &r.last.Status; !r.last.Provisional {
			return false
		}
	}
	ref := model.DiagnosisRef(subject.Ref)
	if r.engine.Changed != nil && !r.engine.seesStored(subject) {
		view.Read(model.Key{Index: model.CoverageOf, Ref: model.Ref{Group: ref.Group, Kind: ref.Kind}})
		return true
	}
	if stored, ok := r.engine.source.Objects().Get(ref).(*model.Diagnosis); ok && inherits(subject, stored) {
		r.last, r.previous = nil, &stored.Status
	}
	return false
}

// inherits reports whether a stored diagnosis is of this very subject, and not of a namesake.
func inherits(subject *model.Meta, stored *model.Diagnosis) bool {
	return stored.Subject == subject.Ref && stored.Status.SubjectUID == subject.UID && stored.Status.State != ""
}

// Verdict returns a subject's latest verdict, or nil.
func (e *Engine) Verdict(subject *model.Meta) *Verdict {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if v := e.verdicts[subject.Ref]; v != nil && v.Subject.Metadata().UID == subject.UID {
		return v
	}
	return nil
}

// Verdicts returns the latest verdict on every subject, in no order.
func (e *Engine) Verdicts() []*Verdict {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return slices.Collect(maps.Values(e.verdicts))
}

func (e *Engine) record(ref model.Ref, verdict *Verdict, previous *api.MachineDiagnosisStatus, now time.Time) {
	e.mu.Lock()
	old := e.verdicts[ref]
	if verdict != nil {
		e.verdicts[ref] = verdict
	} else {
		delete(e.verdicts, ref)
		delete(e.departed, ref)
	}
	if old != nil && (verdict == nil || verdict.Subject.Metadata().UID != old.Subject.Metadata().UID) {
		e.depart(old.Subject, &old.Status, now)
	} else if verdict != nil && verdict.Subject.Metadata().Deleting() {
		e.depart(verdict.Subject, previous, now)
	}
	e.mu.Unlock()

	if e.Changed == nil || old == verdict || old != nil && verdict != nil && old.Provisional == verdict.Provisional && reflect.DeepEqual(&old.Status, &verdict.Status) {
		return
	}
	changed := []model.Key{{Index: model.VerdictOf, Ref: ref}}
	for _, v := range []*Verdict{old, verdict} {
		if v != nil {
			changed = append(changed, model.Key{Index: model.ChildVerdictsOf, Ref: v.Subject.Metadata().Parent})
		}
	}
	e.Changed(slices.Compact(changed))
}

// depart notes for its pool a machine that goes without having become a Node, with what was last known of it.
func (e *Engine) depart(subject model.Object, last *api.MachineDiagnosisStatus, now time.Time) {
	m, ok := subject.(*model.Machine)
	if !ok || m.Node != "" || !m.Reconciled || e.source.Objects().Get(m.Parent) == nil {
		return
	}
	known := e.departed[m.Parent]
	if slices.ContainsFunc(known, func(f api.MachineFailure) bool { return f.Machine == m.Name }) {
		return
	}
	failure := api.MachineFailure{Machine: m.Name, Created: timestamp(m.Created), Time: *timestamp(model.Earliest(m.Deleted, now))}
	if last != nil && len(last.Findings) > 0 && !wasDeleting(last) {
		failure.Cause, failure.Message = last.Findings[0].Cause, last.Findings[0].Message
	}
	// The pool takes them into its status within seconds, and decides there which to keep.
	const backlog = 100
	e.departed[m.Parent] = append(slices.Clone(known[max(len(known)-backlog, 0):]), failure)
}

func wasDeleting(status *api.MachineDiagnosisStatus) bool {
	return slices.ContainsFunc(status.Conditions, func(c metav1.Condition) bool { return c.Type == api.TerminatedCondition })
}

// run is one diagnosis. It is the rules' Memory.
type run struct {
	engine *Engine
	policy *policy.Policy
	now    time.Time
	// last is the engine's own last verdict. previous is its status, or else the stored one.
	last     *Verdict
	previous *api.MachineDiagnosisStatus
	noticed  map[string]time.Time
}

func (e *Engine) seesStored(subject *model.Meta) bool {
	coverage, _ := e.source.Coverage(model.DiagnosisRef(subject.Ref), "")
	return coverage != evidence.Unseen
}

func (r *run) Status(subject *model.Meta) *api.MachineDiagnosisStatus {
	// A pool that is about to be written waits until its machines have seen their stored diagnoses too.
	if v := r.engine.Verdict(subject); v != nil && (!v.Provisional || !r.engine.seesStored(subject)) {
		return &v.Status
	}
	return nil
}

func (r *run) Departed(pool model.Ref) []api.MachineFailure {
	r.engine.mu.RLock()
	defer r.engine.mu.RUnlock()
	return r.engine.departed[pool]
}

func (r *run) Noticed(state string, atLeast time.Time) time.Time {
	var began time.Time
	switch previous := r.previous; {
	case r.last != nil && !r.last.noticed[state].IsZero():
		began = r.last.noticed[state]
	case previous == nil, previous.State.Troubled() && r.last == nil:
	case r.last == nil && previous.State == api.StateProgressing && previous.Since != nil:
		began = previous.Since.UTC()
	case r.engine.Changed != nil:
		began = r.now
	}
	if began = model.Latest(began, atLeast); began.IsZero() {
		began = r.now
	}
	if r.noticed == nil {
		r.noticed = map[string]time.Time{}
	}
	r.noticed[state] = began
	return began
}

// Subjects returns the objects that can have a diagnosis, in levels: each rolls up only those before it.
func Subjects(store *evidence.Store) (levels [][]model.Ref) {
	for _, kind := range store.Kinds() {
		depth := rules.Depth(model.Ref{Group: kind.Group, Kind: kind.Kind})
		if depth < 0 {
			continue
		}
		levels = append(levels, make([][]model.Ref, max(depth+1-len(levels), 0))...)
		for _, object := range store.OfKind(kind) {
			levels[depth] = append(levels[depth], object.Metadata().Ref)
		}
	}
	return levels
}
