// Package emulatortest runs Go tests, and terraform-plugin-testing's above all,
// against a fake Google Cloud.
//
// One line takes a package's acceptance tests offline:
//
//	func TestMain(m *testing.M) { emulatortest.Main(m) }
//
// [New] then gives a test a project of its own, in which it can switch mutations and refusals
// and seed resources. If the test fails, it logs what the server changed and refused there.
// [ExpectDiff] and [ExpectReplacement] assert on a plan.
//
// If GCPSIM_URL or a GOOGLE_*_CUSTOM_ENDPOINT variable names a running gcpsim,
// Main and New use that and start none. [Start] always gives a test an emulator of its own.
package emulatortest

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"google.golang.org/api/option"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/envformat"
	"github.com/gcpsim/gcpsim/internal/server/report"
)

// A Cloud is one test's project in an emulator. Its methods fail the test on an error,
// so they are for the test's own goroutine, on which a step's PreConfig runs too.
type Cloud struct {
	URL string // the emulator's origin, such as http://127.0.0.1:8787
	// Project is the id of the test's project. Buckets share one namespace, so start their names with it.
	Project string

	t     testing.TB
	admin *admin.Client
	// scope is the project to which switches and the log are limited. It is empty if the test has its own emulator.
	scope string
	diffs diffLog
}

// New returns a new project in the emulator of [Main], or in one that the environment
// names. Otherwise it starts an emulator, which ends with the test.
func New(t testing.TB) *Cloud {
	t.Helper()
	c := &Cloud{Project: "test-" + strings.ToLower(rand.Text()[:12]), t: t}
	url, server, err := findOrStart(t.Context())
	c.must(err)
	if server == nil {
		c.scope = c.Project
	} else {
		t.Cleanup(func() { c.must(server.Close()) })
	}
	c.connect(url)
	return c
}

// Start starts an emulator with options of its own, which ends with the test, whatever [Main] or
// the environment names. Nothing shares it, so the project is "demo-project", as in a scenario.
// Follow it with [Cloud.Setenv] for a provider that is configured by the environment.
func Start(t testing.TB, options ...emulator.Option) *Cloud {
	t.Helper()
	c := &Cloud{Project: clientenv.DefaultProject, t: t}
	server, err := emulator.New(options...)
	c.must(err)
	t.Cleanup(func() { c.must(server.Close()) })
	c.connect(server.URL())
	return c
}

func (c *Cloud) connect(url string) {
	c.URL, c.admin, c.diffs.cloud = url, admin.NewClient(url), c
	c.t.Cleanup(c.explainFailure)
}

// Setenv gives the process the environment of [Main], with the test's project, until
// the test ends. Like [testing.T.Setenv] it is not for parallel tests. A provider that
// runs inside the test's process may have read its proxy settings already: use Main for one.
func (c *Cloud) Setenv() {
	c.t.Helper()
	env, err := environment(c.t.Context(), c.URL, c.t.TempDir(), c.Project)
	c.must(err)
	for name, value := range env {
		c.t.Setenv(name, value) // which restores it, whatever becomes of it next
	}
	c.must(apply(env))
}

// blockEndpoints never grows, because a provider refuses an argument that it lacks.
var blockEndpoints = regexp.MustCompile(`^GOOGLE_(COMPUTE|CONTAINER|NOTEBOOKS|RESOURCE_MANAGER|STORAGE|WORKBENCH)_CUSTOM_ENDPOINT$`)

// ProviderBlock returns the HCL that configures a provider, such as "google", with the
// test's project, a region, a zone, a dummy access_token, and the custom endpoints of
// compute, container, notebooks, resource_manager, storage and workbench.
// hashicorp/google makes some calls that ignore endpoints, so it also needs [Main] or [Cloud.Setenv].
func (c *Cloud) ProviderBlock(name string) string {
	c.t.Helper()
	if !hclsyntax.ValidIdentifier(name) {
		c.t.Fatalf("gcpsim: %q is not a provider's name", name)
	}
	env, err := clientenv.Portable(c.URL, clientenv.Options{Project: c.Project})
	c.must(err)
	maps.DeleteFunc(env, func(variable, _ string) bool {
		return strings.HasSuffix(variable, "_CUSTOM_ENDPOINT") && !blockEndpoints.MatchString(variable)
	})
	return envformat.ProviderBlock(name, env)
}

// ClientOptions points one of Google's REST clients at the emulator. The API is named as
// in its package's path: "container" for google.golang.org/api/container/v1. The two whose
// clients hold the version may add it: "compute/beta".
func (c *Cloud) ClientOptions(api string) []option.ClientOption {
	if api == "compute" || api == "storage" {
		api += "/v1"
	}
	// A client of its own brings no credentials and heeds no proxy.
	transport := new(http.Transport)
	c.t.Cleanup(transport.CloseIdleConnections)
	return []option.ClientOption{option.WithEndpoint(c.URL + "/" + api + "/"), option.WithHTTPClient(&http.Client{Transport: transport})}
}

