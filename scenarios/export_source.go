package scenarios

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/server/report"
)

// A sourceWriter collects lines of Go, which gofmt indents. A text/template would read better, but
// its reflection keeps the linker from dropping any exported method in the program.
//
// A user's text must be quoted or escaped on its way in. In a comment it never
// starts the line, where it could be read as a directive.
type sourceWriter struct{ bytes.Buffer }

func (w *sourceWriter) linef(layout string, args ...any) { fmt.Fprintf(w, layout+"\n", args...) }

// each writes a line for each value.
func (w *sourceWriter) each(layout string, values []string) {
	for _, value := range values {
		w.linef(layout, value)
	}
}

func (f *testFile) source() ([]byte, error) {
	var w sourceWriter
	name := camelCase(f.Scenario.Name)
	f.writeImports(&w)
	f.writeComment(&w, name)
	w.linef("func TestAcc%s(t *testing.T) {", name)
	f.writeStart(&w, name)
	w.linef("\nresource.Test(t, resource.TestCase{")
	f.writeProviders(&w)
	f.writeSteps(&w, name)
	w.linef("})\n}")
	for _, config := range f.Configs {
		w.linef("\nconst %s = %s", config.Name, rawString("\n"+config.HCL))
	}
	if f.Forget != "" {
		w.linef("\nconst testAcc%sForget = %s", name, rawString("\n"+f.Forget))
	}
	if f.Rules != "" {
		w.linef("\nconst testAcc%sRules = %s", name, rawString("\n"+f.Rules))
	}
	source, err := format.Source(w.Bytes())
	if err != nil {
		return nil, fmt.Errorf("cannot write %s as Go: %w", f.Scenario.Name, err)
	}
	return source, nil
}

func (f *testFile) writeImports(w *sourceWriter) {
	w.linef("package %s\n\nimport (", f.Package)
	if f.hasJSON() {
		w.linef(`"encoding/json"`)
	}
	if f.Rules != "" {
		w.each("%q", []string{"os", "path/filepath"})
	}
	w.linef("%q\n", "testing")
	if f.hasVars() {
		w.linef(`"github.com/hashicorp/terraform-plugin-testing/config"`)
	}
	w.linef(`"github.com/hashicorp/terraform-plugin-testing/helper/resource"

		"github.com/gcpsim/gcpsim/emulator"
		"github.com/gcpsim/gcpsim/emulator/emulatortest"
	)`)
}

func (f *testFile) writeComment(w *sourceWriter, name string) {
	w.linef("\n// TestAcc%s fails on a provider that has this bug, as %s does:\n//", name, f.Case.Provider)
	w.linef("//   - Symptom: %s", report.Escape(f.Scenario.Title))
	if f.Scenario.Report != "" {
		w.linef("//   - Report: %s", report.Escape(f.Scenario.Report))
	}
	cause := string(f.Scenario.Cause.In)
	if f.Scenario.Cause.Mutation != "" {
		cause += ", " + report.Escape(f.Scenario.Cause.Mutation)
	}
	w.linef("//   - Cause: %s\n//", cause)
	w.linef("// Each step must succeed and leave an empty plan. The test runs on gcpsim, a fake Google Cloud,")
	w.linef("// so it needs no account, only Terraform 1.7 or later on the PATH.")
}

func (f *testFile) writeStart(w *sourceWriter, name string) {
	if f.Rules != "" {
		w.linef(`rules := filepath.Join(t.TempDir(), "rules.yaml")
			if err := os.WriteFile(rules, []byte(testAcc%sRules), 0o600); err != nil {
				t.Fatal(err)
			}`, name)
	}
	w.linef("cloud := emulatortest.Start(t,\nemulator.AsOf(%q),", f.Scenario.AsOf)
	if f.Rules != "" {
		w.linef("emulator.MutationsFile(rules),")
	}
	w.each("emulator.DisableMutation(%q),", f.Case.Disable)
	w.each("emulator.EnableMutation(%q),", f.Case.Enable)
	w.each("emulator.DisableRefusal(%q),", f.Case.DisableRefusals)
	w.each("emulator.EnableRefusal(%q),", f.Case.EnableRefusals)
	w.linef(")\ncloud.Setenv()")
	w.each(`t.Setenv(%q, "")`, f.Unset)
}

