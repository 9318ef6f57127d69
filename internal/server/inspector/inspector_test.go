package inspector_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/server/inspector"
)

// noAPI answers 404 to everything.
type noAPI struct{}

func (noAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) }
func (noAPI) Resets() int                                      { return 0 }

func serve(method, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	inspector.Handler(noAPI{}).ServeHTTP(w, httptest.NewRequest(method, path, nil))
	return w
}

func TestEveryFileHasATypeAndThePolicy(t *testing.T) {
	files, err := os.ReadDir("page")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		w := serve(http.MethodGet, "/_gcpsim/"+file.Name())
		policy := w.Header().Get("Content-Security-Policy")
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" || !strings.Contains(policy, "default-src 'none'") ||
			strings.Contains(policy, "unsafe") {
			t.Errorf("%s: got %d with %v", file.Name(), w.Code, w.Header())
		}
	}
}

func TestTheRestIsLeftToTheAPI(t *testing.T) {
	for request, want := range map[string]int{
		"GET /_gcpsim/": 200, "GET /_gcpsim": 302,
		"GET /_gcpsim/v1/health": 404, "GET /_gcpsim/../inspector.go": 404, "POST /_gcpsim/": 404,
	} {
		method, path, _ := strings.Cut(request, " ")
		if got := serve(method, path).Code; got != want {
			t.Errorf("%s: got %d, want %d", request, got, want)
		}
	}
}
