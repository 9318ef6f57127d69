// Package stateguard keeps Terraform from writing an emulator's fakes over the
// state of real infrastructure. It reads the files that Terraform would read, and
// takes a file that it cannot understand as a reason to refuse.
package stateguard

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/report"
)

// A Run is a command that is about to be pointed at an emulator.
type Run struct {
	Dir     string
	Command []string // Terraform, or anything that may start it
	Environ []string

	EmulatorURL string
	// WrittenKinds are what clients have stored in the emulator, by project. State of no such project cannot have come from it.
	WrittenKinds map[string][]string
}

// A Refusal says what puts state at risk, and what to do instead.
type Refusal struct{ Reason, Advice string }

func (r *Refusal) Error() string { return report.Escape(r.Reason) + "\n" + r.Advice }

// Check returns a [*Refusal] if a run could overwrite real state, or if that cannot be ruled out.
func Check(run Run) error {
	use := readUse(run)
	for _, dir := range use.dirs {
		refusal, err := checkDir(run, use, dir)
		if err != nil {
			refusal = &Refusal{
				Reason: "cannot tell which state Terraform would use: " + err.Error(),
				Advice: "Correct that, or work in a copy of the configuration that has no backend and no state.",
			}
		}
		if refusal != nil {
			return refusal
		}
	}
	return nil
}

func checkDir(run Run, use use, dir string) (*Refusal, error) {
	backends, err := findBackends(use, dir)
	if err != nil {
		return nil, err
	}
	for _, b := range backends {
		if refusal := checkBackend(b, run.EmulatorURL); refusal != nil {
			return refusal, nil
		}
	}
	files, err := findStateFiles(use, dir, backends)
	if err != nil {
		return nil, err
	}
	used := usedProjects(run.WrittenKinds, backends)
	for _, file := range files {
		held, err := readHoldings(file)
		switch {
		case err != nil:
			return nil, err
		case len(held.resources) == 0:
		case len(run.WrittenKinds) == 0:
			return refuseState(file, held.resources, "the emulator is empty"), nil
		case len(used) == 0:
			return refuseMigration(file, held.resources), nil
		case len(held.projects) > 0 && !slices.ContainsFunc(held.projects, func(project string) bool { return used[project] }):
			return refuseState(file, held.resources, "no client of the emulator has used any project in it ("+summarise(held.projects)+")"), nil
		}
	}
	return nil, nil
}

// usedProjects returns those from which local state could have come. A gcs backend cannot start until
// someone makes its bucket, so that is no sign of it: "init" would move real state there, and empty the file.
func usedProjects(written map[string][]string, backends []backend) map[string]bool {
	hasGCS := slices.ContainsFunc(backends, func(b backend) bool { return b.kind == "gcs" })
	used := map[string]bool{}
	for project, kinds := range written {
		if slices.ContainsFunc(kinds, func(kind string) bool { return !hasGCS || !strings.HasPrefix(kind, "storage.") }) {
			used[project] = true
		}
	}
	return used
}

func checkBackend(b backend, emulatorURL string) *Refusal {
	var reason string
	switch endpoint := b.settings[endpointSetting]; {
	case b.kind != "local" && b.kind != "gcs":
		reason = fmt.Sprintf("%s selects the %q backend", b.source, b.kind)
	case b.kind == "gcs" && endpoint != "" && !strings.HasPrefix(endpoint, strings.TrimSuffix(emulatorURL, "/")+"/"):
		reason = fmt.Sprintf("%s gives the \"gcs\" backend its own endpoint, %q", b.source, endpoint)
	default:
		return nil
	}
	return &Refusal{
		Reason: reason + ", so an apply would write fakes to real state.",
		Advice: `Work in a copy of the configuration without its backend block and its .terraform folder.
Or, until you are done, set TF_DATA_DIR=.terraform-gcpsim and put this in gcpsim_override.tf:
  terraform {
    backend "local" {}
  }`,
	}
}

func refuseState(file string, resources []string, sign string) *Refusal {
	return &Refusal{
		Reason: fmt.Sprintf("%s holds %s, and %s, so an apply would replace that state with fakes.", file, summarise(resources), sign),
		Advice: `If the state is real, work in a copy of the configuration without it.
If an earlier run of gcpsim left it, delete it. To keep resources from one command
to the next, give each the same --data-dir, or start "gcpsim serve" and pass --url.`,
	}
}

func refuseMigration(file string, resources []string) *Refusal {
	return &Refusal{
		Reason: fmt.Sprintf(`%s holds %s, and "init" could move that state to the emulator's "gcs" backend, where it would be lost.`,
			file, summarise(resources)),
		Advice: `If the state is real, work in a copy of the configuration without it.
If it came from this emulator, as when Terraform made the backend's bucket, it is safe to move.`,
	}
}

func summarise(names []string) string {
	if len(names) == 1 {
		return fmt.Sprintf("%q", names[0])
	}
	return fmt.Sprintf("%q and %d more", names[0], len(names)-1)
}

// resolve returns where a path leads for a process whose working folder is dir.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
