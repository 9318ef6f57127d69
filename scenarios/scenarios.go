// Package scenarios holds reproductions of bug reports, and runs them with the real
// provider. A scenario is a folder of HCL and a scenario.yaml; docs/scenarios.md describes it.
package scenarios

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/tf/tfvars"
)

//go:embed */[^.]*
var embedded embed.FS

// A Scenario is one report, and the cases that show it, prove its cause and end it.
type Scenario struct {
	Name       string `yaml:"-"` // its folder's
	Title      string `yaml:"title"`
	Report     string `yaml:"report"`    // a link
	AsOf       string `yaml:"as_of"`     // the day whose server is emulated
	Mutations  string `yaml:"mutations"` // a rules file in the folder
	Cause      Cause  `yaml:"cause"`
	Workaround string `yaml:"workaround"`
	Before     []Step `yaml:"before"` // what each case does first
	Cases      []Case `yaml:"cases"`  // the first is the report itself

	files fs.FS
	rules []byte // what the rules file holds
}

// ExpectsNothing reports whether no step expects a diff, an error, an import or a response.
// Such a scenario reproduces nothing, even if all its cases pass.
func (s *Scenario) ExpectsNothing() bool {
	steps := slices.Clone(s.Before)
	for _, c := range s.Cases {
		steps = append(steps, c.Steps...)
	}
	return !slices.ContainsFunc(steps, func(step Step) bool {
		return step.expectsSymptom() || len(step.Imports) > 0 || len(step.Response) > 0
	})
}

// A Cause says why the report's symptom shows.
type Cause struct {
	In          Culprit `yaml:"in"`
	Mutation    string  `yaml:"mutation"` // its id, if the culprit is the server
	Explanation string  `yaml:"explanation"`
}

// A Culprit is where a symptom comes from.
type Culprit string

// The culprits.
const (
	Server        Culprit = "server"
	Provider      Culprit = "provider"
	ProviderSDK   Culprit = "provider's SDK"
	Configuration Culprit = "configuration"
	Unknown       Culprit = "unknown" // not found yet
)

// A Case is a series of steps on an emulator and a state of its own.
type Case struct {
	Name      string      `yaml:"name"`
	Provider  string      `yaml:"provider"` // the version of hashicorp/google
	Dir       string      `yaml:"dir"`      // the root module, if not the scenario's folder
	Vars      tfvars.Vars `yaml:"vars"`
	Disable   []string    `yaml:"disable"` // globs of mutations
	Enable    []string    `yaml:"enable"`
	NoProject bool        `yaml:"no_project"` // leaves the project out of the environment
	Steps     []Step      `yaml:"steps"`

	DisableRefusals []string `yaml:"disable_refusals"` // globs of refusals
	EnableRefusals  []string `yaml:"enable_refusals"`
}

// A Step is a run of Terraform or an API request, and all that it must show.
type Step struct {
	Run        string      `yaml:"run"`  // apply or plan
	Dir        string      `yaml:"dir"`  // the root module, if not the case's
	Vars       tfvars.Vars `yaml:"vars"` // on top of the case's
	Diffs      []Diff      `yaml:"diffs"`
	Imports    []string    `yaml:"imports"`
	Error      string      `yaml:"error"` // words of the error with which the run must fail
	NoAPICalls bool        `yaml:"no_api_calls"`

	Request  string         `yaml:"request"` // such as "GET /storage/v1/b/name"
	Body     map[string]any `yaml:"body"`
	Response map[string]any `yaml:"response"` // values by path; null where there must be none
}

func (s Step) expectsSymptom() bool { return len(s.Diffs) > 0 || s.Error != "" }

// A Diff is a change that a plan must show. It has the fields of [tfplan.Diff].
type Diff struct {
	Address   string        `yaml:"address"`
	Attribute string        `yaml:"attribute"`
	Action    tfplan.Action `yaml:"action"`
	Before    any           `yaml:"before"`
	After     any           `yaml:"after"`
}

// corpusDir holds a scenario for each known pair of a release with a diff and one without.
const corpusDir = "corpus"

// All returns the embedded reports, in order of name. The [Corpus] is not among them.
func All() []*Scenario { return embeddedIn(".") }

// Corpus returns the embedded regression corpus, in order of name. Each scenario's first
// case is a release that shows a diff, and its last a release that does not.
func Corpus() []*Scenario { return embeddedIn(corpusDir) }

func embeddedIn(dir string) (all []*Scenario) {
	for _, name := range namesIn(dir) {
		s, err := loadEmbedded(dir, name)
		if err != nil {
			panic(err) // any test of this package finds it
		}
		all = append(all, s)
	}
	return all
}

func namesIn(dir string) (names []string) {
	folders, _ := embedded.ReadDir(dir) // both are always there
	for _, folder := range folders {
		if folder.Name() != corpusDir {
			names = append(names, folder.Name())
		}
	}
	return names
}

func loadEmbedded(dir, name string) (*Scenario, error) {
	files, err := fs.Sub(embedded, path.Join(dir, name))
	if err != nil {
		return nil, err
	}
	return load(files, name, name)
}

// Find returns the embedded scenario of that name, or else the one at that path: a
// folder or its scenario.yaml. A path comes before the corpus's names.
func Find(nameOrPath string) (*Scenario, error) {
	names := namesIn(".")
	if slices.Contains(names, nameOrPath) {
		return loadEmbedded(".", nameOrPath)
	}
	if !fileutil.Exists(nameOrPath) && slices.Contains(namesIn(corpusDir), nameOrPath) {
		return loadEmbedded(corpusDir, nameOrPath)
	}
	dir := nameOrPath
	if filepath.Base(dir) == fileName {
		dir = filepath.Dir(dir)
	}
	if !fileutil.IsFolder(dir) {
		return nil, fmt.Errorf("%q is neither a folder nor one of the scenarios %s", nameOrPath, strings.Join(names, ", "))
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return load(os.DirFS(absolute), filepath.Base(absolute), dir)
}

// ProviderVersions returns the versions of hashicorp/google that the scenarios of [All] use, such as 7.33.0.
func ProviderVersions() []string { return providerVersions(All()) }

// CorpusVersions is [ProviderVersions] for the [Corpus].
func CorpusVersions() []string { return providerVersions(Corpus()) }

func providerVersions(scenarios []*Scenario) []string {
	var versions []string
	for _, s := range scenarios {
		for _, c := range s.Cases {
			versions = append(versions, c.Provider)
		}
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}
