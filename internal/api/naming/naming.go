// Package naming checks names against rules that have a length, and changes the case of their first letter.
//
// A counted repeat such as {0,62} is unrolled when it is compiled, which takes up to 5 ms
// at each start of the process. So a rule checks the length separately, and compiles its pattern at first use.
package naming

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// Rule returns a test that a name's length is within bounds, and that all of it matches a regular expression.
func Rule(minLength, maxLength int, expression string) func(name string) bool {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + expression + `)$`) })
	return func(name string) bool {
		length := utf8.RuneCountInString(name)
		return minLength <= length && length <= maxLength && pattern().MatchString(name)
	}
}

var dnsLabel = Rule(1, 63, `[a-z]([-a-z0-9]*[a-z0-9])?`)

// IsDNSLabel reports whether a name is a label by RFC 1035, as most of Google's are: up to 63
// lower-case letters, digits and hyphens, with a letter first and no hyphen last.
func IsDNSLabel(name string) bool { return dnsLabel(name) }

// HasShortParts reports whether each part between a name's dots has 1 to 63 bytes.
func HasShortParts(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if part == "" || len(part) > 63 {
			return false
		}
	}
	return true
}

// UpperFirst returns an ASCII word with its first letter in upper case.
func UpperFirst(word string) string {
	n := min(1, len(word))
	return strings.ToUpper(word[:n]) + word[n:]
}

// LowerFirst returns an ASCII word with its first letter in lower case.
func LowerFirst(word string) string {
	n := min(1, len(word))
	return strings.ToLower(word[:n]) + word[n:]
}
