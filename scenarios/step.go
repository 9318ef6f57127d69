package scenarios

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
)

// A trial is one running case.
type trial struct {
	url     string
	admin   *admin.Client
	roots   *roots
	outcome *Outcome

	beforeApply int64 // the number of the journal's last entry before the latest apply

	// The plan of the step before, which an apply with the same folder and variables need not make again.
	plan     *tfplan.Plan
	planVars tfvars.Vars
}

// runSteps runs steps until one does not go as it says.
func (t *trial) runSteps(ctx context.Context, label string, steps []Step) error {
	for i, step := range steps {
		do := t.run
		if step.Request != "" {
			do = t.request
		}
		earlier, err := t.admin.Journal(ctx, journal.Query{Limit: 1})
		if err != nil {
			return err
		}
		if step.Run == "apply" && len(earlier) > 0 {
			t.beforeApply = earlier[0].Seq
		}
		if err := do(ctx, step); err != nil {
			return fmt.Errorf("%s %d (%s): %w", label, i+1, step.Run+step.Request, t.withRefusals(ctx, err, earlier))
		}
	}
	return nil
}

// withRefusals adds to a step's failure the refusals of the requests that came after some earlier entries.
func (t *trial) withRefusals(ctx context.Context, failure error, earlier []journal.Entry) error {
	var query journal.Query
	if len(earlier) > 0 {
		query.After = earlier[len(earlier)-1].Seq
	}
	entries, err := t.admin.Journal(ctx, query)
	if err != nil {
		return errors.Join(failure, err)
	}
	refusals, err := t.admin.RefusalsIn(ctx, entries)
	if len(refusals) == 0 {
		return errors.Join(failure, err)
	}
	lift := func(id string) string { return "disable_refusals: [" + id + "]" }
	return fmt.Errorf("%w\n\n%s", failure, strings.TrimSpace(report.Refusals(refusals, lift)))
}

func (t *trial) run(ctx context.Context, step Step) error {
	if !step.NoAPICalls {
		return t.runTerraform(ctx, step)
	}
	earlier, err := t.apiCalls(ctx)
	if err != nil {
		return err
	}
	if err := t.runTerraform(ctx, step); err != nil {
		return err
	}
	calls, err := t.apiCalls(ctx)
	if len(calls) > len(earlier) {
		return fmt.Errorf("expected no API call, got %s", strings.Join(calls[len(earlier):], ", "))
	}
	return err
}

func (t *trial) apiCalls(ctx context.Context) ([]string, error) {
	entries, err := t.admin.Journal(ctx, journal.Query{})
	var calls []string
	for _, entry := range entries {
		api, _, _ := strings.Cut(entry.Method, ".")
		signsIn := api == "oauth2" || api == "metadata" || entry.HTTPMethod == http.MethodConnect
		if !signsIn {
			calls = append(calls, entry.HTTPMethod+" "+entry.URL)
		}
	}
	return calls, err
}

func (t *trial) runTerraform(ctx context.Context, step Step) error {
	previous := t.roots.current
	if err := t.roots.enter(ctx, cmp.Or(step.Dir, t.outcome.Case.Dir)); err != nil {
		return err
	}
	root, vars := t.roots.current, t.outcome.Case.varsOf(step)

	var plan *tfplan.Plan
	var err error
	switch {
	case step.Run == "plan":
		plan, err = root.workspace.Plan(ctx, vars)
	case t.plan != nil && root == previous && maps.Equal(vars, t.planVars):
		err = root.workspace.ApplyPlan(ctx, t.plan)
	default:
		err = root.workspace.Apply(ctx, vars)
	}
	t.plan, t.planVars = plan, vars

	if err == nil {
		t.noteIfGone(step, plan)
	}
	if step.Error != "" {
		return t.expectRefusal(err, step.Error)
	}
	if plan == nil {
		return err
	}
	if t.outcome.Diffs == nil && plan.Diffs != nil {
		if err := t.noteSymptom(ctx, plan); err != nil {
			return err
		}
	}
	expected := make([]tfplan.Diff, len(step.Diffs))
	for i, diff := range step.Diffs {
		expected[i] = tfplan.Diff(diff)
	}
	return compare(describe(expected, step.Imports), describe(plan.Diffs, plan.Imports))
}

