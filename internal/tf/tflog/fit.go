package tflog

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// A fit says how well a response suits a request. Above named, it grows with
// each further part of the name on which the two agree.
type fit int

const (
	impossible fit = iota
	possible       // there is no evidence either way
	shaped         // it is the sort of answer that the request gets
	named          // it names the request's resource
)

// A request waits for its response.
type request struct {
	*Exchange
	address string
	// subject is the path, followed by the name of what the request creates.
	subject []string
	verb    string // as in "clusters/c:setAddons"
	closed  bool
}

func newRequest(e *Exchange) *request {
	r := &request{Exchange: e, address: e.Method + " " + e.URL.String(), subject: segments(e.URL.EscapedPath())}
	name, verb, found := strings.Cut(last(r.subject), ":")
	if found && strings.IndexFunc(verb, notLetter) < 0 {
		r.subject[len(r.subject)-1], r.verb = name, verb
		return r
	}
	name = createdName(e, last(r.subject))
	if name != "" {
		r.subject = append(r.subject, name)
	}
	return r
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

// createdName returns the name that a POST gives in its query, in its body,
// or in the object that its body wraps.
func createdName(e *Exchange, collection string) string {
	if e.Method != http.MethodPost {
		return ""
	}
	singular, query := strings.TrimSuffix(collection, "s"), e.URL.Query()
	wrapped, _ := e.Request[singular].(document.Object)
	for _, name := range []string{query.Get(singular + "Id"), query.Get("name"), e.Request.Text("name"), wrapped.Text("name")} {
		if strings.HasPrefix(name, "projects/") {
			return last(segments(name))
		} else if name != "" {
			return name
		}
	}
	return ""
}

func (r *request) differsFrom(other *request) bool {
	return r != other && (r.address != other.address || !document.Equal(r.Request, other.Request))
}

func (r *request) polls() bool {
	at := slices.Index(r.subject, "operations")
	return at >= 0 && at < len(r.subject)-1
}

func (r *request) isAboutPolicy() bool {
	return last(r.subject) == "iam" || strings.HasSuffix(last(r.subject)+r.verb, "IamPolicy")
}

// clues are the parts of a response that tell which request it answers.
type clues struct {
	*message
	name      string
	link      []string // the resource that it is, or that it acts on
	operation bool
	words     []string // of an error's message
}

func newClues(m *message) *clues {
	c := &clues{message: m, name: m.body.Text("name"), link: segments(m.body.Text("selfLink"))}
	failure := m.body.Object("error")
	metadata := m.body.Object("metadata")
	hasOperationName := slices.Contains(segments(c.name), "operations") && c.link == nil
	switch {
	case m.status >= http.StatusBadRequest:
		c.words = strings.FieldsFunc(failure.Text("message"), func(r rune) bool { return strings.ContainsRune(" \n'\"`,:()[]", r) })
		for i, word := range c.words {
			c.words[i] = strings.TrimSuffix(word, ".")
			if strings.HasPrefix(word, "projects/") && c.link == nil {
				c.link = segments(c.words[i])
			}
		}
	case m.body["operationType"] != nil || m.body.Text("kind") == "compute#operation" || hasOperationName:
		c.operation = true
		c.link = segments(m.body.Text("targetLink") + metadata.Text("target"))
	case c.link == nil && strings.HasPrefix(c.name, "projects/"):
		c.link = segments(c.name)
	}
	return c
}

func (c *clues) fit(r *request) fit {
	switch {
	case c.status >= http.StatusBadRequest:
		return c.fitError(r)
	case c.status == http.StatusNoContent:
		return when(r.Method != http.MethodGet, possible) + when(r.Method == http.MethodDelete, 1)
	case c.body == nil || r.URL.Query().Get("alt") == "media":
		return possible
	case c.operation:
		return c.fitOperation(r)
	case r.polls():
		return impossible
	case c.isPolicy():
		namesResource := slices.Contains(r.subject, last(segments(c.body.Text("resourceId"))))
		return when(r.isAboutPolicy(), shaped+when(namesResource, 1))
	case r.isAboutPolicy():
		return when(len(c.body) == 0, possible)
	case c.link != nil:
		return c.fitResource(r)
	case c.name != "" && c.name == last(r.subject), c.echoesQuery(r):
		return named
	case c.body[last(r.subject)] != nil || c.kindIs(last(r.subject)):
		return shaped
	}
	return possible
}

func (c *clues) fitError(r *request) fit {
	if c.link != nil {
		agreed := agreement(c.link, r.subject)
		if agreed > 0 {
			return named + agreed
		}
		// A write may fail because another resource is missing, but a read does not.
		if c.status == http.StatusNotFound && r.Method == http.MethodGet && !slices.Contains(r.subject, last(c.link)) {
			return impossible
		}
	}
	name := last(r.subject)
	if slices.ContainsFunc(c.words, func(word string) bool { return strings.HasSuffix(word, "/"+name) || word == name }) {
		return named
	}
	return possible
}

func (c *clues) fitOperation(r *request) fit {
	if r.polls() {
		// Nobody can ask for an operation before the write has been answered.
		const certain = 1000
		return when(slices.Contains(r.subject, last(segments(c.name))), certain)
	}
	if r.Method == http.MethodGet || r.isAboutPolicy() {
		return impossible
	}
	action := c.body.Text("operationType")
	if (action == "delete" && r.Method != http.MethodDelete) || (action == "insert" && r.Method != http.MethodPost) {
		return impossible
	}
	agreed := agreement(c.link, r.subject)
	if agreed > 0 {
		return named + agreed
	}
	// Compute's custom methods follow the name: instances/vm/setLabels.
	agreed = agreement(c.link, r.subject[:max(0, len(r.subject)-1)])
	if agreed > 0 {
		return named + agreed - 1 + when(strings.HasSuffix(action, last(r.subject)), 2)
	}
	return when(!c.namesSibling(r), possible)
}

func (c *clues) fitResource(r *request) fit {
	if r.Method == http.MethodDelete {
		return impossible
	}
	agreed := agreement(c.link, r.subject)
	if agreed > 0 {
		// Compute answers a write with an operation, though it lists by POST too.
		return when(r.Method == http.MethodGet || c.name == "" || !strings.HasPrefix(c.body.Text("kind"), "compute#"), named+agreed)
	}
	// A resource may be asked for by another name.
	for _, alias := range []string{"family", "id", "uniqueId", "projectNumber"} {
		name := c.body.Text(alias)
		if name != "" && name == last(r.subject) {
			return named
		}
	}
	// A project may also be asked for by its number, and an image by its family's path.
	byNumber := collection(c.link) == collection(r.subject) && strings.Trim(last(r.subject), "0123456789") == ""
	near := slices.Contains(r.subject[max(0, len(r.subject)-3):], collection(c.link))
	return when(byNumber || (near && !c.namesSibling(r)), possible)
}

// echoesQuery reports whether the response has the value by which a read picks a part of a resource, as in getRule?priority=7.
func (c *clues) echoesQuery(r *request) bool {
	if r.Method != http.MethodGet {
		return false
	}
	for name, values := range r.URL.Query() {
		number, isNumber := c.body[name].(float64)
		if isNumber && strconv.FormatFloat(number, 'f', -1, 64) == values[0] || c.body[name] == values[0] {
			return true
		}
	}
	return false
}

// namesSibling reports whether the response is about another member of the
// request's collection.
func (c *clues) namesSibling(r *request) bool {
	at := slices.Index(r.subject, collection(c.link))
	return at >= 0 && at+1 < len(r.subject) && !slices.Contains(r.subject[at+1:], last(c.link)) && r.subject[at+1] != "latest"
}

func (c *clues) isPolicy() bool {
	return c.body["bindings"] != nil || c.kindIs("policy") || (c.body["etag"] != nil && len(c.body) <= 2 && c.body[Cut] == nil)
}

// kindIs reports whether the kind is such as "storage#objects" for "o".
func (c *clues) kindIs(name string) bool {
	_, kind, _ := strings.Cut(c.body.Text("kind"), "#")
	return kind != "" && (kind == name || (name == "o" && kind == "objects") || (name == "b" && kind == "buckets"))
}

// agreement is 0 unless two paths end in the same collection and name, and
// then counts the segments that agree. Not all need to: Google may answer with
// a project's number, with "zones" for "locations", or in another version.
func agreement(a, b []string) fit {
	if len(a) < 2 || last(a) != last(b) || collection(a) != collection(b) {
		return 0
	}
	var agreed fit
	for i := 1; i <= min(len(a), len(b)); i++ {
		agreed += when(a[len(a)-i] == b[len(b)-i], 1)
		if a[len(a)-i] == "projects" || a[len(a)-i] == "b" && i%2 == 0 {
			break
		}
	}
	return agreed
}

// when returns f if the condition holds, and otherwise the lowest fit, which is zero.
func when(condition bool, f fit) fit {
	if condition {
		return f
	}
	return impossible
}

// segments splits a path or a link, and returns at most its last 32 segments, which is more than any name has.
func segments(link string) []string {
	const most = 32
	var parts []string
	for part := range strings.FieldsFuncSeq(link, func(r rune) bool { return r == '/' }) {
		unescaped, err := url.PathUnescape(part)
		if err == nil {
			part = unescaped
		}
		parts = append(parts, part)
	}
	return parts[max(0, len(parts)-most):]
}

func last(path []string) string {
	if len(path) == 0 {
		return ""
	}
	return path[len(path)-1]
}

func collection(path []string) string {
	return last(path[:max(0, len(path)-1)])
}
