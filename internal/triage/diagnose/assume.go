package diagnose

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// assume makes stand-ins for what an attempt failed for lack of, and reports whether it made any.
// The plan tells what the configuration declares, as far as that is known.
func (c *checker) assume(ctx context.Context, config *configuration, failed attempt, planned *tfplan.Plan) bool {
	if !c.Assume || planned == nil {
		return false
	}
	before := len(c.assumed)
	c.incomplete = nil
	for _, request := range failed.missing() {
		c.provide(ctx, request.Missing, request, planned)
	}
	for _, request := range failed.entries {
		for _, seed := range standin.Sought(request, failed.errors()) {
			c.makeStandIn(ctx, seed, planned)
		}
	}
	made := slices.Clone(c.assumed[before:])
	if len(made) == 0 {
		return false
	}
	if slices.ContainsFunc(strings.Split(culprits(failed.failure), "\n"), c.dependsOnRemoteSecret) {
		for _, seed := range made {
			c.secrets.add(seed.Path)
		}
	}
	// Their names may be secrets that are not known yet.
	c.progressf("Made %s for what the configuration only refers to: trying again", report.Count(len(made), "stand-in"))
	c.withdrawDeclared(ctx, config, planned)
	return true
}

// errors returns what the attempt's errors say, without the lines of the configuration that they quote.
func (a attempt) errors() string {
	return dropSnippets(a.failure.Output, func(string) bool { return true })
}

// missing returns the requests for resources whose absence may have failed the attempt.
// The provider also asks for much that it can do without, so only what its errors name counts.
func (a attempt) missing() (requests []journal.Entry) {
	output := tfcli.OneLine(a.errors())
	isImport := strings.Contains(output, "Cannot import non-existent remote object") // which names no id
	for _, entry := range a.entries {
		if entry.Missing != "" && (isImport || strings.Contains(output, nameAt(entry.Missing)) || strings.Contains(output, entry.Error)) {
			requests = append(requests, entry)
		}
	}
	// The order of requests is left to chance, and a network must come before its subnetworks, as "global" does before "regions".
	slices.SortStableFunc(requests, func(a, b journal.Entry) int { return cmp.Compare(a.Missing, b.Missing) })
	return requests
}

// nameAt returns the name in which a path ends.
func nameAt(at string) string {
	name, _ := url.PathUnescape(path.Base(at))
	return cmp.Or(name, path.Base(at))
}

// kindAt returns the collection in which a path ends.
func kindAt(at string) string { return path.Base(path.Dir(at)) }

// provide makes a stand-in at a path that a request needed, and for what holds it, unless it exists or a plan declares it.
func (c *checker) provide(ctx context.Context, at string, request journal.Entry, planned *tfplan.Plan) {
	if declares(planned, at) {
		return
	}
	parent := path.Dir(path.Dir(at))
	scopes := []string{"projects", "locations", "regions", "zones", "global"}
	if strings.Count(parent, "/") >= 3 && !slices.Contains(scopes, kindAt(parent)) && path.Base(parent) != "global" {
		c.provide(ctx, parent, request, planned)
	}
	seed := standin.Bare(at, c.assumedNetwork(at), len(c.assumed))
	if request.Request.Has("reservedPeeringRanges") && kindAt(at) == "addresses" {
		seed = standin.PeeringRange(at, request.Request.Text("network"))
	}
	c.makeStandIn(ctx, seed, planned)
}

// makeStandIn makes a stand-in unless it exists or a plan declares it.
func (c *checker) makeStandIn(ctx context.Context, seed standin.Seed, planned *tfplan.Plan) {
	isIt := func(made standin.Seed) bool { return made.Path == seed.Path }
	if isDeclared(planned, seed) || slices.ContainsFunc(c.assumed, isIt) || slices.Contains(c.withdrawn, seed.Path) {
		return
	}
	if !strings.Contains(seed.Path, "/projects/") {
		seed.Project = cmp.Or(c.Client.Project, clientenv.DefaultProject)
	}
	if c.cloud.admin.Write(ctx, seed.Write("")) == nil {
		c.assumed = append(c.assumed, seed)
		return
	}
	seed.Exact = true // one that breaks Google's rules can still be stored as it is
	if c.cloud.admin.Write(ctx, seed.Write("")) == nil {
		c.assumed = append(c.assumed, seed)
		c.incomplete = append(c.incomplete, seed.Path)
	}
}

// assumedNetwork returns the name of the latest stand-in network in the project of a path, or "".
func (c *checker) assumedNetwork(at string) string {
	project, _, _ := strings.Cut(at, "/regions/")
	for _, seed := range slices.Backward(c.assumed) {
		if path.Dir(seed.Path) == project+"/global/networks" {
			return path.Base(seed.Path)
		}
	}
	return ""
}

// addAssumed lists the stand-ins in a result. Their names may be made of secrets, and only a plan tells which those are.
func (c *checker) addAssumed(result *Result) {
	if slices.ContainsFunc(c.commands, func(cmd *command) bool { return cmd.plan != nil }) {
		result.Limits.Assumed = append(result.Limits.Assumed, slices.Concat(c.assumed, c.replaced)...)
	} else if c.assumed != nil {
		note := "The check made " + report.Count(len(c.assumed), "stand-in") + ", but ended before a plan told which names are sensitive."
		result.Limits.Notes = append(result.Limits.Notes, note)
	}
}

// SeedFile returns a seed file of a result's stand-ins, less those whose names are sensitive.
func SeedFile(result *Result) ([]byte, error) {
	seeds := slices.DeleteFunc(slices.Clone(result.Limits.Assumed), func(s standin.Seed) bool {
		return strings.Contains(s.Path+s.Project, string(tfplan.Sensitive))
	})
	return standin.File("The stand-ins of a check, less any with a sensitive name. Fill them in, and load them with --seed.", seeds)
}
