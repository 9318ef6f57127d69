package module

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A StandInValue is a made-up value in the place of a reference to something that was left out.
type StandInValue struct {
	Reference string `json:"reference"` // as it is written
	Value     string `json:"value"`     // in HCL; each instance of a count or for_each has its own suffix
	File      string `json:"file"`
	Line      int    `json:"line"`
}

// standInPrefix starts the name of the local value that takes the place of a node.
// It has as many instances as the node, each an object with an attribute for every way in which the node is read.
const standInPrefix = "gcpsim_stand_in_"

// chooseStandIns chooses the causes that can be read through stand-in values.
func (g *pruning) chooseStandIns() {
	for _, cause := range g.causes {
		n := cause.node
		g.stoodIn[n] = n.isNative() && (n.isResource() || strings.HasPrefix(n.address, "local."))
	}
	// Only its readers tell what a local value such as yamldecode(data.sops_file.secrets.raw) must hold, so it is stood in itself.
	for p := range partsOf(g.modules) {
		source := g.aliased(p)
		if source != nil && g.reasons[p] == "" && p.module.picksFrom(p.node) {
			g.drop(p, "depends on "+p.module.prefix+source.address)
			g.causes, g.stoodIn[p.node] = append(g.causes, p), true
		}
	}
}

// aliased returns the node that a local value only reads, if that is stood in.
func (g *pruning) aliased(p part) *node {
	n := p.node
	if !strings.HasPrefix(n.address, "local.") || len(n.needs) == 0 || !n.isNative() {
		return nil
	}
	source := p.module.target(n.needs[0])
	if !g.stoodIn[source] {
		return nil
	}
	read := n.readingOf(n.needs[0])
	_, instance, _ := read.split(source)
	isAll := source.instances != nil && (instance == nil || instance[0].isSplat)
	if isAll || read.at != n.value {
		return nil
	}
	return source
}

// picksFrom reports whether anything in a module takes an attribute or an element from a node.
func (m *module) picksFrom(target *node) bool {
	for _, n := range m.nodes {
		for _, ref := range n.needs {
			if m.target(ref) == target && n.picks(ref) {
				return true
			}
		}
	}
	return false
}

// picks reports whether a node takes an attribute or an element from the local value that it refers to.
func (n *node) picks(ref reference) bool {
	return !ref.isAddress && n.isNative() && len(n.readingOf(ref).steps) > addressLength("local")
}

// A standIns collects the stand-ins of one folder.
type standIns struct {
	*pruning

	module     *module
	attributes map[*node]map[string]string // the expression of each, by name
	splices    map[*file][]splice
	values     []StandInValue
}

// writeStandIns adds the stand-ins to an edit, and points their readers at them.
func (g *pruning) writeStandIns(changes *edit) (values []StandInValue) {
	done := map[*folder]bool{}
	for _, m := range g.modules {
		if done[m.folder] || g.callReason(m) != "" {
			continue
		}
		done[m.folder] = true
		s := &standIns{pruning: g, module: m, attributes: map[*node]map[string]string{}, splices: changes.splices}
		for _, n := range m.nodes {
			if g.reasons[part{m, n}] == "" {
				s.redirect(n, n.needs)
			}
		}
		// A stand-in's count may read another, whose attributes must be known before any is written.
		s.splices = map[*file][]splice{}
		counted := map[*node]bool{}
		for len(counted) < len(s.attributes) {
			for n := range s.attributes {
				if !counted[n] {
					counted[n] = true
					s.redirect(n, n.instanceNeeds())
				}
			}
		}
		for _, n := range m.nodes {
			if counted[n] {
				changes.appended[n.cuts[0].file] += fmt.Sprintf("\nlocals {\n  %s = %s\n}\n", standInName(n), s.expression(n))
			}
		}
		values = append(values, s.values...)
	}
	return values
}

