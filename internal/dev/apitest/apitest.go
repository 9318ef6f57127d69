// Package apitest lets a test speak plain JSON to an emulator of its own. It is for
// what Google's clients cannot send or see: bad input, and exactly which fields come back.
package apitest

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// A Client is a test's connection to its emulator.
type Client struct {
	URL     string
	t       testing.TB
	options []emulator.Option // with which the emulator was started
}

// Start runs an emulator until the test ends. Unless it is given a logger, it is under an [Audit].
func Start(t testing.TB, options ...emulator.Option) *Client {
	t.Helper()
	server, err := emulator.New(append([]emulator.Option{Audit(t)}, options...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Close(); err != nil {
			t.Error(err)
		}
	})
	return &Client{URL: server.URL(), t: t, options: options}
}

// Connect returns a client of an emulator that is already running.
func Connect(t testing.TB, url string) *Client { return &Client{URL: url, t: t} }

// For returns a client of the same emulator that reports to a subtest.
func (c *Client) For(t testing.TB) *Client { return &Client{URL: c.URL, t: t, options: c.options} }

// Send makes a request and returns the status and the body, which is nil if empty.
func (c *Client) Send(method, path, body string) (int, document.Object) {
	c.t.Helper()
	status, data := c.exchange(method, path, body)
	if len(data) == 0 {
		return status, nil
	}
	answer, err := document.Parse(data)
	if err != nil {
		c.t.Fatalf("%s %s: %v in %s", method, path, err, data)
	}
	return status, answer
}

func (c *Client) exchange(method, path, body string) (int, []byte) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return response.StatusCode, data
}

// Do makes a request that must succeed, and returns the body.
func (c *Client) Do(method, path, body string) document.Object {
	c.t.Helper()
	status, answer := c.Send(method, path, body)
	if status >= http.StatusMultipleChoices {
		c.t.Fatalf("%s %s: %d %s", method, path, status, answer.Text("error.message"))
	}
	return answer
}

// Get is [Client.Do] for a GET.
func (c *Client) Get(path string) document.Object {
	c.t.Helper()
	return c.Do(http.MethodGet, path, "")
}

// Refused makes a request that must fail with a status and a message that holds
// some words. It returns the body's "error". If a refusal gave the error, the request is
// also made of a copy of the emulator that has that refusal off.
func (c *Client) Refused(method, path, body string, status int, words string) document.Object {
	c.t.Helper()
	got, answer := c.Send(method, path, body)
	if message := answer.Text("error.message"); got != status || !strings.Contains(message, words) {
		c.t.Errorf("%s %s: got %d %q, want %d with %q", method, path, got, message, status, words)
	}
	c.checkLifted(method, path, body)
	return answer.Object("error")
}

// Expect checks doc against a JSON object whose keys are paths, and whose values must
// stand there exactly. Null means that the field is absent.
func Expect(t testing.TB, doc document.Object, want string) {
	t.Helper()
	expected := document.MustParse(want)
	for _, path := range expected.Keys() {
		if diff := cmp.Diff(expected[path], doc.Get(path)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}
