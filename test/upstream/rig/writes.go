package rig

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	toolswatch "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// write is one version of a diagnosis.
type write struct {
	at      time.Time
	deleted bool
	*v1alpha1.MachineDiagnosis
}

func (w write) String() string {
	if w.deleted {
		return fmt.Sprintf("%s %s deleted", w.at.Format(time.TimeOnly), w.Name)
	}
	return fmt.Sprintf("%s %s %s %s: %s", w.at.Format(time.TimeOnly), w.Name, w.Status.State, w.Status.Cause, w.Status.Summary)
}

// writes holds every version of every diagnosis. An informer would skip some.
type writes struct {
	mu  sync.Mutex
	all []write
}

func (r *Rig) watchWrites(t *testing.T) *writes {
	t.Helper()
	var list v1alpha1.MachineDiagnosisList
	Must(t, r.Client.List(t.Context(), &list))
	watcher, err := toolswatch.NewRetryWatcherWithContext(t.Context(), list.ResourceVersion, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return r.Client.Watch(ctx, &v1alpha1.MachineDiagnosisList{}, &client.ListOptions{Raw: &options})
		},
	})
	Must(t, err)

	w := &writes{}
	var done sync.WaitGroup
	done.Go(func() {
		for event := range watcher.ResultChan() {
			if diagnosis, ok := event.Object.(*v1alpha1.MachineDiagnosis); ok {
				w.mu.Lock()
				w.all = append(w.all, write{time.Now(), event.Type == watch.Deleted, diagnosis})
				w.mu.Unlock()
			}
		}
		if t.Context().Err() == nil {
			t.Error("the watch of diagnoses broke, so writes were missed")
		}
	})
	t.Cleanup(done.Wait)
	return w
}

// of returns the writes for a pool and all below it, oldest first. The empty name selects all.
func (w *writes) of(pool string) []write {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.all), func(w write) bool { return pool != "" && !belongs(w.Spec.Subject, pool) })
}

// current returns the diagnoses of a pool and all below it.
func (w *writes) current(pool string) []v1alpha1.MachineDiagnosis {
	var diagnoses []v1alpha1.MachineDiagnosis
	for _, write := range w.of(pool) {
		diagnoses = slices.DeleteFunc(diagnoses, func(d v1alpha1.MachineDiagnosis) bool { return d.UID == write.UID })
		if !write.deleted {
			diagnoses = append(diagnoses, *write.MachineDiagnosis)
		}
	}
	return diagnoses
}

func (w *writes) String() string { return lines(w.of("")) }

func lines(writes []write) string {
	var text strings.Builder
	for _, write := range writes {
		fmt.Fprintln(&text, write)
	}
	return text.String()
}

// belongs relies on the controllers, which name what they create after its owner.
func belongs(subject v1alpha1.Subject, pool string) bool {
	return subject.Name == pool || strings.HasPrefix(subject.Name, pool+"-")
}
