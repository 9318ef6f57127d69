package testprovider_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The choice of program holds for a whole process, so OpenTofu gets one of its own.
// It finds this one's emulator in the environment, as it would one started apart.
func TestOnOpenTofu(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	tests := []string{"TestStartTimeReplacesThePolicy", "TestStartTimeFixed", "TestStartTimeWithoutPadding"}
	command := exec.CommandContext(t.Context(), self, "-test.v", "-test.run=^("+strings.Join(tests, "|")+")$")
	command.Env = append(os.Environ(),
		programVariable+"="+openTofu,
		"TF_ACC_PROVIDER_HOST=registry.opentofu.org",
		"TF_ACC_PROVIDER_NAMESPACE=hashicorp",
	)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, name := range tests {
		if !strings.Contains(string(output), "--- PASS: "+name+" ") {
			t.Errorf("%s did not run:\n%s", name, output)
		}
	}
}
