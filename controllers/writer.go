package controllers

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/engine"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/live"
	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/model/adapt"
	"github.com/machine-doctor/machine-doctor/internal/rules"
)

// The priorities of writes.
const (
	refused = iota - 1
	backlog
	news
	trouble
)

// poolPace is the least time between two writes of a pool whose state and cause stay the same.
const poolPace = 5 * time.Second

var diagnosisKind = api.GroupVersion.WithKind(model.KindDiagnosis)

// writer is the only one to write diagnoses, and writes only what differs. Its queue holds their names.
type writer struct {
	client   client.Client
	recorder events.EventRecorder
	cluster  *live.Cluster
	queue    queue
	brake    brake

	mu     sync.Mutex
	wishes map[model.Ref]wish
}

// wish is what a diagnosis should be.
type wish struct {
	// verdict is nil for an object that is no subject.
	verdict *engine.Verdict
	// omitHealthy means that a Healthy verdict is not stored.
	omitHealthy bool
	written     time.Time
}

func (w wish) stored() bool {
	return w.verdict != nil && (!w.omitHealthy || w.verdict.Status.State != api.StateHealthy)
}

func (w wish) met(stored *model.Diagnosis) bool {
	if !w.stored() || stored == nil {
		return !w.stored() && stored == nil
	}
	return sameStatus(stored, w.verdict) && sameMetadata(stored, desired(w.verdict))
}

func newWriter(mgr manager.Manager, cluster *live.Cluster) *writer {
	return &writer{client: mgr.GetClient(), recorder: mgr.GetEventRecorder(model.Reporter), cluster: cluster, queue: newQueue("write"), wishes: map[model.Ref]wish{}}
}

func (w *writer) want(subject model.Ref, verdict *engine.Verdict, omitHealthy bool, urgency int) {
	ref := model.DiagnosisRef(subject)
	stored := w.stored(ref)
	w.mu.Lock()
	next := wish{verdict, omitHealthy, w.wishes[ref].written}
	if w.wishes[ref] = next; verdict == nil && stored == nil {
		delete(w.wishes, ref)
	}
	w.mu.Unlock()
	// A write under way may be about to store an older verdict. Its answer is checked against this one.
	if !next.met(stored) {
		w.enqueue(ref, next, urgency)
	} else if next.stored() {
		w.share(stored, verdict)
	}
}

// share lets a stored diagnosis use the memory of the verdict that it equals.
func (w *writer) share(stored *model.Diagnosis, verdict *engine.Verdict) {
	shared := *stored
	shared.Status = verdict.Status
	w.cluster.Objects().Swap(stored, &shared)
}

func (w *writer) enqueue(ref model.Ref, wish wish, urgency int) {
	if wish.verdict != nil && wish.verdict.Status.State.Troubled() {
		urgency = trouble
	}
	w.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &urgency}, ref)
}

// check compares a stored diagnosis that has changed, perhaps by another's hand, with its verdict.
func (w *writer) check(ref model.Ref) { w.queue.Add(ref) }

// sweep checks the diagnoses that have no verdict, and the verdicts that are not stored.
func (w *writer) sweep() {
	stored := w.cluster.Objects().OfKind(diagnosisKind.GroupKind())
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, object := range stored {
		if ref := object.Metadata().Ref; !w.wishes[ref].stored() {
			w.check(ref)
		}
	}
	for ref, wish := range w.wishes {
		if !wish.met(w.stored(ref)) {
			w.enqueue(ref, wish, backlog)
		}
	}
}

func (w *writer) stored(ref model.Ref) *model.Diagnosis {
	stored, _ := w.cluster.Objects().Get(ref).(*model.Diagnosis)
	return stored
}

