//go:build browser

package inspector_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestItsRequestsIncludeReads(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Refused(http.MethodGet, "/storage/v1/b/files", "", http.StatusNotFound, "")
	for _, name := range []string{"files", "files-2"} {
		c.Do(http.MethodPost, buckets, `{"name": "`+name+`"}`)
		c.Get("/storage/v1/b/" + name)
	}
	b := inspect(t, c.URL, "/#resources?name=storage/b/files")
	b.click(`.facts a[href^="#requests"]`)
	b.sees(rows+" .title", "storage.buckets.get\nstorage.buckets.insert\nstorage.buckets.get")
	b.counts(rows, 3)
}

func TestAPatchShowsOnlyWhatItSent(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	c.Do(http.MethodPost, buckets, `{"name": "files", "labels": {"team": "data"}}`)
	c.Do(http.MethodPatch, "/storage/v1/b/files", `{"labels": {"tier": "gold"}}`)
	b := inspect(t, c.URL, "/#requests?seq=2")
	b.sees(".compare th", "Sent\nStored")
	b.sees(".compare td:first-child", `"tier": "gold"`)
	b.lacks(".compare td:first-child", "team")
	b.sees(".compare td:last-child", `"team": "data"`)
	b.staysLegible("patch")
}

func TestWhatIsNotImplementedIsTitledByItsAddress(t *testing.T) {
	t.Parallel()
	c := apitest.Start(t)
	b := inspect(t, c.URL, "/")
	// The engine refuses the first, and the front door the second. Both go to the emulator, under Google's names.
	for _, address := range []string{"pubsub.googleapis.com/v1/nothing", "unheard.googleapis.com/things"} {
		host, path, _ := strings.Cut(address, "/")
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.URL+"/"+path, nil)
		b.must(nil, err)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		b.must(nil, err)
		response.Body.Close()
		b.sees(rows+":first-child", "501POST "+address)
		b.click(rows)
		b.sees("h1", "POST "+address)
	}
	b.staysLegible("not-implemented")
}

func TestAMalformedBodyIsShownAsText(t *testing.T) {
	t.Parallel()
	const body = `{"name": "<b id=planted>files</b>",}`
	c := apitest.Start(t)
	c.Refused(http.MethodPost, buckets, body, http.StatusBadRequest, "Invalid JSON")
	b := inspect(t, c.URL, "/#requests?seq=1")
	b.sees(".card pre", body)
	b.counts("#planted", 0)
	b.staysLegible("malformed")
}
