package firestore_test

import (
	"slices"
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const (
	databaseName = "projects/demo-project/databases/(default)"
	database     = "/firestore/v1/" + databaseName
)

func start(t *testing.T) *apitest.Client {
	t.Helper()
	c := apitest.Start(t)
	c.Do("POST", "/firestore/v1/projects/demo-project/databases?databaseId=(default)", `{"type": "FIRESTORE_NATIVE", "locationId": "nam5"}`)
	return c
}

func TestOnlyAFieldWithATTLHasItsState(t *testing.T) {
	const field = database + "/collectionGroups/sessions/fields/expires"
	c := start(t)
	c.Do("PATCH", field+"?updateMask=ttlConfig", `{"ttlConfig": {}}`)
	apitest.Expect(t, c.Get(field), `{"ttlConfig.state": "ACTIVE"}`)
	c.Do("PATCH", field+"?updateMask=ttlConfig", `{}`)
	apitest.Expect(t, c.Get(field), `{"ttlConfig": null}`)
}

func TestDocumentsNest(t *testing.T) {
	c := start(t)
	for _, collection := range []string{"/documents/users", "/documents/users/liz/orders"} {
		const fields = `{"paid": {"booleanValue": false}, "total": {"integerValue": "0"}}`
		first := database + collection + "/first"
		c.Do("POST", database+collection+"?documentId=first", `{"fields": `+fields+`}`)
		apitest.Expect(t, c.Get(first), `{"name": "`+databaseName+collection+`/first", "fields": `+fields+`}`)
		c.Refused("POST", database+collection+"?documentId=first", `{}`, 409, "already exists")

		c.Do("PATCH", first, `{"fields": {"note": {"stringValue": ""}}}`)
		apitest.Expect(t, c.Get(first), `{"fields.note.stringValue": "", "fields.paid": null}`)
		c.Do("DELETE", first, "")
		c.Refused("GET", first, "", 404, "not found")
	}
}

func TestADocumentsPathIsChecked(t *testing.T) {
	c := start(t)
	c.Refused("POST", database+"/documents/users?documentId=a/b", `{}`, 400, "not valid")
	c.Refused("POST", database+"/documents/users/liz?documentId=a", `{}`, 400, "not a document")
}

func TestADocumentKeepsItsNulls(t *testing.T) {
	c := start(t)
	const fields = `{"a": {"nullValue": null}, "b": {"arrayValue": {"values": [{"mapValue": {"fields": {"c": {"nullValue": null}}}}]}}}`
	c.Do("POST", database+"/documents/users?documentId=liz", `{"fields": `+fields+`}`)
	read := c.Get(database + "/documents/users/liz")
	for _, path := range []string{"fields.a", "fields.b.arrayValue.values[0].mapValue.fields.c"} {
		if keys := read.Object(path).Keys(); !slices.Equal(keys, []string{"nullValue"}) {
			t.Errorf("%s has %v, want nullValue", path, keys)
		}
	}
}
