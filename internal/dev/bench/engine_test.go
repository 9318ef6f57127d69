//go:build linux

package main

import (
	"flag"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/persist"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/services"
)

// These benchmarks run loads in one process and with no network, for profiling.

func newEngine(b *testing.B) *engine.Engine {
	b.Helper()
	engine, err := engine.New(engine.Config{Services: services.All(), Clock: time.Now})
	if err != nil {
		b.Fatal(err)
	}
	return engine
}

type discardingWriter struct {
	header http.Header
	status int
}

func (w *discardingWriter) Header() http.Header       { return w.header }
func (w *discardingWriter) WriteHeader(status int)    { w.status = status }
func (*discardingWriter) Write(p []byte) (int, error) { return len(p), nil }

// call hands a request straight to the engine.
func call(b *testing.B, engine *engine.Engine, r request) {
	path, query, _ := strings.Cut(r.path, "?")
	var to resource.Address
	parts := strings.Split(path[1:], "/")
	if parts[0] == "upload" || parts[0] == "download" {
		to.Protocol, parts = parts[0], parts[1:]
	}
	to.API, to.Version, to.Path = parts[0], parts[1], strings.Join(parts[2:], "/")
	w := &discardingWriter{header: http.Header{}}
	engine.Serve(w, &http.Request{
		Method: r.method, URL: &url.URL{Path: path, RawQuery: query},
		Header: http.Header{"Content-Type": {r.contentType}}, Body: io.NopCloser(strings.NewReader(r.body)),
	}, to)
	if w.status >= http.StatusMultipleChoices {
		b.Fatalf("%s %s: %d", r.method, r.path, w.status)
	}
}

// first returns a load that gets the first resource of a collection.
func first(collection string) load {
	return func(int) request { return request{method: http.MethodGet, path: collection + "/" + name(0) + asJSON} }
}

func BenchmarkEngine(b *testing.B) {
	const (
		instances = project + "/zones/us-central1-a/instances"
		clusters  = "/container/v1/projects/demo-project/locations/us-central1-a/clusters"
	)
	newObject := func(i int) request { return upload(objects, i) }
	newCluster := post(clusters+asJSON, `{"cluster": {"name": "NAME", "initialNodeCount": 1}}`)
	newInstance := post(instances+asJSON, `{"name": "NAME", "machineType": "zones/us-central1-a/machineTypes/e2-small",
		"networkInterfaces": [{}],
		"disks": [{"boot": true, "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}]}`)
	for name, loads := range map[string][]load{
		"bucket-create": {newBucket},
		"bucket-get":    {newBucket, first(buckets)},
		"upload":        {newBucket, newObject},
		"download":      {newBucket, newObject, firstObject},
		"disk-create":   {newDiskElsewhere},
		"instance-get":  {newInstance, first(instances)},
		"cluster-get":   {newCluster, first(clusters)},
	} {
		b.Run(name, func(b *testing.B) {
			engine, last := newEngine(b), len(loads)-1
			for _, l := range loads[:last] {
				call(b, engine, l(0))
			}
			for i := 0; b.Loop(); i++ {
				call(b, engine, loads[last](i))
			}
		})
	}
}

func BenchmarkNewProject(b *testing.B) {
	for b.Loop() {
		call(b, newEngine(b), firstCompute)
	}
}

func BenchmarkLoadCompute(b *testing.B) {
	for b.Loop() {
		if _, err := discovery.Load("compute", "v1"); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkNetworkOf900Subnetworks(b *testing.B) {
	for b.Loop() {
		engine := newEngine(b)
		call(b, engine, newNetwork(0))
		for i := range 900 {
			call(b, engine, newSubnetwork(i))
		}
	}
}

func BenchmarkLargeCluster(b *testing.B) {
	for b.Loop() {
		call(b, newEngine(b), newLargeCluster(0))
	}
}

var dataDir = flag.String("data-dir", "", "the folder that BenchmarkOpenFolder opens")

func BenchmarkOpenFolder(b *testing.B) {
	if *dataDir == "" {
		b.Skip("it needs -data-dir")
	}
	for b.Loop() {
		folder, err := persist.Open(*dataDir)
		if err != nil {
			b.Fatal(err)
		}
		if err := folder.Close(); err != nil {
			b.Fatal(err)
		}
	}
}
