package stateguard

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/lazy"
)

// A use is what a command line and its environment say of how Terraform will run.
// Where the command is not Terraform itself, it lists every possibility in sight.
type use struct {
	dirs           []string
	dataDirs       []string
	backendConfigs []string // values of -backend-config
	stateFiles     []string // values of -state and -state-out
	// stateIsNamed is set when -state certainly takes the place of the workspace's file.
	stateIsNamed bool
	// anyWorkspace is set when the command could select a workspace before it applies.
	anyWorkspace bool
	workspace    string // TF_WORKSPACE
}

func readUse(run Run) use {
	env := map[string]string{}
	for _, pair := range run.Environ {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	u := use{dataDirs: []string{cmp.Or(env["TF_DATA_DIR"], ".terraform")}, workspace: env["TF_WORKSPACE"]}
	for _, pair := range run.Environ {
		u.readVariable(pair)
	}
	if len(run.Command) > 0 && isTerraform(run.Command[0]) {
		u.readTerraform(run.Dir, run.Command[1:])
	} else {
		u.readWrapper(run.Dir, run.Command, env)
	}
	return u
}

func isTerraform(program string) bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(program)), ".exe")
	return name == "terraform" || name == "tofu"
}

func (u *use) readTerraform(dir string, args []string) {
	if i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }); i < 0 ||
		slices.Contains([]string{"fmt", "validate", "version"}, args[i]) {
		return // these open no state
	}
	u.dirs = []string{dir}
	for _, chdir := range flagValues(args, "chdir") {
		u.dirs = []string{resolve(dir, chdir)}
	}
	u.readFlags(args)
	u.stateIsNamed = flagValues(args, "state") != nil
}

// readWrapper reads a command such as make, env or sh -c.
func (u *use) readWrapper(dir string, command []string, env map[string]string) {
	u.anyWorkspace = true
	u.dirs = []string{resolve(dir, ".")}
	// An argument may be one word with spaces in it, or a script.
	var scripted []string
	for _, arg := range command {
		scripted = append(scripted, splitWords(os.Expand(arg, func(name string) string { return env[name] }))...)
	}
	for _, words := range [][]string{command, scripted} {
		u.readFlags(words)
		for i, word := range words {
			u.readVariable(word)
			flag, value, hasValue := strings.Cut(word, "=")
			if !slices.Contains([]string{"cd", "pushd", "-C", "-chdir", "--chdir", "--directory"}, flag) {
				continue
			}
			if !hasValue && i+1 < len(words) {
				value = words[i+1]
			}
			u.enter(value)
		}
	}
}

// enter adds the folders to which a path leads from those known so far.
func (u *use) enter(path string) {
	for _, from := range u.dirs {
		dir := resolve(from, path)
		if info, err := os.Stat(dir); err == nil && info.IsDir() && !slices.Contains(u.dirs, dir) {
			u.dirs = append(u.dirs, dir)
		}
	}
}

func (u *use) readVariable(pair string) {
	switch name, value, _ := strings.Cut(pair, "="); {
	case strings.HasPrefix(name, "TF_CLI_ARGS"):
		u.readFlags(splitWords(value))
	case name == "TF_DATA_DIR" && value != "" && !slices.Contains(u.dataDirs, value):
		u.dataDirs = append(u.dataDirs, value)
	}
}

func (u *use) readFlags(words []string) {
	u.backendConfigs = append(u.backendConfigs, flagValues(words, "backend-config")...)
	u.stateFiles = slices.Concat(u.stateFiles, flagValues(words, "state"), flagValues(words, "state-out"))
}

// flagValues returns the values of a flag in each of its spellings: -f=v, -f v, --f=v and --f v.
func flagValues(words []string, name string) (values []string) {
	for i, word := range words {
		switch flag, value, hasValue := strings.Cut(word, "="); {
		case flag != "-"+name && flag != "--"+name:
		case hasValue:
			values = append(values, value)
		case i+1 < len(words):
			values = append(values, words[i+1])
		}
	}
	return values
}

var (
	shellWord   = lazy.Regexp(`(?:"[^"]*"|'[^']*'|\\ |[^\s;&|()"'])+`)
	shellQuoted = lazy.Regexp(`"([^"]*)"|'([^']*)'|\\( )`)
)

// splitWords finds the words in shell text. Unlike a parser it accepts any text,
// because it is also given arguments that are not scripts.
func splitWords(text string) []string {
	words := shellWord().FindAllString(text, -1)
	for i, word := range words {
		words[i] = shellQuoted().ReplaceAllString(word, "$1$2$3")
	}
	return words
}
