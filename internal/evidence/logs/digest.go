// Package logs reads a controller's log into a digest of bounded size: its distinct complaints, each tied to the
// object that it is about.
package logs

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// The bounds of a digest. Beyond them, what was seen longest ago is dropped.
const (
	maxEntry    = 4 << 10
	maxPerOwner = 6
	maxOwners   = 20_000
	maxUnowned  = 2_000
)

// Entry is a message that was logged once or more.
type Entry struct {
	// Text is the latest occurrence.
	Text        string
	First, Last time.Time
	Count       int
	// Weak marks a message that was not logged as a fault, or that is tied to its object only by its place.
	Weak bool

	owner       owner
	fingerprint string
	sequence    int
}

// owner is the object that an entry names. Its kind and namespace are empty where the entry has none.
type owner struct{ kind, namespace, name string }

func (o owner) is(ref model.Ref) bool {
	return o.name == ref.Name && (o.namespace == "" || o.namespace == ref.Namespace) && (o.kind == "" || o.kind == ref.Kind)
}

// Digest is what one container logged. It is safe for concurrent use.
type Digest struct {
	mu sync.RWMutex
	// owned is by the owner's name, and unowned by fingerprint.
	owned    map[string][]*Entry
	unowned  map[string]*Entry
	attempts map[string]time.Time
	crash    string
	sequence int
	// byWord finds the unowned entries. It is built when first needed.
	byWord map[string][]*Entry
}

// NewDigest returns an empty digest.
func NewDigest() *Digest {
	return &Digest{owned: map[string][]*Entry{}, unowned: map[string]*Entry{}, attempts: map[string]time.Time{}}
}

func (d *Digest) add(m message) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sequence++
	text := foreign.Clip(m.text, maxEntry)
	fingerprint := foreign.Fingerprint(text)
	entry := d.unowned[fingerprint]
	if m.owner.name != "" {
		entry = nil
		for _, known := range d.owned[m.owner.name] {
			if known.owner == m.owner && known.fingerprint == fingerprint {
				entry = known
			}
		}
	}
	if entry == nil {
		entry = &Entry{First: m.time, Weak: m.weak, owner: m.owner, fingerprint: fingerprint, sequence: d.sequence}
		d.insert(entry)
	}
	entry.Text, entry.Last, entry.Weak, entry.sequence = strings.Clone(text), m.time, entry.Weak && m.weak, d.sequence
	entry.Count++
}

func (d *Digest) insert(entry *Entry) {
	name := entry.owner.name
	if name == "" {
		d.unowned[entry.fingerprint], d.byWord = entry, nil
		trim(d.unowned, maxUnowned, func(e *Entry) int { return e.sequence })
		return
	}
	// Two tenants may use one name, and each has its own allowance.
	list, oldest, count := d.owned[name], -1, 0
	for i, known := range list {
		if known.owner.namespace == entry.owner.namespace {
			if count++; oldest < 0 || known.sequence < list[oldest].sequence {
				oldest = i
			}
		}
	}
	if count >= maxPerOwner {
		list = slices.Delete(list, oldest, oldest+1)
	}
	d.owned[name] = append(list, entry)
	trim(d.owned, maxOwners, func(list []*Entry) int { return slices.MaxFunc(list, bySequence).sequence })
}

func (d *Digest) attempted(name string, at time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, complained := d.owned[name]; complained {
		d.attempts[strings.Clone(name)] = at
		trim(d.attempts, maxOwners, func(t time.Time) int { return int(t.Unix()) })
	}
}

// trim drops the older half of a map that has outgrown its limit.
func trim[V any](entries map[string]V, limit int, age func(V) int) {
	if len(entries) <= limit {
		return
	}
	ages := make([]int, 0, len(entries))
	for _, value := range entries {
		ages = append(ages, age(value))
	}
	slices.Sort(ages)
	for key, value := range entries {
		if age(value) <= ages[len(ages)/2] {
			delete(entries, key)
		}
	}
}

func bySequence(a, b *Entry) int { return cmp.Compare(a.sequence, b.sequence) }

func (d *Digest) about(ref model.Ref) (found []Entry) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	for _, entry := range d.owned[ref.Name] {
		if entry.owner.is(ref) {
			found = append(found, *entry)
		}
	}
	return found
}

func (d *Digest) mentioning(words []string) (found []Entry) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byWord == nil {
		d.byWord = map[string][]*Entry{}
		for _, entry := range d.unowned {
			for word := range foreign.Words(entry.Text) {
				if list := d.byWord[word]; len(list) == 0 || list[len(list)-1] != entry {
					d.byWord[word] = append(list, entry)
				}
			}
		}
	}
	var entries []*Entry
	for _, word := range words {
		entries = append(entries, d.byWord[word]...)
	}
	slices.SortFunc(entries, bySequence)
	for _, entry := range slices.Compact(entries) {
		found = append(found, *entry)
	}
	return found
}

// Latest is the time of the last entry that was kept. A time without a year is taken to lie before bound.
func (d *Digest) Latest(bound time.Time) (latest time.Time) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	for _, entries := range d.owned {
		for _, entry := range entries {
			latest = model.Latest(latest, dated(entry.Last, bound))
		}
	}
	for _, entry := range d.unowned {
		latest = model.Latest(latest, dated(entry.Last, bound))
	}
	return latest
}
