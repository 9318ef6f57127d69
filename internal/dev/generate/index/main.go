// Command index writes the Discovery index, which has a file for each version in the APIs' manifests.
// The documents come from the google.golang.org/api module, and the proto descriptors from
// the modules that the manifests name. Run it in the repository's root.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/manifest"
)

const (
	indexFolder   = "internal/api/discovery/index"
	clientsModule = "google.golang.org/api"
)

func main() {
	log.SetFlags(0)
	if err := writeIndex(); err != nil {
		log.Fatal(err)
	}
}

func writeIndex() error {
	manifests, err := manifest.ReadAll(os.DirFS("services"))
	if err != nil {
		return err
	}
	protos := library{modules: modules{}}
	for _, m := range manifests {
		if m.Protos != "" && !slices.Contains(protos.named, m.Protos) {
			protos.named = append(protos.named, m.Protos)
		}
	}
	files, err := buildIndex(manifests, protos.complete)
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := writeGzipped(filepath.Join(indexFolder, name), text); err != nil {
			return err
		}
	}
	present, err := os.ReadDir(indexFolder)
	if err != nil {
		return err
	}
	for _, file := range present {
		if files[file.Name()] != nil {
			continue
		}
		if err := os.Remove(filepath.Join(indexFolder, file.Name())); err != nil {
			return err
		}
	}
	return nil
}

func writeGzipped(path string, text []byte) error {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression) // the level is valid
	_, _ = writer.Write(text)                                           // a buffer takes all
	return errors.Join(writer.Close(), os.WriteFile(path, compressed.Bytes(), 0o644))
}

// A completer adds what the descriptors know to one version of an API, which is nil if it has no Discovery document.
type completer func(m manifest.Manifest, version string, api *discovery.API) (*discovery.API, error)

// buildIndex returns the text of each file of the index, by name.
func buildIndex(manifests []manifest.Manifest, complete completer) (map[string][]byte, error) {
	files, downloaded := map[string][]byte{}, modules{}
	for _, m := range manifests {
		for _, version := range m.Versions {
			text, err := indexOf(m, version, downloaded, complete)
			if err != nil {
				return nil, fmt.Errorf("services/%s/%s: %s %s: %w", m.Folder, manifest.FileName, m.API, version, err)
			}
			files[discovery.IndexFile(m.API, version)] = text
		}
	}
	return files, nil
}

// indexOf returns the index's file for one version of an API.
func indexOf(m manifest.Manifest, version string, downloaded modules, complete completer) ([]byte, error) {
	api, err := readDocument(m, version, downloaded)
	if err != nil {
		return nil, err
	}
	if api != nil && m.DropsZeros {
		dropZeros(api)
	}
	if m.Protos != "" || api.Proto3 {
		api, err = complete(m, version, api)
		if err != nil {
			return nil, err
		}
	}
	api.Prune()
	text := api.Index(m.Protos)
	return text, api.Link()
}

// readDocument reads a version's Discovery document. It returns nil if the descriptors must do in its place.
func readDocument(m manifest.Manifest, version string, downloaded modules) (*discovery.API, error) {
	description := m.Descriptions[version]
	dir, err := downloaded.dir(cmp.Or(description.Module, clientsModule))
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(version, "v") {
		version = "v0." + version // as in compute/v0.beta
	}
	data, err := os.ReadFile(filepath.Join(dir, strings.ToLower(m.API), version, strings.ToLower(m.API)+"-api.json"))
	if m.Protos != "" && (description.Stale || errors.Is(err, fs.ErrNotExist)) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("no Discovery document has that name and version: %w", err)
	}
	return discovery.Compact(data)
}

// complete is the [completer] that reads the descriptors.
func (l *library) complete(m manifest.Manifest, version string, api *discovery.API) (*discovery.API, error) {
	pool, err := l.pool()
	if err != nil {
		return nil, err
	}
	if m.Protos != "" {
		api, err = l.applyOwn(m, version, api)
		if err != nil {
			return nil, err
		}
	}
	numberEnums(api, pool)
	return api, nil
}

// applyOwn adds what the module in an API's manifest knows.
func (l *library) applyOwn(m manifest.Manifest, version string, api *discovery.API) (*discovery.API, error) {
	d, err := l.descriptors(m.Protos)
	if err != nil {
		return nil, err
	}
	if len(d.bindings(m.API)) == 0 {
		return nil, fmt.Errorf("%s has no HTTP methods of this API", m.Protos)
	}
	if api == nil {
		api, err = describe(m.API, version, d)
		if err != nil {
			return nil, err
		}
		api.Revision, err = l.modules.date(m.Protos)
	}
	annotate(api, d)
	return api, err
}