// Reconcile implements reconcile.TypedReconciler.
func (w *writer) Reconcile(ctx context.Context, ref model.Ref) (reconcile.Result, error) {
	if !w.cluster.Follows(ref) {
		return reconcile.Result{}, nil // the sweep takes it up when they can be read
	}
	w.mu.Lock()
	wish, judged := w.wishes[ref]
	w.mu.Unlock()
	stored := w.stored(ref)
	var err error
	switch {
	case wish.stored() && wish.met(stored):
		w.share(stored, wish.verdict)
	case wish.stored():
		if wait := w.pause(wish, stored); wait > 0 {
			return reconcile.Result{RequeueAfter: wait}, nil
		}
		err = w.write(ctx, wish.verdict, stored)
	case stored != nil && !stored.Deleting() && (judged || w.isStray(stored)):
		err = w.remove(ctx, stored, wish.verdict)
	}
	w.mu.Lock()
	if latest, known := w.wishes[ref]; known && latest.verdict == nil && w.stored(ref) == nil {
		delete(w.wishes, ref)
	} else if known && revisionOf(w.stored(ref)) != revisionOf(stored) {
		latest.written = time.Now()
		w.wishes[ref] = latest
	}
	w.mu.Unlock()

	switch {
	case err == nil:
		return reconcile.Result{}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return reconcile.Result{}, nil // the verdict still reaches the metrics
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return reconcile.Result{RequeueAfter: time.Second}, nil // the watch is about to tell
	}
	w.brake.failed(ctx)
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
		return reconcile.Result{Priority: new(refused)}, err
	}
	return reconcile.Result{}, err
}

func revisionOf(stored *model.Diagnosis) string {
	if stored == nil {
		return ""
	}
	return stored.ResourceVersion
}

// pause is how long a pool's write should wait.
func (w *writer) pause(wish wish, stored *model.Diagnosis) time.Duration {
	status := &wish.verdict.Status
	if stored == nil || rules.Depth(stored.Subject) <= 0 || stored.Status.State != status.State || stored.Status.Cause != status.Cause || sameStatus(stored, wish.verdict) {
		return 0
	}
	return time.Until(wish.written.Add(poolPace))
}

// isStray reports whether a diagnosis is not that of any subject. One whose subject cannot be seen is kept.
func (w *writer) isStray(stored *model.Diagnosis) bool {
	if !rules.MayBeSubject(stored.Subject) || model.DiagnosisRef(stored.Subject) != stored.Ref {
		return true
	}
	coverage, _ := w.cluster.Coverage(stored.Subject, "")
	subject := w.cluster.Objects().Get(stored.Subject)
	return coverage == evidence.Complete && (subject == nil || model.IsInfraMachine(stored.Subject))
}

// desired is the diagnosis to store. While the garbage collector works on the subject's dependents it has no
// owner, or the two of us would delete and create it in turns.
func desired(verdict *engine.Verdict) *api.MachineDiagnosis {
	d, finalizers := verdict.Diagnosis(), verdict.Subject.Metadata().Finalizers
	if slices.Contains(finalizers, metav1.FinalizerDeleteDependents) || slices.Contains(finalizers, metav1.FinalizerOrphanDependents) {
		d.OwnerReferences = nil
	}
	return d
}

var ownLabels = []string{api.ClusterLabel, api.ClusterNamespaceLabel, api.PoolLabel}

func sameMetadata(stored *model.Diagnosis, want *api.MachineDiagnosis) bool {
	return stored.Subject.Reference().Subject == want.Spec.Subject && slices.Equal(stored.Owners, want.OwnerReferences) &&
		!slices.ContainsFunc(ownLabels, func(key string) bool { return stored.Labels[key] != want.Labels[key] })
}

func sameStatus(stored *model.Diagnosis, verdict *engine.Verdict) bool {
	return equality.Semantic.DeepEqual(&stored.Status, &verdict.Status)
}

func (w *writer) write(ctx context.Context, verdict *engine.Verdict, stored *model.Diagnosis) (err error) {
	// The client decodes its answer into the object that it is given, so each call gets a copy.
	want := desired(verdict)
	switch {
	case stored == nil:
		created := want.DeepCopy()
		created.Status = api.MachineDiagnosisStatus{}
		stored, err = w.observe(created, w.client.Create(ctx, created))
	case !sameMetadata(stored, want):
		patched := &api.MachineDiagnosis{ObjectMeta: metav1.ObjectMeta{Namespace: want.Namespace, Name: want.Name}}
		stored, err = w.observe(patched, w.client.Patch(ctx, patched, metadataPatch(want)))
	}
	if err != nil || sameStatus(stored, verdict) {
		return err
	}
	updated := want.DeepCopy()
	updated.ResourceVersion, updated.UID = stored.ResourceVersion, stored.UID
	if _, err := w.observe(updated, w.client.Status().Update(ctx, updated)); err != nil {
		return err
	}
	w.announce(ctx, &stored.Status, verdict, updated.ResourceVersion)
	return nil
}

