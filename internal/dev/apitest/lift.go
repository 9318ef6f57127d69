package apitest

import (
	"net/http"

	"github.com/gcpsim/gcpsim/emulator"
)

// checkLifted repeats a request that has just been refused, on a copy of the emulator that has
// the refusal off. The switch must work, and the server must cope with what it lets through.
func (c *Client) checkLifted(method, path, body string) {
	c.t.Helper()
	refusal := c.LastRefusal()
	if refusal == "" {
		return
	}
	server, err := emulator.New(Audit(c.t), emulator.DisableRefusal(refusal))
	if err != nil {
		return // the refusal is from a rules file, which the copy lacks
	}
	defer server.Close()
	c.copyResourcesTo(server.URL())

	lifted := &Client{URL: server.URL(), t: c.t}
	lifted.exchange(method, path, body)
	entry := lifted.LastEntry()
	if entry.Status == http.StatusInternalServerError || entry.Refusal == refusal {
		c.t.Errorf("%s %s with %s off: got %d %s", method, path, refusal, entry.Status, entry.Error)
	}
	for _, written := range writtenPaths(path, entry) {
		status, answer := lifted.exchange(http.MethodGet, written, "")
		if status == http.StatusInternalServerError {
			c.t.Errorf("%s %s with %s off: reading %s then gave %s", method, path, refusal, written, answer)
		}
	}
}
