// Package seed reads a file of the resources that an emulator starts with.
package seed

import (
	"cmp"

	"go.yaml.in/yaml/v3"

	"github.com/gcpsim/gcpsim/internal/clientenv"
	"github.com/gcpsim/gcpsim/internal/document"
	api "github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/yamlfile"
)

// The names of these types appear in error messages.
type (
	file struct {
		Resources []resource `yaml:"resources"`
	}
	resource struct {
		Path    string           `yaml:"path"`
		Project string           `yaml:"project"`
		Body    map[string]value `yaml:"body"`
		Exact   bool             `yaml:"exact"`
		Without []string         `yaml:"without"`
	}
)

// Read returns the writes that a YAML or JSON seed file stands for, in its order.
func Read(path string) ([]api.DirectWrite, error) {
	var f file
	at, err := yamlfile.Read(path, &f)
	if err != nil {
		return nil, err
	}
	at.Require(f.Resources != nil, `a seed file needs a list named "resources"`)
	writes := make([]api.DirectWrite, len(f.Resources))
	for i, r := range f.Resources {
		at := at.Key("resources").Item(i)
		at.Require(r.Path != "", "a resource needs a path, such as compute/v1/projects/demo-project/global/networks/my-network")
		writes[i] = api.DirectWrite{
			Origin: at.String(), Path: r.Path, Project: cmp.Or(r.Project, clientenv.DefaultProject),
			Body: objectOf(r.Body), Exact: r.Exact, Without: r.Without,
		}
	}
	return writes, at.Err()
}

// A value is a part of a body. Every scalar is kept as the text that was written, for
// the API's schema to type: YAML would make the version 1.30 the number 1.3.
type value struct{ tree any }

func (v *value) UnmarshalYAML(node *yaml.Node) error {
	switch node.Kind {
	case yaml.MappingNode:
		var fields map[string]value
		err := node.Decode(&fields)
		v.tree = objectOf(fields)
		return err
	case yaml.SequenceNode:
		var items []value
		err := node.Decode(&items)
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = item.tree
		}
		v.tree = list
		return err
	default:
		v.tree = node.Value
		return nil
	}
}

func objectOf(fields map[string]value) document.Object {
	object := make(document.Object, len(fields))
	for key, field := range fields {
		object[key] = field.tree
	}
	return object
}
