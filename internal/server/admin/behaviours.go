package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

// A Behaviour describes a mutation or a refusal, and says whether it is on.
type Behaviour struct {
	ID       string   `json:"id"`
	Summary  string   `json:"summary"`
	Evidence string   `json:"evidence"` // the level
	Sources  []string `json:"sources"`
	Enabled  bool     `json:"enabled"`
	Kind     string   `json:"kind,omitempty"` // only a mutation has one
	Since    string   `json:"since,omitempty"`
	Until    string   `json:"until,omitempty"`
	WhenOff  string   `json:"whenOff,omitempty"`
}

// A behaviourState is a behaviour with what it would be without its switches, and where else it differs.
type behaviourState struct {
	Behaviour

	ByDefault bool            `json:"byDefault"`
	ByDate    bool            `json:"byDate"`
	Except    map[string]bool `json:"except,omitempty"` // by project
}

// choiceBody is the JSON form of a [behaviour.Choice].
type choiceBody struct {
	AsOf     *string      `json:"asOf,omitempty"` // "" removes the date
	Switches []switchBody `json:"switches,omitempty"`
}

type switchBody struct {
	ID      string          `json:"id"` // or a glob
	Enabled *bool           `json:"enabled,omitempty"`
	Clear   bool            `json:"clear,omitempty"`
	Class   behaviour.Class `json:"class,omitempty"` // the route's class, if empty
}

// routeOf returns the route that lists and switches a class.
func routeOf(class behaviour.Class) string { return string(class) + "s" }

// behaviourEndpoints returns the methods of a class's route.
func (a *api) behaviourEndpoints(class behaviour.Class) map[string]endpoint {
	list := func(r *http.Request) (any, error) {
		return a.describe(class, r.URL.Query().Get("project")), nil
	}
	choose := func(r *http.Request) (any, error) {
		if err := a.choose(class, r); err != nil {
			return nil, err
		}
		return list(r)
	}
	return map[string]endpoint{
		http.MethodGet:  {list, []string{"project"}},
		http.MethodPost: {choose, []string{"project"}},
	}
}

func (a *api) describe(class behaviour.Class, project string) []behaviourState {
	settings := a.engine.Behaviours.Settings(project)
	others := map[string]behaviour.Settings{}
	if project == "" {
		for _, scope := range a.engine.Behaviours.Scopes() {
			others[scope.Project] = a.engine.Behaviours.Settings(scope.Project)
		}
		delete(others, "")
	}
	described := []behaviourState{}
	for _, b := range a.engine.Behaviours.List(class) {
		described = append(described, stateOf(b, settings, others))
	}
	return described
}

// stateOf describes b under some settings, and compares it with those of other projects.
func stateOf(b behaviour.Behaviour, settings behaviour.Settings, others map[string]behaviour.Settings) behaviourState {
	s := behaviourState{
		Behaviour: Behaviour{
			ID: b.ID, Summary: b.Summary, Evidence: string(b.Evidence.Level), Sources: append([]string{}, b.Evidence.Sources...),
			Enabled: settings.Enabled(b), Kind: b.Kind, Since: b.Since, Until: b.Until, WhenOff: b.WhenOff,
		},
		ByDefault: b.HoldsOn(""),
		ByDate:    b.HoldsOn(settings.AsOf),
		Except:    map[string]bool{},
	}
	for project, theirs := range others {
		if theirs.Enabled(b) != s.Enabled {
			s.Except[project] = !s.Enabled
		}
	}
	return s
}

func (a *api) switches(*http.Request) (any, error) { return a.engine.Behaviours.Scopes(), nil }

func (a *api) fields(*http.Request) (any, error) { return a.engine.Fields(), nil }

func (a *api) doubts(*http.Request) (any, error) { return a.engine.Doubts(), nil }

func (a *api) choose(class behaviour.Class, r *http.Request) error {
	choice, err := readChoice(class, r)
	if err != nil {
		return err
	}
	project, err := projectOf(r)
	if err != nil {
		return err
	}
	if err := a.engine.Behaviours.Choose(project, choice); err != nil {
		return apierror.Invalid("%.500s", err.Error())
	}
	return nil
}

func readChoice(routeClass behaviour.Class, r *http.Request) (choice behaviour.Choice, err error) {
	const example = `{"asOf": "2025-02-20", "switches": [{"id": "container.*", "enabled": false}]}`
	var body choiceBody
	if err := readBody(r, &body, example); err != nil {
		return choice, err
	}
	if body.AsOf != nil {
		choice.AsOf = *body.AsOf
		choice.Undated = choice.AsOf == ""
	}
	for i, s := range body.Switches {
		if s.Clear && s.Enabled != nil {
			return choice, apierror.Invalid(`switches[%d] has both "enabled" and "clear". Give one of them.`, i)
		}
		if s.ID == "" || s.Enabled == nil && !s.Clear {
			return choice, apierror.Invalid(`switches[%d] needs both "id" and "enabled", or "id" and "clear".`, i)
		}
		class := cmp.Or(s.Class, routeClass)
		if class != behaviour.Mutation && class != behaviour.Refusal {
			return choice, apierror.Invalid(`switches[%d].class must be "mutation" or "refusal", not %.200q.`, i, class)
		}
		on := s.Enabled != nil && *s.Enabled
		choice.Switches = append(choice.Switches, behaviour.Switch{Class: class, Glob: s.ID, On: on, Clear: s.Clear})
	}
	return choice, nil
}

// Behaviours returns the mutations or the refusals, as they are switched in a project.
// With "" as the project, it returns the switches that all projects share.
func (c *Client) Behaviours(ctx context.Context, class behaviour.Class, project string) (list []Behaviour, err error) {
	err = c.call(ctx, http.MethodGet, routeOf(class)+inProject(project), nil, &list)
	return list, err
}

// RefusalsIn returns the refusals that rejected any of the given requests, in order of id.
func (c *Client) RefusalsIn(ctx context.Context, entries []journal.Entry) ([]Behaviour, error) {
	raised := map[string]bool{}
	for _, entry := range entries {
		if entry.Refusal != "" {
			raised[entry.Refusal] = true
		}
	}
	if len(raised) == 0 {
		return nil, nil
	}
	refusals, err := c.Behaviours(ctx, behaviour.Refusal, "")
	return slices.DeleteFunc(refusals, func(r Behaviour) bool { return !raised[r.ID] }), err
}

// Choose sets the date and switches mutations and refusals in a project, or with "" in all.
// If any part of the choice is wrong, nothing changes.
func (c *Client) Choose(ctx context.Context, project string, choice behaviour.Choice) error {
	var body choiceBody
	if choice.AsOf != "" || choice.Undated {
		body.AsOf = &choice.AsOf
	}
	for _, s := range choice.Switches {
		sent := switchBody{ID: s.Glob, Clear: s.Clear}
		if !s.Clear {
			sent.Enabled = &s.On
		}
		if s.Class != behaviour.Mutation {
			sent.Class = s.Class
		}
		body.Switches = append(body.Switches, sent)
	}
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, routeOf(behaviour.Mutation)+inProject(project), data, new([]Behaviour))
}
