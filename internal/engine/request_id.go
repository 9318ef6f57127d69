package engine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// maxRequestIDs is how many writes are remembered by their requestId. The oldest go first.
const maxRequestIDs = 10_000

// deduplicate runs a write, unless the same method has had the same requestId at the same path. Then it returns the first answer.
// The answer is stored in the write's transaction, so a request that was refused can be sent again.
func (c *call) deduplicate(write func() (document.Object, error)) (document.Object, error) {
	id := c.requestID()
	if id == "" || standard.OnlyValidates(c.Request) {
		return write()
	}
	name := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", c.Method.ID, c.Params, id))
	key := store.Key{Service: resource.Bookkeeping, Collection: "requests", Name: fmt.Sprintf("%x", name)}
	first := c.tx.Get(key)
	if first != nil {
		return first.Doc.Clone().Object("answer"), nil
	}
	answer, err := write()
	if err != nil {
		return nil, err
	}
	record := &store.Record{Key: key, Project: c.Project.ID, Created: c.Now(), Doc: document.Object{}}
	if answer != nil {
		record.Doc["answer"] = answer.Clone()
	}
	c.tx.Put(record)
	c.Store().KeepLatest("requests", maxRequestIDs, key)
	return answer, nil
}

// requestID returns the call's requestId, if its method takes one in the query or the body.
func (c *call) requestID() string {
	if slices.Contains(c.Method.Query, "requestId") {
		return cmp.Or(c.Query.Get("requestId"), c.Query.Get("request_id"))
	}
	if c.Method.Request != "" && c.API.Schema(c.Method.Request).Has("requestId") {
		return c.Body.Text("requestId")
	}
	return ""
}
