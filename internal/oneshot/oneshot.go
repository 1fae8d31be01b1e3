// Package oneshot runs the rules once, on saved files or on a live cluster.
package oneshot

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/labels"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/engine"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/export"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/policy"
	"github.com/machine-doctor/machine-doctor/internal/report"
	"github.com/machine-doctor/machine-doctor/internal/rules"
)

// Options say what is diagnosed, and how.
type Options struct {
	// Now is the moment of diagnosis. Zero means that of capture, or for a cluster the present.
	Now time.Time
	// Policy stands in for the DiagnosisPolicy of the export or cluster.
	Policy *api.DiagnosisPolicySpec
	// Namespace and Selector choose the subjects that are reported. Their evidence may be anywhere.
	Namespace string
	Selector  labels.Selector
}

// Result is the diagnoses, and for saved files what those held.
type Result struct {
	report.Report
	Export export.Summary
}

func chosenPolicy(options Options) (*policy.Policy, error) {
	if options.Policy == nil {
		return policy.Default(), nil
	}
	p, err := policy.New(*options.Policy)
	if err != nil {
		return nil, fmt.Errorf("the policy is invalid: %w", err)
	}
	return p, nil
}

func run(ctx context.Context, doctor *engine.Engine, source evidence.Source, options Options, workers int, into *report.Report) error {
	inForce, _ := chosenPolicy(options)
	if stored, ok := source.Objects().Get(model.PolicyRef).(*model.Policy); ok && options.Policy == nil {
		var err error
		if inForce, err = policy.InForce(stored.Resource); err != nil {
			into.Notes = append(into.Notes, report.Note{Text: "The DiagnosisPolicy is invalid, so the last accepted one, or else the default, is used: " + err.Error()})
		}
	}
	doctor.SetPolicy(inForce)

	var mu sync.Mutex
	gaps := map[evidence.Gap]bool{}
	diagnose := func(refs []model.Ref) (waiting []model.Ref) {
		var group errgroup.Group
		group.SetLimit(workers)
		for batch := range slices.Chunk(refs, max(1, min(64, len(refs)/workers))) {
			group.Go(func() error {
				for _, ref := range batch {
					result := doctor.Diagnose(ref, into.Now)
					mu.Lock()
					if result.Waiting {
						waiting = append(waiting, ref)
					} else if result.Verdict != nil && options.selects(result.Verdict) {
						into.Entries = append(into.Entries, entry(result.Verdict))
						for _, gap := range result.Gaps {
							gaps[gap] = true
						}
					}
					mu.Unlock()
				}
				return nil
			})
		}
		_ = group.Wait() // no task fails
		return waiting
	}
	for _, level := range engine.Subjects(source.Objects()) {
		// A copy that is not authoritative waits for the one that is.
		diagnose(diagnose(level))
	}

	slices.SortFunc(into.Entries, func(a, b report.Entry) int {
		return cmp.Or(cmp.Compare(a.Diagnosis.Namespace, b.Diagnosis.Namespace), cmp.Compare(a.Diagnosis.Name, b.Diagnosis.Name))
	})
	for _, gap := range slices.SortedFunc(maps.Keys(gaps), func(a, b evidence.Gap) int {
		return cmp.Or(cmp.Compare(a.Message, b.Message), cmp.Compare(a.Command, b.Command))
	}) {
		if note := (report.Note{Text: gap.Message, Command: gap.Command}); !slices.Contains(into.Notes, note) {
			into.Notes = append(into.Notes, note)
		}
	}
	return ctx.Err()
}

func (o Options) selects(verdict *engine.Verdict) bool {
	subject := verdict.Subject.Metadata()
	return (o.Namespace == "" || o.Namespace == subject.Namespace) &&
		(o.Selector == nil || o.Selector.Empty() || o.Selector.Matches(labels.Merge(subject.Labels, verdict.Lineage.Labels)))
}

func entry(verdict *engine.Verdict) report.Entry {
	subject := verdict.Subject.Metadata()
	e := report.Entry{Diagnosis: *verdict.Diagnosis(), Created: subject.Created}
	for _, ancestor := range verdict.Lineage.Ancestors {
		if rules.MayBeSubject(ancestor.Ref) {
			e.Parent = ancestor.Reference()
			break
		}
	}
	if m, ok := verdict.Subject.(*model.Machine); ok && !m.Infra.IsZero() {
		e.InfraMachine = &m.Infra.Reference().Subject
	}
	return e
}
