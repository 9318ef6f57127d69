package behaviour

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"
	"time"
)

// A Registry holds the behaviours of one emulator, and their switches. A project may have
// switches of its own on top of the shared ones, so that parallel tests can share a server.
// It is safe for concurrent use.
type Registry struct {
	behaviours func() []Behaviour
	initial    choices

	mu        sync.RWMutex
	byProject map[string]choices // "" has the shared ones
}

// choices are the sum of the choices made so far.
type choices struct {
	asOf     string
	switches map[string]bool // by id
}

// NewRegistry returns a registry of the behaviours that list returns, among which one may
// appear many times. Most emulators never need the list, so it is called only on demand.
func NewRegistry(list func() []Behaviour, initial Choice) (*Registry, error) {
	r := &Registry{byProject: map[string]choices{}}
	r.behaviours = sync.OnceValue(func() []Behaviour {
		all := list()
		slices.SortStableFunc(all, func(a, b Behaviour) int { return cmp.Compare(a.ID, b.ID) })
		return slices.CompactFunc(all, func(a, b Behaviour) bool { return a.ID == b.ID })
	})
	if err := r.Choose("", initial); err != nil {
		return nil, err
	}
	r.initial = r.byProject[""]
	return r, nil
}

// List returns the behaviours of a class, in order of id.
func (r *Registry) List(class Class) []Behaviour {
	return slices.DeleteFunc(slices.Clone(r.behaviours()), func(b Behaviour) bool { return b.Class != class })
}

// Settings returns what holds in a project, or with "" in any that has no choice of its own.
func (r *Registry) Settings(project string) Settings {
	r.mu.RLock()
	defer r.mu.RUnlock()
	shared, own := r.byProject[""], r.byProject[project]
	return Settings{cmp.Or(own.asOf, shared.asOf), shared.switches, own.switches}
}

// A Scope is the sum of the choices made for one project, or for all.
type Scope struct {
	Project  string          `json:"project"` // empty for what all projects share
	AsOf     string          `json:"asOf,omitempty"`
	Switches map[string]bool `json:"switches"` // by id
}

// Scopes returns those that have a date or a switch, in order of project. It never returns nil.
func (r *Registry) Scopes() []Scope {
	r.mu.RLock()
	defer r.mu.RUnlock()
	scopes := []Scope{}
	for _, project := range slices.Sorted(maps.Keys(r.byProject)) {
		own := r.byProject[project]
		if own.asOf != "" || len(own.switches) > 0 {
			scopes = append(scopes, Scope{project, own.asOf, maps.Clone(own.switches)})
		}
	}
	return scopes
}

// Choose adds a choice to those of a project, or with "" to the shared ones.
// If any part of it is wrong, nothing changes.
func (r *Registry) Choose(project string, choice Choice) error {
	if _, err := time.Parse(time.DateOnly, choice.AsOf); choice.AsOf != "" && err != nil {
		return fmt.Errorf("%q is not a date: write it as YYYY-MM-DD", choice.AsOf)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.byProject[project]
	if choice.Undated {
		old.asOf = ""
	}
	switches := map[string]bool{}
	maps.Copy(switches, old.switches)
	for _, s := range choice.Switches {
		ids, err := r.match(s)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if s.Clear {
				delete(switches, id)
			} else {
				switches[id] = s.On
			}
		}
	}
	r.byProject[project] = choices{cmp.Or(choice.AsOf, old.asOf), switches}
	return nil
}

// Reset forgets a project's own choices, or with "" goes back to the initial one in every project.
func (r *Registry) Reset(project string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if project == "" {
		r.byProject = map[string]choices{"": r.initial}
	} else {
		delete(r.byProject, project)
	}
}

// match returns the ids of the behaviours that a switch acts on.
func (r *Registry) match(s Switch) ([]string, error) {
	var ids []string
	for _, b := range r.behaviours() {
		matches, err := path.Match(s.Glob, b.ID)
		if err != nil {
			return nil, fmt.Errorf("%q is not a valid glob: %w", s.Glob, err)
		}
		if matches && b.Class == s.Class {
			ids = append(ids, b.ID)
		}
	}
	if ids == nil {
		return nil, fmt.Errorf(`no %[1]s matches %[2]q: "gcpsim %[1]ss" lists them`, s.Class, s.Glob)
	}
	return ids, nil
}
