package persist_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/engine/persist"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const (
	ballastRecords = 40
	ballastBytes   = 4 << 20 // of all of them
)

func ballastKey(i int) store.Key { return store.KeyOf("ballast", "records/"+strconv.Itoa(i)) }

func addBallast(tx *store.Tx) error {
	for i := range ballastRecords {
		tx.Put(&store.Record{Key: ballastKey(i), Project: "heavy-project", Doc: document.Object{
			"text": strings.Repeat("x", ballastBytes/ballastRecords),
		}})
	}
	return nil
}

func dropBallast(tx *store.Tx) error {
	for i := range ballastRecords {
		tx.Delete(ballastKey(i))
	}
	return nil
}

// heavySample opens a copy of the sample folder, and adds the ballast.
func heavySample(t *testing.T) (dir string, folder *persist.Folder) {
	t.Helper()
	dir = copyOfSample(t)
	folder, err := persist.Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, folder.Close()) })
	must(t, folder.Store.Update(addBallast))
	expectShrunk(t, dir, false)
	return dir, folder
}

func expectShrunk(t *testing.T, dir string, want bool) {
	t.Helper()
	size := len(read(t, filepath.Join(dir, "gcpsim.db")))
	if size < ballastBytes/4 != want {
		t.Errorf("the database has %d bytes; want shrunk to be %v", size, want)
	}
}

// expectSample checks that a closed folder holds the sample and nothing else.
func expectSample(t *testing.T, dir string) {
	t.Helper()
	if got := refusal(t, dir); got != "" {
		t.Error(got)
	}
}

func TestAResetShrinksTheFolderAndLosesNothing(t *testing.T) {
	for query, sampleStays := range map[string]bool{"": false, "?project=heavy-project": true} {
		dir, folder := heavySample(t)
		must(t, folder.Close())
		var state, authority string
		session(t, dir, func(c *apitest.Client) {
			authority = fetch(t, c.URL+"/_gcpsim/v1/ca.pem")
			c.Do("POST", "/_gcpsim/v1/reset"+query, "")
			expectShrunk(t, dir, true)
			c.Do("POST", "/storage/v1/b?project=demo-project", `{"name": "after"}`)
			state = snapshotOf(t, c.URL)
		})
		session(t, dir, func(c *apitest.Client) {
			if snapshotOf(t, c.URL) != state || fetch(t, c.URL+"/_gcpsim/v1/ca.pem") != authority {
				t.Errorf("after the reset %q, the state or the CA is not the same", query)
			}
			if sampleStays {
				checkSample(t, c)
			}
		})
	}
}

func TestAResetRemovesTheFilesOfObjects(t *testing.T) {
	dir := copyOfSample(t)
	c := apitest.Start(t, emulator.DataDir(dir))
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // so that no chance collection removes them
	c.Do("POST", "/_gcpsim/v1/reset", "")
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		files, err := os.ReadDir(filepath.Join(dir, "objects"))
		must(t, err)
		if len(files) == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d files are still there", len(files))
		}
	}
}

func TestACopyThatACrashLeftIsRemoved(t *testing.T) {
	whole := read(t, sampleFolder+"/gcpsim.db")
	for _, written := range []int{0, len(whole) / 2, len(whole)} {
		dir := copyOfSample(t)
		unfinished := filepath.Join(dir, "gcpsim.db.new")
		must(t, os.WriteFile(unfinished, whole[:written], 0o600))
		expectSample(t, dir)
		if _, err := os.Stat(unfinished); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a copy of %d bytes is still there: %v", written, err)
		}
	}
}

func TestAWriteSucceedsThoughTheFolderCannotShrink(t *testing.T) {
	dir, folder := heavySample(t)
	obstacle := filepath.Join(dir, "gcpsim.db.new")
	must(t, os.Mkdir(obstacle, 0o700))
	must(t, folder.Store.Update(dropBallast))
	expectShrunk(t, dir, false)
	must(t, folder.Close())
	expectSample(t, dir)
}

func TestAFolderStaysLockedWhileItShrinks(t *testing.T) {
	dir, folder := heavySample(t)
	refusals := make(chan string)
	intrude := func() {
		second, err := persist.Open(dir)
		if err == nil {
			err = second.Close()
		}
		refusals <- fmt.Sprint(err)
	}
	go intrude()
	time.Sleep(100 * time.Millisecond) // so that it waits for the old file's lock
	must(t, folder.Store.Update(dropBallast))
	expectShrunk(t, dir, true)
	go intrude()
	for _, got := range []string{<-refusals, <-refusals} {
		if !strings.Contains(got, "another gcpsim is using it") {
			t.Errorf("a second server got %s", got)
		}
	}
	must(t, folder.Close())
	expectSample(t, dir)
}
