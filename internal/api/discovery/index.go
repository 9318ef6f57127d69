package discovery

import (
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// The index has a gzipped file for each version of an API. It is lines of columns with tabs between,
// which load ten times as fast as JSON:
//
//	name, version, revision, "proto3", proto package, module of the descriptors
//	id, HTTP method, path, request, response, query parameters, the required ones, metadata, result   for each method
//	                                                                                                  a blank line
//	name, type or $reference, marks, enum, enum's numbers, default                                    for each schema
//
// An enum has a number for each of its values, or "?". The fields of a schema follow it, one space further in.
// So does its element, named "*", and so do the query parameters of a method that are enums.

//go:embed index/*.txt.gz
var index embed.FS

const elementName = "*"

// IndexFile returns the name of an API's file in the index.
func IndexFile(name, version string) string { return name + "." + version + ".txt.gz" }

// IndexText returns the text of a file in the index.
func IndexText(file string) (string, error) {
	compressed, err := index.Open("index/" + file)
	if err != nil {
		return "", err
	}
	defer compressed.Close()
	lines, err := gzip.NewReader(compressed)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	_, err = io.Copy(&text, lines)
	return text.String(), err
}

// Load returns an API of the index, ready for use. Each call returns a copy of its own.
// A schema is read when it is first needed, since a run needs few of Compute's thousand.
func Load(name, version string) (*API, error) {
	text, err := IndexText(IndexFile(name, version))
	if err != nil {
		return nil, fmt.Errorf("%s %s is not in the Discovery index", name, version)
	}
	r := indexReader{text}
	head := r.line()
	api := &API{
		Name: head[0], Version: head[1], Revision: head[2], Proto3: head[3] != "", Package: head[4],
		schemas: map[string]*Schema{}, unread: map[string]string{},
	}
	for c := r.line(); c[0] != ""; c = r.line() {
		method := &Method{
			ID: c[0], HTTP: c[1], Path: c[2], Request: c[3], Response: c[4], Query: words(c[5]), Required: words(c[6]),
			Metadata: c[7], Result: c[8],
		}
		if r.isAt(1) {
			method.Enums = r.schemas(1)
		}
		api.Methods = append(api.Methods, method)
		api.routes.add(method)
	}
	for r.rest != "" {
		lines := r.rest
		r.skip()
		for r.isAt(1) {
			r.skip()
		}
		api.unread[lines[:strings.IndexByte(lines, '\t')]] = lines[:len(lines)-len(r.rest)]
	}
	return api, nil
}

type indexReader struct{ rest string }

func (r *indexReader) skip() { _, r.rest, _ = strings.Cut(r.rest, "\n") }

func (r *indexReader) line() (columns [9]string) {
	var line string
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	for i := 0; line != ""; i++ {
		columns[i], line, _ = strings.Cut(line, "\t")
	}
	return columns
}

func words(column string) []string {
	if column == "" {
		return nil
	}
	return strings.Split(column, " ")
}

// isAt reports whether the next line is indented by at least depth.
func (r *indexReader) isAt(depth int) bool {
	return len(r.rest) > depth && len(strings.TrimLeft(r.rest[:depth], " ")) == 0
}

func (r *indexReader) schemas(depth int) map[string]*Schema {
	schemas := map[string]*Schema{}
	for r.isAt(depth) {
		name, schema := r.schema(depth)
		schemas[name] = schema
	}
	return schemas
}

func (r *indexReader) schema(depth int) (name string, s *Schema) {
	c := r.line()
	s = new(Schema)
	if ref, ok := strings.CutPrefix(c[1], "$"); ok {
		s.Ref = ref
	} else {
		s.Type = Type(c[1])
	}
	for _, letter := range c[2] {
		s.Marks |= 1 << strings.IndexRune(markLetters, letter)
	}
	s.Enum, s.Default = words(c[3]), c[5]
	if c[4] != "" {
		s.EnumNumbers = map[int]string{}
	}
	for i, digits := range words(c[4]) {
		if number, err := strconv.Atoi(digits); err == nil {
			s.EnumNumbers[number] = s.Enum[i]
		}
	}
	if s.Type == Message {
		s.Fields = r.schemas(depth + 1)
	} else if r.isAt(depth + 1) {
		_, s.Elem = r.schema(depth + 1)
	}
	return c[0][depth:], s
}

// markLetters stand for the marks, in their order.
const markLetters = "oizerm"
