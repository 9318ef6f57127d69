package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// misfitsSchema matches the errors of a configuration that uses what its provider has dropped, or lacks what that now requires.
var misfitsSchema = regexp.MustCompile(
	`(?m)^Error: (Unsupported (argument|block type)|Invalid (resource type|data source)|Missing required argument)`)

// explainFailure makes Terraform's error safe to print, and adds the ways in which gcpsim may have caused it.
func (c *checker) explainFailure(ctx context.Context, failure error) error {
	failed, ok := errors.AsType[*tfcli.Error](failure)
	if !ok {
		return failure
	}
	c.noteRemoteKeysIn(failed)
	config := cmp.Or(c.failing, c.main)
	vars := config.vars
	if len(c.commands) > 0 {
		config, vars = c.main, c.latest().vars
	}
	// An error may quote a sensitive value, and only a plan tells which those are.
	planned, err := config.workspace.Plan(ctx, vars)
	if err == nil {
		c.noteSecretsOf(planned)
		if c.hasRemoteSecrets() {
			failure = &tfcli.Error{Command: failed.Command, Output: withholdDiagnostics(failed.Output, config.remoteTaint().At)}
		}
	} else {
		failure = &tfcli.Error{Command: failed.Command, Output: config.withhold(ctx, failed.Output)}
		switch config {
		case c.setup:
			failure = fmt.Errorf("--setup: %w", failure)
		case c.earlier:
			failure = c.inEarlier(failure)
		}
	}

	_ = c.readJournal(ctx, true) // without the journal, the failure is still worth reporting
	var more strings.Builder
	calls := notImplemented(c.cloud.entries)
	if len(calls) > 0 {
		more.WriteString("\n\ngcpsim does not implement these calls:\n  " + strings.Join(calls, "\n  "))
	}
	unsupported := c.main.modules.Unsupported(c.Allow)
	if len(unsupported) > 0 {
		fmt.Fprintf(&more, "\n\n--skip-unsupported would leave out %s, such as %s.", report.Count(len(unsupported), "resource"),
			unsupported[0].Address)
	}
	if c.KeepGoing && saysMissing.MatchString(tfcli.OneLine(failed.Output)) {
		more.WriteString("\n\n" + seedAdvice)
	}
	if misfitsSchema.MatchString(failed.Output) {
		more.WriteString("\n\nIf the configuration was written for another release of the provider, name that with --provider-version.")
	}
	return fmt.Errorf("%w%s", failure, &more)
}

// readJournal reads what the latest command added to the journal. If the command failed, it notes the refusals there.
// A refusal during a command that succeeded is of no interest: the provider did without, or tried again.
func (c *checker) readJournal(ctx context.Context, failed bool) error {
	seen := len(c.cloud.entries)
	if err := c.cloud.read(ctx); err != nil || !failed {
		return err
	}
	return c.noteRefusals(ctx, c.cloud.entries[seen:])
}

func (c *checker) noteRefusals(ctx context.Context, entries []journal.Entry) error {
	refusals, err := c.cloud.admin.RefusalsIn(ctx, entries)
	c.refusals = append(c.refusals, refusals...)
	slices.SortFunc(c.refusals, func(a, b admin.Behaviour) int { return cmp.Compare(a.ID, b.ID) })
	c.refusals = slices.CompactFunc(c.refusals, func(a, b admin.Behaviour) bool { return a.ID == b.ID })
	return err
}

// withRefusals adds the refusals to the message of a failure. Secrets must be hidden beforehand:
// the refusals hold none, and a secret that happens to be a word of an id must not garble that id.
func (c *checker) withRefusals(message string) string {
	if len(c.refusals) == 0 {
		return message
	}
	return message + "\n\n" + strings.TrimSpace(report.Refusals(c.refusals, report.DisableFlag))
}

// refusalsText describes the refusals of a result. It is empty for a failed check, whose error describes them.
func refusalsText(result *Result) string {
	if result.Verdict == Failed {
		return ""
	}
	return report.Refusals(result.Refusals, report.DisableFlag)
}
