// Package apierror holds the errors that Google's APIs answer with, and the
// JSON shapes in which they are written.
package apierror

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
)

// An Error is an error as Google would word it. The provider's retries match
// on the reason and on words in the message, so both matter.
type Error struct {
	Code    int    // the HTTP status
	Status  string // the google.rpc.Code, such as NOT_FOUND
	Reason  string // errors[].reason, such as notFound
	Message string
	// Refusal is the id of the switchable refusal that gave the error, if one did. Clients do not see it.
	Refusal string
	// Missing is the key of the resource whose absence gave the error, if that is known. Clients do not see it.
	Missing string
	// MalformedBody is the request's body, if the error is that it does not parse. Clients do not see it.
	MalformedBody string
}

func (e *Error) Error() string { return e.Message }

// Because returns a copy of e with another reason.
func (e *Error) Because(reason string) *Error {
	changed := *e
	changed.Reason = reason
	return &changed
}

// ForLackOf returns a copy of e that names the key of the resource which is missing.
func (e *Error) ForLackOf(key fmt.Stringer) *Error {
	changed := *e
	changed.Missing = key.String()
	return &changed
}

// New returns an error for which no other function here fits.
func New(code int, status, reason, format string, args ...any) *Error {
	return &Error{Code: code, Status: status, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Invalid is a 400 for a bad value, as Compute and Storage give it.
func Invalid(format string, args ...any) *Error {
	return New(http.StatusBadRequest, "INVALID_ARGUMENT", "invalid", format, args...)
}

// InvalidField is Compute's 400 for one field, such as "resource.name".
func InvalidField(field string, value any, format string, args ...any) *Error {
	if number, ok := value.(float64); ok {
		value = strconv.FormatFloat(number, 'f', -1, 64) // Sprint would give a large one an exponent
	}
	return Invalid("Invalid value for field '%s': '%.200s'. %s", field, fmt.Sprint(value), fmt.Sprintf(format, args...))
}

// Required is Compute's 400 for a field that was left out.
func Required(field string) *Error {
	return Invalid("Required field '%s' not specified", field).Because("required")
}

// BadRequest is a 400 for a bad value, as the proto3 APIs give it.
func BadRequest(format string, args ...any) *Error {
	return Invalid(format, args...).Because("badRequest")
}

// InvalidMask is the 400 for a path that an update mask may not name.
func InvalidMask(path string) *Error {
	return BadRequest("Invalid update mask: the path %.200q is not one that can be updated.", path)
}

// FailedPrecondition is a 400 for a resource in the wrong state.
func FailedPrecondition(format string, args ...any) *Error {
	return New(http.StatusBadRequest, "FAILED_PRECONDITION", "failedPrecondition", format, args...)
}

// NotFound is a 404. The provider reads it as "deleted".
func NotFound(format string, args ...any) *Error {
	return New(http.StatusNotFound, "NOT_FOUND", "notFound", format, args...)
}

// AlreadyExists is a 409 for a name that is taken.
func AlreadyExists(format string, args ...any) *Error {
	return New(http.StatusConflict, "ALREADY_EXISTS", "alreadyExists", format, args...)
}

// Aborted is a 409 for a write that lost a race.
func Aborted(format string, args ...any) *Error {
	return New(http.StatusConflict, "ABORTED", "aborted", format, args...)
}

// ConditionNotMet is a 412 for a stale fingerprint, etag or generation.
func ConditionNotMet(format string, args ...any) *Error {
	return New(http.StatusPreconditionFailed, "FAILED_PRECONDITION", "conditionNotMet", format, args...)
}

// CannotStore is the answer when gcpsim's own disk fails or is full. Google never answers
// 507, so the provider stops with the message and does not retry.
func CannotStore(cause error) *Error {
	return New(http.StatusInsufficientStorage, "RESOURCE_EXHAUSTED", "insufficientStorage",
		"gcpsim cannot store this, and nothing changed: %v", cause)
}

const unimplemented = "UNIMPLEMENTED"

// NotImplemented is a 501 for what Google does and gcpsim does not. Clients do
// not retry it, and do not mistake it for an answer.
func NotImplemented(format string, args ...any) *Error {
	return New(http.StatusNotImplemented, unimplemented, "notImplemented", "gcpsim does not implement "+format, args...)
}

// IsNotImplemented reports whether e came from [NotImplemented].
func (e *Error) IsNotImplemented() bool { return e.Status == unimplemented }

// From returns the Error in err's chain. Any other error is a bug in gcpsim, and becomes a 500.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return New(http.StatusInternalServerError, "INTERNAL", "internalError", "gcpsim failed: %v", err)
}

// A Shape says which of the optional parts an API's error bodies have.
type Shape int

const (
	// StatusOnly is the shape of most proto3 APIs.
	StatusOnly Shape = iota
	// ReasonsOnly is the shape of Compute and Storage.
	ReasonsOnly
	// StatusAndReasons is the shape of Container, and one that every client reads.
	StatusAndReasons
)

// Write sends e as the whole response.
func (e *Error) Write(w http.ResponseWriter, shape Shape) {
	body := map[string]any{"code": e.Code, "message": e.Message}
	if shape != ReasonsOnly {
		body["status"] = e.Status
	}
	if shape != StatusOnly {
		body["errors"] = []map[string]string{{"domain": "global", "message": e.Message, "reason": e.Reason}}
	}
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(e.Code)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(map[string]any{"error": body}) // fails only if the client has gone
}
