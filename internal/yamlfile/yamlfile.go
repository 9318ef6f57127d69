// Package yamlfile reads the YAML and JSON files that users write, strictly, and words
// each mistake in them as file:line: message.
package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcpsim/gcpsim/internal/lazy"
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
// A file with nothing in it leaves the struct as it is. Errors call the file name.
func Decode(name string, file io.Reader, into any) (Position, error) {
	top := Position{name, &yaml.Node{Line: 1}, new([]error)}
	text, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return top, err
	}
	if len(text) > maxBytes {
		return top, fmt.Errorf("%s is larger than 1 MiB", name)
	}

	if json.Valid(text) {
		text = jsonEscape().ReplaceAllFunc(text, spellOut)
	}

	var root, more yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(text))
	if err := documents.Decode(&root); errors.Is(err, io.EOF) {
		return top, nil
	} else if err != nil {
		return top, rephrase(name, err)
	}
	if err := documents.Decode(&more); err != nil && !errors.Is(err, io.EOF) {
		return top, rephrase(name, err)
	} else if err == nil && more.Content[0].Tag != "!!null" {
		return top, fmt.Errorf("%s:%d: a second YAML document starts here, and the file may have only one", name, more.Line)
	}
	top.node = root.Content[0]

	// The library stops aliases that multiply only when it decodes a whole tree by itself.
	if err := root.Decode(new(any)); err != nil {
		return top, rephrase(name, err)
	}
	// Only a decoder refuses unknown keys, and only nodes know their lines.
	strict := yaml.NewDecoder(bytes.NewReader(text))
	strict.KnownFields(true)
	return top, rephrase(name, strict.Decode(into))
}

// jsonEscape matches a surrogate pair, or any other escape.
var jsonEscape = lazy.Regexp(`(?i)\\ud[89ab]..\\ud[c-f]..|\\.`)

// spellOut replaces the two escapes of JSON that the YAML parser lacks: pairs, and "\/".
func spellOut(escape []byte) []byte {
	var character string
	if len(escape) == len(`\n`) && escape[1] != '/' || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) != nil {
		return escape
	}
	return []byte(character)
}

// likelyCauses explains the parser's commonest complaints.
var likelyCauses = strings.NewReplacer(
	"cannot start any token", "cannot start any token: look for a tab in the indentation, a ``` fence, or a value that starts with @, % or ` and needs quotes",
	"did not find expected", "look, from here on, for wrong indentation or a colon that no plain space follows: did not find expected",
	"not allowed in this context", "not allowed in this context: look, here and on the line before, for wrong indentation, a colon that no plain space follows, or a // comment",
)

var (
	control    = lazy.Regexp(`\p{Cc}`) // the library quotes the user's text as it is
	linePrefix = lazy.Regexp(`^line (\d+): `)
	unknownKey = lazy.Regexp(`field (.*) not found in type \w+\.(\w+)`)
	wrongShape = lazy.Regexp(`cannot unmarshal !!(\w+)(.*) into (\S+)$`)
)

// rephrase gives the YAML library's errors the form file:line: message, without Go's words.
func rephrase(name string, err error) error {
	if err == nil {
		return nil
	}
	messages := []string{strings.TrimPrefix(err.Error(), "yaml: ")}
	if several, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = several.Errors
	}
	problems := make([]error, len(messages))
	for i, message := range messages {
		message = control().ReplaceAllStringFunc(message, func(c string) string { return strings.Trim(strconv.Quote(c), `"`) })
		message = likelyCauses.Replace(message)
		if parts := unknownKey().FindStringSubmatch(message); parts != nil {
			message = strings.Replace(message, parts[0], `this `+strings.ToLower(parts[2])+` has no key "`+parts[1]+`"`, 1)
		}
		if parts := wrongShape().FindStringSubmatch(message); parts != nil {
			message = strings.TrimSuffix(message, parts[0]) + "expected " + shapeOf(parts[3]) + ", and found " + shapeOf(parts[1]) + parts[2]
		}
		if linePrefix().MatchString(message) {
			problems[i] = errors.New(name + linePrefix().ReplaceAllString(message, ":$1: "))
		} else {
			problems[i] = errors.New(name + ": " + message)
		}
	}
	return errors.Join(problems...)
}

// shapeOf describes a YAML tag or a Go type.
func shapeOf(name string) string {
	switch {
	case name == "seq" || strings.HasPrefix(name, "[]"):
		return "a list"
	case name == "bool":
		return "true or false"
	case name == "uint64":
		return "a whole number that is not negative"
	case name == "int" || strings.HasPrefix(name, "float"):
		return "a number"
	case name == "str" || name == "string":
		return "text"
	}
	return "keys and values"
}

// A Position is a part of a file, at which problems are noted.
type Position struct {
	file     string
	node     *yaml.Node
	problems *[]error
}

func (p Position) String() string { return fmt.Sprintf("%s:%d", p.file, p.node.Line) }

// Key returns the position of a key's value, or p itself if the key is not written there.
func (p Position) Key(name string) Position {
	for pair := range slices.Chunk(p.node.Content, 2) {
		if len(pair) == 2 && pair[0].Value == name {
			p.node = pair[1]
		}
	}
	return p
}

// Item returns the position of a list's item.
func (p Position) Item(i int) Position {
	if p.node.Kind == yaml.SequenceNode {
		p.node = p.node.Content[i]
	}
	return p
}

// Require notes a problem unless ok.
func (p Position) Require(ok bool, format string, args ...any) {
	if !ok {
		*p.problems = append(*p.problems, fmt.Errorf("%s: %s", p, fmt.Sprintf(format, args...)))
	}
}

// Err returns every problem noted anywhere in the file, or nil.
func (p Position) Err() error { return errors.Join(*p.problems...) }