// AsOf makes the server behave, for this test, as Google did on a day, given as YYYY-MM-DD.
func (c *Cloud) AsOf(date string) {
	c.t.Helper()
	c.must(c.admin.Choose(c.t.Context(), c.scope, behaviour.Choice{AsOf: date}))
}

// DisableMutation turns off, for this test, the mutations whose ids match a glob.
func (c *Cloud) DisableMutation(glob string) {
	c.t.Helper()
	c.setSwitch(behaviour.Switch{Class: behaviour.Mutation, Glob: glob})
}

// EnableMutation turns on, for this test, the mutations whose ids match a glob.
func (c *Cloud) EnableMutation(glob string) {
	c.t.Helper()
	c.setSwitch(behaviour.Switch{Class: behaviour.Mutation, Glob: glob, On: true})
}

// DisableRefusal makes the server accept, for this test, what the refusals whose ids match a glob would reject.
func (c *Cloud) DisableRefusal(glob string) {
	c.t.Helper()
	c.setSwitch(behaviour.Switch{Class: behaviour.Refusal, Glob: glob})
}

// EnableRefusal turns on, for this test, the refusals whose ids match a glob.
func (c *Cloud) EnableRefusal(glob string) {
	c.t.Helper()
	c.setSwitch(behaviour.Switch{Class: behaviour.Refusal, Glob: glob, On: true})
}

func (c *Cloud) setSwitch(s behaviour.Switch) {
	c.t.Helper()
	c.must(c.admin.Choose(c.t.Context(), c.scope, behaviour.Choice{Switches: []behaviour.Switch{s}}))
}

// Seed creates a resource from its JSON, by the same rules as a client's request.
// The path is that of the URL which reads it, such as "storage/v1/b/my-bucket".
// Any fields in without are then taken out, as if the resource were older than they are.
func (c *Cloud) Seed(path, body string, without ...string) {
	c.t.Helper()
	c.write(engine.DirectWrite{Path: path, Project: c.Project, Without: without}, body)
}

// Change applies a JSON merge patch to a resource behind Terraform's back: null removes a field.
func (c *Cloud) Change(path, patch string) {
	c.t.Helper()
	c.write(engine.DirectWrite{Action: journal.Updated, Path: path}, patch)
}

// Delete deletes a resource behind Terraform's back.
func (c *Cloud) Delete(path string) {
	c.t.Helper()
	c.write(engine.DirectWrite{Action: journal.Deleted, Path: path}, "{}")
}

// Request calls the API as a client would, and fails the test unless the call succeeds.
// The path may have a query, as in "/storage/v1/b?project=demo-project". The body is JSON, or empty.
func (c *Cloud) Request(method, path, body string) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+"/"+strings.TrimPrefix(path, "/"), strings.NewReader(body))
	c.must(err)
	request.Header.Set("Content-Type", "application/json")
	direct := http.Client{Transport: &http.Transport{DisableKeepAlives: true}} // heeds no proxy
	response, err := direct.Do(request)
	c.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	c.must(err)
	if response.StatusCode >= http.StatusMultipleChoices {
		c.t.Fatalf("gcpsim: %s %s: %s: %s", method, path, response.Status, answer)
	}
}

func (c *Cloud) write(write engine.DirectWrite, body string) {
	c.t.Helper()
	var err error
	write.Body, err = document.Parse([]byte(body))
	if err != nil {
		c.t.Fatalf("gcpsim: the JSON for %s cannot be read: %v", write.Path, err)
	}
	c.must(c.admin.Write(c.t.Context(), write))
}

// explainFailure logs, if the test failed, what the server changed and what it refused.
func (c *Cloud) explainFailure() {
	if !c.t.Failed() {
		return
	}
	explanation, err := c.explain(context.Background()) // the test's own context has ended by now
	switch {
	case err != nil:
		c.t.Logf("gcpsim: %v", err)
	case explanation == "":
		c.t.Logf("gcpsim: the server changed nothing in project %s.", c.Project)
	default:
		c.t.Logf("gcpsim, in project %s:\n%s", c.Project, explanation)
	}
}

func (c *Cloud) explain(ctx context.Context) (string, error) {
	entries, err := c.admin.Journal(ctx, journal.Query{Project: c.scope})
	if err != nil {
		return "", err
	}
	refusals, err := c.admin.RefusalsIn(ctx, entries)
	lift := func(id string) string {
		return fmt.Sprintf("cloud.DisableRefusal(%q), or %s", id, report.DisableFlag(id))
	}
	return c.diffs.text + report.Details(entries) + report.Refusals(refusals, lift), err
}

func (c *Cloud) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatalf("gcpsim: %v", err)
	}
}
