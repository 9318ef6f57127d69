// Package stacktest takes a Terraform configuration through its whole life against a
// private emulator, with the real provider.
package stacktest

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

// The provider meets the server of its own day, as a later one gives it true diffs.
const (
	providerVersion = "7.33.0"
	asOf            = "2026-05-19"
)

// A Stack is a configuration and how to change it.
type Stack struct {
	Dir string // of HCL whose variables all have defaults
	// Update must change, in place, every resource that is not in Unchanged.
	Update    tfvars.Vars
	Unchanged []string
	// Import is added to Update for the import. It is for arguments that live only in
	// state, such as deletion_protection, which an import sets to their defaults.
	Import tfvars.Vars
	// ImportIDs are, by address, the ids to import by where the id attribute will not do.
	// An empty one leaves out a resource that the provider cannot import.
	ImportIDs map[string]string
}

// Run applies a stack, updates it in place, imports it into empty state and destroys it.
// The plan must be empty after each of the first three, no call may be one that is not
// implemented, and all that was created must be gone at the end.
func Run(t *testing.T, stack Stack) {
	t.Helper()
	ctx := t.Context()
	workspace, server := apply(t, stack.Dir)

	update, err := workspace.Plan(ctx, stack.Update)
	must(t, err)
	stack.checkUpdate(t, update)
	must(t, workspace.ApplyPlan(ctx, update))
	updated, err := workspace.Plan(ctx, stack.Update)
	must(t, err)
	checkEmpty(t, "update", updated)

	ids := merge(updated.IDs, stack.ImportIDs)
	maps.DeleteFunc(ids, func(_, id string) bool { return id == "" })
	imported, err := workspace.PlanImport(ctx, merge(stack.Update, stack.Import), ids)
	must(t, err)
	checkEmpty(t, "import", imported)
	if len(imported.Imports) != len(ids) {
		t.Errorf("of %d resources, the plan imports only %v", len(ids), imported.Imports)
	}

	must(t, workspace.Destroy(ctx, stack.Update))
	checkJournal(t, server, nil)
}

// RunOnce is [Run] without the update and the import. Lasting are the kinds, such as
// "cloudkms.keyRings", of which Google keeps something after a destroy.
func RunOnce(t *testing.T, dir string, lasting ...string) {
	t.Helper()
	workspace, server := apply(t, dir)
	must(t, workspace.Destroy(t.Context(), nil))
	checkJournal(t, server, lasting)
}

// RunDelayed is [RunOnce] with operations that take time. It returns the journal.
func RunDelayed(t *testing.T, dir string, delay time.Duration) []journal.Entry {
	t.Helper()
	workspace, server := apply(t, dir, emulator.OperationDelay(delay))
	must(t, workspace.Destroy(t.Context(), nil))
	return checkJournal(t, server, nil)
}

// open starts an emulator, and a workspace of a configuration against it.
func open(t *testing.T, dir string, options ...emulator.Option) (*terraform.Workspace, *emulator.Server) {
	t.Helper()
	ctx := t.Context()
	server, err := emulator.New(append(options, emulator.AsOf(asOf), apitest.Audit(t))...)
	must(t, err)
	t.Cleanup(func() { server.Close() })
	tool, err := toolchain.Terraform(ctx)
	must(t, err)
	mirror, err := toolchain.Providers(ctx, "google@"+providerVersion)
	must(t, err)
	env, err := clientenv.Prepare(ctx, server.URL(), t.TempDir(), clientenv.Options{})
	must(t, err)
	installation := &install.Installation{Tool: tfcli.Tool(tool), PluginDir: mirror}
	t.Cleanup(func() { installation.Close() })
	workspace, err := terraform.Open(ctx, installation, terraform.Config{Source: os.DirFS(dir), ProviderVersion: providerVersion, Env: env})
	must(t, err)
	t.Cleanup(func() { workspace.Close() })
	return workspace, server
}

// apply applies a configuration to a new emulator, after which the plan must be empty.
func apply(t *testing.T, dir string, options ...emulator.Option) (*terraform.Workspace, *emulator.Server) {
	t.Helper()
	workspace, server := open(t, dir, options...)
	must(t, workspace.Apply(t.Context(), nil))
	created, err := workspace.Plan(t.Context(), nil)
	must(t, err)
	checkEmpty(t, "apply", created)
	checkDoubts(t, server, len(created.IDs))
	return workspace, server
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkEmpty(t *testing.T, after string, plan *tfplan.Plan) {
	t.Helper()
	for _, diff := range plan.Diffs {
		t.Errorf("after the %s, the plan is to %s", after, diff)
	}
}

func (s Stack) checkUpdate(t *testing.T, plan *tfplan.Plan) {
	t.Helper()
	changed := map[string]bool{}
	for _, diff := range plan.Diffs {
		changed[diff.Address] = true
		if diff.Action != tfplan.Update {
			t.Errorf("the update is not in place: %s", diff)
		}
	}
	for address := range plan.IDs {
		if want := !slices.Contains(s.Unchanged, address); changed[address] != want {
			t.Errorf("whether the update changes %s is %t, want %t", address, changed[address], want)
		}
	}
}

// checkDoubts keeps doubts rare enough to be read: at most one for every five resources, or part of five.
func checkDoubts(t *testing.T, server *emulator.Server, resources int) {
	t.Helper()
	entries, err := admin.NewClient(server.URL()).Journal(t.Context(), journal.Query{})
	must(t, err)
	doubts := map[string]bool{}
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			for _, doubt := range resource.Doubts {
				doubts[resource.Name+" "+doubt.Field] = true
			}
		}
	}
	t.Logf("%d resources have %d doubts", resources, len(doubts))
	if len(doubts) > (resources+4)/5 {
		t.Errorf("too many doubts: %q", slices.Sorted(maps.Keys(doubts)))
	}
}

// checkJournal also sees what the server made itself, such as a node pool's instance groups.
func checkJournal(t *testing.T, server *emulator.Server, lasting []string) []journal.Entry {
	t.Helper()
	entries, err := admin.NewClient(server.URL()).Journal(t.Context(), journal.Query{})
	must(t, err)
	if len(entries) == 0 || entries[0].Seq != 1 {
		t.Fatal("the journal does not hold the whole run")
	}
	left := map[string]bool{}
	for _, entry := range entries {
		if entry.NotImplemented {
			t.Errorf("not implemented: %s %s", entry.HTTPMethod, entry.URL)
		}
		for _, resource := range entry.Resources {
			switch {
			case slices.Contains(lasting, resource.Kind):
			case resource.Action == journal.Created:
				left[resource.Name] = true
			case resource.Action == journal.Deleted:
				// What lies below a resource goes with it.
				maps.DeleteFunc(left, func(name string, _ bool) bool { return strings.HasPrefix(name+"/", resource.Name+"/") })
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		t.Errorf("left behind: %s", name)
	}
	return entries
}

func merge(base, overrides map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, base)
	maps.Copy(merged, overrides)
	return merged
}
