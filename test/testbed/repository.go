package testbed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
)

// Root returns the repository's top directory, which it finds from the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "hack", "install-programs.sh")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working directory is not inside the machine-doctor repository")
		}
		dir = parent
	}
}

// Program returns the path of a program in the repository's bin directory.
func Program(name string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	path := filepath.Join(root, "bin", name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s is not installed, run hack/install-programs.sh: %w", name, err)
	}
	return path, nil
}

// ModuleDir returns the directory of a module that the product's go.mod requires, downloading it if need be.
func ModuleDir(ctx context.Context, module string) (string, error) {
	out, err := runGo(ctx, "mod", "download", "-json", module)
	if err != nil {
		return "", err
	}
	var download struct{ Dir string }
	if err := json.Unmarshal(out, &download); err != nil {
		return "", fmt.Errorf("locating module %s: %w", module, err)
	}
	return download.Dir, nil
}

func runGo(ctx context.Context, args ...string) ([]byte, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = root, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %v: %w\n%s%s", args, err, out, &stderr)
	}
	return out, nil
}

// Binary returns the path of the machine-doctor program, which it builds once per process.
// The environment variable MACHINE_DOCTOR_BINARY names one to use instead.
func Binary() (string, error) { return buildOnce() }

var buildOnce = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("MACHINE_DOCTOR_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	// One path for every test binary lets go build skip the link, and the lock keeps them from linking at once.
	path := filepath.Join(root, "bin", "testbed", "machine-doctor")
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return "", err
	}
	lock, err := os.Create(path + ".lock")
	if err != nil {
		return "", err
	}
	defer lock.Close() //nolint:errcheck // Nothing is written to it.
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	_, err = runGo(context.Background(), "build", "-o", path, ".")
	return path, err
})
