package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
)

func TestWithoutARegistryTheErrorNamesTheFlag(t *testing.T) {
	tool, _ := toolsFor(t, "3.51.0")
	for command, target := range map[string]string{"check": "testdata/check/ten", "repro": "resource-policy-start-time"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			proxy, err := emulator.New() // it refuses the registry's host
			if err != nil {
				t.Fatal(err)
			}
			defer proxy.Close()
			cmd := exec.CommandContext(t.Context(), "gcpsim", command, target, "--terraform", tool)
			cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "HTTPS_PROXY=" + proxy.URL()}
			if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), "give a mirror as --plugin-dir") {
				t.Errorf("got %v and:\n%s", err, output)
			}
		})
	}
}
