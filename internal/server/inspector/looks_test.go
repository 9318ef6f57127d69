//go:build browser

package inspector_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

// faintText lists the text on the page whose contrast is under WCAG's 4.5.
const faintText = `(() => {
	const luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map(c => c / 255)
		.reduce((sum, c, i) => sum + [0.2126, 0.7152, 0.0722][i] * (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4), 0.05);
	const behind = (e) => getComputedStyle(e).backgroundColor.startsWith("rgba")
		? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
	return [...document.querySelectorAll("body *")]
		.filter(e => e.checkVisibility() && [...e.childNodes].some(node => node instanceof Text && node.data.trim()))
		.filter(e => Math.abs(Math.log(luminance(getComputedStyle(e).color) / luminance(behind(e)))) < Math.log(4.5))
		.map(e => e.textContent);
})()`

// squeezedControls lists the fields that are too narrow to show their value.
const squeezedControls = `[...document.querySelectorAll("select, [type=search]")]
	.filter(e => e.checkVisibility() && e.offsetWidth < 60).map(e => e.ariaLabel)`

// staysLegible checks the page as it is, in each scheme and width.
func (b *tab) staysLegible(name string) {
	b.t.Helper()
	backgrounds := map[string]bool{}
	for _, scheme := range []string{"dark", "light"} {
		b.prefer(scheme)
		backgrounds[b.eval("getComputedStyle(document.body).backgroundColor")] = true
		if faint := b.eval("%s", faintText); faint != "" {
			b.t.Errorf("%s, %s: too faint: %.300s", name, scheme, faint)
		}
		for _, width := range []int64{380, 1280} {
			b.do(chromedp.EmulateViewport(width, 720))
			if b.eval(`[...document.querySelectorAll("html, main, .detail")].some(e => e.scrollWidth > e.clientWidth)`) == "true" {
				b.t.Errorf("%s scrolls sideways at %d pixels", name, width)
			}
			if squeezed := b.eval("%s", squeezedControls); squeezed != "" {
				b.t.Errorf("%s squeezes %s at %d pixels", name, squeezed, width)
			}
			b.photograph(fmt.Sprintf("%s-%s-%d", name, scheme, width))
		}
	}
	if len(backgrounds) != 2 {
		b.t.Errorf("%s looks the same in both schemes", name)
	}
}

func TestEveryViewIsLegibleInEachSchemeAndWidth(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, project+"/global/networks", `{"name": "main", "autoCreateSubnetworks": false}`)
	c.Do(http.MethodPost, project+"/regions/us-central1/subnetworks",
		`{"name": "nodes", "network": "global/networks/main", "ipCidrRange": "10.0.0.0/20"}`)
	c.Do(http.MethodPost, project+"/global/firewalls",
		`{"name": "ssh", "network": "global/networks/main", "allowed": [{"IPProtocol": "TCP", "ports": ["22"]}]}`)
	c.Refused(http.MethodGet, "/storage/v1/b/backups", "", http.StatusNotFound, "")
	c.Do(http.MethodPost, "/storage/v1/b?project=demo-project", `{"name": "backups", "location": "eu"}`)
	c.Do(http.MethodPost, "/container/v1/projects/demo-project/locations/us-central1-a/clusters",
		`{"cluster": {"name": "apps", "initialNodeCount": 1}}`)
	startTime(c, "nightly")

	b := inspect(t, c.URL, "/")
	for _, view := range []struct{ name, query, selector, words string }{
		{"requests", "?seq=7", ".why", padded},
		{"resources", "?kind=compute.networks&name=compute/projects/demo-project/global/networks/main", ".detail pre", "selfLink"},
		{"mutations", "?q=compute.r", ".behaviours", padded},
		{"refusals", "?q=pubsub", ".behaviours", "pubsub.topic.name-malformed"},
		{"connect", "", "pre", "gcpsim env"},
	} {
		b.open(view.name + view.query)
		b.sees(view.selector, view.words)
		b.staysLegible(view.name)
	}
}
