// Package policy validates a DiagnosisPolicy and answers what it says about a subject.
package policy

import (
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/causes"
	"github.com/machine-doctor/machine-doctor/internal/signatures"
)

// Policy is a valid DiagnosisPolicy with its defaults. It never changes.
type Policy struct {
	Spec      v1alpha1.DiagnosisPolicySpec
	Catalogue *signatures.Catalogue

	deadlines []override
	silences  []selection
}

// Subject is what a policy selects by.
type Subject struct {
	Platform  v1alpha1.Platform
	Namespace string
	// Labels are the subject's own, and DiagnosisLabels those of its diagnosis.
	Labels, DiagnosisLabels map[string]string
}

type selection struct {
	v1alpha1.Selection
	selector labels.Selector
}

type override struct {
	selection
	stages map[v1alpha1.Stage]time.Duration
}

// Default is the policy of a cluster that has none.
func Default() *Policy { return &Policy{Catalogue: signatures.Builtin()} }

// New validates a spec. Each error names its field.
func New(spec v1alpha1.DiagnosisPolicySpec) (*Policy, error) {
	root := field.NewPath("spec")
	catalogue, errs := signatures.Builtin().With(spec.Signatures, root.Child("signatures"))
	p := &Policy{Spec: spec, Catalogue: catalogue}
	selecting := func(s v1alpha1.Selection, path *field.Path) selection {
		selector, err := metav1.LabelSelectorAsSelector(s.Selector)
		if err != nil {
			errs = append(errs, field.Invalid(path.Child("selector"), field.OmitValueType{}, err.Error()))
		}
		return selection{s, selector}
	}
	checkCause := func(cause v1alpha1.Cause, path *field.Path) {
		if _, known := causes.Lookup(cause); !known {
			errs = append(errs, field.Invalid(path, cause, "not a cause that `machine-doctor explain` lists"))
		}
	}

	for i, entry := range spec.Deadlines {
		path := root.Child("deadlines").Index(i)
		o := override{selecting(entry.Selection, path), map[v1alpha1.Stage]time.Duration{}}
		for _, stage := range slices.Sorted(maps.Keys(entry.Stages)) {
			path := path.Child("stages").Key(string(stage))
			deadline, err := time.ParseDuration(string(entry.Stages[stage]))
			if _, known := defaults[stage]; !known {
				errs = append(errs, field.NotSupported(path, stage, slices.Sorted(maps.Keys(defaults))))
			} else if err != nil || deadline < 0 {
				errs = append(errs, field.Invalid(path, entry.Stages[stage], "not a duration such as 90s or 1h30m"))
			}
			o.stages[stage] = deadline
		}
		p.deadlines = append(p.deadlines, o)
	}
	for i, silence := range spec.Silences {
		path := root.Child("silences").Index(i)
		p.silences = append(p.silences, selecting(silence.Selection, path))
		for j, cause := range silence.Causes {
			checkCause(cause, path.Child("causes").Index(j))
		}
	}
	for i, runbook := range spec.Runbooks {
		checkCause(runbook.Cause, root.Child("runbooks").Index(i).Child("cause"))
	}
	for i, signature := range spec.Signatures {
		if signature.Cause != "" {
			checkCause(signature.Cause, root.Child("signatures").Index(i).Child("cause"))
		}
	}
	if len(errs) > 0 {
		return nil, errs.ToAggregate()
	}
	return p, nil
}

// InForce returns the policy that a resource puts in force: its spec, or else the last one that was accepted.
// The error is that of the spec.
func InForce(resource *v1alpha1.DiagnosisPolicy) (*Policy, error) {
	p, err := New(resource.Spec)
	if err != nil && resource.Status.LastAccepted != nil {
		p, _ = New(*resource.Status.LastAccepted)
	}
	if p == nil {
		p = Default()
	}
	return p, err
}

func (s selection) selects(subject Subject) bool {
	return (len(s.Platforms) == 0 || slices.Contains(s.Platforms, subject.Platform)) &&
		(len(s.Namespaces) == 0 || slices.Contains(s.Namespaces, subject.Namespace)) &&
		(s.Selector == nil || s.selector.Matches(labels.Merge(subject.Labels, subject.DiagnosisLabels)))
}

// Silences yields the index and the end, which may be zero, of each silence that covers a cause on a subject.
func (p *Policy) Silences(subject Subject, cause v1alpha1.Cause) func(yield func(int, time.Time) bool) {
	return func(yield func(int, time.Time) bool) {
		for i, silence := range p.Spec.Silences {
			if !p.silences[i].selects(subject) || len(silence.Causes) > 0 && !slices.Contains(silence.Causes, cause) {
				continue
			}
			var until time.Time
			if silence.Until != nil {
				until = silence.Until.Time
			}
			if !yield(i, until) {
				return
			}
		}
	}
}

// Runbook is the site's own page for a cause, if it has one.
func (p *Policy) Runbook(cause v1alpha1.Cause) string {
	for _, runbook := range p.Spec.Runbooks {
		if runbook.Cause == cause {
			return runbook.URL
		}
	}
	return ""
}
