// Package terraform runs Terraform or OpenTofu on a private copy of a configuration,
// with a chosen release of the Google provider, and reads its plans as flat diffs.
//
// Nothing of the user's reaches a run: no state, backend, CLI configuration, TF_*
// variable or credential. When its context ends, a run is interrupted as by Ctrl-C,
// and the call returns once the tool has stopped its providers.
package terraform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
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

// Of the user's environment, a run sees only what any program needs. Init, which
// downloads modules and providers and starts none, also gets the user's way to the network.
var (
	systemVariables  = []string{"PATH", "TMPDIR", "TMP", "TEMP", "SYSTEMROOT"}
	networkVariables = []string{
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR",
		"HOME", "USERPROFILE", "SSH_AUTH_SOCK",
	}
)

func inherited(names []string) map[string]string {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); slices.Contains(names, strings.ToUpper(name)) {
			env[name] = value
		}
	}
	return env
}

// in prepares runs in a folder. They see the system's variables, those of env and a CLI configuration.
func (t Tool) in(dir, cliConfig string, env map[string]string) (*tfexec.Terraform, error) {
	runner, err := tfexec.NewTerraform(dir, string(t))
	if err != nil {
		return nil, err
	}
	all := inherited(systemVariables)
	maps.Copy(all, env)
	maps.DeleteFunc(all, func(_, value string) bool { return value == "" })
	all["TF_CLI_CONFIG_FILE"] = cliConfig
	all["CHECKPOINT_DISABLE"] = "1"
	return runner, runner.SetEnv(all)
}

// An Error is a run that the tool itself ended with a failure.
type Error struct {
	Command string // such as "terraform apply"
	Output  string // its diagnostics, which may quote the configuration
}

func (e *Error) Error() string { return e.Command + " failed:\n" + e.Output }

// failure turns what terraform-exec returned into an [*Error] or the context's error.
func (t Tool) failure(ctx context.Context, command string, err error) error {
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
