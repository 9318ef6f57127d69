package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gcpsim/gcpsim/internal/admin"
	"github.com/gcpsim/gcpsim/internal/clientenv"
	"github.com/gcpsim/gcpsim/internal/envformat"
)

const (
	stateWarning = `Warning: do not apply over the state of real infrastructure. Terraform would find its
resources gone and record fakes in their place. "gcpsim exec" checks for that; this does not.`
	noProxyWarning = `A provider block sets no proxy: an API with no endpoint here is called at Google, with the dummy token.`
)

func newEnvCommand() *cobra.Command {
	var (
		emulatorURL, formatName string
		unset                   bool
		options                 clientenv.Options
	)
	cmd := &cobra.Command{
		Use:   "env",
		Short: "Print the variables that point Terraform and gcloud at an emulator",
		Long: `Print the variables that point Terraform's Google providers and gcloud at a running
emulator: endpoints, a project, dummy credentials that displace real ones, and a
proxy that keeps every other request from reaching Google.

env has no state guard: do not apply over real state from a shell that has loaded it.
Without a --data-dir each start of an emulator makes a new CA, so load it again then.`,
		Example: `  eval "$(gcpsim env)"
  eval "$(gcpsim env --unset)"
  gcpsim env --format fish | source
  gcpsim env --format powershell | Out-String | Invoke-Expression`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			format, err := envformat.Named(formatName)
			if err != nil {
				return err
			}
			var env clientenv.Env
			switch {
			case unset && formatName == envformat.HCL:
				err = errors.New("--format hcl sets no variables, so there are none to unset")
			case unset:
				env = blankEnv()
			case formatName == envformat.HCL:
				if err = admin.NewClient(emulatorURL).Health(cmd.Context()); err == nil {
					env, err = clientenv.Portable(emulatorURL, options)
				}
			default:
				env, err = prepareCachedEnv(cmd.Context(), emulatorURL, options)
			}
			if err != nil {
				return err
			}
			if !unset {
				cmd.PrintErrln(stateWarning)
			}
			if formatName == envformat.HCL {
				cmd.PrintErrln(noProxyWarning)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), format(env))
			return err
		},
	}
	addURLFlag(cmd, &emulatorURL)
	addClientFlags(cmd, &options)
	cmd.Flags().StringVar(&formatName, "format", "sh", "`FORMAT`: sh, fish, powershell, dotenv, json, or hcl for a provider block")
	cmd.Flags().BoolVar(&unset, "unset", false, "print what removes the variables again, without bringing back earlier values; needs no emulator")
	return cmd
}

func blankEnv() clientenv.Env {
	env := clientenv.Env{clientenv.URLVariable: ""}
	for _, name := range slices.AppendSeq(clientenv.Names(), maps.Keys(clientenv.Suite(clientenv.Options{}))) {
		env[name] = ""
	}
	return env
}

// prepareCachedEnv keeps the environment's files where they outlast this process, in a folder for each emulator.
func prepareCachedEnv(ctx context.Context, emulatorURL string, options clientenv.Options) (clientenv.Env, error) {
	origin, err := clientenv.ParseOrigin(emulatorURL)
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("finding a folder for the dummy key: %w", err)
	}
	// With no colon, which separates the files in KUBECONFIG and which Windows forbids.
	dir := filepath.Join(cache, "gcpsim", url.QueryEscape(origin.Hostname())+"_"+origin.Port())
	return prepareEnv(ctx, emulatorURL, dir, options)
}

func prepareEnv(ctx context.Context, emulatorURL, dir string, options clientenv.Options) (clientenv.Env, error) {
	env, err := clientenv.Prepare(ctx, emulatorURL, dir, options)
	if err != nil {
		return nil, err
	}
	maps.Copy(env, clientenv.Suite(options))
	env[clientenv.URLVariable] = emulatorURL
	return env, nil
}
