package storage

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const (
	rewriteUnit     = 1 << 20 // maxBytesRewrittenPerCall is a multiple of it
	rewriteLifetime = 7 * day
	// maxRewriteTokens is how many of the latest tokens can still be used.
	maxRewriteTokens = 1000
)

var (
	rewriteStepNotWhole = &resource.Refusal{
		ID:       "storage.object.rewrite-step-not-whole",
		Summary:  "maxBytesRewrittenPerCall must be a multiple of 1 MiB.",
		Evidence: evidence.Described("objects.rewrite"),
	}
	rewriteExpired = &resource.Refusal{
		ID:       "storage.object.rewrite-token-expired",
		Summary:  "A rewrite's token lasts for a week.",
		Evidence: evidence.Remembered(),
	}
	rewriteChanged = &resource.Refusal{
		ID:       "storage.object.rewrite-parameter-changed",
		Summary:  "The later calls of a rewrite cannot send other parameters than the first did.",
		Evidence: evidence.Described("objects.rewrite"),
	}
)

var errRewriteStep = apierror.Invalid("maxBytesRewrittenPerCall must be a multiple of %d.", rewriteUnit)

// rewriteObject is a copy that may take several calls. It does so only if the client
// sets a limit and the bytes would have to move; the last call does all the work.
func rewriteObject(c *resource.Call) (document.Object, error) {
	written, err := resumeRewrite(c)
	if err != nil {
		return nil, err
	}
	step, err := numberParameter(c, "maxBytesRewrittenPerCall")
	if err != nil {
		return nil, errRewriteStep
	}
	if step%rewriteUnit != 0 && c.Enforces(rewriteStepNotWhole) {
		return nil, rewriteStepNotWhole.Raise(errRewriteStep)
	}
	source, object, err := planCopy(c)
	if err != nil {
		return nil, err
	}
	bucket, err := c.Get(object.key.Parent())
	if err != nil {
		return nil, err
	}
	size := source.Content.Size()
	answer := c.NewAnswer()
	answer["objectSize"] = strconv.FormatInt(size, 10)
	if step > 0 && step < size-written && movesBytes(c, source, object, bucket.Doc) {
		answer["done"], answer["totalBytesRewritten"] = false, strconv.FormatInt(written+step, 10)
		answer["rewriteToken"] = suspendRewrite(c, source, written+step)
		return answer, checkPreconditions(c, "if", c.Find(object.key))
	}
	answer["done"], answer["totalBytesRewritten"] = true, answer["objectSize"]
	answer["resource"], err = c.Answer(object.write(c))
	return answer, err
}

// movesBytes reports whether a copy changes location, storage class or key.
func movesBytes(c *resource.Call, source *store.Record, object newObject, bucket document.Object) bool {
	class := cmp.Or(object.metadata.Text("storageClass"), bucket.Text("storageClass"))
	return bucketHolding(c, source.Key).Text("location") != bucket.Text("location") ||
		source.Doc.Text("storageClass") != class ||
		source.Doc.Text(keyHashField) != object.outputs.Text(keyHashField) ||
		source.Doc.Has("kmsKeyName") || object.metadata.Has("kmsKeyName")
}

// rewriteKey returns where a token is stored: in the source's bucket, so that it is deleted with the bucket.
func rewriteKey(c *resource.Call, token string) store.Key {
	return c.Target.Shelved("rewrites").Named(token)
}

// suspendRewrite keeps the request, which later calls need not repeat, and returns its token.
func suspendRewrite(c *resource.Call, source *store.Record, written int64) string {
	c.Query.Del("rewriteToken")
	c.Query.Set("sourceGeneration", source.Doc.Text("generation"))
	key := rewriteKey(c, c.Random().Hex(32))
	c.Store().Put(&store.Record{Key: key, Project: c.Project.ID, Created: c.Now(), Private: document.Object{
		"source": c.Target.Name, "destination": destination(c).Path(),
		"query": c.Query.Encode(), "body": c.Body.WithoutNulls(), "written": strconv.FormatInt(written, 10),
	}})
	c.Store().KeepLatest("rewrites", maxRewriteTokens, key)
	return key.Name
}

// resumeRewrite completes the call with the request that its token stands for, and
// returns how many bytes are written so far.
func resumeRewrite(c *resource.Call) (int64, error) {
	token := c.Query.Get("rewriteToken")
	if token == "" {
		return 0, nil
	}
	record := c.Find(rewriteKey(c, token))
	switch {
	case record == nil || record.Private.Text("source") != c.Target.Name || record.Private.Text("destination") != destination(c).Path():
		return 0, apierror.Invalid("The rewrite token is not one that was given for this source and destination.")
	case c.Now().Sub(record.Created) > rewriteLifetime && c.Enforces(rewriteExpired):
		return 0, rewriteExpired.Raise(apierror.New(http.StatusGone, "NOT_FOUND", "gone", "The rewrite token has expired."))
	}
	first, err := url.ParseQuery(record.Private.Text("query"))
	if err != nil {
		return 0, err
	}
	for _, parameter := range c.Method.Query {
		if !first.Has(parameter) {
			continue
		}
		if c.Query.Has(parameter) && !slices.Equal(c.Query[parameter], first[parameter]) && c.Enforces(rewriteChanged) {
			return 0, rewriteChanged.Raise(apierror.Invalid("%s must not change between the calls of a rewrite.", parameter))
		}
		c.Query[parameter] = first[parameter]
	}
	c.Body = record.Private.Object("body").Clone()
	return int64(record.Private.Int("written")), nil
}
