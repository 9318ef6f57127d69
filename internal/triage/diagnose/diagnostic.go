package diagnose

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A diagnostic is one of Terraform's errors.
type diagnostic struct {
	module.Place
	summary string // its first line
	address string // of the resource, if the error is its provider's
	message string // all that it says of that resource
}

// diagnosticStart comes before each error in a command's output, once that is given two line breaks at its start.
const diagnosticStart = "\n\nError: "

// diagnosticPlace matches where a diagnostic arose. Its groups are the line with
// the address, which only a provider's diagnostics have, the file and the line number.
var diagnosticPlace = regexp.MustCompile(`(?m)^(  with .+,\r?\n)?  on (.+?) line (\d+)`)

func diagnosticsIn(output string) (diagnostics []diagnostic) {
	for _, text := range strings.Split("\n\n"+output, diagnosticStart)[1:] {
		var d diagnostic
		d.summary, _, _ = strings.Cut(text, "\n")
		d.address, d.message = subjectOf(text)
		place := diagnosticPlace.FindStringSubmatch(text)
		if place != nil {
			d.File = place[2]
			d.Line, _ = strconv.Atoi(place[3])
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// withAddress matches the line of a diagnostic that names its resource.
var withAddress = regexp.MustCompile(`(?m)^  with (.+),\r?$`)

// inconsistent matches, once it is unwrapped, Terraform's error about a provider that contradicts its own plan.
// Its group is the resource, which only the text names.
var inconsistent = regexp.MustCompile(
	`^Provider produced inconsistent .*? When (?:expanding the plan for|applying changes to) (.+?)(?: to include new values|, provider ")`)

// subjectOf returns the resource that a diagnostic is about, or "", and what it says of it.
func subjectOf(diagnostic string) (address, message string) {
	place := withAddress.FindStringSubmatchIndex(diagnostic)
	if place != nil {
		return diagnostic[place[2]:place[3]], strings.TrimSpace(diagnostic[:place[0]])
	}
	match := inconsistent.FindStringSubmatch(tfcli.OneLine(diagnostic))
	if match != nil {
		return match[1], strings.TrimSpace(diagnostic)
	}
	return "", ""
}

// errorsByAddress returns the message of a command's error about each resource. It is nil if any error is about none.
func errorsByAddress(output string) map[string]string {
	messages := map[string]string{}
	for _, d := range diagnosticsIn(output) {
		if d.address == "" {
			return nil
		}
		messages[d.address] = d.message
	}
	return messages
}

// culprits names the resources on which a command failed. It is empty if it failed on anything else too.
func culprits(failure *tfcli.Error) string {
	return strings.Join(slices.Sorted(maps.Keys(errorsByAddress(failure.Output))), "\n")
}
