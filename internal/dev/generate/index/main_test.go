package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/manifest"
)

// fromTheIndex spares the test a download of every module of descriptors. A file names its module, so a change of that still shows.
func fromTheIndex(m manifest.Manifest, version string, api *discovery.API) (*discovery.API, error) {
	if api == nil {
		return discovery.Load(m.API, version)
	}
	return api, api.Inherit()
}

func TestIndexIsFresh(t *testing.T) {
	t.Chdir("../../../..")
	manifests, err := manifest.ReadAll(os.DirFS("services"))
	if err != nil {
		t.Fatal(err)
	}
	want, err := buildIndex(manifests, fromTheIndex)
	if err != nil {
		t.Fatal(err)
	}
	files, err := filepath.Glob(indexFolder + "/*")
	if err != nil || len(files) != len(want) {
		t.Fatalf(`the index has %d files, want %d (%v): run "make generate"`, len(files), len(want), err)
	}
	for _, path := range files {
		if text, err := discovery.IndexText(filepath.Base(path)); err != nil || text != string(want[filepath.Base(path)]) {
			t.Errorf(`%s is stale (%v): run "make generate"`, path, err)
		}
	}
}
