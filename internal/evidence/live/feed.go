package live

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/model/adapt"
)

// feed keeps the store's objects of one kind, in one namespace or in all. It is its reflector's store.
type feed struct {
	resource
	namespace string
	cluster   *Cluster
	stop      func()

	mu     sync.Mutex
	synced bool
	err    error
	// unwatchable is set while the kind may be listed and not watched, so that each list does not pass for a recovery.
	unwatchable bool
	// waiting is since when a watch has been asked for in vain.
	waiting time.Time
	// revision is how far the watch of diagnoses has come.
	revision string
}

func failure(what string, err error) *evidence.Gap {
	// A refusal names the user, which says nothing new, and is longer than the rest.
	reason := err.Error()
	if apierrors.IsForbidden(err) {
		if _, rest, found := strings.Cut(reason, `" cannot `); found {
			reason = "forbidden to " + rest
		}
	} else if errors.Is(err, context.DeadlineExceeded) {
		reason = "no answer in time"
	}
	return &evidence.Gap{Reason: api.SourceFailedReason, Message: what + " cannot be read: " + foreign.Gist(reason, 240) + "."}
}

func (f *feed) coverage() (evidence.Coverage, *evidence.Gap) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.err != nil:
		return evidence.Unseen, failure("The "+f.String(), f.err)
	case !f.synced:
		return evidence.Unseen, &evidence.Gap{Reason: api.FetchingReason, Message: "The " + f.String() + " are being listed."}
	}
	return evidence.Complete, nil
}

// lasts reports whether an error will stay until someone acts.
func lasts(err error) bool {
	var status apierrors.APIStatus
	return apierrors.IsForbidden(err) || errors.As(err, &status) && strings.Contains(err.Error(), "conversion webhook")
}

// listed records how a list or a watch went. An API server that is briefly away makes no kind unreadable.
func (f *feed) listed(err error) {
	lasting := lasts(err) || f.stalled(patienceWithSilence)
	f.mu.Lock()
	changed := false
	if err == nil && f.unwatchable {
		f.synced = true
	} else if err == nil || lasting || !f.synced {
		changed = (err == nil) != (f.err == nil) || err == nil && !f.synced
		f.err, f.synced = err, f.synced || err == nil
	}
	f.mu.Unlock()
	if changed {
		f.announce()
	}
}

// watch starts a watch, and records how that went.
func (f *feed) watch(ctx context.Context, reader client.WithWatch, raw metav1.ListOptions) (watch.Interface, error) {
	f.mu.Lock()
	f.waiting = model.Earliest(f.waiting, time.Now())
	f.mu.Unlock()
	w, err := reader.Watch(ctx, adapt.NewList(f.GroupVersionKind), f.listOptions(f.namespace, raw))
	if err != nil && !lasts(err) {
		return nil, err
	}
	f.mu.Lock()
	f.waiting, f.unwatchable = time.Time{}, err != nil
	f.mu.Unlock()
	// One that begins with a list has yet to deliver it.
	if err != nil || raw.SendInitialEvents == nil {
		f.listed(err)
	}
	return w, err
}

func (f *feed) announce() {
	if changed := f.cluster.options.Changed; changed != nil {
		changed([]model.Key{{Index: model.CoverageOf, Ref: model.Ref{Group: f.Group, Kind: f.Kind}}})
	}
}

func (f *feed) start(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	f.stop = func() { cancel(); <-done }
	reader, err := newClient(f.cluster.config, f.cluster.http, f.resource)
	if err != nil {
		f.listed(err)
		close(done)
		return
	}
	reflector := cache.NewReflectorWithOptions(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			var all internalversion.List
			revision, err := f.list(ctx, raw.ResourceVersion, func(object model.Object) { all.Items = append(all.Items, wrap(object)) })
			if all.ResourceVersion = revision; err != nil && !apierrors.IsResourceExpired(err) {
				f.listed(err)
			}
			return &all, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			return f.watch(ctx, reader, raw)
		},
	}, nil, f, cache.ReflectorOptions{Name: f.String(), TypeDescription: f.String(), Backoff: &wait.Backoff{
		Duration: f.cluster.retryPeriod() / 16, Cap: f.cluster.retryPeriod(), Factor: 2, Steps: 5, Jitter: 1,
	}})
	go func() {
		defer close(done)
		reflector.RunWithContext(ctx)
	}()
}

