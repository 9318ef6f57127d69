package engine_test

import (
	"strconv"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const resources = "/_gcpsim/v1/resources"

func writes(list string) string { return `{"resources": [` + list + `]}` }

func TestDirectWrites(t *testing.T) {
	c := apitest.Start(t)
	seed := func(name, more string, third int) string {
		return `{"path": "` + subnetworks + `/` + name + `", "body": {"network": "default", "ipCidrRange": "10.0.` + strconv.Itoa(third) + `.0/24"}` + more + `}`
	}
	c.Do("POST", resources, writes(seed("ruled", "", 1)+","+seed("old", `, "without": ["stackType"]`, 2)+","+seed("exact", `, "exact": true`, 3)))
	apitest.Expect(t, c.Get(subnetworks+"/ruled"), `{"stackType": "IPV4_ONLY", "network": "`+links+`/global/networks/default"}`)
	apitest.Expect(t, c.Get(subnetworks+"/old"), `{"stackType": null, "purpose": "PRIVATE"}`)
	apitest.Expect(t, c.Get(subnetworks+"/exact"), `{"purpose": null, "network": "default", "selfLink": "https://www.googleapis.com`+subnetworks+`/exact"}`)

	before := c.Get(subnetworks + "/ruled").Text("fingerprint")
	c.Do("POST", resources, writes(`
		{"action": "update", "path": "`+subnetworks+`/ruled", "body": {"description": "theirs", "state": "DRAINING"}},
		{"action": "delete", "path": "`+subnetworks+`/old"}`))
	changed := c.Get(subnetworks + "/ruled")
	apitest.Expect(t, changed, `{"description": "theirs", "state": "DRAINING"}`)
	if changed.Text("fingerprint") == before {
		t.Error("the fingerprint did not follow the change")
	}
	c.Refused("GET", subnetworks+"/old", "", 404, "not found")
}

func TestOneBadDirectWriteUndoesAll(t *testing.T) {
	c := apitest.Start(t)
	for bad, want := range map[string]struct {
		status int
		words  string
	}{
		`{"path": "networks/n"}`:                                   {400, "must start with an API and a version"},
		`{"path": "` + networks + `"}`:                             {400, "that of one resource"},
		`{"path": "` + networks + `/default"}`:                     {409, "already exists"},
		`{"path": "` + networks + `/default", "exact": true}`:      {409, "already exists"},
		`{"path": "` + networks + `/n", "body": {"mut": 1}}`:       {400, "a Network has no field mut"},
		`{"path": "` + networks + `/n", "body": {"name": "m"}}`:    {400, "not the one in the path"},
		`{"path": "` + networks + `/n", "without": ["mut"]}`:       {400, "to be without"},
		`{"path": "` + networks + `/n", "action": "update"}`:       {404, "not found"},
		`{"path": "` + networks + `/n", "action": "upsert"}`:       {400, "create, update or delete"},
		`{"path": "storage/v1/b/ownerless"}`:                       {400, "a project must be given"},
		`{"path": "` + project + `/zones/us-west1-a", "body": {}}`: {501, "creating zones"},
	} {
		c.Refused("POST", resources, writes(`{"path": "`+networks+`/first"}, `+bad), want.status, want.words)
	}
	c.Refused("GET", networks+"/first", "", 404, "not found")
}

func TestWithoutNeedsAStoredResource(t *testing.T) {
	const write = `{"path": "cloudresourcemanager/v3/projects/some-project", "without": ["labels"]}`
	apitest.Start(t).Refused("POST", resources, writes(write), 400, "stores nothing to be without a field")
}
