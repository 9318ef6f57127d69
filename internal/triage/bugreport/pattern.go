package bugreport

import (
	"regexp"
	"sync"
)

// A pattern returns a regular expression, which it compiles on first use.
// Every command links this package, and compiling them all would take a good part of its start.
type pattern func() *regexp.Regexp

func compile(text string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

func compileAll(texts ...string) (patterns []pattern) {
	for _, text := range texts {
		patterns = append(patterns, compile(text))
	}
	return patterns
}

// firstMatch returns the first group of the first pattern that matches, or "".
func firstMatch(text string, patterns ...pattern) string {
	for _, pattern := range patterns {
		match := pattern().FindStringSubmatch(text)
		if match != nil {
			return match[1]
		}
	}
	return ""
}