// redirect points those of a node's references that are to something stood in at its stand-in.
func (s *standIns) redirect(n *node, refs []reference) {
	for _, ref := range refs {
		target := s.module.target(ref)
		if !s.stoodIn[target] || ref.isAddress {
			continue
		}
		read := n.readingOf(ref)
		name, instance, rest := read.split(target)
		f, start, end := read.file, read.at.Start.Byte, read.at.End.Byte
		nameEnd := name[len(name)-1].at.End.Byte
		restStart := nameEnd
		if instance != nil {
			restStart = instance[0].at.End.Byte
			read.isList = read.isList && !instance[0].isSplat // which makes the list itself
		}
		s.splices[f] = append(s.splices[f],
			splice{start, nameEnd, "(" + f.newlines(start, nameEnd) + "local." + standInName(target)},
			splice{restStart, end, s.attributeFor(target, read, rest) + f.newlines(restStart, end) + ")"},
		)
	}
}

// attributeFor gives a stand-in the value that some steps pick from it. It returns the step to put in their place.
func (s *standIns) attributeFor(target *node, read reading, steps []step) string {
	if s.attributes[target] == nil {
		s.attributes[target] = map[string]string{}
	}
	var path []string
	for _, next := range steps {
		path = append(path, next.name)
	}
	// The tag follows from the reference alone, so that the two versions of an upgrade agree on it.
	tag := fmt.Sprintf("%.3x", sha256.Sum256(fmt.Appendf(nil, "%s %q %t", target.address, path, read.isList)))
	value := makeUp(target.address, read, steps, "stand-in-"+tag)
	listed := StandInValue{
		Reference: oneLine(string(read.at.SliceBytes(read.file.Bytes))), Value: value,
		File: filepath.ToSlash(read.file.name), Line: read.at.Start.Line,
	}
	if len(steps) == 0 && target.isResource() {
		listed.Value = fmt.Sprintf("{ id = %[1]q, name = %[1]q }", "stand-in-"+tag)
		s.attributes[target]["id"], s.attributes[target]["name"] = quote("stand-in-"+tag), quote("stand-in-"+tag)
		s.values = append(s.values, listed)
		return ""
	}
	if s.attributes[target]["v"+tag] == "" {
		s.attributes[target]["v"+tag] = value
		s.values = append(s.values, listed)
	}
	return ".v" + tag
}

// expression returns the value of a node's stand-in.
func (s *standIns) expression(n *node) string {
	var attributes []string
	for _, name := range slices.Sorted(maps.Keys(s.attributes[n])) {
		attributes = append(attributes, name+" = "+s.attributes[n][name])
	}
	object := "{ " + strings.Join(attributes, ", ") + " }"
	if n.instances == nil {
		return object
	}
	f, at := n.instances.file, n.instances.Expr.Range()
	instances := spliced(f.Bytes, at.Start.Byte, at.End.Byte, s.splices[f])
	object = strings.ReplaceAll(object, "stand-in-", "stand-in-${substr(md5(key), 0, 4)}-")
	if n.instances.Name == "count" {
		return fmt.Sprintf("[for key in range(%s\n) : %s]", instances, object)
	}
	return fmt.Sprintf("{ for key, _ in (%s\n) : key => %s }", instances, object)
}

func standInName(n *node) string { return standInPrefix + strings.ReplaceAll(n.address, ".", "-") }

// StandInTaint follows references forward from the stand-in values.
func (t *Tree) StandInTaint() *Taint {
	return t.taintFrom(func(p part) bool { return strings.HasPrefix(p.node.address, "local."+standInPrefix) })
}

// CountedByStandIns returns the addresses of Google's resources whose number of instances may rest on a stand-in value.
func (t *Tree) CountedByStandIns() (addresses []string) {
	isCounted := t.StandInTaint().decidesInstances
	for p := range partsOf(t.modules) {
		if p.isGoogleResource() && (isCounted(p) || slices.ContainsFunc(p.module.enclosingCalls(), isCounted)) {
			addresses = append(addresses, p.module.prefix+p.node.address)
		}
	}
	return addresses
}
