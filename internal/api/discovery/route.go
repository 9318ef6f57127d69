package discovery

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// VersionPattern is a regular expression for the name of an API's version, such as v1beta1.
const VersionPattern = `(?:v\d+(?:[pb]\d+)?(?:(?:alpha|beta)\d*)?|alpha|beta)`

var versionName = regexp.MustCompile(`^` + VersionPattern + `$`)

// IsVersion reports whether a segment of a path has the form of a version's name.
func IsVersion(segment string) bool { return versionName.MatchString(segment) }

// A node is one segment in the trie of routes.
type node struct {
	literals  map[string]*node
	parameter *node
	rest      *node // for a parameter that takes all the rest of a path
	methods   []*Method
}

// An endpoint tells apart the methods that share a path.
type endpoint struct {
	http   string
	custom string // what follows the colon in "instances/{id}:stop"
}

// IsParameter reports whether a segment of a method's path is a variable.
func IsParameter(segment string) bool { return strings.HasPrefix(segment, "{") }

// wildcard ends a parameter that stands for several segments, as {resource=**} does.
const wildcard = "=**}"

// IsWildcard reports whether a segment of a method's path is a variable that may hold slashes.
func IsWildcard(segment string) bool { return strings.HasSuffix(segment, wildcard) }

// Segments returns the parts of a linked method's path, without any ":verb". They must not be changed.
func (m *Method) Segments() []string { return m.segments }

func (n *node) add(method *Method) {
	path, _, _ := strings.Cut(method.Path, ":")
	method.segments = strings.Split(path, "/")
	for _, segment := range method.segments {
		n = n.child(segment)
	}
	n.methods = append(n.methods, method)
}

func (n *node) method(end endpoint) *Method {
	for _, method := range slices.Backward(n.methods) {
		if method.HTTP != end.http {
			continue
		}
		if _, custom, _ := strings.Cut(method.Path, ":"); custom == end.custom {
			return method
		}
	}
	return nil
}

func (n *node) child(segment string) *node {
	if IsWildcard(segment) {
		if n.rest == nil {
			n.rest = new(node)
		}
		return n.rest
	}
	if IsParameter(segment) {
		if n.parameter == nil {
			n.parameter = new(node)
		}
		return n.parameter
	}
	if n.literals == nil {
		n.literals = map[string]*node{}
	}
	if n.literals[segment] == nil {
		n.literals[segment] = new(node)
	}
	return n.literals[segment]
}

// Match finds the method for a request, or nil, and the values of its path's
// parameters in order. The path is escaped and starts below the version.
func (api *API) Match(httpMethod, path string) (*Method, []string) {
	path, values := strings.TrimSuffix(path, "/"), make([]string, 0, 4)
	// A colon may also be part of a name, as in the project "example.com:app".
	if colon := strings.LastIndexByte(path, ':'); colon > strings.LastIndexByte(path, '/') {
		method, all := api.routes.match(endpoint{httpMethod, path[colon+1:]}, path[:colon], values)
		if method != nil {
			return method, all
		}
	}
	return api.routes.match(endpoint{http: httpMethod}, path, values)
}

func (n *node) match(end endpoint, path string, values []string) (*Method, []string) {
	if n == nil {
		return nil, nil
	}
	if path == "" {
		return n.method(end), values
	}
	segment, rest, _ := strings.Cut(path, "/")
	if method, all := n.literals[segment].match(end, rest, values); method != nil {
		return method, all
	}
	value, err := url.PathUnescape(segment)
	if err != nil || value == "" {
		return nil, nil
	}
	if method, all := n.parameter.match(end, rest, append(values, value)); method != nil || n.rest == nil {
		return method, all
	}
	return n.rest.matchAfterWildcard(end, path, values)
}

// matchAfterWildcard lets a parameter take as much of a path as it can, or else none of it. It never takes a custom verb.
func (n *node) matchAfterWildcard(end endpoint, path string, values []string) (*Method, []string) {
	hasVerb := strings.Contains(path[strings.LastIndexByte(path, '/')+1:], ":")
	for cut := len(path); cut > 0; cut = strings.LastIndexByte(path[:cut], '/') {
		value, err := url.PathUnescape(path[:cut])
		method, all := n.match(end, strings.TrimPrefix(path[cut:], "/"), append(values, value))
		if err == nil && method != nil && (end.custom != "" || !hasVerb) {
			return method, all
		}
	}
	if end.custom == "" && strings.Contains(path, ":") {
		return nil, nil
	}
	return n.match(end, path, append(values, ""))
}
