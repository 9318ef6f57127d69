package kms

import (
	"maps"
	"regexp"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// containsTerm matches a filter's field:word. In this API, that looks for the word in any part of the field, and in any case.
var containsTerm = regexp.MustCompile(`(^|[\s(])(-?[a-zA-Z][\w.]*):"?([-\w/]+)\*?"?`)

// list is the standard one, with that operator and with a count. Google gives no count with
// a filter, and gcpsim gives none for a list of several pages.
func list(c *resource.Call) (document.Object, error) {
	filter := c.Query.Get("filter")
	if filter != "" {
		c.Query = maps.Clone(c.Query)
		c.Query.Set("filter", containsTerm.ReplaceAllStringFunc(filter, asPattern))
	}
	answer, err := standard.List(c)
	count := len(answer.List(c.Target.Kind()))
	if count > 0 && filter == "" && c.Query.Get("pageToken") == "" && !answer.Has("nextPageToken") {
		answer.Set("totalSize", count)
	}
	return answer, err
}

// asPattern spells a match of [containsTerm] as the standard filter's test by regular expression.
func asPattern(comparison string) string {
	if containsTerm.FindStringSubmatch(comparison)[2] == "labels" { // which asks for a key
		return comparison
	}
	return containsTerm.ReplaceAllString(comparison, `$1$2 eq "(?i).*$3.*"`)
}
