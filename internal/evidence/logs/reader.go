package logs

import (
	"io"
	"strings"
	"time"

	"github.com/machine-doctor/machine-doctor/internal/foreign"
)

// Read adds a log to the digest. Lines that the container runtime stamped at or before after are passed over, so
// that overlapping reads count nothing twice. It returns the last such stamp.
func (d *Digest) Read(in io.Reader, after time.Time) (time.Time, error) {
	r := reader{digest: d}
	last := after
	err := foreign.Lines(in, foreign.MaxRaw, func(line string) {
		stamp, line := cutStamp(line)
		if !stamp.IsZero() && !stamp.After(after) {
			return
		}
		if stamp.After(last) {
			last = stamp
		}
		r.line(stamp, foreign.StripEscapes(line))
	})
	r.flush()
	return last, err
}

// reader joins lines into entries, and entries to their objects.
type reader struct {
	digest *Digest
	header header
	lines  []string
	size   int
	// current is the object named by the last entry that named one, and unplaced the errors since then.
	current  owner
	unplaced []message
}

func (r *reader) line(stamp time.Time, line string) {
	next, body, starts := parseHeader(line)
	if !starts && len(r.lines) > 0 && r.header.format != jsonFormat {
		if r.size < foreign.MaxRaw || strings.HasPrefix(line, " >") {
			r.lines, r.size = append(r.lines, line), r.size+len(line)
		}
		return
	}
	r.flush()
	if !stamp.IsZero() {
		next.time = stamp
	} else if next.time.IsZero() {
		next.time = r.header.time
	}
	r.header, r.lines, r.size = next, append(r.lines, body), len(body)
}

func (r *reader) flush() {
	if len(r.lines) == 0 {
		return
	}
	body := strings.Join(r.lines, "\n")
	r.lines = r.lines[:0]
	if r.header.fatal {
		r.digest.mu.Lock()
		r.digest.crash, _, _ = strings.Cut(foreign.Clip(body, maxEntry), "\n")
		r.digest.mu.Unlock()
	}
	if r.header.echo {
		return
	}
	m := parse(r.header, body)
	r.place(m)
	if m.attempt {
		r.digest.attempted(m.owner.name, m.time)
	}
	if m.keep {
		m.owner = owner{strings.Clone(m.owner.kind), strings.Clone(m.owner.namespace), strings.Clone(m.owner.name)}
		r.digest.add(m)
	}
}

// place ties an error that names no object to the one whose entries stand on both sides of it. Only the Machine API
// logs like that, and only it reconciles one machine at a time, in one namespace.
func (r *reader) place(m message) {
	const maxUnplaced, oneReconcile = 4, 2 * time.Minute
	switch {
	case m.owner.name == "":
		if m.keep && !m.weak && r.current.name != "" && len(r.unplaced) < maxUnplaced {
			r.unplaced = append(r.unplaced, m)
		}
		return
	case m.owner.name == r.current.name && !m.attempt:
		for _, unplaced := range r.unplaced {
			if m.time.Sub(unplaced.time) < oneReconcile {
				unplaced.owner, unplaced.weak = owner{name: strings.Clone(r.current.name)}, true
				r.digest.add(unplaced)
			}
		}
	}
	r.current, r.unplaced = m.owner, r.unplaced[:0]
	if m.structured {
		r.current = owner{}
	}
}
