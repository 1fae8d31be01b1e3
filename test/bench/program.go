package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/machine-doctor/machine-doctor/test/testbed"
)

// program is the operator or the baseline, running.
type program struct {
	*testbed.Process
	// debug and metrics are addresses.
	debug, metrics string
}

// sum adds up the numbers that a pattern captures.
func sum(text, pattern string) (total float64, found bool) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		value, err := strconv.ParseFloat(match[1], 64)
		total, found = total+value, found || err == nil
	}
	return total, found
}

func (p *program) read(ctx context.Context, url, pattern string) (float64, error) {
	text, err := testbed.Fetch(ctx, http.MethodGet, "http://"+url, nil)
	total, found := sum(text, pattern)
	if err == nil && !found {
		err = fmt.Errorf("%s has nothing like %s", url, pattern)
	}
	return total, err
}

// liveHeap is in MiB. The first collection only moves what pools hold to where the second frees it.
func (p *program) liveHeap(ctx context.Context) (bytes float64, err error) {
	for range 2 {
		bytes, err = p.read(ctx, p.debug+"/debug/pprof/heap?gc=1&debug=1", `# HeapAlloc = (\d+)`)
	}
	return bytes / (1 << 20), err
}

// peakRSS is in MiB.
func (p *program) peakRSS() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	kib, _ := sum(string(status), `VmHWM:\s+(\d+)`)
	return kib / 1024, err
}

// writes counts every request but GET, Events and writes that changed nothing included.
func (p *program) writes(ctx context.Context) (float64, error) {
	text, err := testbed.Fetch(ctx, http.MethodGet, "http://"+p.metrics+"/metrics", nil)
	if _, counted := sum(text, `(?m)^rest_client_requests_total\{.*\} (\S+)`); err == nil && !counted {
		err = errors.New("the operator counts no requests")
	}
	writes, _ := sum(text, `(?m)^rest_client_requests_total\{.*method="(?:POST|PUT|PATCH|DELETE)".*\} (\S+)`)
	return writes, err
}

func (p *program) diagnoses(ctx context.Context) (float64, error) {
	return p.read(ctx, p.metrics+"/metrics", `(?m)^controller_runtime_reconcile_total\{controller="diagnose".*\} (\S+)`)
}

// save writes a profile to a file, if one is named.
func (p *program) save(ctx context.Context, profile, path string) error {
	if path == "" {
		return nil
	}
	return testbed.Eventually(ctx, time.Minute, func(ctx context.Context) error {
		data, err := testbed.Fetch(ctx, http.MethodGet, "http://"+p.debug+"/debug/pprof/"+profile, nil)
		return errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(data), 0o600))
	})
}

// profileCPU saves the next ten seconds in the background.
func (p *program) profileCPU(ctx context.Context, path string) (wait func() error) {
	var profiling errgroup.Group
	profiling.Go(func() error { return p.save(ctx, "profile?seconds=10", path) })
	return profiling.Wait
}
