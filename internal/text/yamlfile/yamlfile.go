// Package yamlfile reads the YAML and JSON files that users write, strictly, and words
// each mistake in them as file:line: message. It also writes such files.
package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes is the size of the largest file that is read.
const maxBytes = 1 << 20

// Read is [Decode] for the file at path.
func Read(path string, into any) (Position, error) {
	file, err := os.Open(path)
	if err != nil {
		return Position{}, err
	}
	defer file.Close()
	return Decode(path, file, into)
}

// Decode fills a struct from one document, in which an unknown key is a mistake.
// A file with nothing in it leaves the struct as it is. Errors give name as the name of the file.
func Decode(name string, file io.Reader, into any) (Position, error) {
	top := Position{name, &yaml.Node{Line: 1}, new([]error)}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return top, err
	}
	if len(text) > maxBytes {
		return top, fmt.Errorf("%s is larger than 1 MiB", name)
	}

	if json.Valid(text) {
		text = jsonEscape.ReplaceAllFunc(text, unescape)
	}

	var root, more yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(text))
	err = documents.Decode(&root)
	if errors.Is(err, io.EOF) {
		return top, nil
	}
	if err != nil {
		return top, rephrase(name, err)
	}
	err = documents.Decode(&more)
	if err != nil && !errors.Is(err, io.EOF) {
		return top, rephrase(name, err)
	}
	if err == nil && more.Content[0].Tag != "!!null" {
		return top, fmt.Errorf("%s:%d: a second YAML document starts here, and the file may have only one", name, more.Line)
	}
	top.node = root.Content[0]

	// The library refuses aliases that expand without bound, but only when it decodes a whole tree in one call.
	if err := root.Decode(new(any)); err != nil {
		return top, rephrase(name, err)
	}
	// The text is decoded again because only a Decoder refuses unknown keys, while only nodes know their lines.
	strict := yaml.NewDecoder(bytes.NewReader(text))
	strict.KnownFields(true)
	return top, rephrase(name, strict.Decode(into))
}

// jsonEscape matches a surrogate pair, or any other escape.
var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\.`)

// unescape replaces the two kinds of JSON escape that the YAML parser lacks: surrogate pairs, and "\/".
func unescape(escape []byte) []byte {
	var character string
	if len(escape) == len(`\n`) && escape[1] != '/' || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) != nil {
		return escape
	}
	return []byte(character)
}
