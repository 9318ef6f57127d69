package replica

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestAWalkOfALargeTreeNeedsFewPlans(t *testing.T) {
	files := fstest.MapFS{"repository/.git/HEAD": {}, "repository/root/main.tf": {}}
	for i := range 2500 {
		files[fmt.Sprintf("sources/%d/%d/code", i/50, i)] = &fstest.MapFile{}
	}
	project, private := t.TempDir(), t.TempDir()
	if err := os.CopyFS(project, files); err != nil {
		t.Fatal(err)
	}
	r, err := New(t.Context(), filepath.Join(private, "copy"), filepath.Join(private, "home"), filepath.Join(project, "repository/root"), true)
	if err != nil {
		t.Fatal(err)
	}

	plans, found := 0, 0
	err = r.Plan(t.Context(), false, func() error {
		plans, found = plans+1, 0
		// Like the archive provider, this walk ends at the first entry that it cannot read.
		return filepath.WalkDir(filepath.Join(r.Root(), "../../sources"), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if entry.Name() == "code" {
				found++
			}
			_, err = os.Stat(path)
			return err
		})
	})
	if err != nil || found != 2500 || plans > 10 {
		t.Errorf("%d plans found %d files: %v", plans, found, err)
	}
}
