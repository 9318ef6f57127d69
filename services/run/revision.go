package run

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// These are the keys of Private.
const (
	templateHash  = "templateHash"  // of a revision, or of the latest one of a service or a worker pool
	revisionCount = "revisionCount" // how many a service or a worker pool has had
)

var (
	revisionNameTaken = &resource.Refusal{
		ID:       "run.revision.name-taken",
		Summary:  "A template that changes cannot keep the name of an earlier revision.",
		Evidence: evidence.Reported(issues+"9438", issues+"14569"),
	}
	revisionMissing = &resource.Refusal{
		ID:       "run.revision.target-missing",
		Summary:  "Traffic and instances can be assigned only to revisions that exist.",
		Evidence: evidence.Remembered(),
	}
)

func revisionKey(owner store.Key, name string) store.Key { return owner.Child("revisions", name) }

// latestRevision returns the id of the newest revision of a service or a worker pool.
func latestRevision(doc document.Object) string { return path.Base(doc.Text("latestCreatedRevision")) }

// chooseRevision names the revision that a write leads to. That is a new one if the template has changed.
func chooseRevision(d *resource.Draft) error {
	hash := resource.Fingerprint(withoutZeros(d.Doc.Get("template")))
	name := d.Doc.Text("template.revision")
	isForced := name == "" && d.Query.Get("forceNewRevision") == "true"
	if hash == d.Private.Text(templateHash) && !isForced {
		name = latestRevision(d.Old)
	} else {
		count := d.Private.Int(revisionCount) + 1
		name = cmp.Or(name, fmt.Sprintf("%s-%05d-%s", d.Key.Name, count, d.Random().Hex(3)))
		d.Private.Merge(document.Object{templateHash: hash, revisionCount: count})
	}
	key := revisionKey(d.Key, name)
	existing := d.Find(key)
	if existing != nil && existing.Private.Text(templateHash) != hash && d.Enforces(revisionNameTaken) {
		return revisionNameTaken.Raise(apierror.AlreadyExists("Revision named '%s' with different configuration already exists.", name))
	}
	d.Doc.Set("latestCreatedRevision", key.Path())
	d.Doc.Set("latestReadyRevision", key.Path())
	return nil
}

// withoutZeros returns a copy of a tree without the values that mean the same as none.
func withoutZeros(value any) any {
	switch value := value.(type) {
	case document.Object:
		kept := document.Object{}
		for key, field := range value {
			if !document.IsZero(field) {
				kept[key] = withoutZeros(field)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = withoutZeros(item)
		}
		return kept
	}
	return value
}

// storeRevision makes the latest revision from the template, unless it is there.
func storeRevision(d *resource.Draft) error {
	key := revisionKey(d.Key, latestRevision(d.Doc))
	if d.Find(key) != nil {
		return nil
	}
	revision := document.Object{"launchStage": d.Doc["launchStage"]}
	revision.Merge(d.Doc.Object("template"))
	revision.Merge(document.Object{"revision": nil, "healthCheckDisabled": nil})
	revision.Set("conditions", []any{succeeded(d, "Ready"), succeeded(d, "Active")})
	if d.Key.Kind() == "services" {
		revision.Set("service", d.Key.Name)
	}
	_, err := d.Create(key, revision, func(made *resource.Draft) error {
		made.Private[templateHash] = d.Private[templateHash]
		return nil
	})
	return err
}

func checkRevisionUnused(v *resource.View) error {
	owner, err := v.Get(v.Key.Parent())
	if err != nil {
		return err
	}
	used := slices.Concat(owner.Doc.All("traffic[].revision"), owner.Doc.All("instanceSplits[].revision"))
	if v.Key.Name == latestRevision(owner.Doc) || slices.Contains(used, any(v.Key.Name)) {
		return apierror.FailedPrecondition("Revision '%s' cannot be deleted, because it is the latest one or is serving.", v.Key.Name)
	}
	return nil
}
