package replica

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A silent read is a call that gives no error if a file is missing: fileset, fileexists, or a
// read inside try or can. Without tripwires, nothing would show that the copy lacked the file.

// silentRead matches a text that may hold a silent read, or render a template that does.
var silentRead = regexp.MustCompile(`\b(fileset|fileexists|templatefile|templatestring)\s*\(|(?s)\b(try|can)\s*\(.*file\w*\s*\(`)

// coverSilentReads copies all that the silent reads of a module in the replica can find, or refuses the module.
func (c *copier) coverSilentReads(ctx context.Context, module string) error {
	dir, err := filepath.Rel(c.of(c.root), module)
	if err != nil {
		return err
	}
	scope := tffile.PathScope(filepath.ToSlash(dir), ".")

	for _, path := range tffile.In(module, tffile.IsLoaded) {
		name := filepath.Join(dir, filepath.Base(path))
		file := tffile.ReadLeniently(path)
		body, isNative := file.Body.(*hclsyntax.Body)
		if !isNative {
			if silentRead.Match(file.Bytes) {
				return errNotCovered(name, "a function")
			}
			continue
		}
		calls := callsIn(body)
		for _, call := range calls {
			covered, err := c.cover(ctx, call, isCaught(call, calls), scope)
			if err != nil {
				return err
			}
			if !covered {
				return errNotCovered(fmt.Sprintf("%s:%d", name, call.NameRange.Start.Line), call.Name)
			}
		}
	}
	return nil
}

func errNotCovered(place, function string) error {
	return fmt.Errorf("%s: %s may look for files that the private copy lacks, and this system would not show that: "+
		"build its path from path.module and constants, within %s, or check it on Linux; "+
		"on Windows, Developer Mode is enough unless a provider or a provisioner is allowed", place, function, firstCopy)
}

// callsIn returns the calls of functions in a file, in the order of the text.
func callsIn(body *hclsyntax.Body) []*hclsyntax.FunctionCallExpr {
	calls := tffile.Nodes[*hclsyntax.FunctionCallExpr](body)
	for _, call := range calls {
		call.Name = strings.TrimPrefix(call.Name, "core::")
	}
	slices.SortFunc(calls, func(a, b *hclsyntax.FunctionCallExpr) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte })
	return calls
}

// isCaught reports whether a call stands inside try or can.
func isCaught(call *hclsyntax.FunctionCallExpr, all []*hclsyntax.FunctionCallExpr) bool {
	return slices.ContainsFunc(all, func(outer *hclsyntax.FunctionCallExpr) bool {
		return (outer.Name == "try" || outer.Name == "can") && outer.Range().Overlaps(call.Range())
	})
}

// cover copies what a call can silently miss. It reports false if that is unknown or too much.
func (c *copier) cover(ctx context.Context, call *hclsyntax.FunctionCallExpr, caught bool, scope *hcl.EvalContext) (bool, error) {
	switch call.Name {
	case "fileset":
		dir, knownDir := textArgument(call, 0, scope)
		pattern, knownPattern := textArgument(call, 1, scope)
		if !knownDir || !knownPattern {
			return false, nil
		}
		path := filepath.Join(dir, pattern)
		wildcard := strings.IndexAny(path, "*?[{")
		if wildcard >= 0 {
			if strings.Contains(path[wildcard:], "..") {
				return false, nil
			}
			path = filepath.Dir(path[:wildcard])
		}
		return c.copyWhole(ctx, path)
	case "templatestring":
		return false, nil
	}
	isTemplate := call.Name == "templatefile"
	readsFile := strings.HasPrefix(call.Name, "file")
	isSilent := isTemplate || call.Name == "fileexists" || caught && readsFile
	path, known := textArgument(call, 0, scope)
	if !isSilent {
		if readsFile || call.Name == "pathexpand" {
			return true, c.home.copyNamedFile(ctx, path)
		}
		return true, nil
	}
	if !known {
		return false, nil
	}
	covered, err := c.copyWhole(ctx, path)
	if covered && isTemplate {
		template, _ := os.ReadFile(fileutil.PathFrom(c.of(c.root), fileutil.ExpandHome(path))) // the tool could not read it either
		covered = !silentRead.Match(template)
	}
	return covered, err
}

// textArgument returns an argument of a call, or false if it needs more than the scope has.
func textArgument(call *hclsyntax.FunctionCallExpr, i int, scope *hcl.EvalContext) (string, bool) {
	if i >= len(call.Args) {
		return "", false
	}
	return tffile.EvalString(call.Args[i], scope)
}

// copyWhole copies the file or folder that a path leads to from the root module. It reports whether there was room.
func (c *copier) copyWhole(ctx context.Context, path string) (bool, error) {
	rest, isInHome := fileutil.CutHome(path)
	if isInHome && c.home != nil {
		return c.home.copyWhole(ctx, "."+rest)
	}
	if isInHome || filepath.IsAbs(path) {
		return true, nil // it does not lead into the copy
	}
	path = filepath.Join(c.root, path)
	if c.isHidden(path) || !fileutil.Exists(path) {
		return true, nil
	}
	target, err := c.resolve(path)
	if err != nil || c.shared[target] {
		return false, err
	}
	return c.copyOutward(ctx, []string{target}, firstCopy, func(string) bool { return false })
}

// fileFunction matches a call of file, fileset, templatefile and the like.
var fileFunction = regexp.MustCompile(`file\w*\s*\(`)

// readsFiles reports whether a module may call a function that reads a file.
func readsFiles(dir string) bool {
	return slices.ContainsFunc(tffile.In(dir, tffile.IsLoaded), func(file string) bool {
		content, _ := os.ReadFile(file)
		return fileFunction.Match(content)
	})
}
