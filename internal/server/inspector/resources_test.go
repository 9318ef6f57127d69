//go:build browser

package inspector_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const resourceRows = "[aria-label=Resources] a"

func TestFiveHundredBucketsArePagedAndSearched(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	for i := range 500 {
		c.Do(http.MethodPost, "/storage/v1/b?project=demo-project", fmt.Sprintf(`{"name": "bucket-%03d"}`, i))
	}
	c.Do(http.MethodPut, "/pubsub/v1/projects/demo-project/topics/events", "{}")
	b := inspect(t, c.URL, "/#resources?kind=storage.buckets")
	b.sees(".pager", "1–100 of 500")
	b.counts("[rel=prev]", 0)
	for _, step := range []struct{ link, want, first string }{
		{"next", "101–200", "bucket-100"},
		{"next", "201–300", "bucket-200"},
		{"prev", "101–200", "bucket-100"},
		{"prev", "1–100 ", "bucket-000"},
	} {
		b.eval(`document.querySelector("[aria-label=Resources]").scrollTop = 2000`)
		b.click("[rel=" + step.link + "]")
		b.sees(".pager", step.want)
		b.sees(resourceRows+":first-child", step.first)
		if top := b.eval(`document.querySelector("[aria-label=Resources]").scrollTop`); top != "0" {
			t.Errorf("the page of %s starts at %s", step.first, top)
		}
	}
	b.click("[rel=next]")
	b.sees(".pager", "101–200")
	b.staysLegible("buckets")

	b.search("BUCKET-49")
	b.counts(resourceRows, 10)
	b.do(chromedp.Reload())
	b.sees(resourceRows+":first-child", "bucket-490")
	b.retype("events") // which is of another kind
	b.sees(".kinds [aria-current=true]", "pubsub.topics")
	b.counts(resourceRows, 1)
	b.press(" nowhere")
	b.sees(".none", "No resource matches")
}

func TestAParentLeadsToItsChildrenAndBack(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, "/storage/v1/b?project=demo-project", `{"name": "files"}`)
	c.Do(http.MethodPost, "/storage/v1/b?project=demo-project", `{"name": "files-2"}`)
	c.Do(http.MethodPost, "/upload/storage/v1/b/files-2/o?uploadType=media&name=theirs", "x")
	upload(c, "logs/today", "x")
	for _, name := range []string{"apps", "batch"} {
		c.Do(http.MethodPost, "/container/v1/projects/demo-project/locations/us-central1-a/clusters",
			`{"cluster": {"name": "`+name+`", "nodePools": [{"name": "`+name+`-pool", "initialNodeCount": 1}]}}`)
	}
	b := inspect(t, c.URL, "/#resources")
	for _, test := range []struct{ kind, parent, childKind, child string }{
		{"storage.buckets", "files", "storage.objects", "logs/today"},
		{"container.clusters", "apps", "container.nodePools", "apps-pool"},
	} {
		b.click(`.kinds a[href$="kind=` + test.kind + `"]`)
		b.click(resourceRows + `[href$="%2F` + test.parent + `"]`)
		b.sees(".children", test.childKind+" 1")
		b.staysLegible(test.parent)
		b.click(`.children a[href*="` + test.childKind + `"]`)
		b.sees(resourceRows, test.child)
		b.counts(resourceRows, 1)
		b.click(resourceRows)
		b.sees(".detail h1", test.child)
		b.sees(".detail .parent", test.parent)
		b.photograph(test.childKind)

		b.click(".within a")
		b.sees(resourceRows+"[aria-current=true]", test.parent)
		b.counts(resourceRows, 2)
	}

	b.eval(`location.hash = "resources?name=storage/b/files-2/o/theirs"`)
	b.sees(".detail h1", "theirs")
	b.click(".detail .parent")
	b.sees(resourceRows+"[aria-current=true]", "files-2")
}
