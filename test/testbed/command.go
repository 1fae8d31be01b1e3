package testbed

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Environ returns the environment of the programs that are run against the cluster. It takes next to nothing from
// the caller's, so no kubeconfig, proxy or cloud credential of the user's reaches them.
func (c *Cluster) Environ() []string {
	env := []string{
		"PATH=" + filepath.Join(c.root, "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + c.Dir,
		"TMPDIR=" + c.Dir,
		"KUBECONFIG=" + c.Kubeconfig,
		"AWS_EC2_METADATA_DISABLED=true",
	}
	if dir := os.Getenv("GOCOVERDIR"); dir != "" {
		env = append(env, "GOCOVERDIR="+dir)
	}
	return env
}

// Kubectl runs kubectl as the administrator. See Run for the results.
func (c *Cluster) Kubectl(ctx context.Context, args ...string) (string, error) {
	return c.runInstalled(ctx, "kubectl", args)
}

// OC runs oc as the administrator. See Run for the results.
func (c *Cluster) OC(ctx context.Context, args ...string) (string, error) {
	return c.runInstalled(ctx, "oc", args)
}

// Shell runs a command as if it were pasted into the administrator's POSIX shell, with env (NAME=value) set.
// Its working directory is Dir. See Run for the results.
func (c *Cluster) Shell(ctx context.Context, command string, env ...string) (string, error) {
	return c.Run(ctx, env, "/bin/sh", "-c", command)
}

// Run runs a program in the environment that Environ returns plus env, and returns its standard output, also when
// it fails. The error wraps the *exec.ExitError and quotes the standard error.
func (c *Cluster) Run(ctx context.Context, env []string, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Dir, cmd.Stderr = append(c.Environ(), env...), c.Dir, &stderr
	cmd.WaitDelay = time.Second // A shell's children keep the pipes open after the shell is killed.
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(program), strings.Join(args, " "), err, &stderr)
	}
	return string(out), err
}

func (c *Cluster) runInstalled(ctx context.Context, name string, args []string) (string, error) {
	program, err := Program(name)
	if err != nil {
		return "", err
	}
	return c.Run(ctx, nil, program, args...)
}
