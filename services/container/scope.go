package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine/mutation"
)

var nodeScopes = scopes(
	"devstorage.read_only", "logging.write", "monitoring", "service.management.readonly", "servicecontrol", "trace.append",
)

// scopes returns the URLs of the OAuth scopes with some short names.
func scopes(names ...string) (urls []string) {
	for _, name := range names {
		urls = append(urls, "https://www.googleapis.com/auth/"+name)
	}
	return urls
}

// lacksScopes holds when there are scopes at a path, but none of those named, nor cloud-platform, which covers them.
func lacksScopes(path string, names ...string) mutation.Condition {
	wanted := append(scopes(names...), scopes("cloud-platform")...)
	return func(s mutation.Subject) bool {
		listed := s.Doc.Texts(path)
		return listed != nil && !slices.ContainsFunc(listed, func(scope string) bool { return slices.Contains(wanted, scope) })
	}
}
