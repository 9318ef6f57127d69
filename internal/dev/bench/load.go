//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const connections = 8

type request struct{ method, path, contentType, body string }

// A load is a series of requests. It returns the i-th.
type load func(i int) request

// send makes a request that must succeed.
func (s *server) send(r request) {
	out, err := http.NewRequest(r.method, s.url+r.path, strings.NewReader(r.body))
	must(err)
	if r.contentType != "" {
		out.Header.Set("Content-Type", r.contentType)
	}
	response, err := s.client.Do(out)
	must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(err)
	if response.StatusCode >= http.StatusMultipleChoices {
		must(fmt.Errorf("%s: %s %s: %s %s", s.process.Path, r.method, r.path, response.Status, text))
	}
}

// timed is send, and returns how long the answer took.
func (s *server) timed(r request) time.Duration {
	began := time.Now()
	s.send(r)
	return time.Since(began)
}

// run makes n requests of a load, starting at first, and returns the server's CPU time for them.
func (s *server) run(l load, first, n int) time.Duration {
	var next atomic.Int64
	var clients sync.WaitGroup
	before := s.cpu()
	for range connections {
		clients.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				s.send(l(first + i))
			}
		})
	}
	clients.Wait()
	return s.cpu() - before
}

// uploadObjects spreads n objects over ten new buckets.
func (s *server) uploadObjects(n int) {
	const bucketCount = 10
	s.run(newBucket, 0, bucketCount)
	s.run(func(i int) request { return upload(buckets+"/"+name(i%bucketCount)+"/o", i) }, 0, n)
}

// The requests are those of Google's Go clients, which the provider uses.
const (
	asJSON  = "?alt=json&prettyPrint=false"
	project = "/compute/v1/projects/demo-project"
	buckets = "/storage/v1/b"
	objects = buckets + "/name-0/o"
)

var kibibyte = strings.Repeat("0123456789abcdef", 64)

// name returns the name of the i-th resource. It hashes the number, so that names do not arrive in order.
func name(i int) string { return fmt.Sprintf("name-%x", uint32(i)*2654435761) }

func post(path, body string) load {
	return func(i int) request {
		return request{http.MethodPost, path, "application/json", strings.ReplaceAll(body, "NAME", name(i))}
	}
}

var (
	// firstCompute is a project's first request, which also makes its default network.
	firstCompute = request{method: http.MethodGet, path: project + "/global/networks/default" + asJSON}
	firstStorage = request{method: http.MethodGet, path: buckets + asJSON + "&project=demo-project"}

	newBucket        = post(buckets+asJSON+"&project=demo-project", `{"name": "NAME", "location": "US"}`)
	newDiskElsewhere = post("/compute/v1/projects/other-project/zones/us-central1-a/disks"+asJSON, `{"name": "NAME", "sizeGb": "10"}`)
	newNetwork       = post(project+"/global/networks"+asJSON, `{"name": "NAME", "autoCreateSubnetworks": false}`)
	// newLargeCluster has 1,000 nodes in each of a region's three zones.
	newLargeCluster = post("/container/v1/projects/demo-project/locations/us-central1/clusters"+asJSON,
		`{"cluster": {"name": "NAME", "initialNodeCount": 1000, "clusterIpv4Cidr": "/11"}}`)
)

func upload(collection string, i int) request {
	return request{http.MethodPost, "/upload" + collection + asJSON + "&uploadType=media&name=" + name(i), "text/plain", kibibyte}
}

// firstObject downloads the first object of the first bucket.
func firstObject(int) request {
	return request{method: http.MethodGet, path: "/download" + objects + "/" + name(0) + "?alt=media"}
}

// newSubnetwork is a load that gives the first network one /24 after another.
func newSubnetwork(i int) request {
	body := fmt.Sprintf(`{"name": "NAME", "network": %q, "ipCidrRange": "10.%d.%d.0/24"}`, name(0), i/256, i%256)
	return post(project+"/regions/us-central1/subnetworks"+asJSON, body)(i)
}
