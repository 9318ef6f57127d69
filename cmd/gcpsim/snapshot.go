package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gcpsim/gcpsim/internal/admin"
)

func newSnapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Save a running emulator's resources to a file, or load them",
		Example: `  gcpsim snapshot save before.jsonl
  gcpsim snapshot load before.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	add := func(verb, short string, run func(*cobra.Command, *admin.Client, string) error) {
		var url string
		sub := &cobra.Command{
			Use: verb + " FILE", Short: short, Example: "  gcpsim snapshot " + verb + " before.jsonl", Args: cobra.ExactArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error { return run(cmd, admin.NewClient(url), args[0]) },
		}
		addURLFlag(sub, &url)
		cmd.AddCommand(sub)
	}
	add("save", "Write every resource and object to FILE, or with - to standard output", saveSnapshot)
	add("load", "Replace every resource and object with those in FILE, or with - on standard input", loadSnapshot)
	return cmd
}

// saveSnapshot replaces an earlier file only with a whole snapshot.
func saveSnapshot(cmd *cobra.Command, client *admin.Client, path string) error {
	if path == "-" {
		return client.Save(cmd.Context(), cmd.OutOrStdout())
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file: give a file's name, or - for standard output", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".gcpsim-snapshot-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(client.Save(cmd.Context(), draft), draft.Sync(), draft.Close()); err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return os.Rename(draft.Name(), path)
}

func loadSnapshot(cmd *cobra.Command, client *admin.Client, path string) error {
	if path == "-" {
		return client.Load(cmd.Context(), cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := client.Load(cmd.Context(), file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
