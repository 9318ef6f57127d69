package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/expression"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// compileFields gives a kind the references and the outputs that a file declares for its resource.
func (c *compiler) compileFields(at place, file File, kind *resource.Kind) {
	if file.Resource == "" {
		at.ok("resource", errors.New("a file with references or outputs must name its resource at the top, such as compute.subnetworks"))
		return
	}
	root, err := c.resource(file.Resource)
	if !at.ok("resource", err) {
		return
	}
	if resource.IsPolicyKind(file.Resource) && (file.References != nil || file.Outputs != nil) {
		at.ok("resource", errPolicyFields)
		return
	}
	for _, path := range slices.Sorted(maps.Keys(file.References)) {
		reference, err := c.reference(root, path, file.References[path])
		at.Key("references").Key(path).Require(err == nil, "references: %v", err)
		kind.References = append(kind.References, reference)
	}
	if file.Outputs != nil {
		c.compileOutputs(at, root, file, kind)
	}
}

func (c *compiler) reference(root schemas, path string, r Reference) (resource.Reference, error) {
	service, _, _ := strings.Cut(r.To, ".")
	reference := resource.Reference{Path: path, Service: service, Weak: r.Weak, Verbatim: true}
	field, err := root.at(path)
	switch {
	case err != nil:
		return reference, err
	case !field.are(discovery.String):
		return reference, fmt.Errorf("%q is not text; for the items of a list, write [] after its name", path)
	case len(r.unknownKeys) > 0:
		return reference, fmt.Errorf("a reference has no key %.80q, only to and weak", r.unknownKeys[0])
	case r.To == "":
		return reference, fmt.Errorf("%q needs the kind of resource that it names, such as compute.networks", path)
	}
	segment, err := c.segment(r.To)
	reference.To = []string{segment}
	return reference, err
}

// compileOutputs sets constants on create, and works out templates on every write.
func (c *compiler) compileOutputs(at place, root schemas, file File, kind *resource.Kind) {
	kind.Outputs = document.Object{}
	var derived []resource.Hook
	for _, key := range slices.Sorted(maps.Keys(file.Outputs)) {
		t := treeCompiler{expressions: c.expressions(root)}
		evaluate, err := t.object("", root, document.Object{key: file.Outputs[key].Tree})
		for _, path := range t.paths {
			err = cmp.Or(err, checkOutput(root, path, file.Code.Owned))
		}
		at.Key("outputs").Key(key).Require(err == nil, "outputs: %v", err)
		switch {
		case err != nil:
		case t.templates == 0:
			constant, _ := evaluate(expression.Input{}) // only a template can fail
			kind.Outputs.Merge(constant)
		default:
			derived = append(derived, func(d *resource.Draft) error {
				tree, err := evaluate(inputOf(mutation.Subject{Doc: d.Doc, Old: d.Old, Sent: d.Sent, Env: d}))
				d.Doc.Mask(tree, t.paths)
				return cannotEvaluate("for the output "+key, err)
			})
		}
	}
	kind.Complete = resource.InOrder(derived...)
}

// checkOutput refuses an output that a client could send.
func checkOutput(root schemas, path string, owned []string) error {
	isOutput := func(s *discovery.Schema) bool { return s.IsOutputAt(path) }
	isOwned := func(pattern string) bool { return document.Covers(pattern, path) }
	if slices.ContainsFunc(root, isOutput) || slices.ContainsFunc(owned, isOwned) {
		return nil
	}
	return fmt.Errorf("a client can send %q, so a change to it needs a mutation, such as a default", path)
}

// compileDoubt returns a doubt that is of no use after a mistake.
func (c *compiler) compileDoubt(at place, d Doubt) resource.Doubt {
	doubt := resource.Doubt{Field: d.Field, Why: d.Why}
	if d.Why == "" {
		at.ok("why", errors.New("a doubt needs a sentence that says what Google may do, and which source hints at it"))
	}
	root, err := c.resource(d.Resource)
	if !at.ok("resource", err) {
		return doubt
	}
	_, err = root.at(d.Field)
	at.ok("field", err)
	if d.If != "" {
		holds := c.condition(at, "for the doubt on "+d.Field, root, nil, d.If)
		doubt.If = func(v *resource.View) (bool, error) { return holds(subjectOf(v)) }
	}
	return doubt
}
