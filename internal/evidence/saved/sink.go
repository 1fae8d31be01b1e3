// Package saved gives the evidence in saved files. What the files lack may well exist in the cluster, so an
// object counts as absent only where they show that its kind was collected.
package saved

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/bootlog"
	"github.com/machine-doctor/machine-doctor/internal/evidence/logs"
	"github.com/machine-doctor/machine-doctor/internal/export"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/model/adapt"
)

// Files is an evidence.Source, once its Sink has taken in an export.
type Files struct {
	mu     sync.Mutex
	local  *cluster
	guests map[string]*cluster
	logs   []logFile
	// heartbeat is the latest sign of life of any Node.
	heartbeat time.Time
	// consoles and journals are by short host name.
	consoles, journals map[string]*file[*bootlog.Digest]
	summary            export.Summary

	// The rest is derived when first needed, once all has been taken in.
	inferred func() map[scope]bool
	needs    func() needs
	found    sync.Map
}

// cluster is the objects of one cluster.
type cluster struct {
	store     *evidence.Store
	collected map[scope]bool
	// versions tell which of two copies of an object is the newer.
	versions map[model.Ref]uint64
}

// scope is a kind in a namespace, and for inference in a cluster.
type scope struct {
	kind               schema.GroupKind
	namespace, cluster string
}

type logFile struct {
	export.Container
	*file[*logs.Digest]
}

// file is a text file that is digested when first needed.
type file[T any] struct {
	path   string
	digest func() (T, error)
}

// New returns an empty export.
func New() *Files {
	f := &Files{
		local: newCluster(), guests: map[string]*cluster{},
		consoles: map[string]*file[*bootlog.Digest]{}, journals: map[string]*file[*bootlog.Digest]{},
	}
	f.inferred, f.needs = sync.OnceValue(f.infer), sync.OnceValue(f.findNeeds)
	return f
}

func newCluster() *cluster {
	return &cluster{store: evidence.NewStore(), collected: map[scope]bool{}, versions: map[model.Ref]uint64{}}
}

// cluster needs the lock.
func (f *Files) cluster(of export.Cluster) *cluster {
	if of.Hosted == "" {
		return f.local
	}
	if f.guests[of.Hosted] == nil {
		f.guests[of.Hosted] = newCluster()
	}
	return f.guests[of.Hosted]
}

// Sink takes an export in.
func (f *Files) Sink() export.Sink { return sink{f} }

type sink struct{ *Files }

// WantsKind implements export.Sink.
func (sink) WantsKind(kind schema.GroupKind) bool { return adapt.Reads(kind) }

// Object implements export.Sink. Of two copies of an object, the newer counts.
func (f sink) Object(of export.Cluster, kind schema.GroupVersionKind, data []byte) error {
	object, revision, err := adapt.Decode(kind, data)
	if err != nil {
		return err
	}
	meta := object.Metadata()
	version, _ := strconv.ParseUint(revision.ResourceVersion, 10, 64)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.heartbeat = model.Latest(f.heartbeat, revision.Heartbeat)
	c := f.cluster(of)
	c.store.Update(meta.Ref, func(old model.Object) model.Object {
		if old != nil && cmp.Or(old.Metadata().Created.Compare(meta.Created), cmp.Compare(c.versions[meta.Ref], version),
			lastChange(old).Compare(lastChange(object)), compareContent(old, object)) >= 0 {
			return old
		}
		c.versions[meta.Ref] = version
		return object
	})
	return nil
}

// compareContent breaks a tie, so that the order of files decides nothing. The fuller copy wins.
func compareContent(a, b model.Object) int {
	first, _ := json.Marshal(a) // the model holds nothing that does not encode
	second, _ := json.Marshal(b)
	return cmp.Or(cmp.Compare(len(first), len(second)), cmp.Compare(string(first), string(second)))
}

// lastChange is the latest time that an object states about its own past.
func lastChange(object model.Object) time.Time {
	meta := object.Metadata()
	last := meta.Created
	var conditions model.Conditions
	switch o := object.(type) {
	case *model.Pod:
		return last // its deletion time lies ahead
	case *model.Event:
		return o.Last
	case *model.Node:
		conditions = model.Conditions{o.Ready}
	case *model.Machine:
		last, conditions = model.Latest(last, o.Updated), o.Conditions
	case *model.Pool:
		conditions = o.Conditions
	case *model.HostedCluster:
		conditions = o.Conditions
	case *model.ProviderObject:
		conditions = o.Conditions
	}
	for _, c := range conditions {
		last = model.Latest(last, c.Since)
	}
	return model.Latest(last, meta.Deleted)
}

// Latest is the latest time that any object or controller's log states.
func (f *Files) Latest() (latest time.Time) {
	f.each(func(object model.Object) { latest = model.Latest(latest, lastChange(object)) })
	if latest = model.Latest(latest, f.heartbeat); latest.IsZero() {
		return latest
	}
	// A stuck machine's objects stand still, while its controller goes on logging.
	bound := latest.AddDate(0, 1, 0)
	for _, log := range f.logs {
		if digest, _ := log.digest(); digest != nil {
			latest = model.Latest(latest, digest.Latest(bound))
		}
	}
	return latest
}

func (f *Files) each(visit func(model.Object)) {
	for _, kind := range f.local.store.Kinds() {
		for _, object := range f.local.store.OfKind(kind) {
			visit(object)
		}
	}
}

// Collected implements export.Sink.
func (f sink) Collected(of export.Cluster, kind schema.GroupKind, namespace string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.cluster(of).collected[scope{kind: kind, namespace: namespace}] = true
}

// WantsLog implements export.Sink.
func (sink) WantsLog(c export.Container) bool {
	return evidence.MayBeController(c.Namespace, c.Pod, c.Name)
}

// Log implements export.Sink.
func (f sink) Log(container export.Container, from export.File) error {
	log, err := open(from, func(in io.Reader) (*logs.Digest, error) {
		digest := logs.NewDigest()
		_, err := digest.Read(in, time.Time{})
		return digest, err
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	f.logs = append(f.logs, logFile{container, log})
	return err
}

// Console implements export.Sink.
func (f sink) Console(name string, from export.File) error {
	return f.transcript(f.consoles, name, from)
}

// Journal implements export.Sink.
func (f sink) Journal(name string, from export.File) error {
	return f.transcript(f.journals, name, from)
}

func (f sink) transcript(into map[string]*file[*bootlog.Digest], name string, from export.File) error {
	transcript, err := open(from, bootlog.Read)
	f.mu.Lock()
	defer f.mu.Unlock()
	if name = model.ShortHost(name); into[name] == nil || into[name].path < from.Path {
		into[name] = transcript
	}
	return err
}

// open defers the reading of a file, unless it is in an archive, which is passed only once.
func open[T any](from export.File, read func(io.Reader) (T, error)) (*file[T], error) {
	f := &file[T]{path: from.Path, digest: sync.OnceValues(func() (digest T, err error) {
		in, err := from.Open()
		if err != nil {
			return digest, err
		}
		defer in.Close() //nolint:errcheck // It was only read.
		return read(in)
	})}
	if from.Streamed {
		if _, err := f.digest(); err != nil {
			return f, fmt.Errorf("read only in part: %w", err)
		}
	}
	return f, nil
}
