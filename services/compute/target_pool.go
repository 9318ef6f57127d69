package compute

import (
	"math"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var targetPools = resource.Kind{
	Collection: "targetPools",
	Methods: map[string]resource.Handler{
		"addInstance":       editTargetPoolList("instances", "instance", "instances", true),
		"removeInstance":    editTargetPoolList("instances", "instance", "instances", false),
		"addHealthCheck":    editTargetPoolList("healthChecks", "healthCheck", "httpHealthChecks", true),
		"removeHealthCheck": editTargetPoolList("healthChecks", "healthCheck", "httpHealthChecks", false),
		"setBackup":         resource.Edit(setTargetPoolBackup),
		"setSecurityPolicy": setFields("securityPolicy"),
	},
	References: []resource.Reference{
		{Path: "instances[]", To: []string{"instances"}, Weak: true, Unchecked: true},
		{Path: "backupPool", To: []string{"targetPools"}, Unchecked: true}, // a new pool may be its own backup
		resource.Ref("healthChecks[]", "httpHealthChecks"),
		resource.Ref("securityPolicy", "securityPolicies"),
	},
	Validate: validateBackupPool,
	Mutations: []mutation.Mutation{{
		ID:       "compute.targetPool.defaults",
		Summary:  "A target pool always has a description.",
		Evidence: evidence.RecordedIn("computetargetpool"),
		Rule:     mutation.Defaults(`{"description": ""}`),
	}, {
		ID:       "compute.targetPool.default-affinity",
		Summary:  "A target pool has no session affinity unless it says otherwise.",
		Evidence: evidence.Inferred(`the provider's default for "session_affinity", which it reads back as it is`),
		Rule:     mutation.Default("sessionAffinity", "NONE"),
	}, {
		ID:       "compute.targetPool.managed-instances-added",
		Summary:  "A target pool also lists the instances of each group manager that names it.",
		Evidence: evidence.Described("InstanceGroupManager.targetPools"),
		Phase:    mutation.Render,
		Rule: mutation.Inject("instances", mutation.From(func(d *resource.Draft, _ document.Object) any {
			var links []any
			for _, manager := range d.Users(d.Key, "instanceGroupManagers") {
				links = append(links, manager.Private.All("members[].instance")...)
			}
			if links == nil {
				return nil
			}
			return links
		})),
	}},
	Refusals: targetPoolRefusals,
}

// validateBackupPool checks that the backup exists, unless it is the pool itself.
func validateBackupPool(v *resource.View) error {
	backup := v.Doc.Text("backupPool")
	if backup != "" && keyOf(backup) != v.Key && v.Referenced("backupPool", "targetPools") == nil {
		return notFound(keyOf(backup))
	}
	return nil
}

var poolFailoverRatioRange = &resource.Refusal{
	ID:       "compute.targetPool.failover-ratio-range",
	Summary:  "A target pool's failover ratio must be from 0 to 1.",
	Evidence: evidence.Described("TargetPool.failoverRatio"),
	Check:    rejectOutside("failoverRatio", 0, 1, "Must be between 0 and 1."),
}

var targetPoolRefusals = []*resource.Refusal{poolFailoverRatioRange, {
	ID:       "compute.targetPool.failover-ratio-needs-backup",
	Summary:  "A new target pool with a failover ratio must have a backup pool.",
	Evidence: evidence.Described("TargetPool.failoverRatio"),
	On:       resource.OnCreate,
	When:     mutation.Not(mutation.Has("backupPool")),
	Check:    rejectNonZero("If it is set, backupPool must also be set.", "failoverRatio"),
}, {
	ID:       "compute.targetPool.one-health-check",
	Summary:  "A target pool can have only one health check.",
	Evidence: evidence.Described("TargetPool.healthChecks"),
	Check: func(v *resource.View) error {
		if len(v.Doc.List("healthChecks")) > 1 {
			return apierror.InvalidField("resource.healthChecks", v.Doc.Text("healthChecks[1]"),
				"A target pool can have only one health check.")
		}
		return nil
	},
}, {
	ID:       "compute.targetPool.instance-region",
	Summary:  "A target pool's instances must be in its region.",
	Evidence: evidence.Described("TargetPool.instances"),
	Check:    rejectOtherRegions("instances[]", "The instance must be in the region of the pool."),
}}

// editTargetPoolList serves a method that adds links to a list or removes them.
// Its body has a list of the same name, whose items hold each link in a field.
func editTargetPoolList(list, field, collection string, add bool) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		links := d.Doc.Texts(list)
		for _, path := range d.Body.Expand(list + "[]." + field) {
			key, ok := resolve(d.Request, d.Key, d.Body.Text(path), []string{collection})
			if !ok {
				return apierror.InvalidField("resource."+path, d.Body.Text(path), "The URL is malformed.")
			}
			links = slices.DeleteFunc(links, func(have string) bool { return keyOf(have) == key })
			if add {
				links = append(links, link(key))
			}
		}
		d.Doc.Set(list, links)
		return nil
	})
}

func setTargetPoolBackup(d *resource.Draft) error {
	delete(d.Doc, "backupPool")
	target := d.Body.Text("target")
	if target != "" {
		d.Doc["backupPool"] = target
	}
	text := d.Query.Get("failoverRatio")
	if text == "" {
		return nil
	}
	invalid := apierror.InvalidField("failoverRatio", text, "Must be between 0 and 1.")
	ratio, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(ratio) || math.IsInf(ratio, 0) {
		return invalid
	}
	if (ratio < 0 || ratio > 1) && d.Enforces(poolFailoverRatioRange) {
		return poolFailoverRatioRange.Raise(invalid)
	}
	d.Doc["failoverRatio"] = ratio
	return nil
}
