//go:build linux

package main

import (
	"fmt"
	"time"
)

const starts = 51

// compareWithFakeGCS measures gcpsim beside fake-gcs-server. These figures have no target.
func compareWithFakeGCS() {
	heading("Figure", "gcpsim", "fake-gcs-server")
	measure("Process start to the first Compute answer", func() []string { return timeStarts(firstCompute) })
	measure("Process start to the first Storage answer", func() []string { return timeStarts(firstStorage) })
	measure("Resident memory after a first request", func() []string {
		return []string{
			resident(gcpsim(), func(s *server) { s.send(firstCompute) }),
			resident(fakeGCS, func(s *server) { s.send(newBucket(0)) }),
		}
	})
	measure("Resident memory with 10,000 objects of 1 KiB", func() []string {
		fill := func(s *server) { s.uploadObjects(10_000) }
		return []string{resident(gcpsim(), fill), resident(fakeGCS, fill)}
	})
}

// timeStarts returns each program's median time to its first answer. That of fake-gcs-server is always to a Storage request.
func timeStarts(first request) []string {
	var own, other []float64
	for range starts {
		own = append(own, timeStart(gcpsim(), first))
		other = append(other, timeStart(fakeGCS, firstStorage))
	}
	return []string{fmt.Sprintf("%.1f ms", median(own)), fmt.Sprintf("%.1f ms", median(other))}
}

// timeStart returns milliseconds.
func timeStart(p program, first request) float64 {
	s, began := start(p)
	defer s.stop()
	s.send(first)
	return time.Since(began).Seconds() * 1000
}

// resident returns the memory of a new server after some use.
func resident(p program, use func(*server)) string {
	s, _ := start(p)
	defer s.stop()
	use(s)
	return fmt.Sprintf("%.0f MiB", s.mebibytes("VmRSS"))
}
