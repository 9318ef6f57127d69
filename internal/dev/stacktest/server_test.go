package stacktest

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/engine/fault"
	"github.com/gcpsim/gcpsim/internal/server/admin"
)

// replace stops a server and starts another at its address, where the workspace will look for it.
func replace(t *testing.T, old *emulator.Server, options ...emulator.Option) *emulator.Server {
	t.Helper()
	must(t, old.Close())
	server, err := emulator.New(append(options, emulator.AsOf(asOf), emulator.Listen(strings.TrimPrefix(old.URL(), "http://")))...)
	must(t, err)
	t.Cleanup(func() { server.Close() })
	return server
}

func TestAStackOutlastsItsServer(t *testing.T) {
	t.Parallel()
	ctx, folder := t.Context(), emulator.DataDir(t.TempDir())
	workspace, server := apply(t, "testdata/lasting", folder)

	server = replace(t, server, folder)
	plan, err := workspace.Plan(ctx, nil)
	must(t, err)
	checkEmpty(t, "restart", plan)

	var snapshot bytes.Buffer
	must(t, admin.NewClient(server.URL()).Save(ctx, &snapshot))
	// The workspace trusts the folder's CA, so the new server keeps that and nothing else.
	must(t, admin.NewClient(server.URL()).Reset(ctx, ""))
	server = replace(t, server, folder)
	must(t, admin.NewClient(server.URL()).Load(ctx, &snapshot))
	plan, err = workspace.Plan(ctx, nil)
	must(t, err)
	checkEmpty(t, "move by snapshot", plan)
	must(t, workspace.Destroy(ctx, nil))
}

func TestApplyUnderFaults(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	workspace, server := open(t, "testdata/lasting")
	client := admin.NewClient(server.URL())
	faults, err := fault.Read("testdata/lasting/faults.yaml")
	must(t, err)
	must(t, client.AddFaults(ctx, faults...))

	if err := workspace.Apply(ctx, nil); err == nil || !strings.Contains(strings.Join(strings.Fields(err.Error()), " "), "does not have enough resources") {
		t.Fatalf("the first apply should report the instance's late failure, and gave: %v", err)
	}
	plan, err := workspace.Plan(ctx, nil)
	must(t, err)
	if len(plan.Diffs) != 1 || plan.Diffs[0].Address != "google_compute_instance.vm" {
		t.Fatalf("only the instance should be left to make: %v", plan.Diffs)
	}
	must(t, workspace.ApplyPlan(ctx, plan))
	plan, err = workspace.Plan(ctx, nil)
	must(t, err)
	checkEmpty(t, "faults", plan)

	tallies, err := client.Faults(ctx, "")
	must(t, err)
	for _, tally := range tallies {
		if tally.Struck != *tally.Times {
			t.Errorf("%s %d on %s struck %d times", tally.Effect, tally.Status, tally.Method, tally.Struck)
		}
	}
}
