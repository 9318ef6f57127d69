package cloudfunctions

import (
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const storageSource = "buildConfig.source.storageSource"

// copiesBucket returns the name of the bucket into which Google copies the sources of a region's functions.
func copiesBucket(v *resource.View) string {
	return "gcf-v2-sources-" + v.Project.Number + "-" + v.Key.Within("locations")
}

// checkSourceExists looks for the source in Storage, unless it is Google's copy or has not changed.
func checkSourceExists(v *resource.View) error {
	source := v.Doc.Object(storageSource)
	bucket := store.Key{Service: "storage", Collection: "b", Name: source.Text("bucket")}
	object := bucket.Child("o", source.Text("object"))
	if bucket.Name == copiesBucket(v) || !v.Changed(storageSource) || v.Find(object) != nil {
		return nil
	}
	return apierror.BadRequest("The source gs://%.300s/%.1024s does not exist.", bucket.Name, object.Name).ForLackOf(object)
}

// pointAtCopy replaces a new source with the name of Google's copy.
func pointAtCopy(d *resource.Draft) error {
	if !d.Changed(storageSource) {
		return nil
	}
	copied := document.Object{
		"bucket":     copiesBucket(&d.View),
		"object":     d.Key.Name + "/function-source.zip",
		"generation": strconv.FormatInt(d.Now().UnixMicro(), 10),
	}
	d.Doc.Set(storageSource, copied)
	d.Doc.Set("buildConfig.sourceProvenance", document.Object{"resolvedStorageSource": copied.Clone()})
	return nil
}
