package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheFilesAreCurrent(t *testing.T) {
	t.Chdir("../../../..")
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf(`%s is stale (%v): run "make generate"`, path, err)
		}
	}
}

func TestAFolderNeedsAManifest(t *testing.T) {
	err := requireManifests(fstest.MapFS{"redis/api.yaml": {}, "redis/instances.yaml": {}, "speech/phraseSets.yaml": {}})
	if err == nil || !strings.Contains(err.Error(), "services/speech") {
		t.Errorf("got %v, want an error that names services/speech", err)
	}
}