// observe stores the answer to a write, so that the next reconcile need not wait for the watch.
func (w *writer) observe(written *api.MachineDiagnosis, err error) (*model.Diagnosis, error) {
	if err != nil {
		return nil, err
	}
	object, err := adapt.Object(diagnosisKind, written)
	stored, ok := object.(*model.Diagnosis)
	if err != nil || !ok {
		return nil, fmt.Errorf("reading the answer to a write: %w", err)
	}
	w.brake.release()
	w.cluster.Written(stored)
	return stored, nil
}

// metadataPatch sets what is ours, and leaves the labels and annotations of others.
func metadataPatch(want *api.MachineDiagnosis) client.Patch {
	var patch struct {
		Metadata struct {
			Labels map[string]*string      `json:"labels"`
			Owners []metav1.OwnerReference `json:"ownerReferences"`
		} `json:"metadata"`
		Spec api.MachineDiagnosisSpec `json:"spec"`
	}
	patch.Spec, patch.Metadata.Owners, patch.Metadata.Labels = want.Spec, want.OwnerReferences, map[string]*string{}
	for _, key := range ownLabels {
		if patch.Metadata.Labels[key] = nil; want.Labels[key] != "" {
			patch.Metadata.Labels[key] = new(want.Labels[key])
		}
	}
	data, _ := json.Marshal(patch) // strings always encode
	return client.RawPatch(types.MergePatchType, data)
}

func (w *writer) remove(ctx context.Context, stored *model.Diagnosis, verdict *engine.Verdict) error {
	gone := &api.MachineDiagnosis{ObjectMeta: metav1.ObjectMeta{Namespace: stored.Namespace, Name: stored.Name}}
	if err := w.client.Delete(ctx, gone, client.Preconditions{UID: &stored.UID}); client.IgnoreNotFound(err) != nil {
		return err
	}
	w.cluster.Forget(&stored.Meta)
	if verdict != nil {
		w.announce(ctx, &stored.Status, verdict, stored.ResourceVersion)
	}
	return nil
}

// announce records an Event on a subject that has got into trouble, or out of it.
func (w *writer) announce(ctx context.Context, before *api.MachineDiagnosisStatus, verdict *engine.Verdict, revision string) {
	subject, after := verdict.Subject.Metadata(), &verdict.Status
	wasTroubled := before.State.Troubled() && before.SubjectUID == subject.UID
	kind, reason, note := corev1.EventTypeWarning, string(after.State), string(after.Cause)+": "+after.Summary
	switch {
	case after.State.Troubled() && (!wasTroubled || before.State != after.State || before.Cause != after.Cause):
	case wasTroubled && !after.State.Troubled() && after.State != api.StateUnknown:
		kind, reason, note = corev1.EventTypeNormal, "Recovered", string(before.Cause)+" is over. "+after.Summary
	default:
		return
	}
	log.FromContext(ctx).Info(reason, "kind", subject.Kind, "subject", subject.Path(), "summary", note)
	regarding := &corev1.ObjectReference{
		APIVersion: schema.GroupVersion{Group: subject.Group, Version: subject.Version}.String(), Kind: subject.Kind,
		Namespace: subject.Namespace, Name: subject.Name, UID: subject.UID,
	}
	// The revision keeps two Events apart, which the recorder would merge although their notes differ.
	related := &corev1.ObjectReference{
		APIVersion: api.GroupVersion.String(), Kind: model.KindDiagnosis, Namespace: subject.Namespace, Name: model.DiagnosisRef(subject.Ref).Name, ResourceVersion: revision,
	}
	const longestNote = 1024
	w.recorder.Eventf(regarding, related, kind, reason, "Diagnose", "%s", foreign.Clip(note, longestNote))
}
