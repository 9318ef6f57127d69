package resource

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
)

// An Address is where in Google's APIs a request is going.
type Address struct {
	API, Version string
	Path         string // escaped, and below the version: projects/p/global/networks
	// Region is that of a regional endpoint, or "".
	Region string
	// Protocol is "" for an API's own methods, or else what Google serves beside them, such as "upload".
	Protocol string
	// Verbatim says that the request is taken as it comes. Its Content-Encoding is that of what it stores, and its method is its own.
	Verbatim bool
}

// MethodOverride is the header in which a POST names the method that it stands for. Java's client sends every PATCH so.
const MethodOverride = "X-Http-Method-Override"

// MethodOf returns the HTTP method that a request stands for.
func MethodOf(r *http.Request) string {
	override := r.Header.Get(MethodOverride)
	if r.Method != http.MethodPost || override == "" {
		return r.Method
	}
	return strings.ToUpper(override)
}

// A Gateway serves a request that is not JSON in and JSON out, by translating it into
// the API's methods. It either replies or returns the refusal.
type Gateway func(x *Exchange) error

// An Exchange is one HTTP request and its answer. It is one entry of the journal.
type Exchange struct {
	Responder

	Request *http.Request
	To      Address
	// Header is that of the answer.
	Header http.Header
	// WriteError may be set to give an error another shape than the API's own.
	WriteError func(w http.ResponseWriter, err *apierror.Error)
}

// A Responder is what a gateway uses to answer an exchange.
type Responder interface {
	// Query returns the request's parameters.
	Query() (url.Values, error)
	// Enforces reports whether a refusal is on: in the project of the latest
	// invocation, or before the first in any that has no choice of its own.
	Enforces(refusal *Refusal) bool
	// Invoke routes, decodes and runs a method, and returns its answer: nil if the method has none.
	Invoke(in Invocation) (document.Object, error)
	// Stage reads bytes into a blob. No lock is held meanwhile.
	Stage(r io.Reader) (*blob.Blob, error)
	// ServeInner answers a request that came inside this one. It has its own entry in the journal.
	ServeInner(w http.ResponseWriter, r *http.Request, to Address)
	// Reply journals the exchange as ending in a status, and returns where the caller writes that
	// status and the body. The entry comes first, so that a client which has its answer finds it.
	Reply(status int) http.ResponseWriter
	// ReplyJSON answers with a document or, if it is nil, with no content.
	ReplyJSON(answer document.Object) error
}

// An Invocation is a call of one of the API's methods, as its JSON client would send it.
type Invocation struct {
	HTTP  string // such as POST. A GET reads a snapshot, and anything else is one transaction.
	Path  string // as in an [Address]
	Query url.Values
	// Body is what is sent, before it is decoded. If it is nil, it is read from any JSON.
	Body document.Object
	JSON io.Reader
	// Handler, if set, runs in place of the method's own.
	Handler Handler
}

// MaxBodyBytes is the size of the largest JSON body that is accepted.
const MaxBodyBytes = 10 << 20

// ReadJSON reads a JSON object within the limits. No text at all is an empty object.
func ReadJSON(r io.Reader) (document.Object, error) {
	data, err := io.ReadAll(http.MaxBytesReader(nil, io.NopCloser(r), MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, ErrBodyTooLarge
	} else if err != nil {
		return nil, apierror.BadRequest("The request's body cannot be read: %v.", err)
	}
	// Go's clients send "null" for a nil request.
	data = bytes.TrimSpace(data)
	if len(data) == 0 || string(data) == "null" {
		return document.Object{}, nil
	}
	sent, err := document.Parse(data)
	if err != nil {
		malformed := apierror.Invalid("Invalid JSON payload received. %v.", err).Because("parseError")
		malformed.MalformedBody = string(data)
		return nil, malformed
	}
	return sent, nil
}

// ErrBodyTooLarge refuses a JSON body of more than [MaxBodyBytes].
var ErrBodyTooLarge = apierror.BadRequest("Request payload size exceeds the limit: %d bytes.", MaxBodyBytes)
