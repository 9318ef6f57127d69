package resource

import (
	"net/http"

	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A Router recognises the requests to an API whose paths are not /api/version/rest, such as
// those to Cloud Storage's XML API. Few APIs need one.
type Router interface {
	// Route returns the address of a request, or false if the request is not one of those.
	// It is asked about requests to every API.
	Route(in Incoming) (Address, bool)
	// IsPublic reports whether a web page of any origin may read from an address in the API.
	IsPublic(to Address) bool
}

// Incoming is a request that has no address yet.
type Incoming struct {
	*http.Request
	// Method is the one that the request stands for. See [MethodOf].
	Method string

	// Hostname is the request's host in lower case, without a port.
	Hostname string
	// HostAPI is the API that a host of Google's names. It is "" for the emulator's own host.
	HostAPI string
	// Usual is the path read as /api/version/rest. HasVersion says whether its second segment is a version.
	Usual      Address
	HasVersion bool

	Emulator Directory
}

// A Directory says what an emulator serves and holds.
type Directory interface {
	// Serves reports whether any version of an API is served.
	Serves(api string) bool
	// Describes reports whether a served API has a method at an address, implemented or not.
	Describes(httpMethod string, to Address) bool
	// Holds reports whether a resource is stored.
	Holds(key store.Key) bool
}
