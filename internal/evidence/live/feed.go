package live

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/model/adapt"
)

// Watch keeps the objects current until the context ends. It starts and stops each kind's watch as its CRD comes,
// changes and goes.
func (c *Cluster) Watch(ctx context.Context) {
	log := logr.FromContextOrDiscard(ctx)
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		wanted, failed, err := c.wanted(ctx)
		if err != nil {
			log.Error(err, "Cannot discover the cluster's kinds")
			return
		}
		c.mu.Lock()
		running := c.feeds
		for key, f := range running {
			if next := wanted[key]; next != nil && next.resource == f.resource || failed[key.kind.Group] != nil {
				wanted[key] = f
			}
		}
		c.feeds, c.undiscovered = wanted, failed
		c.mu.Unlock()

		for key, f := range running {
			if wanted[key] != f {
				f.stop()
			}
			if wanted[key] == nil {
				log.Info("Kind is gone", "resource", f.String())
				f.keepOnly(nil)
				f.announce()
			}
		}
		for key, f := range wanted {
			if running[key] != f {
				log.V(1).Info("Watching", "resource", f.String(), "version", f.Version, "namespace", f.namespace)
				f.start(ctx)
			}
		}
	}, min(c.options.Interval, 15*time.Second))
}

// Settled reports whether every kind has been listed, or has failed to be.
func (c *Cluster) Settled() bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for _, f := range c.feeds {
		if _, gap := f.coverage(); gap.Pending() {
			return false
		}
	}
	return c.feeds != nil
}

// feed keeps the store's objects of one kind, in one namespace or in all. It is its reflector's store.
type feed struct {
	resource
	namespace string
	cluster   *Cluster
	stop      func()

	mu     sync.Mutex
	synced bool
	err    error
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

// listed records how a list or a watch went. An API server that is briefly away makes no kind unreadable.
func (f *feed) listed(err error) {
	f.mu.Lock()
	var status apierrors.APIStatus
	lasting := apierrors.IsForbidden(err) || errors.As(err, &status) && strings.Contains(err.Error(), "conversion webhook")
	changed := false
	if err == nil || lasting || !f.synced {
		changed = (err == nil) != (f.err == nil) || err == nil && !f.synced
		f.err, f.synced = err, f.synced || err == nil
	}
	f.mu.Unlock()
	if changed {
		f.announce()
	}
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
			page := adapt.NewList(f.GroupVersionKind)
			err := reader.List(ctx, page, f.listOptions(f.namespace, raw))
			if err != nil && !apierrors.IsResourceExpired(err) {
				f.listed(err)
			}
			return page, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			w, err := reader.Watch(ctx, adapt.NewList(f.GroupVersionKind), f.listOptions(f.namespace, raw))
			if apierrors.IsForbidden(err) {
				f.listed(err)
			}
			return w, err
		},
	}, nil, f, cache.ReflectorOptions{Name: f.String(), TypeDescription: f.String()})
	go func() {
		defer close(done)
		reflector.RunWithContext(ctx)
	}()
}

// adapted is an object's model on its way through a reflector, which so never holds a whole list of originals.
type adapted struct {
	metav1.ObjectMeta
	object model.Object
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
	return &adapted{metav1.ObjectMeta{Namespace: object.Metadata().Namespace, Name: object.Metadata().Name}, object}, nil
}

// Transformer implements cache.TransformingStore.
func (f *feed) Transformer() cache.TransformFunc {
	return func(item any) (any, error) { return f.adapt(item) }
}

// Add implements cache.ReflectorStore.
func (f *feed) Add(item any) error {
	next, err := f.adapt(item)
	if err == nil && matters(next.object) {
		f.cluster.Observe(next.object)
	}
	return err
}

// Observe stores an object, unless it is a diagnosis older than the one that its writer has already stored.
func (c *Cluster) Observe(object model.Object) {
	c.store.Update(object.Metadata().Ref, func(old model.Object) model.Object {
		known, _ := old.(*model.Diagnosis)
		if next, ok := object.(*model.Diagnosis); ok && known != nil {
			if order, err := resourceversion.CompareResourceVersion(next.ResourceVersion, known.ResourceVersion); err == nil && order <= 0 {
				return old
			}
		}
		return object
	})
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
		f.cluster.Forget(gone.object.Metadata())
	}
	return err
}

// Replace implements cache.ReflectorStore.
func (f *feed) Replace(items []any, _ string) error {
	listed := make(map[model.Ref]bool, len(items))
	for _, item := range items {
		if next, err := f.adapt(item); err == nil && matters(next.object) {
			listed[next.object.Metadata().Ref] = true
			f.cluster.Observe(next.object)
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
