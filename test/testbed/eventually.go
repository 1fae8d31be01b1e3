package testbed

import (
	"cmp"
	"context"
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// Eventually calls check until it returns nil. After the timeout it returns check's last error.
func Eventually(ctx context.Context, timeout time.Duration, check func(context.Context) error) error {
	// The last call gets time to finish: one that the timeout cut short would hide what is wrong.
	calls, cancel := context.WithTimeout(ctx, timeout+5*time.Second)
	defer cancel()
	var last error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, timeout, true, func(context.Context) (bool, error) {
		last = check(calls)
		return last == nil, nil
	})
	if err != nil {
		return fmt.Errorf("after %s: %w", timeout, cmp.Or(last, err))
	}
	return nil
}

func poll(ctx context.Context, check func(context.Context) error) error {
	return Eventually(ctx, startTimeout, check)
}

// Must ends a test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// MustEventually ends a test unless a check passes within 90 seconds.
func MustEventually(t *testing.T, check func(context.Context) error) {
	t.Helper()
	Must(t, Eventually(t.Context(), 90*time.Second, check))
}
