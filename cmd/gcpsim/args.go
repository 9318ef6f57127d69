package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// usageError is for a command line that was not understood.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun \"%s --help\" for usage.", err, cmd.CommandPath())
}

// takes lets through the arguments that are valid, and otherwise says what they should have been.
func takes(what string, valid cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if valid(cmd, args) != nil {
			return usageError(cmd, fmt.Errorf("%s takes %s, and was given %q", cmd.Name(), what, args))
		}
		return nil
	}
}

var noArgs = takes("no arguments", cobra.NoArgs)

// showHelp runs a command that only holds others. With nothing to run, cobra would accept a misspelt one.
func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// openInput opens a file, or for "-" standard input.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	return os.Open(path)
}

// inputName is what a message calls the input at path.
func inputName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}
