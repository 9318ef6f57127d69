package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// commandsIn returns a command and all below it.
func commandsIn(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, commandsIn(sub)...)
	}
	return all
}

var (
	// invocation finds gcpsim where a shell would run it, with its words up to a pipe, a redirection or a comment.
	invocation = regexp.MustCompile(`(?m)(?:^\s*|[(|;&$]\s*|until |run: |-- )gcpsim((?: +(?:'[^'\n]*'|"[^"\n]*"|[^\s'"|;&#<>)])+)*)`)
	shellWord  = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|\S)+`)
	shellBlock = regexp.MustCompile("(?s)```(?:sh|yaml)\n(.*?)```")
)

// parseAll parses each gcpsim command in a script, and returns their paths.
func parseAll(t *testing.T, script string) (paths []string) {
	t.Helper()
	for _, match := range invocation.FindAllStringSubmatch(strings.ReplaceAll(script, "\\\n", " "), -1) {
		path, err := parse(shellWord.FindAllString(match[1], -1))
		if err != nil {
			t.Errorf("gcpsim%s: %v", match[1], err)
		}
		paths = append(paths, path)
	}
	return paths
}

func parse(words []string) (path string, err error) {
	cmd, args, err := newRootCommand().Find(words)
	if err != nil {
		return "", err
	}
	if err := cmd.ParseFlags(args); err != nil {
		return "", err
	}
	return cmd.CommandPath(), cmd.ValidateArgs(cmd.Flags().Args())
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, cmd := range commandsIn(newRootCommand()) {
		shown := strings.Join(parseAll(t, cmd.Example), "\n")
		if cmd.Short == "" || !strings.Contains(shown, cmd.CommandPath()) {
			t.Errorf("%s needs a summary, and an example of itself", cmd.CommandPath())
		}
	}
}

func TestTheCommandsInTheDocsParse(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	reference, _ := filepath.Glob("../../docs/reference/*.md")
	top, _ := filepath.Glob("../../*.md")
	found := 0
	for _, page := range slices.Concat(pages, reference, top) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
				found += len(parseAll(t, block[1]))
			}
		})
	}
	if found == 0 {
		t.Error("the docs show no command")
	}
}

func TestAWrongExampleDoesNotParse(t *testing.T) {
	for _, example := range []string{"chek", "check --no-such-flag", "serve --operation-delay soon", "serve 8787", "snapshot save",
		"check --data-dir d"} {
		if _, err := parse(strings.Fields(example)); err == nil {
			t.Errorf("%q parses", example)
		}
	}
}

// Completion goes by the word in backquotes, and without one the help would say "string" or "value".
func TestEveryFlagNamesItsValue(t *testing.T) {
	for _, cmd := range commandsIn(newRootCommand()) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.Value.Type() != "bool" && !strings.Contains(f.Usage, "`") {
				t.Errorf("%s --%s does not name its value", cmd.CommandPath(), f.Name)
			}
		})
	}
}
