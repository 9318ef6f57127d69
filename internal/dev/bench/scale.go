//go:build linux

package main

import (
	"fmt"
	"os"
	"time"
)

// measureScale measures what an emulator's size costs.
func measureScale() {
	heading("Scale", "Target", "Measured", "From")
	measure("The third 300 subnetworks in one network, over the first 300", func() []string {
		return append([]string{"1.5"}, medianRatio(timeSubnetworks)...)
	})
	measure("Another project's longest write while a 3,000-node cluster is made, over that create", func() []string {
		return append([]string{"0.1"}, medianRatio(timeWritesBesideCluster)...)
	})
	measure("Restart with 100,000 objects in a data folder", func() []string {
		cpu, memory := restartCost(100_000)
		return []string{"3 CPU-s, 280 MiB", fmt.Sprintf("%.1f CPU-s, %.0f MiB", cpu, memory), "the start and a first download"}
	})
}

// medianRatio returns the ratio of the medians of two times that are taken together, and those medians.
func medianRatio(times func() (first, second time.Duration)) []string {
	var firsts, seconds []float64
	for range *rounds {
		first, second := times()
		firsts, seconds = append(firsts, first.Seconds()), append(seconds, second.Seconds())
	}
	return []string{fmt.Sprintf("%.2f", median(firsts)/median(seconds)), secondsOver(median(firsts), median(seconds))}
}

// timeSubnetworks returns the server's CPU time for the third and the first 300 subnetworks of a network.
func timeSubnetworks() (third, first time.Duration) {
	const batch = 300
	s, _ := start(gcpsim())
	defer s.stop()
	s.send(newNetwork(0))
	first = s.run(newSubnetwork, 0, batch)
	s.run(newSubnetwork, batch, batch)
	return s.run(newSubnetwork, 2*batch, batch), first
}

// timeWritesBesideCluster creates a cluster, and meanwhile one disk after another in a second project.
func timeWritesBesideCluster() (longestWrite, create time.Duration) {
	const pause = 50 * time.Millisecond
	s, _ := start(gcpsim())
	defer s.stop()
	s.send(newDiskElsewhere(0))
	created := make(chan time.Duration)
	go func() { created <- s.timed(newLargeCluster(0)) }()
	for i := 1; ; i++ {
		select {
		case create = <-created:
			return longestWrite, create
		case <-time.After(pause):
			longestWrite = max(longestWrite, s.timed(newDiskElsewhere(i)))
		}
	}
}

// restartCost returns the CPU seconds and the peak mebibytes of a server that starts on a folder of objects.
func restartCost(objects int) (cpu, memory float64) {
	dir, err := os.MkdirTemp("/dev/shm", "gcpsim-bench-") // on a disk, every upload would wait for its syncs
	must(err)
	defer os.RemoveAll(dir)
	s, _ := start(gcpsim("--data-dir", dir))
	s.uploadObjects(objects)
	s.stop()

	var cpus, peaks []float64
	for range *rounds {
		s, _ = start(gcpsim("--data-dir", dir))
		s.send(firstObject(0))
		cpus, peaks = append(cpus, s.cpu().Seconds()), append(peaks, s.mebibytes("VmHWM"))
		s.stop()
	}
	return median(cpus), median(peaks)
}
