package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// figures are what is measured of both programs. Memory is in MiB.
type figures struct {
	stuckWritten, allWritten, p50, p99 time.Duration
	heap, rss                          float64
}

// result is what is measured on one fleet.
type result struct {
	shape
	machines, subjects                int
	operator, baseline                figures
	poolLag, diagnose, rawLists       time.Duration
	idleWrites, restartWrites, reruns float64
	// The rest is about the machines that fail at once. The counts are those of the busiest log and pool.
	failed, logReads, poolWrites int
	failure                      time.Duration
}

func measure(ctx context.Context, fleetShape shape, o options) (r result, err error) {
	s := &site{shape: fleetShape}
	defer func() { err = errors.Join(err, s.close()) }()
	step := func(name string, run func() error) {
		if start := time.Now(); err == nil {
			if err = run(); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
			fmt.Fprintf(os.Stderr, "%s: %s (%.1fs)\n", s.name, name, time.Since(start).Seconds())
		}
	}
	t, taskFile := &trial{site: s}, ""
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()

	step("load", func() error { return s.open(ctx) })
	step("cold start", func() error {
		return errors.Join(t.coldStart(watching, &r.operator, s.startOperator, o.profile(s.name, "start")), t.save(ctx, "heap?gc=1", o.profile(s.name, "heap")))
	})
	step("copy examples", func() (err error) { taskFile, err = s.writeTask(ctx); return err })
	step("heartbeats and Events", func() error { return t.noise(ctx, &r) })
	step("restart", func() error { return t.restart(ctx, &r) })
	step("diagnose", func() error { return s.command(ctx, &r) })
	step("changes", func() (err error) {
		r.poolLag, err = t.latency(ctx, &r.operator, true, o.profile(s.name, "changes"))
		return err
	})
	step("mass failure", func() error { return t.massFailure(ctx, &r) })
	step("reset", func() error {
		stopWatching()
		err := t.notePeak(&r.operator)
		t.Kill()
		_, unset := s.set(ctx, s.well[len(s.well)-r.failed:], healthy)
		return errors.Join(err, unset, s.storage.clear(ctx, api.GroupVersion.Group+"/machinediagnoses"), s.storage.clear(ctx, "events"), s.catchUp(ctx), s.awaitNoDiagnoses(ctx))
	})
	step("baseline's cold start", func() error {
		return t.coldStart(ctx, &r.baseline, func(ctx context.Context) (*program, error) {
			return s.start(ctx, o.baseline, func(*program) []string { return []string{"--task=" + taskFile} })
		}, "")
	})
	step("baseline's changes", func() error {
		_, err := t.latency(ctx, &r.baseline, false, "")
		return errors.Join(err, t.notePeak(&r.baseline))
	})
	r.shape, r.machines, r.subjects = s.shape, len(s.well)+len(s.unwell), s.subjects
	return r, err
}
