package admin

import (
	"maps"
	"net/http"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine"
)

const (
	resourcesPerPage = 100
	maxSearchBytes   = 2000
)

type projectInfo struct {
	ID    string         `json:"id"` // empty for what belongs to no project
	Kinds map[string]int `json:"kinds"`
}

type resourcePage struct {
	Resources []engine.Listing `json:"resources"`
	Next      string           `json:"next,omitempty"` // the "after" of the next page
}

// countsInfo says how many resources a selection has, and where a page stands among them.
type countsInfo struct {
	Kinds    map[string]int `json:"kinds"`
	Skipped  int            `json:"skipped"`
	Previous string         `json:"previous,omitempty"` // the "after" of the page before, unless that is the first
}

type settingsInfo struct {
	AsOf string `json:"asOf,omitempty"`
}

func (a *api) projects(*http.Request) (any, error) {
	census := a.engine.Census()
	projects := []projectInfo{}
	for _, id := range slices.Sorted(maps.Keys(census)) {
		projects = append(projects, projectInfo{id, census[id]})
	}
	return projects, nil
}

func selectionOf(r *http.Request) (engine.Selection, error) {
	query := r.URL.Query()
	if len(query.Get("q")) > maxSearchBytes {
		return engine.Selection{}, apierror.Invalid(`The search in "q" is longer than %d bytes.`, maxSearchBytes)
	}
	return engine.Selection{
		Project: query.Get("project"), Kind: query.Get("kind"), Name: query.Get("name"),
		Parent: query.Get("parent"), Search: query.Get("q"), After: query.Get("after"),
	}, nil
}

func (a *api) counts(r *http.Request) (any, error) {
	selection, err := selectionOf(r)
	if err != nil {
		return nil, err
	}
	counts := countsInfo{Kinds: a.engine.Count(selection)}
	counts.Skipped, counts.Previous = a.engine.PageBack(selection, resourcesPerPage)
	return counts, nil
}

func (a *api) resources(r *http.Request) (any, error) {
	selection, err := selectionOf(r)
	if err != nil {
		return nil, err
	}
	page := resourcePage{Resources: []engine.Listing{}}
	for listing := range a.engine.Inventory(selection) {
		if len(page.Resources) == resourcesPerPage {
			page.Next = page.Resources[resourcesPerPage-1].Name
			break
		}
		page.Resources = append(page.Resources, listing)
	}
	return page, nil
}

func (a *api) settings(r *http.Request) (any, error) {
	return settingsInfo{a.engine.Behaviours.Settings(r.URL.Query().Get("project")).AsOf}, nil
}
