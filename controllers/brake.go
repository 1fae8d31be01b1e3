package controllers

import (
	"context"
	"sync/atomic"
	"time"
)

// brake slows all workers while write after write fails. The queue backs off each diagnosis by itself, which for
// ten thousand of them is still a flood.
type brake struct{ failures atomic.Int64 }

// failed holds its worker, for up to a second.
func (b *brake) failed(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(min(time.Duration(b.failures.Add(1))*20*time.Millisecond, time.Second)):
	}
}

func (b *brake) release() { b.failures.Store(0) }
