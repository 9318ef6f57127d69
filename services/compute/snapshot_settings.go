package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// A project's snapshot settings have no name, so they are no collection: the project keeps them.

// snapshotStorageOf returns the storageLocation of a project's snapshot settings.
func snapshotStorageOf(c *resource.Call) document.Object {
	project := c.Find(projectKey(c.Project.ID))
	if project != nil && project.Private.Has("snapshotStorage") {
		return project.Private.Object("snapshotStorage").Clone()
	}
	return document.Object{"policy": "NEAREST_MULTI_REGION"}
}

func getSnapshotSettings(c *resource.Call) (document.Object, error) {
	return document.Object{"storageLocation": snapshotStorageOf(c)}, nil
}

var snapshotLocationsMismatch = &resource.Refusal{
	ID:       "compute.snapshotSettings.locations-mismatch",
	Summary:  "The policy SPECIFIC_LOCATIONS takes exactly one location, and the other policies take none.",
	Evidence: evidence.Inferred("the description of SnapshotSettingsStorageLocationSettings.locations, which allows only one"),
}

func patchSnapshotSettings(c *resource.Call) (document.Object, error) {
	c.Target = projectKey(c.Project.ID)
	storage, sent := snapshotStorageOf(c), c.Body.Object("storageLocation")
	if sent.Has("policy") || sent.Has("locations") {
		delete(storage, "locations")
	}
	storage.Merge(sent)
	specific := storage.Text("policy") == "SPECIFIC_LOCATIONS"
	if specific != (len(storage.Object("locations")) == 1) && c.Enforces(snapshotLocationsMismatch) {
		const message = "The policy SPECIFIC_LOCATIONS takes exactly one location, and the other policies take none."
		return nil, snapshotLocationsMismatch.Raise(apierror.Invalid(message))
	}
	return c.Answer(c.Update(c.Target, func(d *resource.Draft) error {
		d.Private["snapshotStorage"] = storage
		return nil
	}))
}
