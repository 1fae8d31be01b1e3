package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/logs"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// Deployment implements evidence.Source.
func (c *Cluster) Deployment(controller evidence.Controller) evidence.Result[evidence.Deployment] {
	result := get(c.fetcher, request[evidence.Deployment]{
		id: identity("state", controller), what: "The state of " + controller.Role, endpoint: "api",
		fetch: func(ctx context.Context, _ evidence.Deployment) (evidence.Deployment, error) {
			return c.deployment(ctx, controller)
		},
	})
	result.Gap = c.beyondConfines(controller.Namespace, result.Gap)
	return result
}

// beyondConfines takes a refusal outside a confined operator's namespaces for the choice that it is, not for a fault.
// The empty namespace stands for all.
func (c *Cluster) beyondConfines(namespace string, gap *evidence.Gap) *evidence.Gap {
	confined := len(c.options.Namespaces) > 0 && c.options.Interval > 0
	if gap == nil || !confined || slices.Contains(c.options.Namespaces, namespace) || !strings.Contains(gap.Message, "forbidden to ") {
		return gap
	}
	return &evidence.Gap{Reason: api.SourceDisabledReason, Message: gap.Message + " It is outside this instance's namespaces."}
}

func (c *Cluster) deployment(ctx context.Context, controller evidence.Controller) (found evidence.Deployment, err error) {
	kind := deployments
	if controller.DaemonSet {
		kind = daemonSets
	}
	filters := []client.ListOption{client.MatchingFields{"metadata.name": controller.Name}}
	if controller.OlderName != "" {
		filters = append(filters, client.MatchingFields{"metadata.name": controller.OlderName})
	}
	if controller.Provider != "" {
		filters = slices.Insert(filters, 0, client.ListOption(client.MatchingLabels{clusterv1.ProviderNameLabel: controller.Provider}))
	}
	for _, filter := range filters {
		err := list(ctx, c.reader, kind, controller.Namespace, filter, func(object model.Object) {
			// Of several, the oldest is the administrator's: a tenant's namesake does not take its place.
			if w, ok := object.(*model.Workload); ok && controller.Is(w) && (found.Workload == nil || w.Created.Before(found.Workload.Created)) {
				found.Workload = w
			}
		})
		if err != nil {
			return evidence.Deployment{}, err
		} else if found.Workload != nil {
			break
		}
	}
	if found.Missing = found.Workload == nil; found.Missing {
		return found, nil
	}
	selector, err := labels.Parse(found.Workload.Selector)
	if err != nil || selector.Empty() {
		return found, err
	}
	err = list(ctx, c.reader, pods, found.Workload.Namespace, client.MatchingLabelsSelector{Selector: selector}, func(object model.Object) {
		found.Pods = append(found.Pods, evidence.As[*model.Pod]([]model.Object{object})...)
	})
	return found, err
}

// The bounds of one read of a log.
const (
	maxLogLines = 20_000
	maxLogBytes = 16 << 20
	maxLogPods  = 4
)

// tail is a controller's log so far.
type tail struct {
	digest *logs.Digest
	// read is how far each Pod's log has been read.
	read map[string]position
}

type position struct {
	until    time.Time
	restarts int
}

func (t tail) equal(other tail) bool {
	return t.digest == other.digest && maps.Equal(t.read, other.read)
}

// Log implements evidence.Source. One read in each interval, of what is new, serves all the controller's machines.
func (c *Cluster) Log(controller evidence.Controller) evidence.Result[logs.Set] {
	if c.options.Policy().ControllerLogs == api.Disabled {
		return disabled[logs.Set]("Controllers' logs are", "controllerLogs")
	}
	result := get(c.fetcher, request[tail]{
		id: identity("log", controller), what: "The log of " + controller.Role, endpoint: identity(controller),
		fetch: func(ctx context.Context, previous tail) (tail, error) { return c.readOn(ctx, controller, previous) },
	})
	log := evidence.Result[logs.Set]{Key: result.Key, Gap: c.beyondConfines(controller.Namespace, result.Gap)}
	if result.Value.digest != nil {
		log.Value = logs.Set{result.Value.digest}
	}
	return log
}

func (c *Cluster) readOn(ctx context.Context, controller evidence.Controller, previous tail) (tail, error) {
	deployment, err := c.deployment(ctx, controller)
	if err != nil {
		return previous, err
	}
	next := tail{previous.digest, map[string]position{}}
	if next.digest == nil {
		next.digest = logs.NewDigest()
	}
	running := slices.DeleteFunc(deployment.Pods, func(pod *model.Pod) bool { return pod.Finished || pod.Node == "" })
	if len(running) == 0 {
		return next, fmt.Errorf("%s %s has no running Pod", controller.Kind(), controller.Name)
	}
	var errs []error
	for _, pod := range running[:min(len(running), maxLogPods)] {
		at := previous.read[pod.Name]
		for _, container := range pod.Containers {
			// What made it crash is in the log of its previous run, which may be gone already.
			if container.Name == controller.Container && container.Restarts > at.restarts {
				at.until, _ = c.readLog(ctx, pod, controller.Container, true, at.until, next.digest)
				at.restarts = container.Restarts
			}
		}
		at.until, err = c.readLog(ctx, pod, controller.Container, false, at.until, next.digest)
		if next.read[pod.Name] = at; err != nil {
			errs = append(errs, err)
		}
	}
	return next, errors.Join(errs...)
}

func (c *Cluster) readLog(ctx context.Context, pod *model.Pod, container string, previous bool, after time.Time, into *logs.Digest) (time.Time, error) {
	options := &corev1.PodLogOptions{Container: container, Previous: previous, Timestamps: true, TailLines: new(int64(maxLogLines)), LimitBytes: new(int64(maxLogBytes))}
	if !after.IsZero() {
		options.SinceTime = new(metav1.NewTime(after))
	}
	stream, err := c.core.Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx)
	if err != nil {
		return after, err
	}
	defer stream.Close() //nolint:errcheck // It was only read.
	return into.Read(io.LimitReader(stream, maxLogBytes), after)
}
