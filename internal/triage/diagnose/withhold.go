package diagnose

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// withheldNote ends a message of which a part is withheld.
const withheldNote = "What is withheld may quote a sensitive value, and no plan could tell which those are. " +
	`"terraform validate" or "gcpsim exec -- terraform plan" shows it.`

// quotesNoValue matches those of Terraform's own diagnostics that quote no computed value. They hold names from the
// configuration, an error_message, in which Terraform allows nothing sensitive, or an input as it was given.
var quotesNoValue = regexp.MustCompile(`^(` + strings.Join([]string{
	`Unsupported (argument|block type)`,
	`Missing required argument`,
	`Reference to undeclared [a-z ]+`,
	`Output refers to sensitive values`,
	`Cycle: .*`,
	`Invalid value for variable`,
	`(Resource|Module output value) (pre|post)condition failed`,
	`Invalid value for input variable\s+on .+\s+\d+: variable .*`,
}, "|") + `)\r?(\n|$)`)

// withhold makes Terraform's diagnostics safe to print when there is no plan. A secret may then be in a
// form that cannot be searched for, so a diagnostic about a block that depends on one loses its text.
func (config *configuration) withhold(ctx context.Context, output string) string {
	schemas, err := config.workspace.Schemas(ctx)
	if err != nil {
		return withholdDiagnostics(output, func(string, int) bool { return true })
	}
	return withholdDiagnostics(output, config.modules.Taint(tfplan.SensitivePathsIn(schemas), config.fedSecret).At)
}

// withholdDiagnostics shortens the diagnostics at tainted places. One without a place has the file "".
func withholdDiagnostics(output string, isTainted func(file string, line int) bool) string {
	diagnostics := strings.Split("\n\n"+output, diagnosticStart)
	withheld := false
	for i, text := range diagnostics {
		place := diagnosticPlace.FindStringSubmatch(text)
		if place == nil {
			place = make([]string, 4)
		}
		fromProvider, file := place[1] != "", place[2]
		line, _ := strconv.Atoi(place[3])
		// A variables file holds values as they were given, and those can be searched for.
		inVariables := file != "" && !tffile.IsConfiguration(file)
		if strings.TrimSpace(text) == "" || inVariables || !isTainted(file, line) {
			continue
		}
		if !fromProvider && quotesNoValue.MatchString(text) {
			diagnostics[i] = dropSnippets(text, func(string) bool { return true })
			continue
		}
		withheld = true
		summary, _, _ := strings.Cut(text, "\n")
		if fromProvider || file == "" { // providers put values into their summaries
			summary = "(withheld)"
		} else {
			summary += " (detail withheld)"
		}
		diagnostics[i] = strings.TrimSpace(summary + "\n\n" + place[0])
	}
	output = strings.TrimSpace(strings.Join(diagnostics, diagnosticStart))
	if withheld {
		output += "\n\n" + withheldNote
	}
	return output
}
