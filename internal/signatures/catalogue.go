// Package signatures names the cause of an error from its words, and says what to do about it.
//
// The knowledge is data: the files under data/, which docs/signatures.md describes. Whether an error is current,
// and whether it has lasted, is for the rules to decide.
package signatures

import (
	"cmp"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// Catalogue is an ordered set of signatures. It never changes, and is safe for concurrent use.
type Catalogue struct {
	// entries returns the signatures in order of precedence. It is lazy, because a healthy cluster needs none.
	entries func() []*entry
}

var builtin = &Catalogue{entries: sync.OnceValue(func() []*entry {
	return sortedBy(newEntries(mustLoad()), tier)
})}

// Builtin returns the signatures that are compiled in. They are parsed on first use.
func Builtin() *Catalogue { return builtin }

// With returns a catalogue that tries a site's signatures before those of c. A signature that is not valid is left
// out and reported under path, so the catalogue is usable whatever the errors.
func (c *Catalogue) With(site []v1alpha1.Signature, path *field.Path) (*Catalogue, field.ErrorList) {
	if len(site) == 0 {
		return c, nil
	}
	var (
		valid []v1alpha1.Signature
		errs  field.ErrorList
		names = map[string]bool{}
	)
	for i := range site {
		signature := site[i].DeepCopy()
		problems := validate(signature, path.Index(i))
		if names[signature.Name] {
			problems = append(problems, field.Duplicate(path.Index(i).Child("name"), signature.Name))
		}
		names[signature.Name] = true
		if len(problems) == 0 {
			valid = append(valid, *signature)
		}
		errs = append(errs, problems...)
	}
	return &Catalogue{entries: sync.OnceValue(func() []*entry {
		return overlay(newEntries(valid), c.entries())
	})}, errs
}

// All returns a copy of the signatures, in order of precedence.
func (c *Catalogue) All() []v1alpha1.Signature {
	entries := c.entries()
	all := make([]v1alpha1.Signature, len(entries))
	for i, e := range entries {
		e.signature.DeepCopyInto(&all[i])
	}
	return all
}

// overlay puts a site's faults and harmless texts before the base's faults, so that a site can rename or silence
// one. A site's fallbacks only come before the other fallbacks.
func overlay(site, base []*entry) []*entry {
	return sortedBy(slices.Concat(sortedBy(site, tier), base), func(e *entry) int {
		if e.signature.Fallback {
			return tierFallback
		}
		return tierFault
	})
}

// The tiers of precedence. A fault that a controller wraps in "requeue in: 20s" is still a fault.
const (
	tierFault = iota
	tierHarmless
	tierFallback
)

func tier(e *entry) int {
	switch {
	case e.signature.Fallback:
		return tierFallback
	case e.signature.Harmless:
		return tierHarmless
	default:
		return tierFault
	}
}

func sortedBy(entries []*entry, key func(*entry) int) []*entry {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *entry) int { return cmp.Compare(key(a), key(b)) })
}
