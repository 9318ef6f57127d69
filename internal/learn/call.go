package learn

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/lazy"
	"github.com/gcpsim/gcpsim/internal/tflog"
)

// An address is a URL of one of Google's APIs, less its host.
type address struct {
	api, version string
	path         string // escaped, and below the version
}

func (a address) String() string { return a.api + "/" + a.version + "/" + a.path }

// at returns the address of another path in the same version of the API.
func (a address) at(path string) address { return address{a.api, a.version, path} }

// key is the same for every spelling of a resource's address.
func (a address) key() string {
	return a.api + "/" + strings.Replace(a.path, "/zones/", "/locations/", 1)
}

// apiPath allows for the two versions in the URLs of a provider whose endpoint is an emulator.
var apiPath = lazy.Regexp(`^/(?:([a-z]+)/)??(?:` + discovery.VersionPattern + `/)?(` + discovery.VersionPattern + `)/(.+)$`)

// addressOf finds the API in the path, where the older ones have it, or else in the host.
func addressOf(u *url.URL) (address, bool) {
	parts := apiPath().FindStringSubmatch(u.EscapedPath())
	if parts == nil {
		return address{}, false
	}
	host, _, _ := strings.Cut(u.Hostname(), ".")
	return address{cmp.Or(parts[1], host), parts[2], parts[3]}, true
}

// linked returns the address that a link stands for. A relative one is in the API of base.
func linked(base address, link string) (address, bool) {
	if strings.HasPrefix(link, "projects/") {
		return base.at(link), true
	}
	u, err := url.Parse(link)
	if err != nil || !strings.HasSuffix(u.Host, ".googleapis.com") {
		return address{}, false
	}
	return addressOf(u)
}

// ownAddress returns where a resource says that it is, in the version of base.
func ownAddress(base address, doc document.Object) (address, bool) {
	own, ok := linked(base, cmp.Or(doc.Text("selfLink"), doc.Text("name")))
	return base.at(own.path), ok && own.api == base.api
}

// A catalog holds the APIs that were asked for. One that gcpsim lacks is nil.
type catalog map[address]*discovery.API

func (c catalog) api(at address) *discovery.API {
	api, tried := c[at.at("")]
	if !tried {
		api, _ = discovery.Load(at.api, at.version) // the caller tells of one that is missing
		c[at.at("")] = api
	}
	return api
}

func (c catalog) method(httpMethod string, at address) *discovery.Method {
	if c.api(at) == nil {
		return nil
	}
	method, _ := c.api(at).Match(httpMethod, at.path)
	return method
}

// schema returns the type of the resource at an address, or nil if that is not one resource's.
func (c catalog) schema(at address) *discovery.Schema {
	get := c.method(http.MethodGet, at)
	if get == nil || get.Verb() != "get" || strings.HasSuffix(get.Response, "Operation") || !strings.HasSuffix(get.Path, "}") {
		return nil
	}
	return c.api(at).Schemas[get.Response]
}

// A call is an exchange with a method that gcpsim has a description of.
type call struct {
	address
	line              int
	method            *discovery.Method
	query             url.Values
	request, response document.Object
}

var readingVerb = lazy.Regexp(`^(get|list|aggregatedList|search|test|wait)`)

func (c call) writes() bool {
	return c.method.HTTP != http.MethodGet && !readingVerb().MatchString(c.method.Verb())
}

func (c call) String() string { return fmt.Sprintf("line %d: %s", c.line, c.method.ID) }

// callsOf returns the calls that Google did not refuse, and tells of the writes that it leaves out.
func callsOf(exchanges []tflog.Exchange, apis catalog, notes *notes) (calls []call) {
	failed := failedOperations(exchanges)
	for _, x := range exchanges {
		if x.URL == nil {
			notes.addf("line %d: an answer is left out, since its request is not in the log and it has no selfLink", x.Line)
			continue
		}
		if strings.HasPrefix(x.URL.Path, "/upload/") {
			notes.addf("uploads are not replayed")
			continue
		}
		httpMethod := cmp.Or(x.Method, http.MethodGet)
		at, ok := addressOf(x.URL)
		if !ok || apis.api(at) == nil {
			if !strings.Contains(x.URL.Path, "userinfo") && !strings.HasSuffix(x.URL.Path, "/token") {
				notes.addf("calls to %.100s are left out: gcpsim does not serve that API, or not in that form", strings.Trim(x.URL.Host+"/"+at.version, "/"))
			}
			continue
		}
		c := call{at, x.Line, apis.method(httpMethod, at), x.URL.Query(), x.Request, x.Response}
		refused := x.Status >= http.StatusMultipleChoices || failed[x.Response.Text("name")]
		if x.Status == http.StatusNotFound && httpMethod == http.MethodPost {
			// Among interleaved requests, this is likely another's answer. A later read settles it.
			c.response, refused = nil, false
		}
		switch {
		case c.method == nil:
			notes.addf("line %d: %s %.200s is left out: gcpsim knows no such method", x.Line, httpMethod, at)
		case !c.writes() && (refused || c.response == nil):
		case refused:
			notes.addf("%s is not replayed: it failed in the log, and a rule cannot make a request fail", c)
		case c.writes() && c.request == nil && c.method.Request != "" && slices.Contains([]string{"insert", "create", "patch", "update"}, c.method.Verb()):
			notes.addf("%s is not replayed: the log does not have its whole body", c)
		default:
			calls = append(calls, c)
		}
	}
	return calls
}

