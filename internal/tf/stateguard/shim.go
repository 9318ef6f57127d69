package stateguard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/child"
	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// Terraform's commands, by what the shim must do for them. It refuses any other.
var (
	// statelessCommands open no backend.
	statelessCommands = []string{
		"", "fmt", "get", "login", "logout", "metadata", "modules", "state", "test", "validate", "version", "workspace",
	}
	// stateFlagCommands take the state's file as -state.
	stateFlagCommands = []string{
		"apply", "console", "destroy", "import", "output", "plan", "refresh", "taint", "untaint",
		"state identities", "state list", "state mv", "state replace-provider", "state rm", "state show",
	}
	// stateOnlyCommands have no -state and need no configuration, so they run in the folder of the fake state.
	stateOnlyCommands = []string{
		"force-unlock", "state pull", "state push",
		"workspace delete", "workspace list", "workspace new", "workspace select", "workspace show",
	}
	// otherCommands open the backend, and write no state unless init migrates it.
	otherCommands = []string{"graph", "init", "providers", "query", "show"}

	// providerCommands can run providers or provisioners.
	providerCommands = []string{"apply", "console", "destroy", "import", "plan", "query", "refresh", "test"}
)

// A refusal says what is at risk, and what to do instead.
type refusal struct{ reason, advice string }

func (r *refusal) Error() string { return report.Escape(r.reason) + "\n" + r.advice }

// RunShim stands in for the Terraform or OpenTofu that args[0] names, and returns the
// exit status. The guard must have been lifted. If it is nil, the caller has cleared the
// environment that points at the emulator, and the call is passed on as it is.
func RunShim(ctx context.Context, g *Guard, args []string) (int, error) {
	tool, err := findTool(g, args[0])
	if err != nil {
		return 1, err
	}
	if g == nil {
		return child.Replace(ctx, string(tool), args[1:])
	}
	c, err := newCall(g, tool, args[1:])
	if err != nil {
		return 1, err
	}
	isAcceptanceTest := isAcceptanceTestFolder(c.dir)
	if slices.Contains(providerCommands, c.command) && !isAcceptanceTest {
		if err := c.checkProviders(ctx); err != nil {
			return 1, c.refuse(err)
		}
	}
	if slices.Contains(statelessCommands, c.command) || isAcceptanceTest {
		return child.Replace(ctx, string(tool), args[1:])
	}
	return c.runOnFakeState(ctx)
}

// findTool returns the real program behind a shim.
func findTool(g *Guard, shim string) (tfcli.Tool, error) {
	path := pathWithout(func(dir string) bool { return fileutil.Exists(filepath.Join(dir, shimMarker)) })
	if err := os.Setenv("PATH", path); err != nil {
		return "", err
	}
	if g != nil && g.Programs[shim] != "" {
		return tfcli.Find(g.Programs[shim])
	}
	return tfcli.Find(programName(shim))
}

var acceptanceTestFolder = regexp.MustCompile(`(/plugintest\d+)?/work\d+$`)

// isAcceptanceTestFolder reports whether terraform-plugin-testing, or the plugin SDK, made
// a folder for one test. It starts with no state, and the library reads and removes what
// Terraform writes there.
func isAcceptanceTestFolder(dir string) bool {
	match := acceptanceTestFolder.FindStringSubmatch(filepath.ToSlash(dir))
	if match == nil || !strings.Contains(os.Getenv("TF_APPEND_USER_AGENT"), "HashiCorp-terraform-exec/") {
		return false
	}
	return match[1] != "" || os.Getenv("TF_ACC") != "" // a test may choose the parent folder
}

// A call is one run of Terraform through the shim.
type call struct {
	commandLine

	guard   *Guard
	tool    tfcli.Tool
	dir     string        // the root module
	dataDir string        // the user's .terraform
	env     clientenv.Env // what the shim changes
}

func newCall(g *Guard, tool tfcli.Tool, args []string) (*call, error) {
	line, err := parseCommandLine(args)
	if err != nil {
		return nil, err
	}
	workingDir, err := fileutil.RealPath(".")
	if err != nil {
		return nil, err
	}
	dir, err := filepath.EvalSymlinks(fileutil.PathFrom(workingDir, line.chdir))
	if err != nil {
		return nil, fmt.Errorf("-chdir: %w", err)
	}
	dataDir := fileutil.Resolve(dir, cmp.Or(os.Getenv("TF_DATA_DIR"), tffile.DataFolder))
	return &call{commandLine: line, guard: g, tool: tool, dir: dir, dataDir: dataDir, env: clientenv.Env{}}, nil
}

func (c *call) refuse(err error) error {
	return fmt.Errorf("refusing to run %q in %s: %w", c.tool.Name()+" "+c.command, report.Escape(c.dir), err)
}

// runOnFakeState runs the call in the user's folder, with a data folder and a state that are not the user's.
func (c *call) runOnFakeState(ctx context.Context) (int, error) {
	if !slices.Contains(slices.Concat(stateFlagCommands, stateOnlyCommands, otherCommands), c.command) {
		return 1, c.refuse(errors.New("gcpsim does not know what that command does to state"))
	}
	settings, err := c.loadSettings()
	if err != nil {
		return 1, err
	}
	backend, err := c.findBackend(ctx, settings)
	if err != nil {
		return 1, c.refuse(err)
	}
	if err := c.checkSavedPlan(); err != nil {
		return 1, c.refuse(err)
	}
	if err := c.redirectStateFlags(); err != nil {
		return 1, err
	}
	workspace := cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(settings.Fake.Workspace), defaultWorkspace)
	isInStore := false
	if backend.isLocal() {
		isInStore, err = c.redirectLocalState(backend, workspace)
		if err != nil {
			return 1, err
		}
		defer removeIfMade(backend.workspaceDir(c.dir), workspace)()
	}
	if c.command == "init" && backend.kind != "" {
		// Init would deselect a workspace that the emulator does not have yet.
		c.env["TF_WORKSPACE"] = defaultWorkspace
	}

	private, err := os.MkdirTemp("", fileutil.TempPrefix)
	if err != nil {
		return 1, err
	}
	defer os.RemoveAll(private)
	if err := c.fillDataDir(private, settings.Fake, isInStore); err != nil {
		return 1, err
	}
	c.env["TF_DATA_DIR"] = private
	process := exec.Command(string(c.tool), c.words()...)
	process.Env = c.env.Apply(os.Environ())
	process.Stdin, process.Stdout, process.Stderr = os.Stdin, os.Stdout, os.Stderr
	status, err := child.Run(ctx, process)

	err = errors.Join(err, c.saveInstalled(private), c.saveSettings(private, settings, backend), c.noteSavedPlan(status))
	if err != nil {
		return cmp.Or(status, 1), err
	}
	return status, nil
}

// removeIfMade returns a function that removes the empty folders which Terraform makes
// for a workspace, even if its state is elsewhere. Those that exist already stay.
func removeIfMade(workspaceDir, workspace string) func() {
	missing := slices.DeleteFunc([]string{filepath.Join(workspaceDir, workspace), workspaceDir}, fileutil.Exists)
	return func() {
		for _, dir := range missing {
			_ = os.Remove(dir) // which fails, as it should, unless there is an empty folder
		}
	}
}
