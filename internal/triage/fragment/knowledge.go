package fragment

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

var (
	//go:embed values.yaml
	valuesYAML string
	//go:embed standins.yaml
	standInsYAML string
)

// tables hold what is known of Google's resources. The two files describe their fields.
type tables struct {
	Values   []*valueRule
	Needs    []need
	StandIns []*standIn `yaml:"stand_ins"`
	Data     []string
	// SecondaryRanges matches the attributes that name a secondary range of a subnetwork.
	SecondaryRanges *regexp.Regexp `yaml:"secondary_ranges"`
}

type valueRule struct {
	At    *regexp.Regexp
	Value any
	Valid *regexp.Regexp
}

type need struct {
	In    *regexp.Regexp
	OneOf []string `yaml:"one_of"`
}

type standIn struct {
	Type       string
	Link       string
	Spellings  []string
	Public     string
	At         *regexp.Regexp
	ByName     *regexp.Regexp `yaml:"by_name"`
	OnlyByLink bool           `yaml:"only_by_link"`
	Spare      bool
	Exists     *regexp.Regexp
	Scheme     *regexp.Regexp
	Inherits   []string
	Body       string

	pattern   *regexp.Regexp // of Link, with a group for each field
	spellings []*regexp.Regexp
}

var linkField = regexp.MustCompile(`\{(\w+)\}`)

var knowledge = sync.OnceValue(func() *tables {
	t := new(tables)
	decoder := yaml.NewDecoder(strings.NewReader(valuesYAML + standInsYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(t); err != nil {
		panic(err)
	}
	for _, kind := range t.StandIns {
		kind.pattern = linkPattern(`(?:^|/)`, kind.Link) // it may end a URL
		for _, spelling := range kind.Spellings {
			kind.spellings = append(kind.spellings, linkPattern(`(?:^|/v1/|/beta/)`, spelling))
		}
	}
	return t
})

// linkPattern matches the links of a form, also without their project. A key's ring is itself a link.
func linkPattern(start, form string) *regexp.Regexp {
	pattern := strings.NewReplacer(
		".", `\.`, "projects/{project}/", "(?:projects/{project}/)?", "{key_ring}", "(?P<key_ring>projects/.+)",
	).Replace(form)
	return regexp.MustCompile(start + linkField.ReplaceAllString(pattern, `(?P<$1>[^/]+)`) + `$`)
}

func ruleAt(path string) *valueRule {
	return first(knowledge().Values, func(rule *valueRule) bool { return rule.At.MatchString(path) })
}

// standInAt returns the kind of resource that an attribute names, or nil.
func standInAt(path string) *standIn {
	return first(knowledge().StandIns, func(kind *standIn) bool { return kind.At != nil && kind.At.MatchString(path) })
}

// standInFor returns the stand-in of a type that suits an attribute best, or nil.
func standInFor(resourceType, path string) *standIn {
	kinds := filter(knowledge().StandIns, func(kind *standIn) bool { return kind.Type == resourceType })
	if len(kinds) == 0 {
		return nil
	}
	kind := first(kinds, func(kind *standIn) bool { return kind.At != nil && kind.At.MatchString(path) })
	if kind != nil {
		return kind
	}
	return kinds[len(kinds)-1]
}

// fields returns the attributes that a link is made of.
func (s *standIn) fields() []string { return s.pattern.SubexpNames()[1:] }

// nameField returns the attribute that holds a resource's own name.
func (s *standIn) nameField() string {
	if strings.Contains(s.Link, "{name}") {
		return "name"
	}
	return filter(s.fields(), func(field string) bool { return field != "project" })[0]
}

// read takes a link apart. It returns nil if the link is to something else.
func (s *standIn) read(link string) map[string]string { return groups(link, s.pattern) }

// groups returns the named parts of a text by the first pattern that matches, or nil.
func groups(text string, patterns ...*regexp.Regexp) map[string]string {
	pattern := first(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
	if pattern == nil {
		return nil
	}
	parts := map[string]string{}
	for i, part := range pattern.FindStringSubmatch(text)[1:] {
		parts[pattern.SubexpNames()[i+1]] = part
	}
	return parts
}
