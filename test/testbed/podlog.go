package testbed

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// kubeletTimestamp is how a kubelet writes the time before a line.
	kubeletTimestamp = "2006-01-02T15:04:05.000000000Z07:00"
	// maxLogBytes is the size at which a kubelet rotates a log by default.
	maxLogBytes = 10 << 20
)

// Log is the log of one container. It is an io.Writer, so a program's output can go straight into it.
type Log struct {
	mu                sync.Mutex
	current, previous []logLine
	size              int
	partial           []byte
	// released is open while reads hang.
	released chan struct{}
	endless  string
	reads    int
	served   int64
}

type logLine struct {
	time time.Time
	text string
}

// Write adds output. A line is stamped, and becomes readable, when its newline arrives.
func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	rest := slices.Concat(l.partial, p)
	for {
		line, after, found := bytes.Cut(rest, []byte("\n"))
		if !found {
			l.partial = rest
			return len(p), nil
		}
		l.add(time.Now(), string(line))
		rest = after
	}
}

// Append adds text, of one line or several, stamped with the present time.
func (l *Log) Append(text string) { l.AppendAt(time.Now(), text) }

// AppendAt adds text, of one line or several, stamped with the given time.
func (l *Log) AppendAt(at time.Time, text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range strings.Lines(text) {
		l.add(at, strings.TrimSuffix(line, "\n"))
	}
}

func (l *Log) add(at time.Time, text string) {
	if l.size > maxLogBytes {
		l.current, l.size = nil, 0
	}
	l.current = append(l.current, logLine{at, text})
	l.size += len(text)
}

// Rotate drops what was written so far, as a kubelet does when a log passes 10 MiB. Log does that too.
func (l *Log) Rotate() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.current, l.size = nil, 0
}

// Restart makes what was written so far the log of the previous container.
func (l *Log) Restart() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.previous, l.current, l.size, l.partial = append([]logLine{}, l.current...), nil, 0, nil
}

// Hang makes reads wait, without an answer, until release is called.
func (l *Log) Hang() (release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	released := make(chan struct{})
	l.released = released
	return sync.OnceFunc(func() { close(released) })
}

// Endless makes every read go on with the line for ever, whatever limit the reader asked for. An empty line ends
// that for later reads.
func (l *Log) Endless(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.endless = line
}

// Reads returns how often the log was asked for.
func (l *Log) Reads() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.reads
}

// BytesServed returns how much was sent to readers in all.
func (l *Log) BytesServed() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.served
}

// String returns the current log, without timestamps. It does not count as a read.
func (l *Log) String() string { return l.text(false) }

// Timestamped is String with a timestamp before each line, as a must-gather saves it.
func (l *Log) Timestamped() string { return l.text(true) }

func (l *Log) text(timestamps bool) string {
	l.mu.Lock()
	lines := l.current
	l.mu.Unlock()
	return string(logQuery{timestamps: timestamps, tailLines: -1}.render(lines))
}

// logQuery is the PodLogOptions that the API server passes on to a kubelet.
type logQuery struct {
	timestamps, previous bool
	since                time.Time
	// tailLines is negative, and limitBytes is zero, where there is no limit.
	tailLines, limitBytes int
}

// parseLogQuery trusts the values, which the API server has validated.
func parseLogQuery(values url.Values) logQuery {
	q := logQuery{timestamps: values.Get("timestamps") == "true", previous: values.Get("previous") == "true", tailLines: -1}
	q.since, _ = time.Parse(time.RFC3339, values.Get("sinceTime"))
	q.limitBytes, _ = strconv.Atoi(values.Get("limitBytes"))
	if seconds, err := strconv.Atoi(values.Get("sinceSeconds")); err == nil {
		q.since = time.Now().Add(-time.Duration(seconds) * time.Second)
	}
	if lines, err := strconv.Atoi(values.Get("tailLines")); err == nil {
		q.tailLines = lines
	}
	return q
}

// render applies the limits in a kubelet's order: the tail, then the time, then the size, which may cut a line.
func (q logQuery) render(lines []logLine) []byte {
	if q.tailLines >= 0 {
		lines = lines[max(0, len(lines)-q.tailLines):]
	}
	var text []byte
	for _, line := range lines {
		if line.time.Before(q.since) {
			continue
		}
		if q.timestamps {
			text = append(line.time.UTC().AppendFormat(text, kubeletTimestamp), ' ')
		}
		text = append(append(text, line.text...), '\n')
		if q.limitBytes > 0 && len(text) >= q.limitBytes {
			return text[:q.limitBytes]
		}
	}
	return text
}

func (l *Log) serve(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	l.reads++
	released := l.released
	l.mu.Unlock()
	if released != nil {
		select {
		case <-released:
		case <-r.Context().Done():
			return
		}
	}

	query := parseLogQuery(r.URL.Query())
	l.mu.Lock()
	lines, endless := l.current, l.endless
	if query.previous {
		lines = l.previous
	}
	l.mu.Unlock()
	if query.previous && lines == nil {
		message := fmt.Sprintf("previous terminated container %q in pod %q not found", r.PathValue("container"), r.PathValue("pod"))
		http.Error(w, message, http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain")
	if l.send(w, query.render(lines)) && endless != "" {
		l.sendForever(r.Context(), w, logQuery{timestamps: query.timestamps, tailLines: -1}, endless)
	}
}

func (l *Log) sendForever(ctx context.Context, w io.Writer, query logQuery, line string) {
	for ctx.Err() == nil && l.send(w, query.render(slices.Repeat([]logLine{{time.Now(), line}}, 64))) {
		time.Sleep(time.Millisecond)
	}
}

func (l *Log) send(w io.Writer, text []byte) bool {
	n, err := w.Write(text)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.served += int64(n)
	return err == nil
}
