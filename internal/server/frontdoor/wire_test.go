package frontdoor_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	gzipped  = "Content-Encoding: gzip"
	asForm   = "Content-Type: application/x-www-form-urlencoded; charset=UTF-8"
	override = "X-HTTP-Method-Override: "
)

// A step is a request, and the status and some words of its answer.
type step struct {
	line, body string
	headers    []string
	status     int
	words      string
}

func play(t *testing.T, c *apitest.Client, steps []step) {
	t.Helper()
	for _, s := range steps {
		method, path, _ := strings.Cut(s.line, " ")
		request := must(http.NewRequest(method, c.URL+path, strings.NewReader(s.body)))
		for _, header := range s.headers {
			name, value, _ := strings.Cut(header, ": ")
			request.Header.Set(name, value)
		}
		response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // it is closed below; the linter loses it in must
		answer := string(must(io.ReadAll(response.Body)))
		response.Body.Close()
		if response.StatusCode != s.status || !strings.Contains(answer, s.words) {
			t.Errorf("%s %q: got %d %.500s, want %d with %s", s.line, s.headers, response.StatusCode, answer, s.status, s.words)
		}
	}
}

func compress(text string) string {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	must(io.WriteString(writer, text))
	writer.Close()
	return buffer.String()
}

func TestStorageNeedsNoPrefix(t *testing.T) {
	play(t, apitest.Start(t), []step{
		{"POST /b?project=p", `{"name": "demo"}`, nil, 200, `"storage#bucket"`},
		{"GET /b?project=p", "", nil, 200, `"name": "demo"`},
		{"POST /upload/storage/v1/b/demo/o?uploadType=media&name=a/b", "hello", nil, 200, `"size": "5"`},
		{"PATCH /b/demo/o/a%2Fb", `{"contentType": "text/x"}`, nil, 200, `"text/x"`},
		{"GET /b/demo/o/a%2Fb?alt=media", "", nil, 200, "hello"},
		{"GET /demo/a/b", "", nil, 200, "hello"},
		{"DELETE /b/demo/o/a%2Fb", "", nil, 204, ""},
		{"GET /b/demo/o/a%2Fb", "", nil, 404, `"notFound"`},
		{"GET /projects/p/serviceAccount", "", nil, 200, "email_address"},
		{"GET /projects/p/global/networks", "", nil, 400, "serves nothing"},

		{"POST /b?project=p", `{"name": "projects"}`, nil, 200, ""},
		{"PUT /projects/p/serviceAccount", "an object", nil, 200, ""},
		{"GET /projects/p/serviceAccount", "", nil, 200, "an object"},
	})
}

func TestGzipBodies(t *testing.T) {
	const networks = "/compute/v1/projects/p/global/networks"
	headers := []string{gzipped}
	refused := compress(`{"name": "refused"}`)
	play(t, apitest.Start(t), []step{
		{"POST " + networks, compress(`{"name": "a", "autoCreateSubnetworks": false}`), headers, 200, "networks/a"},
		{"PUT /pubsub/v1/projects/p/topics/empty", compress(""), headers, 200, "topics/empty"},
		{"GET " + networks + "/a", "", headers, 200, `"name": "a"`},

		{"POST " + networks, `{"name": "refused"}`, headers, 400, "is gzip, but its body is not"},
		{"POST " + networks, refused[:len(refused)-3], headers, 400, "gzip stream is broken"},
		{"POST " + networks, refused[:len(refused)-8] + "12345678", headers, 400, "invalid checksum"},
		{"POST " + networks, compress(`{"name": "refused"}` + strings.Repeat(" ", resource.MaxBodyBytes)), headers, 400, "exceeds the limit"},
		{"POST " + networks, refused, []string{"Content-Encoding: br"}, 400, "reads only gzip"},
		{"GET " + networks + "/refused", "", nil, 404, ""},

		// In the JSON API the header is that of the transfer, and in the XML API that of the object.
		{"POST /storage/v1/b?project=p", compress(`{"name": "demo"}`), headers, 200, `"name": "demo"`},
		{"POST /upload/storage/v1/b/demo/o?uploadType=media&name=json", compress("hello"), headers, 200, `"size": "5"`},
		{"PUT /demo/xml", compress("hello"), headers, 200, ""},
		{"GET /storage/v1/b/demo/o/xml", "", nil, 200, `"contentEncoding": "gzip"`},
		{"GET /demo/xml", "", []string{"Accept-Encoding: gzip"}, 200, compress("hello")},
	})
}

func TestAnUploadWithABrokenGzipStreamStoresNothing(t *testing.T) {
	const upload = "POST /upload/storage/v1/b/demo/o?name=a&uploadType="
	headers := []string{gzipped, "Content-Type: multipart/related; boundary=x"}
	whole := compress("--x\r\n\r\n{}\r\n--x\r\n\r\nhello\r\n--x--\r\n")
	broken := whole[:len(whole)-8] + "12345678"
	play(t, apitest.Start(t), []step{
		{"POST /storage/v1/b?project=p", `{"name": "demo"}`, nil, 200, ""},
		{upload + "media", broken, headers, 400, "gzip stream is broken"},
		{upload + "multipart", broken, headers, 400, "gzip stream is broken"},
		{"GET /storage/v1/b/demo/o/a", "", nil, 404, ""},
		{upload + "multipart", whole, headers, 200, `"size": "5"`},
	})
}

func TestMethodOverride(t *testing.T) {
	const bucket = "/storage/v1/b/demo"
	batch := "--x\r\nContent-Type: application/http\r\n\r\nPOST " + bucket + " HTTP/1.1\r\n" + override + "PATCH\r\n\r\n" +
		`{"labels": {"in": "batch"}}` + "\r\n--x--\r\n"
	c := apitest.Start(t)
	play(t, c, []step{
		{"POST /storage/v1/b?project=p", `{"name": "demo"}`, nil, 200, ""},
		{"POST " + bucket, compress(`{"labels": {"a": "b"}}`), []string{override + "PATCH", gzipped}, 200, `"a": "b"`},
		{"POST /batch/storage/v1", compress(batch), []string{"Content-Type: multipart/mixed; boundary=x", gzipped}, 200, `"in": "batch"`},
		{"GET " + bucket, "", []string{override + "DELETE"}, 200, `"name": "demo"`},
		{"POST " + bucket, "", []string{override + "DELETE", "Origin: http://elsewhere.test"}, 403, "another origin"},
		{"POST " + bucket, "", []string{override + "ERASE"}, 400, "must be one of GET"},
		{"POST " + bucket, "{}", []string{override + "GET"}, 400, "x-www-form-urlencoded"},
		{"POST " + bucket, strings.Repeat("a", 2<<20), []string{override + "GET", asForm}, 400, "exceeds the limit"},
		{"POST /projects/p/serviceAccount", "", []string{override + "GET"}, 200, "email_address"},
		{
			"POST /storage/v1/b?project=p", compress("fields=items/name&prettyPrint=false"), []string{override + "GET", asForm, gzipped},
			200, `{"items":[{"name":"demo"}]}`,
		},
	})
	got := lastEntry(t, c)
	if got.HTTPMethod != http.MethodGet || got.URL != "/storage/v1/b?project=p&fields=items/name&prettyPrint=false" {
		t.Errorf("the journal has %s %s", got.HTTPMethod, got.URL)
	}
}
