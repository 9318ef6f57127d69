package storage

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var (
	errConditionNotMet = apierror.ConditionNotMet("At least one of the pre-conditions you specified did not hold.")
	errNotModified     = apierror.New(http.StatusNotModified, "FAILED_PRECONDITION", "notModified", "Not Modified")
)

// preconditions are named by what follows "if" or "ifSource". Those that ask for a match come first.
var preconditions = []struct {
	name, field string
	wantsMatch  bool
}{
	{"GenerationMatch", "generation", true},
	{"MetagenerationMatch", "metageneration", true},
	{"GenerationNotMatch", "generation", false},
	{"MetagenerationNotMatch", "metageneration", false},
}

// checkPreconditions checks the parameters that start with prefix. A missing resource is nil,
// and meets only the condition that its generation be 0.
func checkPreconditions(c *resource.Call, prefix string, record *store.Record) error {
	for _, condition := range preconditions {
		if c.Query.Get(prefix+condition.name) == "" {
			continue
		}
		asked, err := numberParameter(c, prefix+condition.name)
		switch {
		case err != nil:
			return err
		case record == nil:
			if asked != 0 || !condition.wantsMatch {
				return errConditionNotMet
			}
		case (asked == int64(record.Doc.Int(condition.field))) == condition.wantsMatch:
		case condition.wantsMatch:
			return errConditionNotMet
		default:
			return errNotModified
		}
	}
	return nil
}

// numberParameter reads a parameter such as a generation, which cannot be negative and is 0 if it is left out.
func numberParameter(c *resource.Call, parameter string) (int64, error) {
	text := c.Query.Get(parameter)
	if text == "" {
		return 0, nil
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < 0 {
		return 0, apierror.Invalid("Invalid long value for %s: %.200q.", parameter, text).Because("invalidParameter")
	}
	return number, nil
}

// checkEtag checks the conditional headers of a request for metadata.
func checkEtag(c *resource.Call, record *store.Record) error {
	lists := func(header string) bool {
		return slices.ContainsFunc(strings.Split(c.Header.Get(header), ","), func(etag string) bool {
			etag = strings.Trim(etag, ` "`)
			return etag == "*" || etag != "" && etag == record.Doc.Text("etag")
		})
	}
	switch {
	case c.Header.Get("If-Match") != "" && !lists("If-Match"):
		return errConditionNotMet
	case lists("If-None-Match"):
		return errNotModified
	}
	return nil
}
