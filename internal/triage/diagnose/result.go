package diagnose

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/explain"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// A Verdict says what repeated applies would do.
type Verdict string

// The verdicts, best first.
const (
	Clean     Verdict = "clean"     // the plan after an apply is empty
	Converges Verdict = "converges" // it is empty after a second apply
	Perpetual Verdict = "perpetual" // it is still not
	Failed    Verdict = "error"     // the check ended early, or had nothing to check
)

// A Result is what a check found. Its JSON is the command's output, so its lists are never nil.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Errors say why the verdict is [Failed]. All else is then what was found until they came.
	Errors []string `json:"errors"`
	// Refusals are those that rejected a request while a command of Terraform failed.
	Refusals []admin.Behaviour `json:"refusals"`
	// Partial is set when resources or steps were left out, so that the verdict is only about the rest.
	Partial   bool               `json:"partial"`
	Diffs     []Diff             `json:"diffs"`
	Limits    Limits             `json:"limits"`
	Providers []install.Provider `json:"providers"`
	Upgrade   *Upgrade           `json:"upgrade,omitempty"` // nil unless an upgrade was checked
	Terraform string             `json:"terraform"`         // the program's path
	// KeptProvider is set when one provider process served all the commands of a run.
	KeptProvider bool `json:"keptProvider"`
	ProofRuns    int  `json:"proofRuns"`
	// Checked holds the addresses of the resources that were applied.
	Checked []string `json:"checked"`
	// Incomplete is set when resources could not be checked, and that fails the check. [Gate.Judge] sets it.
	Incomplete bool `json:"incomplete,omitempty"`
	// UnusedAccepted holds the places, as file:line, of the accepted diffs that did not show.
	UnusedAccepted []string `json:"unusedAccepted,omitempty"`
}

// NewResult returns the result of a check that has found nothing yet, and has no verdict.
func NewResult() *Result {
	return &Result{
		Errors: []string{}, Refusals: []admin.Behaviour{}, Diffs: []Diff{}, Limits: newLimits(),
		Providers: []install.Provider{}, Checked: []string{},
	}
}

// AddError records an error, which makes the verdict [Failed].
func (r *Result) AddError(err error) {
	r.Verdict, r.Errors = Failed, append(r.Errors, err.Error())
}

// A Step is the part of a check after which a diff showed.
type Step string

// The steps.
const (
	AfterApply  Step = "apply"
	AfterUpdate Step = "update"
	AfterImport Step = "import"
	AtUpgrade   Step = "upgrade"
)

// A Diff is one attribute that a plan would change, and why.
type Diff struct {
	tfplan.Diff
	explain.Explanation

	// ForcesReplacement is set for an attribute that the provider cannot change in place.
	ForcesReplacement bool `json:"forcesReplacement"`
	// File and Line are where the attribute is set or, if it is not, the block around it.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Parts are the attributes that change inside an output.
	Parts []string `json:"parts,omitempty"`

	// Secret is set if the values may be sensitive although the plan does not mark them.
	Secret bool `json:"-"`

	Cause *Cause `json:"cause"` // nil if no known mutation is
	Step  Step   `json:"step"`
	// Perpetual is set when the diff was there again after another apply. What outlasts an upgrade is a diff of the next step.
	Perpetual bool `json:"perpetual"`
	// NotReapplied is set when gcpsim lacks a call for that apply, so that the diff may be perpetual.
	NotReapplied bool `json:"notReapplied,omitempty"`
	// Fix is a later release of the provider, in which such a diff is gone. [Result.NameFixes] sets it.
	Fix *Fix `json:"fix,omitempty"`
	// Nearest, where there is no cause, is the API's field that the attribute stands for.
	Nearest *explain.Trace `json:"nearest,omitempty"`
	// Note qualifies the cause, or the lack of one.
	Note string `json:"note,omitempty"`
	// ApplyError is what Terraform said, if the diff stays because it cannot be applied.
	ApplyError string `json:"applyError,omitempty"`
	// Excused says why the diff does not fail the check, if it does not. [Gate.Judge] sets it.
	Excused string `json:"excused,omitempty"`
}

// Destroys reports whether a diff replaces or deletes a resource.
func (d Diff) Destroys() bool {
	return (d.Action == tfplan.Replace || d.Action == tfplan.Delete) && !strings.HasPrefix(d.Address, tfplan.OutputPrefix)
}

// A Cause is a mutation that acted on a diff's resource.
type Cause struct {
	Mutation string         `json:"mutation"`
	Kind     string         `json:"kind"`
	Evidence evidence.Level `json:"evidence"`
	// Confirmed is set when the diff went in a run with only this mutation off. If it
	// is not, that run failed, or none was left.
	Confirmed bool     `json:"confirmed"`
	Summary   string   `json:"summary"`
	Sources   []string `json:"sources"`
	explain.Trace
}

// isConfirmed is false for nil too.
func (c *Cause) isConfirmed() bool { return c != nil && c.Confirmed }

// Limits are the reasons to trust a verdict less.
type Limits struct {
	GenericKinds   []string              `json:"genericKinds"`   // which are stored as sent, with names, times and states
	Generic        []string              `json:"generic"`        // the addresses of the resources of those kinds
	NotImplemented []string              `json:"notImplemented"` // methods
	UnknownFields  []UnknownField        `json:"unknownFields"`
	Doubts         []Doubt               `json:"doubts"`   // about the resources that were made
	Unlisted       []journal.Unlisted    `json:"unlisted"` // names that were accepted on trust
	Skipped        []module.Skipped      `json:"skipped"`
	Provisioners   []module.Skipped      `json:"provisioners"` // that were dropped, each with the address of its resource
	StandInValues  []module.StandInValue `json:"standInValues"`
	Unchecked      []Unchecked           `json:"unchecked"`
	Assumed        []standin.Seed        `json:"assumed"` // the stand-ins for what the configuration only refers to
	// JournalOverflowed is set when requests were forgotten before they could be read.
	JournalOverflowed bool     `json:"journalOverflowed"`
	Notes             []string `json:"notes"` // on what else was not checked
}

func newLimits() Limits {
	return Limits{
		GenericKinds: []string{}, NotImplemented: []string{}, UnknownFields: []UnknownField{},
		Generic: []string{}, Doubts: []Doubt{}, Unlisted: []journal.Unlisted{}, Skipped: []module.Skipped{}, Notes: []string{},
		Unchecked: []Unchecked{}, Assumed: []standin.Seed{}, Provisioners: []module.Skipped{}, StandInValues: []module.StandInValue{},
	}
}

// A Doubt is something that Google may do to a resource, and that gcpsim does not model.
type Doubt struct {
	// Address and Attribute are empty where no resource or attribute is known to stand for the field.
	Address   string `json:"address"`
	Attribute string `json:"attribute"`
	Kind      string `json:"kind"`
	Field     string `json:"field"`
	Why       string `json:"why"`
}

// An UnknownField was sent with a value, and is not in the API's description. It may only be newer.
type UnknownField struct {
	Method     string `json:"method"`
	Field      string `json:"field"`
	SchemaDate string `json:"schemaDate"`
}
