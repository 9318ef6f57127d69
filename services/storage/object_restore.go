package storage

import (
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// restoreObject makes a new live generation of a soft-deleted one, which stays.
func restoreObject(c *resource.Call) (document.Object, error) {
	generation, err := numberParameter(c, "generation")
	if err != nil {
		return nil, err
	}
	present, _ := findGeneration(c, c.Target, generation)
	if present != nil && generation != 0 {
		return nil, apierror.ConditionNotMet("The object is live or noncurrent, and not soft-deleted.").Because("objectNotSoftDeleted")
	}
	if err := checkRestorable(c); err != nil {
		return nil, err
	}
	deleted, err := findSoftDeleted(c, c.Target, generation)
	if err != nil {
		return nil, err
	}
	return c.Answer(restoreGeneration(c, deleted, isSet(c.Query, "copySourceAcl")))
}

var restoreNeedsSoftDelete = &resource.Refusal{
	ID:       "storage.object.restore-needs-soft-delete",
	Summary:  "An object can be restored only while its bucket has a soft delete policy.",
	Evidence: evidence.Remembered(),
}

func checkRestorable(c *resource.Call) error {
	if bucketHolding(c, c.Target).Int(softDeletePeriod) == 0 {
		err := apierror.FailedPrecondition("The bucket must have a soft delete policy for an object to be restored.")
		return refuse(c, restoreNeedsSoftDelete, err.Because("SoftDeletePolicyRequired"))
	}
	return nil
}

func restoreGeneration(c *resource.Call, deleted *store.Record, withACL bool) (*store.Record, error) {
	object := sameObject(deleted, deleted.Key.Unshelved().Named(deleted.Doc.Text("name")))
	if !withACL {
		delete(object.metadata, "acl")
	}
	return object.write(c)
}

// bulkRestoreObjects restores the latest soft-deleted generation of each name that the request picks.
func bulkRestoreObjects(c *resource.Call) (document.Object, error) {
	picks, err := parseBulkRestore(c.Body)
	if err != nil {
		return nil, err
	}
	if err := checkRestorable(c); err != nil {
		return nil, err
	}
	live, seen := c.Target, map[string]bool{}
	var succeeded, skipped, failed int
	for _, deleted := range slices.Backward(slices.Collect(c.Records(live.Shelved(softDeletedShelf)))) {
		name := deleted.Doc.Text("name")
		if isHardDeleted(c, deleted) || !picks(deleted.Doc) {
			continue
		}
		restore := func() error {
			_, err := restoreGeneration(c, deleted, c.Body.Bool("copySourceAcl"))
			return err
		}
		switch {
		case seen[name] || c.Find(live.Named(name)) != nil && !c.Body.Bool("allowOverwrite"):
			skipped++
		case c.Attempt(restore) != nil:
			failed++
		default:
			succeeded++
		}
		seen[name] = true
	}
	report := document.Object{
		"succeededCount": strconv.Itoa(succeeded), "skippedCount": strconv.Itoa(skipped), "failedCount": strconv.Itoa(failed),
	}
	report.Mask(c.Body, []string{"allowOverwrite", "copySourceAcl", "matchGlobs"})
	c.Target = live
	return report, nil
}

// bulkRestoreBounds are the times in a request, and on which side of each a field must lie.
var bulkRestoreBounds = []struct {
	name, field string
	holds       func(field, bound time.Time) bool
}{
	{"createdAfterTime", "timeCreated", time.Time.After},
	{"createdBeforeTime", "timeCreated", time.Time.Before},
	{"softDeletedAfterTime", "softDeleteTime", time.Time.After},
	{"softDeletedBeforeTime", "softDeleteTime", time.Time.Before},
}

func parseBulkRestore(request document.Object) (picks func(object document.Object) bool, err error) {
	for _, bound := range bulkRestoreBounds {
		if err := checkTime(request, bound.name); err != nil {
			return nil, err
		}
	}
	var globs []*regexp.Regexp
	for _, pattern := range request.Texts("matchGlobs") {
		glob, err := compileGlob(pattern)
		if err != nil {
			return nil, err
		}
		globs = append(globs, glob)
	}
	return func(object document.Object) bool {
		for _, bound := range bulkRestoreBounds {
			if request.Text(bound.name) != "" && !bound.holds(object.Time(bound.field), request.Time(bound.name)) {
				return false
			}
		}
		return globs == nil || slices.ContainsFunc(globs, func(glob *regexp.Regexp) bool { return glob.MatchString(object.Text("name")) })
	}, nil
}
