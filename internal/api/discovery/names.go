package discovery

import (
	"regexp"
	"strings"
	"sync"
)

// fieldNames has a set of names for each API that has been asked about.
var fieldNames sync.Map

// IsFieldName reports whether a message in any version of an API has a field of that name.
func IsFieldName(api, name string) bool {
	names, ok := fieldNames.Load(api)
	if !ok {
		names, _ = fieldNames.LoadOrStore(api, readFieldNames(api))
	}
	set, _ := names.(map[string]bool)
	return set[name]
}

func readFieldNames(api string) map[string]bool {
	names := map[string]bool{}
	files, _ := index.ReadDir("index") // embedded files can always be read
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), api+".") {
			continue
		}
		text, _ := IndexText(file.Name())
		for line := range strings.Lines(text) {
			if strings.HasPrefix(line, " ") {
				name, _, _ := strings.Cut(line, "\t")
				names[strings.Clone(strings.TrimSpace(name))] = true
			}
		}
	}
	return names
}

var (
	snakeHump = regexp.MustCompile(`_[a-z0-9]`)
	camelHump = regexp.MustCompile(`[A-Z]`)
)

// CamelCase returns the JSON spelling of a proto field's name or path.
func CamelCase(name string) string {
	return snakeHump.ReplaceAllStringFunc(name, func(hump string) string { return strings.ToUpper(hump[1:]) })
}

// SnakeCase returns the proto spelling of a JSON field's name or path.
func SnakeCase(name string) string {
	return camelHump.ReplaceAllStringFunc(name, func(hump string) string { return "_" + strings.ToLower(hump) })
}