// failedOperations returns the names of the operations that ended in an error.
func failedOperations(exchanges []tflog.Exchange) map[string]bool {
	failed := map[string]bool{}
	for _, x := range exchanges {
		done := x.Response.Text("status") == "DONE" || x.Response.Bool("done")
		if name := x.Response.Text("name"); name != "" && done && x.Response.Has("error") {
			failed[name] = true
		}
	}
	return failed
}

// A sighting is a resource as the log shows it.
type sighting struct {
	address
	line   int
	schema *discovery.Schema
	doc    document.Object
}

// sightings returns the resources in an answer: itself, an operation's response, or a list's items.
func (c call) sightings(apis catalog) (found []sighting) {
	if c.response == nil || c.query.Has("fields") {
		return nil
	}
	if schema := apis.schema(c.address); schema != nil && !c.writes() {
		at := c.address
		// Compute also finds a resource by its id, which is how the provider reads a template.
		if own, ok := ownAddress(at, c.response); ok && strings.HasSuffix(at.path, "/"+c.response.Text("id")) {
			at = own
		}
		return []sighting{{at, c.line, schema, c.response}}
	}
	docs := []document.Object{c.response, c.response.Object("response")}
	if c.method.Verb() == "list" {
		for _, key := range c.response.Keys() {
			docs = append(docs, c.response.Objects(document.Child("", key))...)
		}
	}
	for _, doc := range docs {
		if at, ok := ownAddress(c.address, doc); ok && apis.schema(at) != nil {
			doc = doc.Clone()
			delete(doc, "@type")
			found = append(found, sighting{at, c.line, apis.schema(at), doc})
		}
	}
	return found
}

// split returns a resource and then those that it holds, as a cluster holds its node pools.
func (s sighting) split(apis catalog) []sighting {
	parts := []sighting{s}
	parts[0].doc = s.doc.Clone()
	for _, key := range s.doc.Keys() {
		for _, item := range s.doc.Objects(document.Child("", key)) {
			at := s.at(s.path + "/" + key + "/" + url.PathEscape(item.Text("name")))
			if schema := apis.schema(at); schema != nil && item.Has("selfLink") {
				parts = append(parts, sighting{at, s.line, schema, item})
				delete(parts[0].doc, key)
			}
		}
	}
	return parts
}

// eachText replaces every string in a tree, which it copies. The function also gets the field's name.
func eachText(name string, value any, replace func(name, text string) string) any {
	switch v := value.(type) {
	case string:
		return replace(name, v)
	case document.Object:
		if v == nil {
			return v
		}
		result := make(document.Object, len(v))
		for _, key := range v.Keys() {
			result[key] = eachText(nameOf(v, key), v[key], replace)
		}
		return result
	case []any:
		result := make([]any, len(v))
		for i, item := range v {
			result[i] = eachText(name, item, replace)
		}
		return result
	}
	return value
}

// mapTexts is eachText for a whole document.
func mapTexts(doc document.Object, replace func(name, text string) string) document.Object {
	result, _ := eachText("", doc, replace).(document.Object)
	return result
}

// visitTexts shows a function every string in a tree.
func visitTexts(value any, visit func(name, text string)) {
	eachText("", value, func(name, text string) string {
		visit(name, text)
		return text
	})
}

// nameOf returns what a field is called, which in Compute's {"key": "db-password", "value": ...} is the key.
func nameOf(holder document.Object, field string) string {
	if field == "value" {
		return cmp.Or(holder.Text("key"), field)
	}
	return field
}
