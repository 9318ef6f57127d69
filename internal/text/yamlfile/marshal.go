package yamlfile

import (
	"bytes"
	"errors"

	"go.yaml.in/yaml/v3"
)

// Marshal returns a file for a user to edit, which starts with a comment of one line.
func Marshal(comment string, file any) ([]byte, error) {
	text := bytes.NewBufferString("# " + comment + "\n")
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(file), encoder.Close()); err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}
