package module_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

func TestWhatIsLeftAfterSkippingPlans(t *testing.T) {
	lineEnds := map[string]string{must(toolchain.Terraform(t.Context())): "\n", must(toolchain.OpenTofu(t.Context())): "\r\n"}
	for tool, lineEnd := range lineEnds {
		for _, archive := range []string{"skip.txtar", "standin.txtar"} {
			t.Run(filepath.Base(tool)+"/"+archive, func(t *testing.T) {
				dir := extract(t, string(must(os.ReadFile(filepath.Join("testdata", archive)))))
				read := func(name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))) }
				main := strings.ReplaceAll(read("main.tf"), "\n", lineEnd)
				if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(main), 0o600); err != nil {
					t.Fatal(err)
				}
				omitted, planned := skipAndPlan(t, tfcli.Tool(tool), dir)
				wantLines(t, omitted, read("omitted"))
				wantLines(t, planned, read("planned"))
			})
		}
	}
}

// skipAndPlan returns a line for each omission, and one for each address that is planned afterwards.
func skipAndPlan(t *testing.T, tool tfcli.Tool, dir string) (omitted, planned string) {
	t.Helper()
	const release = "3.51.0" // it starts fastest
	var none module.Allowances
	in := &install.Installation{Tool: tool, PluginDir: must(toolchain.Providers(t.Context(), "google@"+release))}
	defer in.Close()
	w, err := terraform.Open(t.Context(), in, terraform.Config{
		Dir: dir, ProviderVersion: release, Installs: none.Runs, Env: must(clientenv.Portable(apitest.Start(t).URL, clientenv.Options{})),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()

	tree := must(module.Inspect(t.Context(), w.Root(), in.Tool))
	omissions := must(tree.SkipUnsupported(none, w.Rewrite))
	if left, err := tree.Unsupported(none), tree.CheckSafe(none); left != nil || err != nil || tree.HasImports() {
		t.Errorf("afterwards: %v, %v, imports: %v", left, err, tree.HasImports())
	}
	var lines []string
	for _, s := range slices.Concat(omissions.Skipped, omissions.Provisioners) {
		lines = append(lines, fmt.Sprintf("%s: %s", s.Address, s.Reason))
	}
	for _, v := range omissions.Values {
		lines = append(lines, fmt.Sprintf("%s:%d: %s = %s", v.File, v.Line, v.Reference, v.Value))
	}
	for _, address := range tree.CountedByStandIns() {
		lines = append(lines, address+" is counted by a stand-in")
	}

	plan, err := w.Plan(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var addresses []string
	for _, diff := range plan.Diffs {
		addresses = append(addresses, diff.Address)
	}
	slices.Sort(addresses)
	return strings.Join(lines, "\n"), strings.Join(addresses, "\n")
}
