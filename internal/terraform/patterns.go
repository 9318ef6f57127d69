package terraform

import (
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/lazy"
)

// Any string of a configuration may be a path that some function or provider will read,
// so each is made a glob pattern, with a star for what only a run can know.

const longestPath = 1024

var placeholders = lazy.Regexp(`\$\{[^}]*\}|%[sdv]|\*+`)

// patternsIn returns the patterns of a configuration or variables file.
func patternsIn(file string) []string {
	parsed := parseFile(file)
	body, native := parsed.Body.(*hclsyntax.Body)
	if !native {
		return patternsInJSON(parsed.Bytes)
	}
	var texts []string
	prose := map[hclsyntax.Node]bool{}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if attribute, ok := node.(*hclsyntax.Attribute); ok && attribute.Name == "description" {
			prose[attribute.Expr] = true
		}
		if template, ok := node.(*hclsyntax.TemplateExpr); ok && !prose[node] {
			var text strings.Builder
			for _, part := range template.Parts {
				if _, literal := part.(*hclsyntax.LiteralValueExpr); literal {
					text.WriteString(constant(part))
				} else {
					text.WriteString("${}")
				}
			}
			texts = append(texts, text.String())
		}
		return nil
	})
	return patternsOf(texts...)
}

func patternsInJSON(content []byte) []string {
	var value any
	_ = json.Unmarshal(content, &value) // the tool reports a mistake
	return patternsOf(markedStrings(value, true)...)
}

// quoted finds the strings inside an expression that is itself in a string, as in JSON.
var quoted = lazy.Regexp(`"([^"]+)"`)

func patternsOf(texts ...string) []string {
	var patterns []string
	for _, text := range texts {
		for _, inner := range quoted().FindAllStringSubmatch(text, -1) {
			patterns = append(patterns, patternsOf(inner[1])...)
		}
		if len(text) > longestPath || strings.ContainsAny(text, "\n\"") {
			continue
		}
		pattern := strings.ReplaceAll(placeholders().ReplaceAllString(text, "*"), "[", "[[]")
		// What leads a path, such as path.module, is one of the folders that patterns start from.
		if rest, ok := strings.CutPrefix(pattern, "*/"); ok {
			pattern = "./" + rest
		}
		// Stars alone would name everything, and an absolute path is not the copy's to serve.
		if (strings.Trim(pattern, "*/.-_ ") != "" || strings.Contains(pattern, "..")) && !strings.HasPrefix(pattern, "/") {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// expect notes patterns for addNamed. They may start from a module, or from the root, where the tool runs.
func (r *replica) expect(dir string, patterns []string) {
	for _, start := range []string{dir, r.root} {
		if r.patterns[start] == nil {
			r.patterns[start] = map[string]bool{}
		}
		for _, pattern := range patterns {
			if _, known := r.patterns[start][pattern]; !known {
				r.patterns[start][pattern] = false
			}
		}
	}
}

// addNamed copies what the patterns match, until they lead to no new folder to start from.
func (r *replica) addNamed(ctx context.Context) error {
	for more := true; more; {
		more = false
		for _, start := range slices.Sorted(maps.Keys(r.patterns)) {
			for _, pattern := range slices.Sorted(maps.Keys(r.patterns[start])) {
				if r.patterns[start][pattern] {
					continue
				}
				r.patterns[start][pattern], more = true, true
				if err := r.addMatches(ctx, start, pattern); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *replica) addMatches(ctx context.Context, start, pattern string) error {
	// Glob takes no "..", and start itself must not be read as a pattern.
	dir, rest := start, filepath.ToSlash(filepath.Clean(pattern))
	for rest == ".." || strings.HasPrefix(rest, "../") {
		dir, rest = filepath.Dir(dir), filepath.ToSlash(filepath.Clean("."+rest[2:]))
	}
	if strings.Trim(rest, "*/") == "" {
		rest = "." // the other strings say which of its entries
	}
	matches, _ := fs.Glob(os.DirFS(dir), rest) // a bad pattern is no path
	for _, match := range matches {
		path := filepath.Join(dir, match)
		// A string that may match by chance is no reason to copy, or refuse, something large.
		isPath, isExact := strings.Contains(pattern, "/"), !strings.Contains(filepath.Base(rest), "*")
		var err error
		switch {
		case !isFolder(path):
			err = r.add(ctx, path, isPath || isExact)
		case r.holdsModule(path):
			err = r.addSurroundings(ctx, path, start)
		case isPath || isExact:
			err = r.add(ctx, path, isPath && isExact)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (r *replica) holdsModule(dir string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	return err == nil && slices.ContainsFunc(slices.Collect(maps.Keys(r.modules)), func(module string) bool { return within(dir, module) })
}

// addSurroundings serves a name such as "${path.module}/../..", to which other strings get appended.
func (r *replica) addSurroundings(ctx context.Context, dir, namedFrom string) error {
	dir, err := r.resolve(dir)
	if err != nil || r.modules[dir] {
		return err
	}
	r.expect(dir, slices.DeleteFunc(slices.Collect(maps.Keys(r.patterns[namedFrom])), func(pattern string) bool {
		return strings.Contains(pattern, "..")
	}))
	return r.addIfSmall(ctx, dir)
}
