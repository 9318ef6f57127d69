package clientenv_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

//go:generate go test -run TestCommittedFileIsCurrent -write-env-file .

var writeEnvFile = flag.Bool("write-env-file", false, "rewrite gcpsim.env")

const (
	committedFile   = "../../../gcpsim.env"
	committedHeader = `# Points Terraform at the emulator that "docker compose up" starts.
# Load it with ". ./gcpsim.env", or as a dotenv file. Empty values displace real
# credentials. Terraform works in the workspace "gcpsim": see docs/install.md.
# Written by "make generate".

`
)

func committedEnv(t *testing.T) clientenv.Env {
	t.Helper()
	env, err := clientenv.Standalone("http://127.0.0.1:8787")
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func TestCommittedFileIsCurrent(t *testing.T) {
	env := committedEnv(t)
	var want strings.Builder
	want.WriteString(committedHeader)
	for _, group := range env.Groups() {
		if group.Title != "" {
			fmt.Fprintf(&want, "\n# %s\n", group.Title)
		}
		for _, name := range group.Names {
			value := env[name]
			if strings.Contains(value, " ") {
				value = "'" + value + "'"
			}
			// Without "export", sourcing the file would leave Terraform talking to Google.
			fmt.Fprintf(&want, "export %s=%s\n", name, value)
		}
	}
	if *writeEnvFile {
		if err := os.WriteFile(committedFile, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(committedFile)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want.String(), string(got)); diff != "" {
		t.Errorf("gcpsim.env is stale: run \"make generate\" (-want +got):\n%s", diff)
	}
}

func TestCommittedFileDisplacesRealValuesInAShell(t *testing.T) {
	shell := exec.CommandContext(t.Context(), "sh", "-euc", ". "+committedFile+"; env")
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "GOOGLE_CREDENTIALS=real.json", "GOOGLE_OAUTH_ACCESS_TOKEN=real"}
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	exported := strings.Split(string(out), "\n")
	for name, value := range committedEnv(t) {
		if !slices.Contains(exported, name+"="+value) {
			t.Errorf("the shell does not export %s=%s", name, value)
		}
	}
}
