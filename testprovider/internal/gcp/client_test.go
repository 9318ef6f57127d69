package gcp_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// recordingServer answers 404 to everything, and passes on each request.
func recordingServer(t *testing.T) (url string, requests <-chan *http.Request) {
	seen := make(chan *http.Request, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen <- r
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, seen
}

func TestRequestsGoToTheEndpointWithoutCredentials(t *testing.T) {
	url, requests := recordingServer(t)
	client, err := gcp.NewClient(t.Context(), gcp.Config{"workbench_custom_endpoint": url + "/notebooks/v2"}) // without its final slash
	if err != nil {
		t.Fatal(err)
	}
	const id = "projects/p/locations/z/instances/i"
	if _, err := client.Instance(t.Context(), id); !gcp.IsNotFound(err) {
		t.Fatalf("got %v, want the server's 404", err)
	}
	if r := <-requests; r.URL.Path != "/notebooks/v2/"+id || r.Header.Get("Authorization") != "" {
		t.Errorf("got %s with the headers %v", r.URL.Path, r.Header)
	}
}

func TestMalformedIDsNameTheRightForm(t *testing.T) {
	url, _ := recordingServer(t)
	client, err := gcp.NewClient(t.Context(), gcp.Config{"compute_custom_endpoint": url, "workbench_custom_endpoint": url})
	if err != nil {
		t.Fatal(err)
	}
	_, policyErr := client.ResourcePolicy(t.Context(), "snapshots")
	_, instanceErr := client.Instance(t.Context(), "notebook")
	for _, err := range []error{policyErr, instanceErr} {
		if err == nil || !strings.Contains(err.Error(), "not of the form projects/PROJECT/") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnAPIWithoutAnEndpointHasNoHost(t *testing.T) {
	client, err := gcp.NewClient(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, base := range []string{client.Compute.BasePath, client.Container.BasePath, client.Notebooks.BasePath, client.Storage.BasePath} {
		if base != "unset:///" {
			t.Fatalf("a client would call %s", base)
		}
	}
	_, err = client.Storage.Buckets.Get("demo").Do()
	if want := "set storage_custom_endpoint or GOOGLE_STORAGE_CUSTOM_ENDPOINT"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
