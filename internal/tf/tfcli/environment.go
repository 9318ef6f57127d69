package tfcli

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Of the user's environment, a run sees only what any Go program needs. Init, which
// downloads modules and providers and starts none, also gets the user's network settings.
var (
	systemVariables  = []string{"PATH", "SYSTEMROOT", "GOGC", "GOMEMLIMIT"}
	networkVariables = []string{
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR",
		"HOME", "USERPROFILE", "SSH_AUTH_SOCK",
	}
)

// GitVariables would lead Git to another repository than a folder's own. Git sets some for its hooks, and
// with them the Git that downloads a module would write to the user's index.
var GitVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"}

// noEmulator is the proxy of a run that was given none. Nothing can listen on port 0.
const noEmulator = "http://127.0.0.1:0"

// inherited returns the user's variables whose names, in upper case, are wanted.
func inherited(wanted func(name string) bool) map[string]string {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if name != "" && wanted(strings.ToUpper(name)) {
			env[name] = value
		}
	}
	return env
}

func set(env map[string]string, value string, names ...string) {
	for _, name := range names {
		env[name] = value
	}
}

// PluginCacheIn returns init's own plugin cache. It is used in place of the user's,
// because gcpsim puts empty placeholder packages into it.
func PluginCacheIn(scratch string) string { return filepath.Join(scratch, "plugins") }

// InitEnvironment returns the environment of the runs that download. It writes what it needs into scratch.
func InitEnvironment(scratch string, userSettings bool) (map[string]string, error) {
	if err := os.MkdirAll(PluginCacheIn(scratch), 0o700); err != nil {
		return nil, err
	}
	env := inherited(func(name string) bool {
		if slices.Contains(GitVariables, name) {
			return false
		}
		if userSettings { // a module's source may need any credential, but TF_DATA_DIR and the like would redirect the run
			return !strings.HasPrefix(name, "TF_") || strings.HasPrefix(name, "TF_TOKEN_") || strings.HasPrefix(name, "TF_REGISTRY_")
		}
		return slices.Contains(systemVariables, name) || slices.Contains(networkVariables, name)
	})
	set(env, scratch, "TMPDIR", "TMP", "TEMP")
	set(env, "1", "CHECKPOINT_DISABLE")
	set(env, PluginCacheIn(scratch), "TF_PLUGIN_CACHE_DIR")
	// Without this, init ignores its cache for a provider that has no checksums in the lock file.
	set(env, "1", "TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE")
	if userSettings {
		env["TF_CLI_CONFIG_FILE"] = namedCLIConfig()
		return env, nil
	}
	env["TF_CLI_CONFIG_FILE"] = filepath.Join(scratch, "init.tfrc")
	return env, os.WriteFile(env["TF_CLI_CONFIG_FILE"], []byte("provider_installation {\n  direct {}\n}\n"), 0o600)
}

// RunPaths are the private files and folders of the runs after init.
type RunPaths struct {
	EmptyHome string // the home folder of providers
	Home      string // what "~" stands for in the tool's own functions; by default, EmptyHome
	Temp      string
	CLIConfig string
}

// EmptyHomeVariable holds [RunPaths.EmptyHome] in the environment of a run, on every system.
const EmptyHomeVariable = "USERPROFILE"

// RunEnvironment returns the environment of the runs after init. The HTTPS_PROXY among
// the given variables is taken for the emulator, and becomes the proxy for every other host.
func RunEnvironment(given map[string]string, paths RunPaths) map[string]string {
	env := inherited(func(name string) bool { return slices.Contains(systemVariables, name) })
	// Each run decodes the provider's large schema. This saves a seventh of the CPU, for a sixth more memory.
	env["GOGC"] = cmp.Or(env["GOGC"], "200")
	// The tool's functions read HOME on every system, but on Windows other programs read these two.
	set(env, paths.EmptyHome, EmptyHomeVariable, "APPDATA")
	set(env, cmp.Or(paths.Home, paths.EmptyHome), "HOME")
	maps.Copy(env, given)
	maps.DeleteFunc(env, func(name, value string) bool {
		return value == "" || strings.HasSuffix(strings.ToUpper(name), "_PROXY")
	})

	emulator, err := url.Parse(cmp.Or(given["HTTPS_PROXY"], noEmulator))
	if err != nil || emulator.Host == "" {
		emulator, _ = url.Parse(noEmulator)
	}
	set(env, emulator.String(), "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy")
	set(env, emulator.Host, "NO_PROXY", "no_proxy")
	set(env, paths.Temp, "TMPDIR", "TMP", "TEMP")
	set(env, "1", "CHECKPOINT_DISABLE")
	set(env, paths.CLIConfig, "TF_CLI_CONFIG_FILE")
	return env
}
