package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

//go:generate go test -vet=off -run TestThePagesAreCurrent -write-pages .
var writePages = flag.Bool("write-pages", false, "rewrite docs/reference/commands.md, docs/reference/mutations.md and docs/reference/refusals.md")

func TestThePagesAreCurrent(t *testing.T) {
	t.Setenv(clientenv.URLVariable, "") // it would be the default of --url
	for page, want := range map[string]string{
		"docs/reference/commands.md":  commandsPage(newRootCommand()),
		"docs/reference/mutations.md": listPage(t, behaviour.Mutation, mutationsIntroduction),
		"docs/reference/refusals.md":  listPage(t, behaviour.Refusal, refusalsIntroduction),
	} {
		if *writePages {
			if err := os.WriteFile("../../"+page, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile("../../" + page); err != nil || string(got) != want {
			t.Errorf("%s is stale (%v): run \"make generate\"", page, err)
		}
	}
}

// topics are the pages that say more of a command than its help does.
var topics = map[string]string{
	"bisect":          "[Finding the release at fault](../triage.md#finding-the-release-at-fault)",
	"check":           "[Checking a configuration](../check.md), [In CI](../ci.md)",
	"completion":      "[Installing](../install.md#shell-completion)",
	"coverage":        "[Coverage](coverage.md)",
	"env":             "[exec and env](../exec.md#env)",
	"exec":            "[exec and env](../exec.md)",
	"learn":           "[Learning from a log](../triage.md#learning-from-a-log)",
	"mutations":       "[Mutations](../behaviours.md#mutations)",
	"refusals":        "[Refusals](../behaviours.md#refusals)",
	"repro":           "[Scenarios](../scenarios.md), [Regression corpus](corpus.md)",
	"scenario export": "[Keeping a scenario as a Go test](../scenarios.md#keeping-one-as-a-go-test)",
	"scenario new":    "[From a report to a reproduction](../triage.md)",
	"serve":           "[Inspector](../admin.md#inspector), [State](../state.md)",
	"snapshot load":   "[Snapshots](../state.md#snapshots)",
	"snapshot save":   "[Snapshots](../state.md#snapshots)",
}

const commandsIntroduction = `# Commands

"make generate" writes this page from the text of "gcpsim help". An error goes to stderr, with exit status 1.

| Command | What it does |
| --- | --- |
`

const serverIntroduction = `
## Choosing the server's behaviour

These flags go with each command that starts an emulator. See [Mutations](../behaviours.md#mutations), [Refusals](../behaviours.md#refusals),
[Rules files](../rules.md), [Seeds](../state.md#seeds), [Faults](../admin.md#faults), [Operations](../admin.md#operations-that-take-time) and [Cloud Storage](../storage.md).

A Discovery document describes one version of an API, so that fields and collections newer than gcpsim are kept. No mutation
knows them, and a new proto3 field is taken to drop its zero value.
`

func commandsPage(root *cobra.Command) string {
	var index, sections strings.Builder
	server := &cobra.Command{}
	new(serverFlags).addTo(server)
	for _, cmd := range commandsIn(root) {
		if cmd.HasSubCommands() {
			continue
		}
		name := strings.TrimPrefix(cmd.CommandPath(), "gcpsim ")
		fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", name, strings.ReplaceAll(name, " ", "-"), cmd.Short)
		fmt.Fprintf(&sections, "\n## %s\n\n`%s`\n\n%s\n\n```sh\n%s\n```\n", name, cmd.UseLine(),
			markdown(cmp.Or(cmd.Long, cmd.Short+".")), strings.TrimSpace(strings.ReplaceAll(cmd.Example, "\n  ", "\n")))
		if cmd.Flag("seed") == nil {
			sections.WriteString(flagTable(cmd, &cobra.Command{}))
		} else {
			sections.WriteString(flagTable(cmd, server) +
				"\nIt takes the flags that [choose the server's behaviour](#choosing-the-servers-behaviour).\n")
		}
		if topics[name] != "" {
			fmt.Fprintf(&sections, "\nMore: %s.\n", topics[name])
		}
	}
	return codeSpans(commandsIntroduction) + index.String() + serverIntroduction + flagTable(server, &cobra.Command{}) + sections.String()
}

// flagTable lists the flags that cmd has and except does not.
func flagTable(cmd, except *cobra.Command) string {
	var rows strings.Builder
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if except.Flag(f.Name) != nil {
			return
		}
		placeholder, usage := pflag.UnquoteUsage(f)
		if usage = markdown(usage); f.DefValue != "" && f.DefValue != "false" && f.DefValue != "[]" {
			usage += " (default `" + f.DefValue + "`)"
		}
		fmt.Fprintf(&rows, "| `%s` | %s |\n", strings.TrimSpace("--"+f.Name+" "+placeholder), usage)
	})
	if rows.Len() == 0 {
		return ""
	}
	return "\n| Flag | Effect |\n| --- | --- |\n" + rows.String()
}

const mutationsIntroduction = `# Mutation list

"make generate" writes this page. [Mutations](../behaviours.md#mutations) explains the kinds, the evidence and the dates, and
"gcpsim mutations --json" adds each one's sources. One that is marked off does not act unless a date or a switch turns it on.
`

const refusalsIntroduction = `# Refusal list

"make generate" writes this page. [Refusals](../behaviours.md#refusals) explains how to lift one, and "gcpsim refusals --json" adds each
one's sources. One that is marked off does not act unless a date or a switch turns it on.
`

// listPage lists the behaviours of a class, with a table for each API.
func listPage(t *testing.T, class behaviour.Class, introduction string) string {
	t.Helper()
	list, err := listBehaviours(t.Context(), class, "", behaviourFlags{})
	if err != nil {
		t.Fatal(err)
	}
	header := "| Id | Kind | Evidence | Dates | What the server does |\n| --- | --- | --- | --- | --- |\n"
	if class == behaviour.Refusal {
		header = "| Id | Evidence | Dates | The rule |\n| --- | --- | --- | --- |\n"
	}
	var page strings.Builder
	page.WriteString(codeSpans(introduction))
	section := ""
	for _, b := range list {
		api, _, _ := strings.Cut(b.ID, ".")
		if api != section {
			section = api
			fmt.Fprintf(&page, "\n## %s\n\n%s", api, header)
		}
		fmt.Fprintf(&page, "| `%s`", b.ID)
		if !b.Enabled {
			page.WriteString(" (off)")
		}
		if class == behaviour.Mutation {
			page.WriteString(" | " + b.Kind)
		}
		var dates string
		if b.Since != "" {
			dates = "since " + b.Since
		}
		if b.Until != "" {
			dates += " until " + b.Until
		}
		fmt.Fprintf(&page, " | %s | %s | %s |\n", b.Evidence, strings.TrimSpace(dates), markdown(b.Summary))
	}
	return page.String()
}

var (
	// markdown keeps plain text from being read as markup.
	markdown = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", `\<`, "*", `\*`, "[", `\[`, "`", "\\`", "/_", `/\_`).Replace
	// codeSpans puts in the backquotes that a raw string cannot hold.
	codeSpans = strings.NewReplacer(`"`, "`").Replace
)
