// Package frontdoor takes requests from clients to the engine.
package frontdoor

import (
	"net/http"
	"strings"

	"github.com/gorilla/mux"

	"github.com/gcpsim/gcpsim/internal/resource"
)

// New returns the handler of the emulator's one port.
func New(engine *resource.Engine) http.Handler {
	router := mux.NewRouter().SkipClean(true).UseEncodedPath()
	router.PathPrefix("/{api}/{version}/").HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		api, version := mux.Vars(r)["api"], mux.Vars(r)["version"]
		path := strings.TrimPrefix(r.URL.EscapedPath(), "/"+api+"/"+version+"/")
		engine.Serve(w, r, resource.Address{API: api, Version: version, Path: strings.TrimPrefix(path, version+"/")})
	})
	return router
}
