package frontdoor_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestSystemParameters(t *testing.T) {
	const ring = "/cloudkms/v1/projects/p/locations/global/keyRings"
	const key = "GET " + ring + "/r/cryptoKeys/k"
	play(t, apitest.Start(t), []step{
		{"POST " + ring + "?keyRingId=r&$alt=json;enum-encoding=int", "{}", nil, 200, "keyRings/r"},
		{"POST " + ring + "/r/cryptoKeys?cryptoKeyId=k", `{"purpose": 1}`, nil, 200, `"purpose": "ENCRYPT_DECRYPT"`},
		{key + "?$alt=json;enum-encoding=int&$fields=purpose&$prettyPrint=0", "", nil, 200, `{"purpose":1}`},
		{key + "?%24alt=json%3Benum-encoding%3Dint&%24fields=primary/state&%24prettyPrint=false", "", nil, 200, `{"primary":{"state":1}}`},
		{"GET " + ring + "/r/cryptoKeys?alt=json;enum-encoding=int", "", nil, 200, `"purpose": 1,`},
		{key + "?$alt=json&$.xgafv=2", "", nil, 200, `"purpose": "ENCRYPT_DECRYPT"`},
		{key + "?$fields=colour", "", nil, 400, "Invalid field selection"},
		{"GET /compute/v1/projects/p/global/networks/default?$alt=json;enum-encoding=int", "", nil, 200, `"REGIONAL"`},
	})
}

func TestEnumsAsNumbers(t *testing.T) {
	const (
		schemas  = "/pubsub/v1/projects/p/schemas"
		avro     = `"definition": "{\"type\": \"record\", \"name\": \"A\", \"fields\": []}"`
		accounts = "/iam/v1/projects/my-project/serviceAccounts"
		keys     = accounts + "/robot-a@my-project.iam.gserviceaccount.com/keys"
		metric   = `{"name": "m", "filter": "severity>=ERROR", "metricDescriptor": {"metricKind": 2, "valueType": 2}}`
	)
	play(t, apitest.Start(t), []step{
		{"POST " + schemas + "?schemaId=first", `{"type": 2, ` + avro + `}`, nil, 200, `"AVRO"`},
		{"GET " + schemas + "?view=2", "", nil, 200, `"definition"`},
		{"GET " + schemas + "?view=9", "", nil, 400, "Invalid value at 'view'"},
		{"POST " + schemas + "?schemaId=second", `{"type": 9}`, nil, 400, "Invalid value at 'type'"},
		{"POST " + schemas + "?schemaId=second", `{"type": 1.5}`, nil, 400, "Invalid value at 'type'"},

		// The enum is in a message that the API imports from another module.
		{"POST /logging/v2/projects/p/metrics", metric, nil, 200, `"metricKind": "DELTA"`},

		// The parameter is a list.
		{"POST " + accounts, `{"accountId": "robot-a"}`, nil, 200, ""},
		{"POST " + keys, "{}", nil, 200, ""},
		{"GET " + keys + "?keyTypes=2&keyTypes=1", "", nil, 200, "USER_MANAGED"},

		// No descriptors are published for these.
		{"POST /looker/v1/projects/p/locations/us-central1/instances?instanceId=a", `{"platformEdition": 2}`, nil, 400, "does not know"},
		{"GET /cloudidentity/v1/groups?view=1", "", nil, 400, "does not know which value of 'view' has the number 1"},
	})
}
