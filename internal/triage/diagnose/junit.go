package diagnose

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

type (
	junitSuite struct {
		XMLName  xml.Name    `xml:"testsuite"`
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Errors   int         `xml:"errors,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Cases    []junitCase `xml:"testcase"`
		Output   string      `xml:"system-out,omitempty"`
	}
	junitCase struct {
		Class   string     `xml:"classname,attr"`
		Name    string     `xml:"name,attr"`
		Failure *junitNote `xml:"failure"`
		Error   *junitNote `xml:"error"`
		Skipped *junitNote `xml:"skipped"`
		Output  string     `xml:"system-out,omitempty"`
	}
	junitNote struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

const junitName = "gcpsim check"

// WriteJUnit writes a report with a suite for each folder, and one for the report's own errors.
func WriteJUnit(w io.Writer, r *Report) error {
	var suites []junitSuite
	for _, f := range r.Folders {
		name := junitName
		if len(r.Folders) > 1 {
			name += " " + f.Dir
		}
		suites = append(suites, newSuite(name, f.Result))
	}
	if len(r.Errors) > 0 {
		suites = append(suites, newSuite(junitName, &Result{Verdict: Failed, Errors: r.Errors}))
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suites  []junitSuite
	}{Suites: suites}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

// newSuite has a test case for each resource or output of a judged result.
// A case fails if it has a diff that is not excused. Each error is a case of its own, and
// a resource without a diff is then skipped, since its check did not end.
func newSuite(name string, result *Result) junitSuite {
	diffs := map[string][]Diff{}
	for _, address := range result.Checked {
		diffs[address] = nil
	}
	for _, diff := range result.Diffs {
		diffs[diff.Address] = append(diffs[diff.Address], diff)
	}

	var suite junitSuite
	for _, address := range slices.Sorted(maps.Keys(diffs)) {
		test := junitCase{Name: address}
		switch {
		case diffs[address] != nil:
		case result.Verdict == Failed:
			test.Skipped = &junitNote{Message: "the check ended early"}
			suite.Skipped++
		case slices.Contains(result.Limits.Generic, address):
			test.Skipped = &junitNote{Message: "this kind is generic: gcpsim stores it as sent, so it misses any diff that Google causes"}
			suite.Skipped++
		}
		for _, diff := range diffs[address] {
			if diff.Excused != "" {
				test.Output += describeForJUnit(diff) + "excused: " + diff.Excused + "\n"
				continue
			}
			if test.Failure == nil {
				test.Failure = &junitNote{Message: diff.String()}
				suite.Failures++
			}
			test.Failure.Text += describeForJUnit(diff)
		}
		suite.Cases = append(suite.Cases, test)
	}
	for _, skipped := range result.Limits.Skipped {
		suite.Cases = append(suite.Cases, junitCase{Name: skipped.Address, Skipped: &junitNote{Message: skipped.Reason}})
		suite.Skipped++
	}
	for _, u := range result.Limits.Unchecked {
		test, note := junitCase{Name: u.Address}, &junitNote{"it could not be checked", u.Reason + "\n" + u.Next}
		if result.Incomplete {
			test.Error = note
			suite.Errors++
		} else {
			test.Skipped = note
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, test)
	}
	for _, text := range result.Errors {
		message, _, _ := strings.Cut(text, "\n")
		suite.Cases = append(suite.Cases, junitCase{Name: "check", Error: &junitNote{message, text}})
		suite.Errors++
	}
	suite.Output = refusalsText(result) + LimitsText(result.Limits)
	suite.Name, suite.Tests = name, len(suite.Cases)
	for i := range suite.Cases {
		suite.Cases[i].Class = name
	}
	return suite
}

func describeForJUnit(diff Diff) string {
	cause := diff.Cause
	if cause == nil {
		why := cmp.Or(strings.Join(diff.Lines(), "\n"), diff.Note, "no mutation that gcpsim knows is the cause")
		return diff.String() + "\n" + why + "\n"
	}
	proof := "confirmed"
	if !cause.Confirmed {
		proof = "not confirmed"
	}
	return fmt.Sprintf("%s\ncause: %s (%s, %s)\n%s: sent %s, stored %s\n",
		diff.String(), cause.Mutation, cause.Evidence, proof, cause.Field, tfplan.Format(cause.Sent), tfplan.Format(cause.Stored))
}
