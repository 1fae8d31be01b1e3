package controllers

import (
	"hash/maphash"
	"slices"
	"sync"

	"github.com/machine-doctor/machine-doctor/internal/model"
)

// dependents knows what each diagnosis read. It keeps hashes, since a collision costs only a needless diagnosis.
type dependents struct {
	seed maphash.Seed

	mu       sync.Mutex
	subjects map[model.Ref]*dependent
	readers  map[uint64]readers
	// running collects, for each diagnosis under way, what has changed since it began.
	running map[*[]uint64]struct{}
}

type dependent struct {
	ref   model.Ref
	reads []uint64
}

// readers spares a map for the many keys that one subject reads.
type readers struct {
	one  *dependent
	more map[*dependent]struct{}
}

func newDependents() *dependents {
	return &dependents{seed: maphash.MakeSeed(), subjects: map[model.Ref]*dependent{}, readers: map[uint64]readers{}, running: map[*[]uint64]struct{}{}}
}

func (d *dependents) hashes(keys []model.Key) []uint64 {
	hashes := make([]uint64, len(keys))
	for i, key := range keys {
		hashes[i] = maphash.Comparable(d.seed, key)
	}
	return hashes
}

// track runs a diagnosis and records what it read. It reports whether any of that changed meanwhile.
func (d *dependents) track(ref model.Ref, diagnose func() []model.Key) (stale bool) {
	var meanwhile []uint64
	d.mu.Lock()
	d.running[&meanwhile] = struct{}{}
	d.mu.Unlock()
	var reads []uint64
	defer func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.running, &meanwhile)
		d.replace(ref, reads)
		stale = slices.ContainsFunc(meanwhile, func(hash uint64) bool { return slices.Contains(reads, hash) })
	}()
	reads = d.hashes(diagnose())
	return false
}

func (d *dependents) replace(ref model.Ref, reads []uint64) {
	if old := d.subjects[ref]; old != nil && slices.Equal(old.reads, reads) {
		return
	} else if old != nil {
		delete(d.subjects, ref)
		for _, hash := range old.reads {
			r := d.readers[hash]
			if delete(r.more, old); r.one == old {
				r.one = nil
			}
			if d.readers[hash] = r; r.one == nil && len(r.more) == 0 {
				delete(d.readers, hash)
			}
		}
	}
	if len(reads) == 0 {
		return
	}
	subject := &dependent{ref, reads}
	d.subjects[ref] = subject
	for _, hash := range reads {
		r := d.readers[hash]
		switch {
		case r.one == nil:
			r.one = subject
		case r.more == nil:
			r.more = map[*dependent]struct{}{subject: {}}
		default:
			r.more[subject] = struct{}{}
		}
		d.readers[hash] = r
	}
}

// of returns the subjects that read one of some keys, which have changed.
func (d *dependents) of(keys []model.Key) (refs []model.Ref) {
	hashes := d.hashes(keys)
	d.mu.Lock()
	defer d.mu.Unlock()
	for meanwhile := range d.running {
		*meanwhile = append(*meanwhile, hashes...)
	}
	for _, hash := range hashes {
		r := d.readers[hash]
		if r.one != nil {
			refs = append(refs, r.one.ref)
		}
		for subject := range r.more {
			refs = append(refs, subject.ref)
		}
	}
	return refs
}

// exist reports whether any diagnosis has read a key.
func (d *dependents) exist(key model.Key) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, read := d.readers[maphash.Comparable(d.seed, key)]
	return read
}
