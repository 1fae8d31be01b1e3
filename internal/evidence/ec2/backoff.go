package ec2

import (
	"sync"
	"time"
)

const (
	firstPause   = 2 * time.Second
	longestPause = 2 * time.Minute
)

// backOff pauses calls after failures, twice as long each time, until one succeeds.
type backOff struct {
	now func() time.Time
	// tolerated is how many failures in a row cause no pause.
	tolerated int

	mu       sync.Mutex
	failures int
	pause    time.Duration
	until    time.Time
	err      error
}

// pending returns the last error while a pause lasts.
func (b *backOff) pending() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.now().Before(b.until) {
		return b.err
	}
	return nil
}

// record ignores the outcome of calls that were under way when a pause began.
func (b *backOff) record(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.now().Before(b.until):
	case err == nil:
		b.failures, b.pause = 0, 0
	case b.failures < b.tolerated:
		b.failures++
	default:
		b.pause = min(max(2*b.pause, firstPause), longestPause)
		b.until, b.err = b.now().Add(b.pause), err
	}
}
