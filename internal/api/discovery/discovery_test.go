package discovery_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

func load(t *testing.T, name string) *discovery.API {
	t.Helper()
	name, version, _ := strings.Cut(name, " ")
	api, err := discovery.Load(name, version)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

func TestEveryMethodIsFoundByItsPath(t *testing.T) {
	parameter := regexp.MustCompile(`\{[^}]+\}`)
	for _, name := range []string{
		"compute v1", "compute beta", "container v1", "container v1beta1", "storage v1", "notebooks v1", "notebooks v2",
	} {
		api := load(t, name)
		for _, want := range api.Methods {
			path := parameter.ReplaceAllString(want.Path, "x")
			got, _ := api.Match(want.HTTP, path)
			if got == nil || parameter.ReplaceAllString(got.Path, "x") != path || got.HTTP != want.HTTP {
				t.Errorf("%s: %s %s led to %v, want %s", name, want.HTTP, path, got, want.ID)
			}
		}
	}
}

func TestMatch(t *testing.T) {
	for _, tc := range []struct {
		api, http, path, id string
		values              []string
	}{
		{"compute v1", "GET", "projects/p/global/networks/", "compute.networks.list", []string{"p"}},
		{"compute v1", "GET", "projects/a.com:p", "compute.projects.get", []string{"a.com:p"}},
		{"compute v1", "GET", "projects/p/global/images/family", "compute.images.get", []string{"p", "family"}},
		{"compute v1", "GET", "projects/p/global/images/family/f", "compute.images.getFromFamily", []string{"p", "f"}},
		{"storage v1", "GET", "b/b/o/a%2F..%2Fb:c", "storage.objects.get", []string{"b", "a/../b:c"}},
		{
			"notebooks v2", "POST", "projects/p/locations/l/instances/i:stop",
			"notebooks.projects.locations.instances.stop", []string{"p", "l", "i"},
		},
		{"notebooks v2", "POST", "projects/p/locations/l/instances/i:explode", "", nil},
		{"compute v1", "GET", "projects//global/networks", "", nil},
	} {
		method, values := load(t, tc.api).Match(tc.http, tc.path)
		if method == nil && tc.id != "" || method != nil && (method.ID != tc.id || !slices.Equal(values, tc.values)) {
			t.Errorf("%s %s: got %v %q, want %s %q", tc.http, tc.path, method, values, tc.id, tc.values)
		}
	}
}

func TestMarks(t *testing.T) {
	compute, container := load(t, "compute v1"), load(t, "container v1beta1")
	for _, tc := range []struct {
		api        *discovery.API
		field, why string
		marks      discovery.Marks
	}{
		{compute, "Network.id", "readOnly", discovery.OutputOnly},
		{compute, "Network.selfLink", "only the prose says so", discovery.OutputOnly},
		{compute, "AttachedDisk.initializeParams", "only the prose says so", discovery.InputOnly},
		{compute, "Network.autoCreateSubnetworks", "Compute keeps zero values", 0},
		{container, "GcfsConfig.enabled", "a plain proto3 field", discovery.DropsZero},
		{container, "NodeKubeletConfig.insecureKubeletReadonlyPortEnabled", "an optional proto3 field", 0},
	} {
		name, path, _ := strings.Cut(tc.field, ".")
		if got := tc.api.Schema(name).At(path).Marks; got != tc.marks {
			t.Errorf("%s has marks %b, want %b: %s", tc.field, got, tc.marks, tc.why)
		}
	}
}

func TestDecode(t *testing.T) {
	apis := map[string]*discovery.API{"Disk": load(t, "compute v1"), "Cluster": load(t, "container v1")}
	for _, tc := range []struct{ schema, sent, want, refusal string }{
		{schema: "Disk", sent: `{"sizeGb": 10, "id": 18446744073709551615}`, want: `{"sizeGb": "10", "id": "18446744073709551615"}`},
		{schema: "Disk", sent: `{"sizeGb": "", "labels": {"a": null}, "new": 1}`, want: `{"sizeGb": null, "labels": {"a": null}}`},
		{
			schema: "Disk", sent: `{"architecture": "arm64", "labelFingerprint": "-_8"}`,
			want: `{"architecture": "ARM64", "labelFingerprint": "+/8="}`,
		},
		{schema: "Disk", sent: `{"guestOsFeatures": [{}, [{"type": "GVNIC"}]]}`, want: `{"guestOsFeatures": [{}, {"type": "GVNIC"}]}`},
		{schema: "Disk", sent: `{"sizeGb": 1.5}`, refusal: "Invalid value for field 'resource.sizeGb': '1.5'"},
		{schema: "Disk", sent: `{"name": 5}`, refusal: "'resource.name'"},
		{schema: "Disk", sent: `{"licenses": [{}]}`, refusal: "'resource.licenses[0]'"},
		{schema: "Disk", sent: `{"architecture": "Z80"}`, refusal: "Must be one of"},
		{schema: "Disk", sent: `{"architecture": "x86-64"}`, refusal: "Must be one of"},
		{
			schema: "Cluster", sent: `{"initial_node_count": "3", "resource_labels": {"a_b": "c"}}`,
			want: `{"initialNodeCount": 3, "resourceLabels": {"a_b": "c"}}`,
		},
		{schema: "Cluster", sent: `{"releaseChannel": {"channel": 2}}`, want: `{"releaseChannel": {"channel": "REGULAR"}}`},
		{schema: "Cluster", sent: `{"status": "status-unspecified"}`, want: `{"status": "STATUS_UNSPECIFIED"}`},
		{schema: "Cluster", sent: `{"nodeConfig": {"maxRunDuration": "01.5s"}}`, want: `{"nodeConfig": {"maxRunDuration": "1.500s"}}`},
		{
			schema: "Cluster",
			sent:   `{"maintenancePolicy": {"window": {"recurringWindow": {"window": {"startTime": "2030-01-01T00:00:00.12-05:00"}}}}}`,
			want:   `{"maintenancePolicy": {"window": {"recurringWindow": {"window": {"startTime": "2030-01-01T05:00:00.120Z"}}}}}`,
		},
		{schema: "Cluster", sent: `{"nodeConfig": {"new": 1}}`, refusal: `Unknown name "new" at 'node_config'`},
		{schema: "Cluster", sent: `{"initialNodeCount": 4294967296}`, refusal: "Invalid value at 'initial_node_count' (TYPE_INT32)"},
		{schema: "Disk", sent: `{"labelFingerprint": "==AAAA"}`, refusal: "Expected a value of type bytes"},
		{schema: "Cluster", sent: `{"masterAuth": "hunter2"}`, refusal: `(TYPE_MESSAGE), "..."`},
		{schema: "Cluster", sent: `{"releaseChannel": {"channel": 99}}`, refusal: "TYPE_ENUM"},
	} {
		decoder := discovery.Decoder{API: apis[tc.schema]}
		got, err := decoder.Decode(decoder.API.Schema(tc.schema), document.MustParse(tc.sent))
		if tc.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), tc.refusal) {
				t.Errorf("%s: got %v, want an error with %q", tc.sent, err, tc.refusal)
			}
		} else if diff := cmp.Diff(document.MustParse(tc.want), got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", tc.sent, err, diff)
		}
	}
}

func TestFindMessagesOfAType(t *testing.T) {
	cluster := document.MustParse(`{"nodeConfig": {}, "nodePools": [{"config": {}}, {}, {"config": {}}]}`)
	got := load(t, "container v1").Schema("Cluster").Find(cluster, "NodeConfig")
	if want := []string{"nodeConfig", "nodePools[0].config", "nodePools[2].config"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
