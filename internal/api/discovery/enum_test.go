package discovery_test

import (
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

func TestEveryEnumNumberIsReadAndWritten(t *testing.T) {
	files, err := os.ReadDir("index")
	if err != nil {
		t.Fatal(err)
	}
	var inBodies, inQueries int
	for _, file := range files {
		api := load(t, strings.Replace(strings.TrimSuffix(file.Name(), ".txt.gz"), ".", " ", 1))
		for _, name := range schemaNames(t, file.Name()) {
			inBodies += checkFieldNumbers(t, api, api.Schema(name))
		}
		for _, method := range api.Methods {
			inQueries += checkParameterNumbers(t, method)
		}
	}
	if inBodies < 10_000 || inQueries < 500 {
		t.Errorf("the index has numbers for only %d values in bodies and %d in queries", inBodies, inQueries)
	}
}

// schemaNames lists the schemas in a file of the index, which an API reads only as they are asked for.
func schemaNames(t *testing.T, file string) (names []string) {
	t.Helper()
	text, err := discovery.IndexText(file)
	if err != nil {
		t.Fatal(err)
	}
	_, schemas, _ := strings.Cut(text, "\n\n")
	for line := range strings.Lines(schemas) {
		if name, _, _ := strings.Cut(line, "\t"); !strings.HasPrefix(name, " ") {
			names = append(names, name)
		}
	}
	return names
}

// checkFieldNumbers takes each number of a message's enums to its name and back, and counts them.
func checkFieldNumbers(t *testing.T, api *discovery.API, message *discovery.Schema) (count int) {
	t.Helper()
	for key, field := range message.Fields {
		enum, holding := field, func(value any) document.Object { return document.Object{key: value} }
		switch field.Type {
		case discovery.List:
			enum, holding = field.Elem, func(value any) document.Object { return document.Object{key: []any{value}} }
		case discovery.Map:
			enum, holding = field.Elem, func(value any) document.Object { return document.Object{key: document.Object{"a": value}} }
		}
		for number, name := range enum.EnumNumbers {
			count++
			numbered, named := holding(float64(number)), holding(name)
			decoded, err := (&discovery.Decoder{API: api}).Decode(message, numbered)
			if err != nil || !cmp.Equal(decoded, named) {
				t.Errorf("%s %s: %v is read as %v, %v; want %v", api.Name, message.Name, numbered, decoded, err, named)
			}
			if written := message.NumberEnums(named); !cmp.Equal(written, numbered) {
				t.Errorf("%s %s: %v is written as %v, want %v", api.Name, message.Name, named, written, numbered)
			}
		}
	}
	return count
}

// checkParameterNumbers takes each number of a method's enum parameters to its name, and counts them.
func checkParameterNumbers(t *testing.T, method *discovery.Method) (count int) {
	t.Helper()
	for key, enum := range method.Enums {
		for number, name := range enum.EnumNumbers {
			count++
			query, err := method.NameEnums(url.Values{key: {strconv.Itoa(number)}})
			if err != nil || query.Get(key) != name {
				t.Errorf("%s: %s=%d is read as %v, %v; want %s", method.ID, key, number, query, err, name)
			}
		}
	}
	return count
}
