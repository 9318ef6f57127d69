// Package seed reads a file of the resources that an emulator starts with.
package seed

import (
	"cmp"

	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// The names of these types appear in error messages.
type (
	file struct {
		Resources []resource `yaml:"resources"`
	}
	resource struct {
		Path    string                    `yaml:"path"`
		Project string                    `yaml:"project"`
		Body    map[string]yamlfile.Value `yaml:"body"`
		Exact   bool                      `yaml:"exact"`
		Content string                    `yaml:"content"`
		Bare    bool                      `yaml:"bare"`
		Without []string                  `yaml:"without"`
	}
)

// Read returns the writes that a YAML or JSON seed file stands for, in its order.
func Read(path string) ([]engine.DirectWrite, error) {
	var f file
	at, err := yamlfile.Read(path, &f)
	if err != nil {
		return nil, err
	}
	at.Require(f.Resources != nil, `a seed file needs a list named "resources"`)
	writes := make([]engine.DirectWrite, len(f.Resources))
	for i, r := range f.Resources {
		at := at.Key("resources").Item(i)
		at.Require(r.Path != "", "a resource needs a path, such as compute/v1/projects/demo-project/global/networks/my-network")
		writes[i] = engine.DirectWrite{
			Origin: at.String(), Path: r.Path, Project: cmp.Or(r.Project, clientenv.DefaultProject),
			Body: yamlfile.Object(r.Body), Exact: r.Exact, Content: r.Content, Bare: r.Bare, Without: r.Without,
		}
	}
	return writes, at.Err()
}
