package signatures

import (
	"cmp"
	"slices"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// Facts are the names that a diagnosis mentions, such as zone or permission. An empty fact is an unknown one.
type Facts map[string]string

// Match is a signature that recognised a text.
type Match struct {
	// Signature is shared, and must not be changed. Its Origin and Confidence are never empty.
	*v1alpha1.Signature
	// Facts are what the signature's named groups found in the text.
	Facts Facts
	// Rank is the signature's position in precedence. Among texts about one machine, the lowest is the most fundamental.
	Rank int
	// Offset is the byte of the text at which the match starts.
	Offset int
}

// Match returns the first signature, in order of precedence, that recognises the text. An empty platform tries the
// signatures of all platforms.
func (c *Catalogue) Match(origin v1alpha1.TextOrigin, platform v1alpha1.Platform, text string) (Match, bool) {
	origin = cmp.Or(origin, v1alpha1.OriginController)
	in := newInput(text)
	for rank, e := range c.entries() {
		if !e.appliesTo(origin, platform) {
			continue
		}
		if facts, offset, ok := e.match(in); ok {
			return Match{Signature: e.signature, Facts: facts, Rank: rank, Offset: in.rawOffset(offset)}, true
		}
	}
	return Match{}, false
}

// entry is a valid signature with its patterns.
type entry struct {
	signature                  *v1alpha1.Signature
	patterns, unless, extracts []*pattern
}

func newEntries(signatures []v1alpha1.Signature) []*entry {
	entries := make([]*entry, len(signatures))
	for i := range signatures {
		entries[i] = newEntry(signatures[i])
	}
	return entries
}

func newEntry(s v1alpha1.Signature) *entry {
	s.Origin = cmp.Or(s.Origin, v1alpha1.OriginController)
	s.Confidence = cmp.Or(s.Confidence, v1alpha1.ConfidenceHigh)
	return &entry{signature: &s, patterns: newPatterns(s.Match), unless: newPatterns(s.Unless), extracts: newPatterns(s.Extract)}
}

func (e *entry) appliesTo(origin v1alpha1.TextOrigin, platform v1alpha1.Platform) bool {
	platforms := e.signature.Platforms
	return e.signature.Origin == origin && (platform == "" || len(platforms) == 0 || slices.Contains(platforms, platform))
}

func (e *entry) match(in *input) (facts Facts, offset int, ok bool) {
	for _, p := range e.patterns {
		groups := p.find(in)
		if groups == nil {
			continue
		}
		if slices.ContainsFunc(e.unless, func(p *pattern) bool { return p.find(in) != nil }) {
			return nil, 0, false
		}
		facts = Facts{}
		p.collect(facts, in, groups)
		for _, extract := range e.extracts {
			extract.collect(facts, in, extract.find(in))
		}
		return facts, groups[0], true
	}
	return nil, 0, false
}
