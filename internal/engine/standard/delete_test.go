package standard_test

import (
	"net/http"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestDeleteWithItsOptionsInABody(t *testing.T) {
	const apps = "/firebase/v1beta1/projects/demo-project/webApps"
	api := apitest.Start(t)
	api.Do("POST", apps, `{"displayName": "Shop"}`)
	app := "/firebase/v1beta1/" + api.Get(apps).Text("apps[0].name")

	api.Refused("POST", app+":remove", `{"etag": "stale"}`, http.StatusConflict, "etag")
	api.Do("POST", app+":remove", `{"validateOnly": true}`)
	api.Do("POST", app+":remove", `{"etag": "`+api.Get(app).Text("etag")+`"}`)
	api.Refused("POST", app+":remove", "{}", http.StatusNotFound, "")
	api.Do("POST", app+":remove", `{"allowMissing": true}`)
}
