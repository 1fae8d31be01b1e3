// Package cli is the command line of machine-doctor.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/machine-doctor/machine-doctor/internal/report"
)

const programName = "machine-doctor"

// The exit codes.
const (
	exitFine      = 0
	exitTrouble   = 1
	exitCannotRun = 2
)

// errTrouble ends a run that worked and found a subject Stuck or Degraded.
var errTrouble = errors.New("something is stuck or degraded")

// Main runs the command line, whose first word is the program's own name, and returns the exit code.
func Main(commandLine []string, streams genericiooptions.IOStreams) int {
	program, args := strings.TrimSuffix(filepath.Base(commandLine[0]), ".exe"), commandLine[1:]
	// kubectl completes a plugin's arguments by running a program of this name.
	if strings.HasPrefix(program, "kubectl_complete-") {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	root := newRootCommand(displayName(program, os.Getenv("_")))
	root.SetArgs(args)
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)

	switch err := root.ExecuteContext(context.Background()); {
	case err == nil:
		return exitFine
	case errors.Is(err, errTrouble):
		return exitTrouble
	default:
		_, _ = fmt.Fprintln(streams.ErrOut, "error:", report.Line(err.Error()))
		return exitCannotRun
	}
}

func newRootCommand(name string) *cobra.Command {
	root := &cobra.Command{
		Use:           programName,
		Short:         "Say why a machine is stuck, and what to do about it",
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: name},
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newDiagnoseCommand(name))
	root.AddCommand(newExplainCommand(), newOperatorCommand(), newVersionCommand())
	return root
}

// displayName is what the user typed. A plugin is not told who called it, but shells leave that in $_.
func displayName(program, caller string) string {
	switch {
	case strings.HasPrefix(program, "oc-"), strings.HasPrefix(program, "kubectl-") && filepath.Base(caller) == "oc":
		return "oc " + programName
	case strings.HasPrefix(program, "kubectl-"):
		return "kubectl " + programName
	}
	return programName
}
