package frontdoor_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/apitest"
)

func TestPagesOfOtherOriginsAreRefused(t *testing.T) {
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=mine", `{"name": "files"}`)
	c.Do(http.MethodPost, "/upload/storage/v1/b/files/o?uploadType=media&name=a", "x")

	foreign := [][]string{
		{"Sec-Fetch-Site: cross-site"}, {"Sec-Fetch-Site: same-site"}, // another port is same-site
		{"Origin: http://localhost:3000"}, {"Origin: null"},
	}
	for line, want := range map[string]int{
		"POST /compute/v1/projects/other/global/networks":           http.StatusForbidden,
		"POST /upload/storage/v1/b/files/o?uploadType=media&name=b": http.StatusForbidden,
		"POST /batch/storage/v1":                                    http.StatusForbidden,
		"DELETE /files/a":                                           http.StatusForbidden,
		"POST /token":                                               http.StatusForbidden,
		"POST /_gcpsim/v1/reset":                                    http.StatusForbidden,
		"GET /compute/v1/projects/other/global/networks":            http.StatusForbidden,
		"GET /storage/v1/b?project=other":                           http.StatusForbidden,
		"GET /files/a":                                              http.StatusOK,
		"GET /storage/v1/b/files/o/a?alt=media":                     http.StatusOK,
		"GET /download/storage/v1/b/files/o/a?alt=media":            http.StatusOK,
		"GET /_gcpsim/":                                             http.StatusOK,
	} {
		for _, headers := range foreign {
			if got := exchange(dial(t, c), line, "localhost:8787", headers...); got != want {
				t.Errorf("%s with %s: got %d, want %d", line, headers, got, want)
			}
		}
	}
	apitest.Expect(t, c.Get("/_gcpsim/v1/resources?project=other"), `{"resources": []}`)
	if objects := c.Get("/storage/v1/b/files/o").Objects("items"); len(objects) != 1 {
		t.Errorf("the bucket holds %v", objects)
	}
}

func TestBrowsersComeOnlyByNamesThatCannotBeRebound(t *testing.T) {
	c := apitest.Start(t)
	const line = "GET /compute/v1/projects/p/global/networks"
	for host, want := range map[string]int{
		"localhost:8787": 200, "LOCALHOST.": 200, "app.localhost:1": 200, "127.0.0.1:8787": 200, "[::1]:8787": 200,
		"server:8787": 200, "host.docker.internal:8787": 200, "compute.googleapis.com": 200,
		"rebound.test:8787": 403, "localhost.rebound.test": 403, "127.0.0.1.rebound.test": 403, "googleapis.com.rebound.test": 403,
	} {
		for _, header := range []string{"Origin: http://" + host, "Sec-Fetch-Site: same-origin", "Sec-Fetch-Site: none"} {
			if got := exchange(dial(t, c), line, host, header); got != want {
				t.Errorf("%s with %s: got %d, want %d", host, header, got, want)
			}
			if entry := lastEntry(t, c); want == 403 && !strings.Contains(entry.Error, "Use localhost") {
				t.Errorf("%s: the journal says %q", host, entry.Error)
			}
		}
		if got := exchange(dial(t, c), line, host, "Sec-Fetch-Mode: cors"); got != http.StatusOK {
			t.Errorf("Node's fetch at %s: got %d", host, got)
		}
	}
}