// varsOf returns the variables with which the case takes a step.
func (c Case) varsOf(step Step) tfvars.Vars {
	vars := tfvars.Vars{}
	maps.Copy(vars, c.Vars)
	maps.Copy(vars, step.Vars)
	return vars
}

// noteIfGone notes a step that succeeded without the symptom that it is the first to expect.
func (t *trial) noteIfGone(step Step, plan *tfplan.Plan) {
	shown := t.outcome.Diffs != nil || t.outcome.Refusal != ""
	gone := step.Error != "" || len(step.Diffs) > 0 && len(plan.Diffs) == 0
	if gone && !shown {
		t.outcome.Gone = &step
	}
}

// noteSymptom puts a plan's diffs in the outcome, with what the journal shows of each.
func (t *trial) noteSymptom(ctx context.Context, plan *tfplan.Plan) error {
	entries, err := t.admin.Journal(ctx, journal.Query{})
	if err != nil {
		return err
	}
	explainer := explain.New(explain.Run{Plan: plan, Journal: entries, BeforeApply: t.beforeApply, Modules: t.roots.current.modules})
	t.outcome.Diffs = plan.Diffs
	for _, diff := range plan.Diffs {
		t.outcome.Explanations = append(t.outcome.Explanations, explainer.Explain(diff))
	}
	return nil
}

func (t *trial) expectRefusal(err error, words string) error {
	if err == nil {
		return fmt.Errorf("expected the error %q, but it succeeded", words)
	}
	refusal, ok := errors.AsType[*tfcli.Error](err)
	if !ok || !strings.Contains(tfcli.OneLine(refusal.Output), tfcli.OneLine(words)) {
		return fmt.Errorf("expected the error %q, but %w", words, err)
	}
	t.outcome.Refusal = refusal.Output
	return nil
}

func describe(diffs []tfplan.Diff, imports []string) []string {
	var lines []string
	for _, address := range imports {
		lines = append(lines, "import "+address)
	}
	for _, diff := range diffs {
		// A scenario spells a placeholder as a string.
		for _, side := range []*any{&diff.Before, &diff.After} {
			if placeholder, ok := (*side).(tfplan.Placeholder); ok {
				*side = string(placeholder)
			}
		}
		lines = append(lines, diff.String())
	}
	return lines
}

// compare reports each line that only one side has.
func compare(want, got []string) error {
	var mismatches strings.Builder
	for _, line := range want {
		if !slices.Contains(got, line) {
			mismatches.WriteString("\n  missing:    " + line)
		}
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			mismatches.WriteString("\n  unexpected: " + line)
		}
	}
	if mismatches.Len() == 0 {
		return nil
	}
	return errors.New("not as the scenario says:" + mismatches.String())
}

// direct uses no proxy, whatever the environment says.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func (t *trial) request(ctx context.Context, step Step) error {
	t.plan = nil // it may no longer be true
	var body []byte
	if step.Body != nil {
		var err error
		body, err = json.Marshal(step.Body)
		if err != nil {
			return err
		}
	}
	method, path, _ := strings.Cut(step.Request, " ")
	request, err := http.NewRequestWithContext(ctx, method, t.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := direct.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(text))
	}
	if step.Response == nil {
		return nil
	}
	answer, err := document.Parse(text)
	if err != nil {
		return err
	}
	var want, got []string
	for _, path := range slices.Sorted(maps.Keys(step.Response)) {
		want = append(want, path+": "+tfplan.Format(step.Response[path]))
		got = append(got, path+": "+tfplan.Format(answer.Get(path)))
	}
	return compare(want, got)
}
