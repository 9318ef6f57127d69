package scenarios

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/gcpsim/gcpsim/internal/terraform"
)

const (
	fileName    = "scenario.yaml"
	maxFileSize = 1 << 20
)

// load reads the scenario in files. Errors call its folder dir.
func load(files fs.FS, name, dir string) (*Scenario, error) {
	file := filepath.Join(dir, fileName)
	if info, err := fs.Stat(files, fileName); err != nil {
		return nil, fmt.Errorf("%s is not a scenario: %w", dir, err)
	} else if info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is larger than 1 MiB", file)
	}
	text, err := fs.ReadFile(files, fileName)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}

	// Only a decoder refuses unknown keys, and only nodes know their lines.
	s := &Scenario{Name: name, files: files}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(s); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is empty", file)
	} else if err != nil {
		return nil, rephrase(file, err)
	}
	var root, more yaml.Node
	if err := decoder.Decode(&more); err == nil {
		return nil, fmt.Errorf("%s:%d: a second YAML document starts here, and a scenario has one", file, more.Line)
	} else if !errors.Is(err, io.EOF) {
		return nil, rephrase(file, err)
	}
	if err := yaml.Unmarshal(text, &root); err != nil {
		return nil, rephrase(file, err)
	}

	var problems []error
	s.validate(position{file, root.Content[0], &problems})
	if problems != nil {
		return nil, errors.Join(problems...)
	}
	return s, nil
}

var (
	linePrefix = regexp.MustCompile(`^line (\d+): `)
	unknownKey = regexp.MustCompile(`field (.*) not found in type scenarios\.(\w+)`)
)

// rephrase gives the YAML library's errors the form file:line: message.
func rephrase(file string, err error) error {
	messages := []string{strings.TrimPrefix(err.Error(), "yaml: ")}
	if several, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = several.Errors
	}
	problems := make([]error, len(messages))
	for i, message := range messages {
		message = unknownKey.ReplaceAllString(message, `a $2 has no key "$1"`)
		if linePrefix.MatchString(message) {
			problems[i] = errors.New(file + linePrefix.ReplaceAllString(message, ":$1: "))
		} else {
			problems[i] = errors.New(file + ": " + message)
		}
	}
	return errors.Join(problems...)
}

// A position is a part of the file, at which problems are reported.
type position struct {
	file     string
	node     *yaml.Node
	problems *[]error
}

// key returns the position of a key's value, or p itself if the key is not written there.
func (p position) key(name string) position {
	for pair := range slices.Chunk(p.node.Content, 2) {
		if len(pair) == 2 && pair[0].Value == name {
			p.node = pair[1]
		}
	}
	return p
}

func (p position) item(i int) position {
	if p.node.Kind == yaml.SequenceNode {
		p.node = p.node.Content[i]
	}
	return p
}

func (p position) require(ok bool, format string, args ...any) {
	if !ok {
		*p.problems = append(*p.problems, fmt.Errorf("%s:%d: %s", p.file, p.node.Line, fmt.Sprintf(format, args...)))
	}
}

func (s *Scenario) validate(at position) {
	at.key("title").require(s.Title != "", "a scenario needs a title")
	_, err := time.Parse(time.DateOnly, s.AsOf)
	at.key("as_of").require(err == nil, "as_of must be a date written as YYYY-MM-DD, not %q", s.AsOf)

	culprits := []Culprit{Server, Provider, ProviderSDK, Configuration}
	known := slices.Contains(culprits, s.Cause.In)
	at.key("cause").key("in").require(known, "the cause must be in one of %q, not %q", culprits, s.Cause.In)
	at.key("cause").require(!known || (s.Cause.In == Server) == (s.Cause.Mutation != ""), "a cause names a mutation if, and only if, it is in the server")

	for i, step := range s.Before {
		step.validate(at.key("before").item(i))
	}
	at.key("cases").require(len(s.Cases) > 0, "a scenario needs cases")
	for i, c := range s.Cases {
		c.validate(at.key("cases").item(i), s.files)
	}
}

func (c Case) validate(at position, files fs.FS) {
	at.require(c.Name != "", "a case needs a name")
	at.key("provider").require(terraform.IsRelease(c.Provider), "provider must be a version such as 7.33.0, not %q", c.Provider)
	dir := path.Clean(cmp.Or(c.Dir, "."))
	entries, _ := fs.ReadDir(files, dir) // a folder that cannot be read has no configuration
	at.key("dir").require(slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return path.Ext(strings.TrimSuffix(e.Name(), ".json")) == ".tf"
	}), "the scenario has no .tf file in its folder %q", dir)

	at.key("steps").require(slices.ContainsFunc(c.Steps, func(s Step) bool { return s.Run == "plan" || s.Error != "" || s.Response != nil }),
		"a case needs a step that asserts something: a plan, an error or a response")
	for i, step := range c.Steps {
		step.validate(at.key("steps").item(i))
	}
}

var requestLine = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) /\S*$`)

func (s Step) validate(at position) {
	expectsPlan := s.Diffs != nil || s.Imports != nil
	if s.Request != "" {
		at.key("request").require(requestLine.MatchString(s.Request), `a request is a method and a path, such as "GET /storage/v1/b/name", not %q`, s.Request)
		at.require(s.Run == "" && s.Vars == nil && s.Error == "" && !s.NoAPICalls && !expectsPlan, "a request takes only body and response")
		return
	}
	at.key("run").require(s.Run == "apply" || s.Run == "plan", `a step needs "run: apply", "run: plan" or a request`)
	at.require(s.Body == nil && s.Response == nil, "only a request takes body and response")
	at.require(!expectsPlan || s.Run == "plan" && s.Error == "", "only a plan that succeeds has diffs and imports")

	actions := []terraform.Action{terraform.Update, terraform.Replace, terraform.Create, terraform.Delete}
	for i, diff := range s.Diffs {
		at := at.key("diffs").item(i)
		at.require(diff.Address != "", "a diff needs an address")
		at.key("action").require(slices.Contains(actions, diff.Action), "action must be one of %q, not %q", actions, diff.Action)
	}
}
