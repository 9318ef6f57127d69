package storage

import (
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var buckets = resource.Kind{
	Collection: "buckets",
	Methods: map[string]resource.Handler{
		"insert":              checkProjection(insertBucket),
		"list":                checkProjection(listBuckets),
		"get":                 checkProjection(getBucket),
		"restore":             checkProjection(restoreBucket),
		"patch":               checkProjection(conditional(resource.Edit(standard.Patch))),
		"update":              checkProjection(conditional(resource.Edit(standard.Replace))),
		"delete":              conditional(standard.Delete),
		"lockRetentionPolicy": conditional(resource.Edit(lockRetentionPolicy)),
		"getStorageLayout":    getStorageLayout,
	},
	Marks:     bucketMarks(),
	Validate:  checkBucketName,
	Mutations: bucketMutations,
	Refusals: slices.Concat(
		bucketRefusals, lifecycleRefusals, bucketConflicts, zonalRefusals, bucketEncryptionRefusals,
		uniformAccessRefusals, aclRefusals, immutableBucketFields, lockRefusals,
	),
	Doubts:   slices.Concat(bucketDoubts, zonalDoubts),
	Complete: resource.InOrder(trimACLs, completeBucket),
	Deleted:  shelveBucket,
	Compose:  composeACLs,
}

// bucketMarks makes up for Storage's description, which marks nothing as output only.
func bucketMarks() map[string]discovery.Marks {
	marks := map[string]discovery.Marks{"Bucket.labels": discovery.KeepsEmpty}
	for _, path := range []string{
		"etag", "generation", "hardDeleteTime", "id", "kind", "locationType", "metageneration", "owner",
		"projectNumber", "selfLink", "softDeleteTime", "timeCreated", "updated",
		"autoclass.terminalStorageClassUpdateTime", "autoclass.toggleTime",
		policyOnly + ".lockedTime", uniformAccess + ".lockedTime",
		"retentionPolicy.effectiveTime", "retentionPolicy.isLocked", "softDeletePolicy.effectiveTime",
	} {
		marks["Bucket."+path] = discovery.OutputOnly
	}
	for _, enforcement := range encryptionEnforcements {
		marks["Bucket."+enforcement+".effectiveTime"] = discovery.OutputOnly
	}
	return marks
}

// checkProjection refuses a projection that a handler would otherwise take for noAcl.
func checkProjection(handler resource.Handler) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		projection := c.Query.Get("projection")
		if projection != "" && projection != "full" && projection != "noAcl" {
			return nil, apierror.Invalid("Invalid projection %.200q: it must be full or noAcl.", projection).Because("invalidParameter")
		}
		return handler(c)
	}
}

func insertBucket(c *resource.Call) (document.Object, error) {
	if c.Project.ID == "" {
		return nil, missingParameter("project")
	}
	taken := c.Find(c.Target.Named(c.Body.Text("name")))
	switch {
	case taken == nil:
		return standard.Insert(c)
	case taken.Project == c.Project.ID:
		return nil, conflict("Your previous request to create the named bucket succeeded and you already own it.")
	default:
		return nil, conflict("The requested bucket name is not available. All projects share one namespace of buckets.")
	}
}

func listBuckets(c *resource.Call) (document.Object, error) {
	if c.Project.ID == "" {
		return nil, missingParameter("project")
	}
	if isSet(c.Query, "softDeleted") {
		c.Target = c.Target.Shelved(deletedBuckets)
	}
	prefix := c.Query.Get("prefix")
	return standard.ListBetween(c, prefix, pastPrefix(prefix).name, func(bucket *store.Record) bool { return !isHardDeleted(c, bucket) })
}

// uniformAccessGrace is how long uniform access can still be turned off.
const uniformAccessGrace = 90 * day

func completeBucket(d *resource.Draft) error {
	if d.Old == nil {
		d.Doc["id"], d.Doc["projectNumber"], d.Doc["locationType"] = d.Key.Name, d.Project.Number, locationType(&d.View)
	}
	stamp(d, "autoclass.toggleTime", "autoclass.enabled", d.Now())
	stamp(d, "autoclass.terminalStorageClassUpdateTime", "autoclass.terminalStorageClass", d.Now())
	stamp(d, "retentionPolicy.effectiveTime", retentionPeriod, d.Now())
	seconds := d.Doc.Int(softDeletePeriod)
	switch {
	case seconds == 0:
		d.Doc.Delete("softDeletePolicy.effectiveTime")
	case seconds > d.Old.Int(softDeletePeriod): // a shorter period has been in effect all along
		d.Doc.Set("softDeletePolicy.effectiveTime", timestamp(d.Now()))
	default:
		d.Doc.Set("softDeletePolicy.effectiveTime", d.Old.Get("softDeletePolicy.effectiveTime"))
	}
	for _, enforcement := range encryptionEnforcements {
		if d.Doc.Has(enforcement) {
			stamp(d, enforcement+".effectiveTime", enforcement+".restrictionMode", d.Now())
		}
	}
	for _, access := range []string{uniformAccess, policyOnly} {
		setting := d.Doc.Object(access)
		if setting.Bool("enabled") {
			stamp(d, access+".lockedTime", access+".enabled", d.Now().Add(uniformAccessGrace))
		} else {
			delete(setting, "lockedTime")
		}
	}
	return nil
}

// stamp keeps at path the time at which a setting last changed. It removes the time if the setting is gone.
func stamp(d *resource.Draft, path, setting string, instant time.Time) {
	switch {
	case !d.Doc.Has(setting):
		d.Doc.Delete(path)
	case d.Changed(setting):
		d.Doc.Set(path, timestamp(instant))
	default:
		d.Doc.Set(path, d.Old.Get(path))
	}
}

func getStorageLayout(c *resource.Call) (document.Object, error) {
	bucket, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	layout := c.NewAnswer()
	layout["bucket"] = bucket.Key.Name
	layout.Mask(bucket.Doc, []string{"location", "locationType", "customPlacementConfig", "hierarchicalNamespace"})
	return layout, nil
}
