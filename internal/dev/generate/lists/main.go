// Command lists writes what follows from the APIs' manifests alone: the Go file that imports
// each API's code, and the table of APIs in docs/projects.md. It imports no service,
// so it runs while that file is stale. Run it in the repository's root.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"

	"github.com/gcpsim/gcpsim/internal/engine/manifest"
)

func main() {
	log.SetFlags(0)
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(name, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generators has what makes the text of each file.
var generators = map[string]func(path string, manifests []manifest.Manifest) ([]byte, error){
	"services/code.go": serviceImports,
	"docs/projects.md": withTable(summaryTable),
}

// generate returns the text of each file, by path.
func generate() (map[string][]byte, error) {
	services := os.DirFS("services")
	if err := requireManifests(services); err != nil {
		return nil, err
	}
	manifests, err := manifest.ReadAll(services)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, generator := range generators {
		files[name], err = generator(name, manifests)
		if err != nil {
			return nil, fmt.Errorf("generating %s: %w", name, err)
		}
	}
	return files, nil
}

// requireManifests refuses a folder that has YAML files and no manifest, since nothing would read them.
func requireManifests(services fs.FS) error {
	files, err := fs.Glob(services, "*/*.yaml")
	if err != nil {
		return err
	}
	for _, file := range files {
		folder := path.Dir(file)
		if _, err := fs.Stat(services, path.Join(folder, manifest.FileName)); err != nil {
			return fmt.Errorf("services/%s has YAML files, so it needs an %s: see docs/extending.md", folder, manifest.FileName)
		}
	}
	return nil
}
