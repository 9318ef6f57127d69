package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/gcpsim/gcpsim/internal/admin"
	"github.com/gcpsim/gcpsim/internal/child"
	"github.com/gcpsim/gcpsim/internal/clientenv"
	"github.com/gcpsim/gcpsim/internal/journal"
	"github.com/gcpsim/gcpsim/internal/report"
	"github.com/gcpsim/gcpsim/internal/stateguard"
)

type execFlags struct {
	url, listen string
	force       bool
	setUp       serverFlags
	client      clientenv.Options
}

func newExecCommand() *cobra.Command {
	var f execFlags
	cmd := &cobra.Command{
		Use:   "exec [flags] [-- COMMAND...]",
		Short: "Run a command, or a shell, against a private emulator",
		Long: `Run a command, or your shell, in the environment of "gcpsim env", against an emulator
that lasts as long as it does. If the command fails, print what the server changed
and which calls it does not implement.

An apply could overwrite real state with fakes, so exec refuses where Terraform would
use a backend other than local or gcs, or an empty emulator would meet state that
holds resources. The exit status is the command's.`,
		Example: `  gcpsim exec -- sh -c 'terraform apply -auto-approve && terraform plan -detailed-exitcode'
  gcpsim exec --data-dir .gcpsim -- terraform apply
  gcpsim exec --as-of 2025-02-20
  gcpsim exec --url http://127.0.0.1:8787 -- terraform plan`,
		DisableFlagsInUseLine: true,
		ValidArgsFunction:     completeFiles,
		RunE: func(cmd *cobra.Command, command []string) error {
			if f.url == "" {
				server, err := startEmulator(f.listen, f.setUp)
				if err != nil {
					return err
				}
				defer server.Close()
				f.url = server.URL()
			} else if f.setUp.given() || cmd.Flags().Changed("listen") {
				return errors.New(`flags such as --listen, --seed and --as-of set up a private emulator, so they cannot go with --url
To switch a running emulator's mutations, give the same flags to "gcpsim mutations --url URL".`)
			}
			return f.run(cmd, command)
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // the command's flags are its own, even without "--"
	flags.StringVar(&f.url, "url", "", "use the emulator at `URL` and not a private one")
	flags.StringVar(&f.listen, "listen", "127.0.0.1:0", "`HOST:PORT` of the private emulator; port 0 picks a free one")
	flags.BoolVar(&f.force, "force", false, "run even where Terraform could overwrite real state")
	f.setUp.addDataDirTo(cmd)
	f.setUp.addTo(cmd)
	addClientFlags(cmd, &f.client)
	return cmd
}

func (f *execFlags) run(cmd *cobra.Command, command []string) error {
	ctx, client := cmd.Context(), admin.NewClient(f.url)
	earlier, err := client.Journal(ctx, journal.Query{Limit: 1})
	if err != nil {
		return err
	}
	written, err := client.WrittenKinds(ctx)
	if err != nil {
		return err
	}
	if !f.force {
		err := stateguard.Check(stateguard.Run{Dir: ".", Command: command, Environ: os.Environ(), EmulatorURL: f.url, WrittenKinds: written})
		if err != nil {
			return fmt.Errorf("refusing to run: %w\nIf no real state is at risk, --force runs the command anyway.", err)
		}
	}
	dir, err := os.MkdirTemp("", "gcpsim-exec-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	env, err := prepareEnv(ctx, f.url, dir, f.client)
	if err != nil {
		return err
	}

	if len(command) == 0 {
		command = []string{child.Shell()}
		cmd.PrintErrf("gcpsim: this shell uses the emulator at %s. \"exit\" leaves it.\n", f.url)
	}
	process := exec.Command(command[0], command[1:]...)
	process.Env = env.Apply(os.Environ())
	process.Stdin, process.Stdout, process.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	status, err := child.Run(ctx, process)
	if status == 0 {
		return nil
	}
	if err == nil {
		var since journal.Query
		if len(earlier) > 0 {
			since.After = earlier[len(earlier)-1].Seq
		}
		err = printSummary(cmd, client, since)
	}
	return &exitError{status, err}
}

func printSummary(cmd *cobra.Command, client *admin.Client, query journal.Query) error {
	entries, err := client.Journal(context.WithoutCancel(cmd.Context()), query) // a signal may be why the command failed
	if summary := report.Summary(entries); summary != "" {
		cmd.PrintErr("\ngcpsim: the command failed.\n", summary)
	}
	return err
}
