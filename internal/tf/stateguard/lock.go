package stateguard

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

// lockText is what the user reads in the error of a Terraform that did not come through the shim.
const lockText = "gcpsim-allows-only-the-terraform-or-tofu-that-it-put-on-the-PATH"

// lockFlag is a flag that no command has.
const lockFlag = "-" + lockText

// lockedCommands can change state or run providers. They are spelled as in TF_CLI_ARGS_name.
var lockedCommands = []string{
	"init", "plan", "apply", "destroy", "refresh", "import", "test", "query", "console", "taint", "untaint", "force_unlock",
	"state_mv", "state_rm", "state_push", "state_replace_provider", "workspace_new", "workspace_select", "workspace_delete",
}

// lock adds the variables that stop a Terraform which does not come through a shim.
// There are two kinds, because a wrapper may set either for its own purposes.
func (g *Guard) lock(env clientenv.Env) error {
	if os.Getenv("TF_ACC_TERRAFORM_VERSION") != "" && os.Getenv("TF_ACC_TERRAFORM_PATH") == "" {
		g.lockExceptForTests(env) // the tests will download a Terraform, which has no shim
		return nil
	}
	for _, command := range lockedCommands {
		name := "TF_CLI_ARGS_" + command
		env[name] = strings.TrimSpace(lockFlag + " " + os.Getenv(name))
	}
	// No command can open a backend while the record of it is in an unknown format.
	dataDir := filepath.Join(g.Dir, lockText)
	g.Replaced = map[string]string{"TF_DATA_DIR": os.Getenv("TF_DATA_DIR")}
	env["TF_DATA_DIR"] = dataDir
	return writeFile(filepath.Join(dataDir, backendFile), []byte(`{"version": 999}`))
}

// lockExceptForTests sets a lock that acceptance tests pass. Their library removes
// TF_WORKSPACE, and for any other caller Terraform fails on a name with a slash.
func (g *Guard) lockExceptForTests(env clientenv.Env) {
	g.Replaced = map[string]string{"TF_WORKSPACE": os.Getenv("TF_WORKSPACE")}
	env["TF_WORKSPACE"] = lockText + "/"
}

// unlocked returns the locked variables of this process, as they would be without the locks.
func (g *Guard) unlocked() clientenv.Env {
	env := clientenv.Env{}
	for _, command := range lockedCommands {
		name := "TF_CLI_ARGS_" + command
		env[name] = strings.TrimSpace(strings.ReplaceAll(os.Getenv(name), lockFlag, ""))
	}
	for name, value := range g.Replaced {
		if strings.Contains(os.Getenv(name), lockText) { // otherwise the user has set it since
			env[name] = value
		}
	}
	return env
}

// AdmitTests returns the variables with which acceptance tests in this process can run a
// Terraform of their own choice. Without a guard in the environment there are none.
func AdmitTests() (clientenv.Env, error) {
	g, err := current()
	if g == nil || strings.Contains(os.Getenv("TF_WORKSPACE"), lockText) {
		return nil, err
	}
	env := g.unlocked()
	g.lockExceptForTests(env)
	return env, g.addTo(env)
}
