package module

import (
	"regexp"
	"slices"
	"strings"
)

// shapes are the forms of made-up values, each with the words in a name that call for it. NAME is what makes a value unique.
// The addresses are those that are set aside for documentation.
var shapes = []struct {
	words *regexp.Regexp
	value string
}{
	{words(`ipv6 (cidr|range|prefixe?)`), `"2001:db8::/32"`},
	{words(`cidr|range|prefixe`), `"192.0.2.0/24"`},
	{words(`e?mail|service account`), `"NAME@example.com"`},
	{words(`ipv6`), `"2001:db8::1"`},
	{words(`ip|ipv4|addresse?`), exampleAddress},
	{words(`url|uri|endpoint`), `"https://NAME.example.com"`},
	{words(`domain|fqdn|host|hostname`), `"NAME.example.com"`},
	{words(`region|location`), `"us-central1"`},
	{words(`storage class`), `"STANDARD"`},
	{words(`number|port|size`), `1`},
	{words(`enabled?`), `false`},
	{words(`id|name|key|secret|token|password`), `"NAME"`},
}

const exampleAddress = `"192.0.2.1"`

// LooksMadeUp reports whether a text holds a part of a stand-in value.
func LooksMadeUp(text string) bool { return madeUpPart.MatchString(strings.ToLower(text)) }

// words matches a name, with spaces between its words, that ends in one of some alternatives. "Block" or "range" may follow.
func words(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`\b(` + alternatives + `)s?( block| range)?s?$`)
}

var (
	madeUpPart = regexp.MustCompile(`stand-in-|192\.0\.2\.|2001:db8:`)
	nonWord    = regexp.MustCompile(`[^a-z0-9]+`)
	plural     = regexp.MustCompile(`([^isun]s|[aeiou]ns| list| ipv[46])$`)
	namesMap   = regexp.MustCompile(`\b(annotations|labels|outputs|values)$`)
	// beforePrefixLength matches what follows an address in "${chomp(...)}/32".
	beforePrefixLength = regexp.MustCompile(`^[)\s]*}/\d\d`)
)

// makeUp returns an expression for what some steps pick from a node. The node's provider is not at hand
// to give the type, so the form is guessed from the nearest name that suggests one.
func makeUp(address string, read reading, steps []step, unique string) string {
	var names []string
	for _, s := range slices.Backward(steps) {
		if s.name != "" {
			names = append(names, spaced(s.name))
		}
	}
	var attribute string // that is read as a whole
	if len(steps) > 0 && !steps[len(steps)-1].isKey {
		attribute = spaced(steps[len(steps)-1].name)
	}
	if namesMap.MatchString(attribute) {
		return "{}"
	}

	value := shapeOf(append(names, spaced(address), spaced(read.argument)))
	if beforePrefixLength.Match(read.file.Bytes[read.at.End.Byte:]) {
		value = exampleAddress
	}
	value = strings.ReplaceAll(value, "NAME", unique)
	if read.isList || plural.MatchString(attribute) || slices.ContainsFunc(steps, func(s step) bool { return s.isSplat }) {
		return "[" + value + "]"
	}
	return value
}

func shapeOf(names []string) string {
	for _, name := range names {
		for _, shape := range shapes {
			if shape.words.MatchString(name) {
				return shape.value
			}
		}
	}
	return `"NAME"`
}

func spaced(name string) string { return nonWord.ReplaceAllString(strings.ToLower(name), " ") }
