package apitest

import (
	"net/http"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/report"
)

// Unlisted returns the unlisted names in the journal, a line for each request that used any.
func (c *Client) Unlisted() string {
	c.t.Helper()
	var lines []string
	for _, entry := range c.entries(journal.Query{}) {
		if entry.Unlisted != nil {
			lines = append(lines, strings.Join(report.DescribeUnlisted(entry.Unlisted), ", "))
		}
	}
	return strings.Join(lines, "\n")
}

// LastRefusal returns the id of the refusal that the latest request met, or "".
func (c *Client) LastRefusal() string {
	c.t.Helper()
	return c.LastEntry().Refusal
}

// LastEntry returns the journal's entry for the latest request.
func (c *Client) LastEntry() journal.Entry {
	c.t.Helper()
	entries := c.entries(journal.Query{Limit: 1})
	if len(entries) == 0 {
		return journal.Entry{}
	}
	return entries[0]
}

// Journal returns the whole journal as JSON text, in which to look for a secret.
func (c *Client) Journal() string {
	c.t.Helper()
	_, data := c.exchange(http.MethodGet, "/_gcpsim/v1/journal", "")
	return string(data)
}

func (c *Client) entries(query journal.Query) []journal.Entry {
	c.t.Helper()
	entries, err := admin.NewClient(c.URL).Journal(c.t.Context(), query)
	if err != nil {
		c.t.Fatal(err)
	}
	return entries
}
