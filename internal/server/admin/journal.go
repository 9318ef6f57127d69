package admin

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

func (a *api) journal(r *http.Request) (any, error) {
	query := r.URL.Query()
	after, err := strconv.ParseInt(cmp.Or(query.Get("after"), "0"), 10, 64)
	if err != nil || after < 0 {
		return nil, apierror.Invalid("\"after\" must be an entry's seq, or 0, not %.200q.", query.Get("after"))
	}
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), strconv.Itoa(journal.MaxEntries)))
	if err != nil || limit < 1 {
		return nil, apierror.Invalid("\"limit\" must be a number of entries above 0, not %.200q.", query.Get("limit"))
	}
	picked := journal.Query{After: after, Project: query.Get("project"), Resource: query.Get("resource"), Limit: limit}
	return a.engine.Journal.Entries(picked), nil
}

// Resets implements the inspector's API.
func (a *api) Resets() int { return a.engine.Journal.Resets() }

// Journal returns entries, oldest first.
func (c *Client) Journal(ctx context.Context, q journal.Query) (entries []journal.Entry, err error) {
	query := url.Values{"after": {strconv.FormatInt(q.After, 10)}, "project": {q.Project}}
	if q.Resource != "" {
		query.Set("resource", q.Resource)
	}
	if q.Limit != 0 {
		query.Set("limit", strconv.Itoa(q.Limit))
	}
	err = c.call(ctx, http.MethodGet, "journal?"+query.Encode(), nil, &entries)
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			// Clone converts what encoding/json made of an "any" into the types of a document.
			for i := range resource.Effects {
				effect := &resource.Effects[i]
				effect.Before, effect.After = document.Clone(effect.Before), document.Clone(effect.After)
			}
			for i := range resource.Changes {
				change := &resource.Changes[i]
				change.Before, change.After = document.Clone(change.Before), document.Clone(change.After)
			}
		}
	}
	return entries, err
}
