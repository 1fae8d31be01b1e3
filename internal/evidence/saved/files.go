// Package saved gives the evidence in saved files. What the files lack may well exist in the cluster, so an
// object counts as absent only where they show that its kind was collected.
package saved

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/bootlog"
	"github.com/machine-doctor/machine-doctor/internal/evidence/logs"
	"github.com/machine-doctor/machine-doctor/internal/export"
	"github.com/machine-doctor/machine-doctor/internal/model"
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

func (f *Files) each(visit func(model.Object)) {
	for _, kind := range f.local.store.Kinds() {
		for _, object := range f.local.store.OfKind(kind) {
			visit(object)
		}
	}
}
