//go:build linux

// Bench measures a gcpsim binary, and prints the tables of docs/performance.md.
// It reads each server's CPU time and memory from /proc.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var (
	gcpsimPath = flag.String("gcpsim", "bin/gcpsim", "the binary to measure")
	otherPath  = flag.String("fake-gcs-server", "fake-gcs-server", "the binary to compare it with")
	only       = flag.String("only", "", "run only the rows whose names match this regular expression")
	rounds     = flag.Int("rounds", 3, "how often to measure a row; the median is printed")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	info, err := os.ReadFile("/proc/cpuinfo")
	must(err)
	fmt.Printf("%d cores of %s, %s\n", runtime.NumCPU(), field(string(info), "model name"), runtime.Version())
	compareChecks()
	measureScale()
	compareWithFakeGCS()
}

// must ends the run on an error. The kernel then kills the servers, as [start] asks it to.
func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// measure prints a row of figures, unless the flag -only leaves it out.
func measure(name string, figures func() []string) {
	if regexp.MustCompile(*only).MatchString(name) {
		row(append([]string{name}, figures()...)...)
	}
}

func heading(columns ...string) {
	fmt.Println()
	row(columns...)
	row(slices.Repeat([]string{"---"}, len(columns))...)
}

func row(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// field returns the value of a "name: value" line in a file of /proc.
func field(text, name string) string {
	match := regexp.MustCompile(`(?m)^` + name + `\s*:\s*(.*)$`).FindStringSubmatch(text)
	if match == nil {
		return "unknown"
	}
	return match[1]
}
