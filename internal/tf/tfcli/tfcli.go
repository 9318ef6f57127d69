// Package tfcli finds the terraform or tofu program, reads the user's settings for it, and prepares its runs.
package tfcli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A Tool is the absolute path of a terraform or tofu program.
type Tool string

// Find returns the program with the given path or name. Given "", it looks on PATH
// for terraform and then for tofu.
func Find(program string) (Tool, error) {
	if program == "" {
		tool, err := Find("terraform")
		if err != nil {
			tool, err = Find("tofu")
		}
		if err != nil {
			return "", errors.New("neither terraform nor tofu is on PATH: install one from " +
				"https://developer.hashicorp.com/terraform/install or https://opentofu.org/docs/intro/install/")
		}
		return tool, nil
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("cannot run %q as Terraform or OpenTofu: %w", program, errors.Unwrap(err))
	}
	path, err = filepath.Abs(path)
	return Tool(path), err
}

// Name returns the program's file name, such as terraform.
func (t Tool) Name() string { return filepath.Base(string(t)) }

// Files returns the files that the tool loads from a module's folder, in the order in which they apply.
func (t Tool) Files(ctx context.Context, dir string) ([]string, error) {
	files, err := tffile.List(dir, true)
	if err != nil || !slices.ContainsFunc(files, tffile.IsForOpenTofu) {
		return files, err
	}
	// OpenTofu is often installed under Terraform's name, so only the program can tell which it is.
	version := exec.CommandContext(ctx, string(t), "version")
	version.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1")
	output, err := version.Output()
	if err != nil {
		return nil, fmt.Errorf("asking %s for its version: %w", t, err)
	}
	return tffile.List(dir, bytes.Contains(output, []byte("OpenTofu v")))
}

// In prepares runs in a folder. They see env and nothing else.
func (t Tool) In(dir string, env map[string]string) (*tfexec.Terraform, error) {
	runner, err := tfexec.NewTerraform(dir, string(t))
	if err != nil {
		return nil, err
	}
	return runner, runner.SetEnv(env)
}

// An Error is a run that the tool itself ended with a failure.
type Error struct {
	Command string // such as "terraform apply"
	Output  string // its diagnostics, which may quote the configuration
}

func (e *Error) Error() string { return e.Command + " failed:\n" + e.Output }

// OneLine returns diagnostics on one line, so that they can be searched: the tool breaks its messages anywhere.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Failure turns what terraform-exec returned into an [*Error] or the context's error.
func (t Tool) Failure(ctx context.Context, command string, err error) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return fmt.Errorf("%s %s: %w", t.Name(), command, err)
	}
	output := strings.TrimSpace(strings.TrimPrefix(err.Error(), exit.Error()))
	return &Error{Command: t.Name() + " " + command, Output: cmp.Or(output, exit.Error())}
}
