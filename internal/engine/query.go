package engine

import (
	"net/url"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
)

// systemParameters are those of every method that shape its answer. Each may also be written with a "$" before it.
// See https://cloud.google.com/apis/docs/system-parameters.
var systemParameters = []string{"alt", "fields", "prettyPrint"}

// Query implements [resource.Responder].
func (x *exchange) Query() (url.Values, error) {
	if x.query != nil {
		return x.query, nil
	}
	// To Google a semicolon is text, as in $alt=json;enum-encoding=int. Go would refuse it.
	query, err := url.ParseQuery(strings.ReplaceAll(x.Request.URL.RawQuery, ";", "%3B"))
	if err != nil {
		return nil, apierror.Invalid("The query string cannot be read: %v.", err)
	}
	for _, name := range systemParameters {
		if values, ok := query["$"+name]; ok {
			query[name] = values
			delete(query, "$"+name)
		}
	}
	x.query = query
	return query, nil
}

func wantsIndent(query url.Values) bool {
	return !slices.Contains([]string{"false", "0"}, query.Get("prettyPrint"))
}

func wantsEnumNumbers(query url.Values) bool {
	return slices.Contains(strings.Split(query.Get("alt"), ";"), "enum-encoding=int")
}
