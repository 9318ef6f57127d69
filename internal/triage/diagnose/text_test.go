package diagnose_test

import (
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

func TestTextTellsAnErrorOnceAndAsText(t *testing.T) {
	result := threeDiffs()
	result.Partial = true
	for i := range result.Diffs {
		result.Diffs[i].ApplyError = "refused \x1b[2J"
	}
	text := diagnose.Text(result)
	for _, want := range []string{`refused \x1b[2J`, "other.thing: another API", "Verdict: perpetual (partial)."} {
		if strings.Count(text, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, text)
		}
	}
}

func TestTextOfAFailedCheckDoesNotSayThatADiffGoes(t *testing.T) {
	result := threeDiffs()
	result.Verdict = diagnose.Failed
	for i := range result.Diffs {
		result.Diffs[i].Step = diagnose.AfterApply
	}
	if text := diagnose.Text(result); strings.Contains(text, "once more") || !strings.Contains(text, " after the apply\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestARefusedDiffNamesItsRefusal(t *testing.T) {
	result := threeDiffs()
	result.Refusals = []admin.Behaviour{{ID: "a.b.frozen", Evidence: "documented", Sources: []string{"a changelog"}}}
	var junit strings.Builder
	if err := diagnose.WriteJUnit(&junit, diagnose.Combine(diagnose.Folder{Result: result})); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{diagnose.Text(result), junit.String()} {
		for _, want := range []string{"Refused by a.b.frozen", "evidence  documented", "a changelog", "--disable-refusal a.b.frozen"} {
			if strings.Count(text, want) != 1 {
				t.Errorf("want %q once in:\n%s", want, text)
			}
		}
	}
}

func TestWhatIsOnlyStoredIsCountedAndSkipped(t *testing.T) {
	result := &diagnose.Result{Verdict: diagnose.Clean, Checked: []string{"google_a.modelled", "google_b.stored", "random_id.other"}}
	result.Limits.Generic = []string{"google_b.stored"}
	var junit strings.Builder
	if err := diagnose.WriteJUnit(&junit, diagnose.Combine(diagnose.Folder{Result: result})); err != nil {
		t.Fatal(err)
	}
	if text := diagnose.Text(result); !strings.Contains(text, "3 resources checked (1 modelled, 1 only stored as sent, 1 of other providers)") {
		t.Errorf("got:\n%s", text)
	}
	if !strings.Contains(junit.String(), `skipped="1"`) || !strings.Contains(junit.String(), "name=\"google_b.stored\">\n      <skipped") {
		t.Errorf("got:\n%s", &junit)
	}
}

func TestAValueIsOfferedOnlyIfTheRuleShowsThatItEndsTheDiff(t *testing.T) {
	for kind, want := range map[string]bool{"canonicalize": true, "omit": false, "reorder": false, "default": false, "override": false} {
		cause := &diagnose.Cause{Kind: kind, Confirmed: true}
		cause.Stored = "04:00"
		diff := diagnose.Diff{Cause: cause}
		diff.Address, diff.Attribute, diff.Action, diff.Before = "a.b", "start", "update", "04:00"
		text := diagnose.Text(&diagnose.Result{Diffs: []diagnose.Diff{diff}})
		if strings.Contains(text, `Set it to "04:00"`) != want {
			t.Errorf("%s: got:\n%s", kind, text)
		}
	}
}
