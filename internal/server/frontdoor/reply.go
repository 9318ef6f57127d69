package frontdoor

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

// A reply is an answer of the door's own.
type reply struct {
	status  int
	text    string          // the body, unless there is an object
	object  document.Object // the body, as JSON
	problem string          // for the journal, if it is a refusal
}

func okText(text string) reply            { return reply{status: http.StatusOK, text: text} }
func okJSON(object document.Object) reply { return reply{status: http.StatusOK, object: object} }

// journalled returns a handler that sends the reply of answer, and journals the call under the name method.
func (d *Door) journalled(method string, answer func(http.Header, *http.Request) reply) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply := answer(w.Header(), r)
		d.record(r, journal.Entry{Method: method, Status: reply.status, Error: reply.problem})

		body, contentType := []byte(reply.text), "text/plain; charset=UTF-8"
		if reply.object != nil {
			body, contentType = marshal(reply.object), "application/json"
		}
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(reply.status)
		_, _ = w.Write(body) // fails only if the client has gone
	}
}

func marshal(object document.Object) []byte {
	data, _ := json.Marshal(object) // a tree always marshals
	return data
}

func (d *Door) refuse(w http.ResponseWriter, r *http.Request, refusal *apierror.Error) {
	d.record(r, journal.Entry{Status: refusal.Code, Error: refusal.Message, NotImplemented: refusal.IsNotImplemented()})
	refusal.Write(w, apierror.StatusAndReasons)
}

// record journals a request that the engine never sees. Its body and query, which
// are mostly credentials, stay out, and so does the path of another host's URL.
func (d *Door) record(r *http.Request, entry journal.Entry) {
	target := r.URL.EscapedPath()
	if r.Method == http.MethodConnect || isForElsewhere(r) {
		target = r.Host
	}
	if entry.NotImplemented {
		entry.Host = fmt.Sprintf("%.300s", r.Host)
	}
	entry.Time, entry.HTTPMethod, entry.URL = d.config.Clock(), r.Method, fmt.Sprintf("%.2000s", target)
	d.config.Engine.Journal.Add(entry)
}
