package module

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// writtenPaths has, by provider and type, the argument that names the one file which a type writes.
var writtenPaths = map[string]map[string]string{
	"hashicorp/archive": {"archive_file": "output_path"},
	"hashicorp/local":   {"local_file": "filename", "local_sensitive_file": "filename"},
}

// pathArgument returns the argument that names the file which a use writes, if that write can and must be confined.
func (a Allowances) pathArgument(m *module, u *use) string {
	source := m.source(u.config.local)
	isJSON := func(d declaration) bool { return tffile.IsJSON(d.file.path) }
	if a.permit(source, u) || u.mode == function || slices.ContainsFunc(u.blocks, isJSON) {
		return ""
	}
	return writtenPaths[source][u.kind]
}

// WritesFiles reports whether [Tree.ConfineWrites] has anything to do.
func (t *Tree) WritesFiles(allowed Allowances) bool {
	for m, u := range t.uses() {
		if allowed.pathArgument(m, u) != "" {
			return true
		}
	}
	return false
}

// terraformsOwn matches the names of the files that Terraform loads, as a pattern of its replace function.
const terraformsOwn = `/(?i)([.](tf|tofu|tfvars|tfstate|lock[.]hcl)([.]json)?)$/`

// ConfineWrites keeps the files of the archive and local providers inside a folder, which must hold the root module
// and no link that leads out. A path outside it is moved below the root module's data folder. A file that Terraform would load,
// such as a generated backend.tf, gets another extension. They are harmless from then on.
func (t *Tree) ConfineWrites(top string, allowed Allowances, rewrite Rewriter) error {
	inside := filepath.ToSlash(top) + "/"
	opening := "[for gcpsim_path in [replace(("
	closing := fmt.Sprintf(`), "%[3]s", "$1.written")] : `+
		`substr(abspath(gcpsim_path), 0, length(%[1]s)) == %[1]s ? gcpsim_path : `+
		`"%[2]s/written/${replace(abspath(gcpsim_path), "/^[/]|:/", "")}"][0]`, quote(inside), tffile.DataFolder, terraformsOwn)

	changes, wrapped := newEdit(), map[hcl.Range]bool{}
	for m, u := range t.uses() {
		argument := allowed.pathArgument(m, u)
		if argument == "" {
			continue
		}
		t.confined = append(t.confined, m.prefix+u.address)
		for _, path := range m.samePaths(u.arguments(argument)) {
			at := path.Expr.Range()
			if !wrapped[at] {
				wrapped[at] = true
				// Two insertions leave the references between them for a later edit to find.
				changes.splices[path.file] = append(changes.splices[path.file],
					splice{at.Start.Byte, at.Start.Byte, opening}, splice{at.End.Byte, at.End.Byte, closing})
			}
		}
	}
	return t.apply(changes, rewrite)
}

// samePaths adds to some paths each source argument that is written as one of them, as when a bucket's object uploads the file.
func (m *module) samePaths(paths []argument) []argument {
	var texts []string
	for _, path := range paths {
		texts = append(texts, path.text())
	}
	for _, n := range m.nodes {
		for _, u := range n.uses {
			for _, source := range u.arguments("source") {
				if slices.Contains(texts, source.text()) && !tffile.IsJSON(source.file.path) {
					paths = append(paths, source)
				}
			}
		}
	}
	return paths
}
