package diagnose_test

import (
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

func threeDiffs() *diagnose.Result {
	return &diagnose.Result{
		Verdict: diagnose.Perpetual,
		Checked: []string{"a.clean", `module.m["x"].a.pool[0]`},
		Limits:  diagnose.Limits{Skipped: []module.Skipped{{Address: "other.thing", Reason: "another API"}}},
		Diffs: []diagnose.Diff{{
			Diff: tfplan.Diff{Address: `module.m["x"].a.pool[0]`, Attribute: "config.0.metadata.key", Action: tfplan.Replace,
				Before: "</failure>\x00"},
			Cause:     &diagnose.Cause{Mutation: "a.guessed", Evidence: evidence.LevelInferred, Confirmed: true},
			Perpetual: true,
		}, {
			Diff:      tfplan.Diff{Address: "a.policy", Attribute: "start", Action: tfplan.Update},
			Cause:     &diagnose.Cause{Mutation: "a.unproved", Evidence: evidence.LevelInferred},
			Perpetual: true,
		}, {
			Diff: tfplan.Diff{Address: "output.labels", Action: tfplan.Create},
		}},
	}
}

// failing spells which diffs fail a gate, as "x" for each that does and "-" for each that does not.
func failing(t *testing.T, gate diagnose.Gate, result *diagnose.Result) string {
	t.Helper()
	status, marks := gate.Judge(result), ""
	for _, diff := range result.Diffs {
		marks += map[bool]string{true: "x", false: "-"}[diff.Excused == ""]
	}
	if (status == 2) != strings.Contains(marks, "x") || status != 0 && status != 2 {
		t.Errorf("status %d for %s", status, marks)
	}
	return marks
}

func loadAccepted(t *testing.T, text string) ([]diagnose.Accepted, error) {
	path := filepath.Join(t.TempDir(), "accepted.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return diagnose.LoadAccepted(path)
}

func TestGateFlags(t *testing.T) {
	for _, tc := range []struct {
		gate diagnose.Gate
		want string
	}{
		{diagnose.Gate{}, "xxx"},
		{diagnose.Gate{FailOn: "converges"}, "xxx"},
		{diagnose.Gate{FailOn: "perpetual"}, "xx-"},
		{diagnose.Gate{FailOn: "never"}, "---"},
		{diagnose.Gate{MinEvidence: evidence.LevelInferred}, "xxx"},
		// Weak evidence excuses only a diff that it was proved to cause.
		{diagnose.Gate{MinEvidence: evidence.LevelReported}, "-xx"},
	} {
		if got := failing(t, tc.gate, threeDiffs()); got != tc.want || tc.gate.Validate() != nil {
			t.Errorf("%+v: got %s, want %s (%v)", tc.gate, got, tc.want, tc.gate.Validate())
		}
	}
	for _, gate := range []diagnose.Gate{{FailOn: "always"}, {MinEvidence: "proven"}} {
		if err := gate.Validate(); err == nil || !strings.Contains(err.Error(), "must be one of") {
			t.Errorf("%+v: got %v", gate, err)
		}
	}
}

func TestAcceptedDiffs(t *testing.T) {
	for entry, want := range map[string]string{
		`{address: 'module.m["x"].a.pool'}`:                      "-xx",
		`{address: '*.a.pool', attribute: config.0.metadata}`:    "-xx",
		`{address: '*', attribute: 'config[0].metadata["key"]'}`: "-xx",
		`{address: '*', attribute: config.0.meta}`:               "xxx",
		`{address: a.polic}`:                                     "xxx",
		`{address: '*', action: update}`:                         "x-x",
		`{address: '*', mutation: a.guessed}`:                    "-xx",
		`{address: output.labels, reason: the SDK}`:              "xx-",
	} {
		accepted, err := loadAccepted(t, "accepted:\n  - "+entry)
		if err != nil {
			t.Fatal(err)
		}
		result := threeDiffs()
		if got := failing(t, diagnose.Gate{Accepted: accepted}, result); got != want {
			t.Errorf("%s: got %s, want %s", entry, got, want)
		}
		if unused := strings.Join(result.UnusedAccepted, ""); strings.HasSuffix(unused, "accepted.yaml:2") != (want == "xxx") {
			t.Errorf("%s: unused: %q", entry, unused)
		}
	}
	for text, want := range map[string]string{
		"accepted:\n- attribute: a":               ":2: an accepted diff needs an address",
		"accepted:\n- address: a\n  action: edit": ":3: action must be one of",
		"accept: []": `:1: this file has no key "accept"`,
	} {
		if _, err := loadAccepted(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestJUnit(t *testing.T) {
	type report struct {
		Suite struct {
			Tests    int      `xml:"tests,attr"`
			Failures int      `xml:"failures,attr"`
			Errors   int      `xml:"errors,attr"`
			Skipped  int      `xml:"skipped,attr"`
			Texts    []string `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	read := func(text *strings.Builder, err error) (r report) {
		if err := errors.Join(err, xml.Unmarshal([]byte(text.String()), &r)); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		return r
	}

	var text, errorText strings.Builder
	result := threeDiffs()
	diagnose.Gate{FailOn: "perpetual"}.Judge(result)
	suite := read(&text, diagnose.WriteJUnit(&text, diagnose.Combine(diagnose.Folder{Result: result}))).Suite
	if suite.Tests != 5 || suite.Failures != 2 || suite.Skipped != 1 || !strings.Contains(suite.Texts[1], `"</failure>\u0000"`) ||
		!strings.Contains(suite.Texts[0], "a.unproved (inferred, not confirmed)") {
		t.Errorf("got %+v", suite)
	}
	result.AddError(errors.New("apply failed"))
	suite = read(&errorText, diagnose.WriteJUnit(&errorText, diagnose.Combine(diagnose.Folder{Result: result}))).Suite
	if suite.Errors != 1 || suite.Failures != 2 {
		t.Errorf("after an error, got %+v", suite)
	}
	mustHave := "<system-out>Left out:"
	if !strings.Contains(text.String(), mustHave) {
		t.Errorf("no %q in %s", mustHave, &text)
	}
}
