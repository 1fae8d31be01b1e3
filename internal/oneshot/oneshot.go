// Package oneshot runs the rules once, on saved files or on a live cluster.
package oneshot

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/engine"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/live"
	"github.com/machine-doctor/machine-doctor/internal/evidence/saved"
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

// Files diagnoses saved files.
func Files(ctx context.Context, paths []string, read export.Options, options Options) (result Result, err error) {
	if _, err := chosenPolicy(options); err != nil {
		return result, err
	}
	files := saved.New()
	if result.Export, err = export.Read(ctx, paths, read, files.Sink()); err != nil {
		return result, err
	}
	files.Finish(result.Export)
	switch {
	case !options.Now.IsZero():
		result.Now, result.NowFrom = options.Now, "the time given"
	case !result.Export.CapturedAt.IsZero():
		result.Now, result.NowFrom = result.Export.CapturedAt, result.Export.CapturedFrom
	default:
		if result.Now, result.NowFrom = files.Latest(), "the latest time in the saved files"; result.Now.IsZero() {
			result.Now, result.NowFrom = time.Now(), "the present"
		}
	}
	return result, run(ctx, engine.New(files), files, options, runtime.GOMAXPROCS(0), &result.Report)
}

// Cluster diagnoses a live cluster, as far as the user may read it.
func Cluster(ctx context.Context, config *rest.Config, options Options) (result Result, err error) {
	if _, err := chosenPolicy(options); err != nil {
		return result, err
	}
	var doctor *engine.Engine
	snapshot := func(namespaces ...string) (*live.Cluster, error) {
		cluster, err := live.New(ctx, config, live.Options{Namespaces: namespaces, Policy: func() api.EvidencePolicy { return doctor.Policy().Spec.Evidence }})
		if err != nil {
			return nil, err
		}
		return cluster, cluster.Snapshot(ctx)
	}
	var namespaces []string
	if options.Namespace != "" {
		namespaces = []string{options.Namespace}
	}
	cluster, err := snapshot(namespaces...)
	if err != nil {
		return result, err
	}
	if related := relatedNamespaces(cluster.Objects(), namespaces); len(related) > len(namespaces) && len(namespaces) > 0 {
		if cluster, err = snapshot(related...); err != nil {
			return result, err
		}
	}
	unreadable := cluster.Unreadable()
	for _, name := range slices.Sorted(maps.Keys(unreadable)) {
		result.Notes = append(result.Notes, report.Note{Text: unreadable[name].Message})
	}
	if result.Now, result.NowFrom = options.Now, "the time given"; options.Now.IsZero() {
		result.Now, result.NowFrom = time.Now(), "the present"
	}
	doctor = engine.New(cluster)
	const waitingAtOnce = 32 // a rule waits for the network here
	return result, run(ctx, doctor, cluster, options, waitingAtOnce, &result.Report)
}

// relatedNamespaces adds those that hold the other half of a hosted cluster, or the copies in the other API.
func relatedNamespaces(store *evidence.Store, namespaces []string) []string {
	related := slices.Clone(namespaces)
	for _, ref := range slices.Concat(engine.Subjects(store)...) {
		switch o := store.Get(ref).(type) {
		case *model.HostedCluster:
			related = append(related, model.ControlPlaneNamespace(o.Ref))
		case *model.Pool:
			related = append(related, o.NodePool.Namespace, mirrorNamespace(&o.Meta, o.Authority))
		case *model.Machine:
			related = append(related, o.NodePool.Namespace, mirrorNamespace(&o.Meta, o.Authority))
		}
	}
	slices.Sort(related)
	return slices.DeleteFunc(slices.Compact(related), func(namespace string) bool { return namespace == "" })
}

func mirrorNamespace(meta *model.Meta, authority model.Authority) string {
	if meta.Group == model.MachineAPIGroup && authority.Current == "" {
		return ""
	}
	return meta.Twin().Namespace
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