// adapted is an object's model on its way through a reflector, which so never holds a whole list of originals.
type adapted struct {
	metav1.PartialObjectMetadata
	object model.Object
}

func wrap(object model.Object) *adapted {
	a := &adapted{object: object}
	a.Namespace, a.Name = object.Metadata().Namespace, object.Metadata().Name
	return a
}

func (f *feed) adapt(item any) (*adapted, error) {
	if done, ok := item.(*adapted); ok {
		return done, nil
	}
	original, ok := item.(runtime.Object)
	if !ok {
		return nil, errors.New("not an API object")
	}
	object, err := adapt.Object(f.GroupVersionKind, original)
	if err != nil {
		return nil, err
	}
	return wrap(object), nil
}

// Transformer implements cache.TransformingStore.
func (f *feed) Transformer() cache.TransformFunc {
	return func(item any) (any, error) { return f.adapt(item) }
}

// Add implements cache.ReflectorStore.
func (f *feed) Add(item any) error {
	next, err := f.adapt(item)
	if err != nil || !matters(next.object) {
		return err
	}
	f.passed(next.object)
	f.cluster.store.Update(next.object.Metadata().Ref, func(old model.Object) model.Object {
		// The writer may have stored a later answer already.
		known, _ := old.(*model.Diagnosis)
		if d, ok := next.object.(*model.Diagnosis); ok && known != nil && notAfter(d.ResourceVersion, known.ResourceVersion) {
			return old
		}
		return next.object
	})
	return nil
}

func notAfter(revision, other string) bool {
	order, err := resourceversion.CompareResourceVersion(revision, other)
	return err == nil && order <= 0
}

func (f *feed) passed(object model.Object) {
	if d, ok := object.(*model.Diagnosis); ok {
		f.reached(d.ResourceVersion)
	}
}

func (f *feed) reached(revision string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.revision = revision
}

func (f *feed) isPast(revision string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return notAfter(revision, f.revision)
}

// Forget removes an object, unless another has taken its name.
func (c *Cluster) Forget(gone *model.Meta) {
	c.store.Update(gone.Ref, func(old model.Object) model.Object {
		if old != nil && old.Metadata().UID != gone.UID {
			return old
		}
		return nil
	})
}

// Update implements cache.ReflectorStore.
func (f *feed) Update(item any) error { return f.Add(item) }

// Delete implements cache.ReflectorStore.
func (f *feed) Delete(item any) error {
	gone, err := f.adapt(item)
	if err == nil {
		f.passed(gone.object)
		f.cluster.Forget(gone.object.Metadata())
	}
	return err
}

// Replace implements cache.ReflectorStore. A list is believed even if it is older, as after a restore of etcd.
func (f *feed) Replace(items []any, revision string) error {
	f.reached(revision)
	listed := make(map[model.Ref]bool, len(items))
	for _, item := range items {
		if next, err := f.adapt(item); err == nil && matters(next.object) {
			listed[next.object.Metadata().Ref] = true
			f.cluster.store.Put(next.object)
		}
	}
	f.keepOnly(listed)
	f.listed(nil)
	return nil
}

func (f *feed) keepOnly(listed map[model.Ref]bool) {
	for _, object := range f.cluster.store.OfKind(f.GroupKind()) {
		if ref := object.Metadata().Ref; !listed[ref] && (f.namespace == "" || f.namespace == ref.Namespace) {
			f.cluster.store.Delete(ref)
		}
	}
}

// Resync implements cache.ReflectorStore.
func (*feed) Resync() error { return nil }
