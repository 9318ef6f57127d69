// Gcpsim is a fake Google Cloud on which the real Terraform provider shows the
// diffs that it shows on Google. "gcpsim help" lists its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends a stop that hangs
	err := newRootCommand().ExecuteContext(ctx)
	if err == nil {
		return
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok {
		exit = &exitError{status: 1, err: err}
	}
	if exit.err != nil {
		fmt.Fprintln(os.Stderr, "gcpsim:", err)
	}
	os.Exit(exit.status)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gcpsim",
		Short: "A fake Google Cloud that reproduces Terraform's perpetual diffs",
		Example: `  gcpsim exec -- terraform apply    # against a private emulator
  gcpsim serve                      # or keep one running,
  eval "$(gcpsim env)"              # and point another shell at it`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun \"%s --help\" for usage.", err, cmd.CommandPath())
	})
	root.AddCommand(
		newCheckCommand(),
		newReproCommand(),
		newBisectCommand(),
		newScenarioCommand(),
		newLearnCommand(),
		newServeCommand(),
		newEnvCommand(),
		newExecCommand(),
		newMutationsCommand(),
		newCoverageCommand(),
		newJournalCommand(),
		newSnapshotCommand(),
		newHealthCommand(),
		newVersionCommand(),
	)
	return root
}

// An exitError ends gcpsim with a status of its choice. Any other error ends it with 1.
type exitError struct {
	status int
	err    error // nil if the command has already said all there is to say
}

func (e *exitError) Error() string {
	if e.err == nil {
		return fmt.Sprintf("exit status %d", e.status)
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }
