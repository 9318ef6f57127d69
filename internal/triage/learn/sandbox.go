package learn

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/report"
)

// A sandbox is a private emulator. It is the only server that this package calls.
type sandbox struct {
	server  *emulator.Server
	admin   *admin.Client
	client  http.Client
	lastSeq int64
}

// newSandbox starts an emulator whose ids and times repeat, so that two replays can be compared.
func newSandbox(options []emulator.Option) (*sandbox, error) {
	today := time.Now().Truncate(24 * time.Hour)
	server, err := emulator.New(append(slices.Clip(options), emulator.RandomSeed(1), emulator.Clock(func() time.Time { return today }))...)
	if err != nil {
		return nil, err
	}
	return &sandbox{server: server, admin: admin.NewClient(server.URL()), client: http.Client{
		Transport:     new(http.Transport), // which has no proxy
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// newSandboxWith starts an emulator that also loads a file, as a user's would.
func newSandboxWith(options []emulator.Option, load func(path string) emulator.Option, content []byte) (*sandbox, error) {
	dir, err := os.MkdirTemp("", "gcpsim-learn-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "learned.yaml")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return nil, err
	}
	return newSandbox(append(slices.Clip(options), load(path)))
}

func (s *sandbox) close() {
	s.client.CloseIdleConnections()
	_ = s.server.Close() // nothing in it is wanted any more
}

// send makes a call. A refusal is an error with the server's message.
func (s *sandbox) send(ctx context.Context, method string, to address, query url.Values, body document.Object) (document.Object, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.server.URL()+"/"+to.String()+"?"+query.Encode(), &content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer document.Object
	err = json.NewDecoder(response.Body).Decode(&answer)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	answer = answer.Clone() // into the types of a document
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, errors.New(answer.Text("error.message"))
	}
	return answer, nil
}

// get returns a resource, or nil if there is none.
func (s *sandbox) get(ctx context.Context, at address, query url.Values) document.Object {
	doc, _ := s.send(ctx, http.MethodGet, at, query, nil) // whatever the refusal, it is not there to compare
	return doc
}

// latest returns the journal's entry for the call just made.
func (s *sandbox) latest(ctx context.Context) (journal.Entry, error) {
	entries, err := s.admin.Journal(ctx, journal.Query{After: s.lastSeq})
	if len(entries) == 0 {
		return journal.Entry{}, err
	}
	entry := entries[len(entries)-1]
	s.lastSeq = entry.Seq
	return entry, nil
}

// liftAdvice says how to lift the refusal that rejected the latest request. It is empty if none did.
func (s *sandbox) liftAdvice(ctx context.Context) string {
	entries, err := s.admin.Journal(ctx, journal.Query{Limit: 1})
	if err != nil || len(entries) == 0 || entries[0].Refusal == "" {
		return ""
	}
	return " (" + report.DisableFlag(entries[0].Refusal) + " lifts this refusal)"
}