func (f *testFile) writeProviders(w *sourceWriter) {
	w.linef(`// To test another release, change its VersionConstraint. To test your own build, delete its
		// entry and give its factory. In the Google provider's repository that is:
		//
		//	ProtoV5ProviderFactories: acctest.ProtoV5ProviderFactories(t),
		//
		// Then run this test alone, with "go test -run", because a process reads its proxy settings only once.
		ExternalProviders: map[string]resource.ExternalProvider{`)
	for _, local := range slices.Sorted(maps.Keys(f.Providers)) {
		provider := f.Providers[local]
		switch {
		case provider.isGoogle():
			w.linef("%q: {Source: %q, VersionConstraint: %q},", local, provider.Source, f.Version)
		case provider.Version != "":
			w.linef("%q: {Source: %q, VersionConstraint: %q},", local, provider.Source, provider.Version)
		default:
			w.linef("%q: {Source: %q},", local, provider.Source)
		}
	}
	w.linef("},")
}

func (f *testFile) writeSteps(w *sourceWriter, name string) {
	w.linef("Steps: []resource.TestStep{")
	for _, step := range f.Steps {
		step.write(w)
	}
	if f.Forget != "" {
		w.linef(`{
			// This leaves nothing to destroy, so deletion protection cannot fail the test.
			Config: testAcc%sForget,
		},`, name)
	}
	w.linef("},")
}

func (s testStep) write(w *sourceWriter) {
	w.linef("{")
	if len(s.Requests) > 0 {
		w.linef("PreConfig: func() {")
		for _, request := range s.Requests {
			w.linef("cloud.Request(%q, %q, %s)", request.Method, request.Path, rawString(request.Body))
		}
		w.linef("},")
	}
	w.linef("Config: %s,", s.Config.Name)
	if len(s.Vars) > 0 {
		w.linef("ConfigVariables: config.Variables{")
		for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
			w.linef("%q: %s,", name, variable(s.Vars[name]))
		}
		w.linef("},")
	}
	if s.PlanOnly {
		w.linef("PlanOnly: true,")
	}
	w.linef("},")
}

// hasVars reports whether any step gives a variable.
func (f *testFile) hasVars() bool {
	return slices.ContainsFunc(f.Steps, func(step testStep) bool { return len(step.Vars) > 0 })
}

// hasJSON reports whether any step gives a [jsonValue].
func (f *testFile) hasJSON() bool {
	for _, step := range f.Steps {
		for _, value := range step.Vars {
			if _, ok := value.(jsonValue); ok {
				return true
			}
		}
	}
	return false
}

// variable returns a Go expression for a string or a [jsonValue].
func variable(value any) string {
	if value, ok := value.(jsonValue); ok {
		return "json.RawMessage(" + rawString(value.JSON) + ")"
	}
	text, _ := value.(string)
	return "config.StringVariable(" + strconv.Quote(text) + ")"
}

var word = regexp.MustCompile(`[A-Za-z0-9]+`)

// camelCase turns "my-report" into "MyReport".
func camelCase(name string) string {
	var result strings.Builder
	for _, w := range word.FindAllString(name, -1) {
		result.WriteString(naming.UpperFirst(w))
	}
	return result.String()
}

// unfitForRaw matches, from the first in a line to the last, the characters that a raw string cannot hold or would hide.
var unfitForRaw = regexp.MustCompile(unfit + "(.*" + unfit + ")?")

const unfit = "([`\\x{fffd}]|[^\\n\\t\\P{C}])"

// rawString returns a Go expression for a text that keeps its lines.
func rawString(text string) string {
	return "`" + unfitForRaw.ReplaceAllStringFunc(text, func(part string) string { return "` + " + strconv.Quote(part) + " + `" }) + "`"
}
