// Package inspector serves the page at /_gcpsim/, which shows what the emulator holds and
// what it did. The page is plain files with no build step, and a client of the admin API.
package inspector

import (
	"crypto/rand"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
)

const root = "/_gcpsim/"

// policy lets the page load only its own files, and makes it an error to parse text as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

//go:embed page
var files embed.FS

// mediaTypes stand in for the system's table, which on Windows may call a script plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// An API is the admin API, which the page calls.
type API interface {
	http.Handler
	// Resets counts the resets so far, of one project or of all.
	Resets() int
}

// Handler serves the page and its files, and leaves every other request to next.
// Two headers on each answer tell the page when the server has been restarted or reset.
func Handler(next API) http.Handler {
	run := rand.Text()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Gcpsim-Run", run)
		w.Header().Set("Gcpsim-Resets", strconv.Itoa(next.Resets()))
		if r.URL.Path+"/" == root {
			http.Redirect(w, r, root, http.StatusFound)
			return
		}
		name := "page/" + strings.TrimPrefix(r.URL.Path, root)
		if r.URL.Path == root {
			name += "index.html"
		}
		content, err := fs.ReadFile(files, name)
		if err != nil || r.Method != http.MethodGet && r.Method != http.MethodHead {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(content) // fails only if the client has gone
	})
}
