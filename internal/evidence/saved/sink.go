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
