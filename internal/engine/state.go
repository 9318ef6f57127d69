package engine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/fault"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Restore replaces all that is stored, in one transaction.
func (e *Engine) Restore(records []*store.Record) error {
	defer e.Blobs.FreeUnusedFiles()
	defer e.resume()
	return e.store.Update(func(tx *store.Tx) error {
		tx.Clear()
		for _, record := range records {
			tx.Put(record)
		}
		e.avoidIDsOf(tx)
		return nil
	})
}

// avoidIDsOf moves the source of ids on, in a way that follows from records of an earlier
// run. With a fixed seed, this run would otherwise hand out their ids again.
func (e *Engine) avoidIDsOf(tx *store.Tx) {
	digest := sha256.New()
	fmt.Fprint(digest, e.random.Uint64())
	for key := range tx.Keys(store.Key{}) { // operations and generations make them differ from run to run
		fmt.Fprint(digest, key.Name)
	}
	e.random.Seed([sha256.Size]byte(digest.Sum(nil)))
}

// Reset returns a project, or with "" the engine, to how it started: the first
// resources, switches and faults, and no other journal. If it fails, nothing changes.
func (e *Engine) Reset(project string) error {
	seeds, faults := e.initial, e.initialFaults
	if project != "" {
		seeds = slices.DeleteFunc(slices.Clone(seeds), func(w DirectWrite) bool {
			return cmp.Or(store.KeyOf("", w.Path).Within("projects"), w.Project) != project
		})
		faults = slices.DeleteFunc(slices.Clone(faults), func(f fault.Fault) bool { return f.Project != project })
	}
	entries, err := e.writeDirectly(seeds, func(tx *store.Tx) error {
		if project != "" {
			return removeProject(tx, project)
		}
		tx.Clear()
		return nil
	})
	if err != nil {
		return err
	}
	e.Blobs.FreeUnusedFiles()
	e.Journal.Reset(project)
	e.Journal.Add(entries...)
	e.Behaviours.Reset(project)
	e.Faults.Remove(project)
	return e.Faults.Add(faults)
}

// removeProject refuses to leave another project's resource pointing at nothing.
func removeProject(tx *store.Tx, project string) error {
	var owned []store.Key
	for key, owner := range tx.Keys(store.Key{}) {
		if owner == project {
			owned = append(owned, key)
		}
	}
	for _, key := range owned {
		tx.DeleteTree(key)
	}
	for _, key := range owned {
		for user := range tx.Users(key, nil) {
			return apierror.FailedPrecondition("The project %s was not reset, because %s, which is not in it, uses %s. "+
				"Delete that first, or reset every project.", project, user.Key, key)
		}
	}
	return nil
}
