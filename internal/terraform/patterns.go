package terraform

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Any string of a configuration may be a path that some function or provider will read,
// so each is made a glob pattern, with a star for what only a run can know.

const longestPath = 1024

var placeholders = regexp.MustCompile(`\$\{[^}]*\}|%[sdv]|\*+`)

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
var quoted = regexp.MustCompile(`"([^"]+)"`)

func patternsOf(texts ...string) []string {
	var patterns []string
	for _, text := range texts {
		for _, inner := range quoted.FindAllStringSubmatch(text, -1) {
			patterns = append(patterns, patternsOf(inner[1])...)
		}
		if len(text) > longestPath || strings.ContainsAny(text, "\n\"") {
			continue
		}
		pattern := strings.ReplaceAll(placeholders.ReplaceAllString(text, "*"), "[", "[[]")
		// What leads a path, such as path.module, is one of the folders that patterns start from.
		if rest, ok := strings.CutPrefix(pattern, "*/"); ok {
			pattern = "./" + rest
		}
		// Stars alone would name everything, and an absolute path is not the copy's to serve.
		if (strings.Trim(pattern, "*/.") != "" || strings.Contains(pattern, "..")) && !strings.HasPrefix(pattern, "/") {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
