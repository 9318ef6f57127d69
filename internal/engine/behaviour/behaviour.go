// Package behaviour decides which of Google's behaviours an emulator shows. A behaviour
// is a mutation or a refusal. Each has an id and evidence, and can be dated and switched.
package behaviour

import "github.com/gcpsim/gcpsim/internal/engine/evidence"

// A Class tells mutations from refusals. A switch acts on one class only.
type Class string

// The classes.
const (
	Mutation Class = "mutation"
	Refusal  Class = "refusal"
)

// A Behaviour describes one thing that a server does.
type Behaviour struct {
	Class    Class
	ID       string // unique among both classes
	Summary  string
	Evidence evidence.Evidence
	// Since is the first day on which it held and Until the first on which it no
	// longer did, as YYYY-MM-DD. Either may be empty.
	Since, Until string
	// OptIn turns it off unless it is asked for, whatever its evidence.
	OptIn bool

	// Kind and WhenOff are those of a mutation's rule.
	Kind, WhenOff string
}

// A Switch turns on or off the behaviours of a class whose ids match a glob, such as "container.*".
type Switch struct {
	Class Class
	Glob  string
	On    bool
	Clear bool // takes their switches away instead, so that the default and the date decide again
}

// A Choice picks a server: that of a day, or the newest known, and then switches,
// of which a later one beats an earlier one.
type Choice struct {
	AsOf     string // YYYY-MM-DD, or empty
	Undated  bool   // forgets the date of an earlier choice
	Switches []Switch
}

// Settings say which behaviours are on. The zero value is the newest server known.
type Settings struct {
	AsOf            string
	shared, project map[string]bool // switches by id; never changed in place
}

// Enabled reports whether b is on. A switch beats a date.
func (s Settings) Enabled(b Behaviour) bool {
	if on, ok := s.project[b.ID]; ok {
		return on
	}
	if on, ok := s.shared[b.ID]; ok {
		return on
	}
	return b.HoldsOn(s.AsOf)
}

// HoldsOn reports whether b is on, unless it is switched, as of a day or with "" in the newest server known.
func (b Behaviour) HoldsOn(day string) bool {
	switch {
	case b.OptIn || b.Evidence.Level == evidence.LevelHypothetical:
		return false
	case day == "":
		return b.Until == ""
	}
	return b.Since <= day && (b.Until == "" || day < b.Until)
}
