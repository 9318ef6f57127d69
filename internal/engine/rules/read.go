package rules

import (
	"io"
	"os"
	"reflect"

	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// A Source is a file that has been read, and not yet checked against any schema.
type Source struct {
	file File
	raw  rawFile
	at   yamlfile.Position
}

// A rawFile has a file's values as they were typed, for the API's schema to give them their types.
type rawFile struct {
	Mutations []rawValues `yaml:"mutations"`
	Refusals  []rawValues `yaml:"refusals"`
}

type rawValues struct {
	Value    yamlfile.Value            `yaml:"value"`
	Defaults map[string]yamlfile.Value `yaml:"defaults"`
	To       *string                   `yaml:"to"` // may be given and empty
	Order    []yamlfile.Value          `yaml:"order"`
	When     map[string]yamlfile.Value `yaml:"when"`
}

// Read reads the YAML or JSON rules file at path.
func Read(path string) (*Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Decode(path, file)
}

// Decode is [Read] for an open file. Errors call it name.
func Decode(name string, file io.Reader) (*Source, error) {
	s, err := decode(name, file)
	if err != nil {
		return nil, err
	}
	f := s.file
	hasRules := f.Mutations != nil || f.Refusals != nil || f.Doubts != nil || f.References != nil || f.Outputs != nil
	s.at.Require(hasRules, `a rules file needs a list named "mutations", "refusals" or "doubts"`)
	s.at.Require(reflect.ValueOf(f.Code).IsZero(), "only gcpsim's own files can choose a kind's methods and hooks")
	if err := s.at.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

func decode(name string, file io.Reader) (s *Source, err error) {
	s = new(Source)
	s.at, err = yamlfile.Decode(name, file, &s.file)
	if err != nil {
		return nil, err
	}
	if s.file.Mutations == nil && s.file.Refusals == nil {
		return s, nil
	}
	return s, s.at.Decode(&s.raw)
}

// A place is a part of a file, at which mistakes are noted.
type place struct{ yamlfile.Position }

// ok notes an error, if there is one, at a key of the place.
func (p place) ok(key string, err error) bool {
	p.Key(key).Require(err == nil, "%s: %v", key, err)
	return err == nil
}
