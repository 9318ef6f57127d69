//go:build browser

package inspector_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

// Not parallel, so that no other test takes the port while it is free.
func TestThePageOutlivesItsServer(t *testing.T) {
	first, err := emulator.New()
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	b := newTab(t)
	b.do(chromedp.Navigate(first.URL() + "/_gcpsim/"))
	b.eval(`fetch("/oauth2/v3/tokeninfo")`)
	b.click(rows)
	b.sees(".address", "tokeninfo")
	b.eval(`fetch("v1/mutations", {method: "POST", body: %q})`, `{"switches": [{"id": "`+padded+`", "enabled": false}]}`)
	b.counts("#restarted", 0)

	b.must(nil, first.Close())
	b.sees("#trouble", "gcpsim serve")
	b.counts("#server.down", 1)
	b.photograph("gone")

	second := apitest.Start(t, emulator.Listen(strings.TrimPrefix(first.URL(), "http://")))
	if startTime(second, "nightly") != "04:00" {
		t.Error("the switch outlived its server, so the notice of a restart is wrong")
	}
	b.sees(rows, "resourcePolicies.insert")
	b.counts(rows, 2) // the new server's numbers start again
	b.lacks(".detail", "tokeninfo")
	b.counts(rows+"[aria-current=true]", 0)
	b.counts("#trouble", 0)
	b.sees("#restarted", "dropped its journal, and every switch")
	b.photograph("restarted")
	b.click("#restarted button")
	b.counts("#restarted", 0)
}

func TestTheTabsWorkWhileTheServerHangs(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	startTime(c, "nightly")
	target, err := url.Parse(c.URL)
	if err != nil {
		t.Fatal(err)
	}
	var gate sync.RWMutex // while the test holds it, no request is answered
	proxy := httputil.NewSingleHostReverseProxy(target)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gate.RLock()
		defer gate.RUnlock()
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	b := inspect(t, front.URL, "/#requests?seq=1")
	b.sees(".facts", "Request 1")

	gate.Lock()
	resume := sync.OnceFunc(gate.Unlock)
	defer resume()
	b.sees("#trouble", "is not answering")
	b.counts("#server.hung", 1)
	b.click(rows)
	b.sees(".facts", "Request 2")
	b.click(`.top a[href="#connect"]`)
	b.sees(".top [aria-current=page]", "Connect")
	b.sees("main", "empty until the server answers")
	b.photograph("hung")

	resume()
	b.sees("pre", "gcpsim env")
	b.counts("#server.up", 1)
	b.counts("#trouble", 0)
}
