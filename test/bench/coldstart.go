package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/machine-doctor/machine-doctor/internal/model"
)

// turn is how long one program runs while the other is stopped. A shared machine's speed drifts by a third from
// minute to minute, and so affects both alike.
const turn = time.Second

// runner is a trial in its cold start.
type runner struct {
	*trial
	// turns are the start and the end of each.
	turns    [][2]time.Time
	profiled func() error
}

// ranUntil is how long the program had run at a moment.
func (r *runner) ranUntil(at time.Time) (ran time.Duration) {
	for _, t := range r.turns {
		ran += max(model.Earliest(at, t[1]).Sub(t[0]), 0)
	}
	return ran
}

func (r *runner) takeTurn(ctx context.Context) (err error) {
	began := time.Now()
	if r.program != nil {
		r.Signal(syscall.SIGCONT)
	} else if r.program, err = r.start(ctx); err != nil {
		return err
	} else {
		r.profiled = r.profileCPU(ctx, r.profile("start"))
	}
	time.Sleep(time.Until(began.Add(turn)))
	r.Signal(syscall.SIGSTOP)
	r.turns = append(r.turns, [2]time.Time{began, time.Now()})
	at, err := r.seen.complete(r.subjects)
	if !at.IsZero() {
		r.allWritten = r.ranUntil(at)
	} else if r.Exited() || r.ranUntil(time.Now()) > patience {
		err = fmt.Errorf("the diagnoses of %s are not all written", r.output.Group)
	}
	return errors.Join(err, ctx.Err())
}

func (r *runner) finish(ctx context.Context) (err error) {
	r.Signal(syscall.SIGCONT)
	began := r.turns[0][0]
	for _, at := range r.unwell {
		took, err := r.seen.first(ctx, r.built[at.pool].machine(at.index, stuck).Object, began, isDiagnosed)
		if r.stuckWritten = max(r.stuckWritten, r.ranUntil(began.Add(took))); err != nil {
			return err
		}
	}
	if err := errors.Join(r.seen.settle(ctx), r.profiled()); err != nil {
		return err
	}
	r.heap, err = r.liveHeap(ctx)
	return errors.Join(err, r.save(ctx, "heap?gc=1", r.profile("heap")))
}

// coldStart lets programs take turns until each has written every diagnosis.
func (s *site) coldStart(ctx context.Context, trials ...*trial) (err error) {
	var runners []*runner
	for _, t := range trials {
		if t.seen, err = observe(ctx, s.Cluster, t.output); err != nil {
			return err
		}
		runners = append(runners, &runner{trial: t})
	}
	if err := s.collectGarbage(ctx); err != nil {
		return err
	}
	for left := slices.Clone(runners); len(left) > 0; left = slices.DeleteFunc(left, func(r *runner) bool { return r.allWritten > 0 }) {
		for _, r := range left {
			if err := r.takeTurn(ctx); err != nil {
				return err
			}
		}
	}
	for _, r := range runners {
		err = errors.Join(err, r.finish(ctx))
	}
	return err
}
