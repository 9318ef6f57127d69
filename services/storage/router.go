package storage

import (
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Router returns what recognises requests with no prefix: those to the XML API, whose paths are /BUCKET/OBJECT,
// and those to the JSON API from Node's library, which adds no /storage/v1 to STORAGE_EMULATOR_HOST.
func Router() resource.Router { return router{} }

type router struct{}

var looksLikeBucket = regexp.MustCompile(`^[a-z0-9][-_.a-z0-9]+[a-z0-9]$`).MatchString

// Route implements [resource.Router].
func (router) Route(in resource.Incoming) (resource.Address, bool) {
	path := in.URL.EscapedPath()
	bucket, isBucketHost := strings.CutSuffix(in.Hostname, ".storage.googleapis.com")
	unprefixed := resource.Address{API: api, Version: "v1", Path: strings.TrimPrefix(path, "/")}
	switch {
	case isBucketHost:
		return xmlAddress(bucket + path), true
	case in.HostAPI == api:
		isJSON := in.HasVersion && in.Usual.API == api
		return xmlAddress(path), !isJSON
	case in.HostAPI == "" && isJSONCall(in, unprefixed):
		return unprefixed, true
	default:
		return xmlAddress(path), in.HostAPI == "" && startsWithBucket(in)
	}
}

// IsPublic implements [resource.Router]. A page may show what is in a bucket.
func (router) IsPublic(to resource.Address) bool {
	return strings.HasPrefix(to.Path, "b/") || to.Protocol == "xml" && to.Path != ""
}

func xmlAddress(path string) resource.Address {
	return resource.Address{API: api, Version: "v1", Protocol: "xml", Verbatim: true, Path: strings.TrimPrefix(path, "/")}
}

// isJSONCall reports whether a path with no prefix is one of the JSON API. Those start with /b or /projects.
// No bucket can be named "b", and one that is named "projects" comes first.
func isJSONCall(in resource.Incoming, to resource.Address) bool {
	first := in.Usual.API
	return first == "b" || first == "projects" && in.Emulator.Describes(in.Method, to) && !bucketExists(in, first)
}

func bucketExists(in resource.Incoming, name string) bool {
	return in.Emulator.Holds(store.Key{Service: api, Collection: "b", Name: name})
}

// startsWithBucket tells /BUCKET/OBJECT from /api/version/rest on the emulator's own host. A method of
// an API comes first, and then a bucket that exists. Any other path names a missing bucket, unless it
// looks like a call to a mistyped endpoint, whose 404 the provider would read as "deleted".
func startsWithBucket(in resource.Incoming) bool {
	first, query := in.Usual.API, in.URL.Query()
	switch {
	case in.HasVersion && in.Emulator.Describes(in.Method, in.Usual):
		return false
	case query.Get("alt") == "json", !looksLikeBucket(first):
		return false
	case bucketExists(in, first):
		return true
	case query.Has("X-Goog-Signature"), query.Has("Signature"):
		return true
	default:
		return !in.HasVersion && !discovery.IsVersion(first) && first != "projects" && !in.Emulator.Serves(first)
	}
}
