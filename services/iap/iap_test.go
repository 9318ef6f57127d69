package iap_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestSettings(t *testing.T) {
	const name = "projects/demo-project/iap_web/compute/services/shop"
	const settings = "/iap/v1/" + name + ":iapSettings"
	c := apitest.Start(t)
	apitest.Expect(t, c.Get(settings), `{"name": "`+name+`", "accessSettings": null}`)

	c.Do("PATCH", settings, `{"accessSettings": {"corsSettings": {"allowHttpOptions": true}}}`)
	c.Do("PATCH", settings+"?updateMask=applicationSettings", `{"applicationSettings": {"cookieDomain": "example.com"}}`)
	apitest.Expect(t, c.Get(settings),
		`{"accessSettings.corsSettings.allowHttpOptions": true, "applicationSettings.cookieDomain": "example.com"}`)
	apitest.Expect(t, c.Get("/iap/v1/projects/demo-project/iap_web:iapSettings"), `{"accessSettings": null}`)

	c.Do("PATCH", settings, `{}`)
	apitest.Expect(t, c.Get(settings), `{"name": "`+name+`", "accessSettings": null, "applicationSettings": null}`)
}
