package standin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// The provider may crash on a resource that has not been through the server's rules, as an exact one has not.
func TestTheServerAcceptsTheUsualStandIns(t *testing.T) {
	client := admin.NewClient(apitest.Start(t).URL)
	const project, region = "/projects/demo-project/", "/projects/demo-project/locations/us-central1/"
	for i, at := range []string{
		"artifactregistry/v1" + region + "repositories/theirs",
		"bigquery/v2" + project + "datasets/theirs",
		"cloudfunctions/v1" + region + "functions/first",
		"cloudfunctions/v2" + region + "functions/function",
		"cloudkms/v1" + region + "keyRings/theirs",
		"cloudkms/v1" + region + "keyRings/theirs/cryptoKeys/theirs",
		"compute/v1" + project + "global/backendServices/theirs",
		"compute/v1" + project + "global/networks/theirs",
		"compute/v1" + project + "regions/us-central1/routers/theirs",
		"compute/v1" + project + "regions/us-central1/subnetworks/theirs",
		"compute/v1" + project + "zones/us-central1-a/disks/disk",
		"compute/v1" + project + "zones/us-central1-a/instances/theirs",
		"container/v1" + region + "clusters/theirs",
		"dns/v1" + project + "managedZones/theirs",
		"iam/v1" + project + "serviceAccounts/theirs@demo-project.iam.gserviceaccount.com",
		"redis/v1" + region + "instances/theirs",
		"run/v2" + region + "services/theirs",
		"secretmanager/v1" + project + "secrets/theirs",
		"secretmanager/v1" + project + "secrets/theirs/versions/latest",
		"sql/v1beta4" + project + "instances/theirs",
		"storage/v1/b/theirs",
		"storage/v1/b/theirs/o/dir%2Fcode.zip",
		"vpcaccess/v1" + region + "connectors/theirs",
	} {
		if err := client.Write(t.Context(), standin.Bare(at, "", i).Write("demo-project")); err != nil {
			t.Error(err)
		}
	}
}

func TestOnlyRefusalsThatRestOnAStandInAreLifted(t *testing.T) {
	const zones = "dns/v1/projects/demo-project/managedZones/"
	client := admin.NewClient(apitest.Start(t).URL)
	bare, known := standin.Bare(zones+"bare", "", 0), standin.Bare(zones+"known", "", 0)
	known.Bare = false
	if err := client.Write(t.Context(), bare.Write(""), known.Write("")); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ zone, name, refusal string }{
		{"bare", "www.example.org.", ""},
		{"known", "www.example.org.", "name-outside-zone"},
		{"bare", strings.Repeat("w", 64) + ".example.org.", "name-length"},
	} {
		record := standin.Seed{
			Path: zones + test.zone + "/rrsets/" + test.name + "/A",
			Body: document.Object{"name": test.name, "type": "A", "ttl": 60, "rrdatas": []any{"192.0.2.1"}},
		}
		err := client.Write(t.Context(), record.Write(""))
		if (err == nil) != (test.refusal == "") || !strings.Contains(fmt.Sprint(err), test.refusal) {
			t.Errorf("%s in %s: got %v, want the refusal %q", test.name, test.zone, err, test.refusal)
		}
	}
}

func TestOnlySomeResourcesHoldContent(t *testing.T) {
	client := admin.NewClient(apitest.Start(t).URL)
	const secret = "secretmanager/v1/projects/demo-project/secrets/theirs"
	if err := client.Write(t.Context(), standin.Bare(secret, "", 0).Write("")); err != nil {
		t.Fatal(err)
	}
	for at, want := range map[string]string{
		"storage/v1/b/theirs":                      "has no content",
		"pubsub/v1/projects/demo-project/topics/t": "has no content",
		secret + "/versions/alias":                 "must be a number",
	} {
		err := client.Write(t.Context(), standin.Seed{Path: at, Content: "text"}.Write("demo-project"))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", at, err, want)
		}
	}
}
