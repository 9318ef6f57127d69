package diagnose

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// markup is text that means something in Markdown, HTML, XML, SARIF or a terminal.
const markup = "`` | \\| <img src=x> [a](//b) @c {0} ]]> &amp; \x1b[2J\n```\n</details>\n# h\r`"

func folderWith(dir string, verdict Verdict, diffs ...Diff) Folder {
	result := NewResult()
	result.Verdict, result.Diffs = verdict, diffs
	return Folder{Dir: dir, Result: result}
}

func diffIn(address, file string, line int) Diff {
	return Diff{Diff: tfplan.Diff{Address: address, Action: tfplan.Update}, Step: AfterApply, File: file, Line: line}
}

// markupReport has markup wherever a user's text can be.
func markupReport() *Report {
	d := diffIn(`a.b["`+markup+`"]`, markup, 1)
	d.Attribute, d.Before, d.After, d.ApplyError, d.Excused, d.Note = markup, markup, "", markup, markup, markup
	failed := folderWith(markup, Clean)
	failed.AddError(errors.New(markup))
	failed.Limits.Notes = []string{markup}
	r := Combine(folderWith("with diff", Converges, d), failed)
	r.AddError(errors.New(markup))
	r.UnusedAccepted = []string{markup}
	return r
}

// enterTree writes files into a new folder, and makes that the working directory.
func enterTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCombineTakesTheWorstAndSharesAcceptedDiffs(t *testing.T) {
	a, b, c := folderWith("a", Converges), folderWith("b", Perpetual), folderWith("c\n", Clean)
	a.UnusedAccepted, b.UnusedAccepted, c.UnusedAccepted = []string{"f:1", "f:2"}, []string{"f:2", "f:3"}, []string{"f:1", "f:2", "f:3"}
	c.Partial = true
	got := Combine(a, b, c).Text()
	want := `Folders:
  a: converges
  b: perpetual
  c\n: clean (partial)

The diff accepted at f:2 showed in no folder.
Verdict: perpetual (partial), the worst of 3 folders.
`
	if !strings.HasSuffix(got, want) || strings.Contains(got, "did not show") || !strings.HasPrefix(got, "==> a <==\nVerdict: converges.") {
		t.Errorf("got:\n%s\nwant it to end in:\n%s", got, want)
	}
}

func TestALoneFolderIsReportedAsItsResult(t *testing.T) {
	f := folderWith("a", Converges, diffIn("a.b", "main.tf", 1))
	f.UnusedAccepted = []string{"f:1"}
	want := Text(f.Result)
	r := Combine(f)
	if r.Text() != want {
		t.Errorf("got:\n%s\nwant:\n%s", r.Text(), want)
	}
	var junit strings.Builder
	if err := WriteJUnit(&junit, r); err != nil || !strings.Contains(junit.String(), `<testsuite name="gcpsim check" `) {
		t.Errorf("%v; want a suite that is not named after the folder, got:\n%s", err, &junit)
	}
}

func TestJUnitHasASuiteForEachFolder(t *testing.T) {
	var text strings.Builder
	var parsed struct {
		Suites []junitSuite `xml:"testsuite"`
	}
	if err := errors.Join(WriteJUnit(&text, markupReport()), xml.Unmarshal([]byte(text.String()), &parsed)); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, suite := range parsed.Suites {
		got = append(got, fmt.Sprintf("%s: %d", suite.Name, suite.Errors))
	}
	want := []string{"gcpsim check with diff: 0", "gcpsim check " + strings.ReplaceAll(markup, "\x1b", "\uFFFD") + ": 1", "gcpsim check: 1"}
	if !slices.Equal(got, want) {
		t.Errorf("suites and their errors: %q, want %q", got, want)
	}
}

func TestPathsStartAtTheRepository(t *testing.T) {
	enterTree(t, map[string]string{
		"repo/.git": "", "repo/env/a.tf": "", "repo/env/calls.tf": "\n\nmodule \"far\" {}\n", "repo/modules/m/m.tf": "",
		"repo/env/more.tf.json": "{\"module\": {\n\"json\": {}}}", "repo/env/.terraform/modules/far/main.tf": "",
		"repo/sub/.git": "", "repo/sub/a.tf": "", "plain/a.tf": "",
	})
	if err := os.Symlink("repo/env", "link"); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ working, dir, address, file, want string }{
		{"repo", "env", "a.b", "a.tf", "env/a.tf:7"},
		{"repo/env", ".", "a.b", "a.tf", "env/a.tf:7"},
		{".", "repo/env/", "module.m.a.b", "../modules/m/m.tf", "modules/m/m.tf:7"},
		{".", "link", "module.m.a.b", "../modules/m/m.tf", "modules/m/m.tf:7"},
		{"repo", "env", `module.far["x.y"].module.z.a.b`, ".terraform/modules/far/main.tf", "env/calls.tf:3"},
		{"repo", "env", "module.far.a.b", "../../plain/a.tf", "env/calls.tf:3"},
		{"repo", "env", "module.json.a.b", "", "env/more.tf.json:2"},
		{"repo", "env", "a.removed", "", "env/a.tf:1"},
		{"repo", "sub", "a.b", "a.tf", "sub/a.tf:7"},
		{".", "plain", "a.b", "a.tf", "plain/a.tf:7"},
		{"repo", "../plain", "a.b", "a.tf", "a.tf:7"},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Chdir(test.working)
			f := folderWith(test.dir, Converges, diffIn(test.address, test.file, 7))
			d := f.inRepository().Diffs[0]
			if fmt.Sprintf("%s:%d", d.File, d.Line) != test.want || f.Diffs[0].File != test.file {
				t.Errorf("%+v gives %s:%d, and leaves %s", test, d.File, d.Line, f.Diffs[0].File)
			}
		})
	}
}
