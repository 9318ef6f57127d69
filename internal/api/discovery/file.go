package discovery

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxDocumentBytes is ten times the size of Compute's document, which is the largest.
const maxDocumentBytes = 64 << 20

// ReadFile reads a Discovery document to use in place of the index's own for that API
// and version. What only the proto descriptors know is taken over from the index.
func ReadFile(path string) (*API, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxDocumentBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxDocumentBytes {
		return nil, fmt.Errorf("%s is larger than 64 MiB", path)
	}
	api, err := Compact(data)
	if err == nil {
		err = api.Inherit()
	}
	if err == nil {
		err = api.Link()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return api, nil
}

// Inherit takes what only the proto descriptors know from the index, into an API that is not yet linked.
func (api *API) Inherit() error {
	indexed, err := Load(api.Name, api.Version)
	if err != nil {
		return err
	}
	api.Package = indexed.Package
	methods := map[string]*Method{}
	for _, method := range indexed.Methods {
		methods[method.ID] = method
	}
	for _, method := range api.Methods {
		if known, ok := methods[method.ID]; ok {
			method.inherit(known)
		}
	}
	for name, schema := range api.schemas {
		knownSchema := indexed.Schema(name)
		if knownSchema == nil {
			continue
		}
		for key, field := range schema.Fields {
			if known, ok := knownSchema.Fields[key]; ok {
				field.inherit(known)
			}
		}
	}
	return nil
}

func (m *Method) inherit(known *Method) {
	m.Metadata, m.Result = known.Metadata, known.Result
	for name, parameter := range m.Enums {
		if knownParameter, ok := known.Enums[name]; ok {
			parameter.inherit(knownParameter)
		}
	}
}

func (s *Schema) inherit(known *Schema) {
	s.Marks = s.Marks&^DropsZero | known.Marks&DropsZero
	if !known.Is(Required) { // as a member of a oneof is not
		s.Marks &^= Required
	}
	s.EnumNumbers = known.EnumNumbers
	if s.Elem != nil && known.Elem != nil {
		s.Elem.EnumNumbers = known.Elem.EnumNumbers
	}
}
