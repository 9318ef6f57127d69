// Package explain says why a plan has a diff, from the plan and the emulator's journal alone.
//
// It finds the API's field that a diff's attribute stands for, and compares four values of it: what
// the configuration wants, what the provider sent, what the server holds, and what the state has.
// Where those do not tell, it says nothing rather than guess.
package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A Side is where the mistake behind a diff lies.
type Side string

// The sides.
const (
	Server        Side = "server"
	Provider      Side = "provider"
	Configuration Side = "configuration"
	NoSide        Side = "unknown"
)

// A Reason is the kind of mistake behind a diff.
type Reason string

// The reasons.
const (
	Mutation    Reason = "mutation"      // the server changed the value
	SideEffect  Reason = "side-effect"   // a write to another resource changed this one
	NotSent     Reason = "not-sent"      // the provider did not send the value
	NotRead     Reason = "not-read"      // the answer had the value, and the state does not
	Derived     Reason = "derived"       // the provider filled an unset attribute from another
	NullToEmpty Reason = "null-to-empty" // one answer gave null after the apply, and an empty value after the refresh
	Unstable    Reason = "unstable"      // the configuration's own value changes on each plan
	Fight       Reason = "fight"         // two resources write the same field
	Follows     Reason = "follows"       // it comes only from another diff
	Upgrade     Reason = "upgrade"       // the configuration or a provider is not the one that made the state
	Unsettled   Reason = "unsettled"     // the version before an upgrade has the diff in its own plan
	NoReason    Reason = "unknown"
)

var sides = map[Reason]Side{
	Mutation: Server, SideEffect: Server,
	NotSent: Provider, NotRead: Provider, Derived: Provider, NullToEmpty: Provider,
	Unstable: Configuration, Fight: Configuration,
}

// An Explanation says why a plan has a diff. Its text holds addresses and names of methods, and no value.
type Explanation struct {
	Side   Side   `json:"side"`
	Reason Reason `json:"reason"`
	Why    string `json:"why,omitempty"`
	// Other is the resource whose write, or whose diff, is behind this one.
	Other string `json:"other,omitempty"`
	// Request is the one that shows the reason.
	Request *Request `json:"request,omitempty"`

	// Trace is the API's field that the attribute stands for, if that is known.
	Trace *Trace `json:"-"`
	// Mutations are those that changed that field. Only a run without them can tell whether one is the cause.
	Mutations []string `json:"-"`
	// Otherwise is the explanation that holds if none of them is.
	Otherwise *Explanation `json:"-"`
	// Leader is the diff that this one follows from.
	Leader *tfplan.Diff `json:"-"`
}

// A Request names an entry of the journal.
type Request struct {
	Method     string `json:"method"` // Google's id
	HTTPMethod string `json:"httpMethod"`
	URL        string `json:"url"`
}

func requestOf(entry *journal.Entry) *Request {
	return &Request{Method: entry.Method, HTTPMethod: entry.HTTPMethod, URL: entry.URL}
}

// A Trace follows one field through the server.
type Trace struct {
	// Field is the path in the API's resource, and Sent and Stored its values there.
	Field  string `json:"field"`
	Sent   any    `json:"sent"`
	Stored any    `json:"stored"`
	// OnRead is set if a mutation acts on answers, which then hold Returned.
	OnRead   bool `json:"onRead,omitempty"`
	Returned any  `json:"returned,omitempty"`
}

// Because returns an explanation with a reason, and the side that goes with it.
func Because(reason Reason, why string) Explanation {
	return Explanation{Side: cmp.Or(sides[reason], NoSide), Reason: reason, Why: why}
}

// A Run is a plan, and what led to it.
type Run struct {
	Plan    *tfplan.Plan
	Journal []journal.Entry // up to the plan's end
	// BeforeApply is the number of the last entry before the latest apply.
	BeforeApply int64
	Modules     *module.Tree // may be nil
}

// An Explainer explains the diffs of one run.
type Explainer struct {
	Run

	names   []string                                  // of the resources in the journal, in order
	events  map[string][]event                        // by the resource's name, oldest first
	owners  map[string][]string                       // the result of locate, by address
	diffs   map[string][]tfplan.Diff                  // by address
	schemas map[string]map[string][]*discovery.Schema // by service and kind
}

// New returns the explainer of a run.
func New(run Run) *Explainer {
	e := &Explainer{
		Run:    run,
		owners: map[string][]string{}, diffs: map[string][]tfplan.Diff{}, schemas: map[string]map[string][]*discovery.Schema{},
	}
	e.index()
	for _, diff := range run.Plan.Diffs {
		e.diffs[diff.Address] = append(e.diffs[diff.Address], diff)
	}
	return e
}

// Explain explains one of the plan's diffs. One that follows from another is on that one's side.
func (e *Explainer) Explain(diff tfplan.Diff) Explanation {
	explanation := e.explain(diff)
	root, seen := explanation, []string{diff.String()}
	for root.Leader != nil && !slices.Contains(seen, root.Leader.String()) {
		seen = append(seen, root.Leader.String())
		root = e.explain(*root.Leader)
	}
	explanation.Side = root.Side
	return explanation
}

func (e *Explainer) explain(diff tfplan.Diff) Explanation {
	steps := []func(tfplan.Diff) (Explanation, bool){e.fromSibling, e.fromChangingValue, e.fromEmptiness, e.fromPolicies, e.fromDerivation}
	if tfplan.IsOutput(diff.Address) {
		steps = []func(tfplan.Diff) (Explanation, bool){e.fromEmptiness, e.fromChangingValue}
	}
	for _, step := range steps {
		explanation, found := step(diff)
		if found {
			return explanation
		}
	}
	return e.fromField(diff)
}

// Lines returns an explanation as sentences, with the request that shows it. It is nil if there is no reason.
func (x Explanation) Lines() []string {
	if x.Why == "" {
		return nil
	}
	lines := []string{string(x.Reason) + " (" + string(x.Side) + "): " + x.Why}
	if x.Request != nil {
		lines = append(lines, x.Request.String())
	}
	return lines
}

// String returns a request as its first line in HTTP, without the parameters that every request has.
func (r *Request) String() string {
	path, query, _ := strings.Cut(r.URL, "?")
	parameters := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		return parameter == "" || strings.HasPrefix(parameter, "alt=") || strings.HasPrefix(parameter, "prettyPrint=")
	})
	return strings.TrimSuffix(r.HTTPMethod+" "+path+"?"+strings.Join(parameters, "&"), "?")
}
