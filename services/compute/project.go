package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

var projects = resource.Kind{
	Collection: "projects",
	Only:       []string{"get"},
	Methods: map[string]resource.Handler{
		"setCommonInstanceMetadata": resource.Edit(setCommonInstanceMetadata),
		"setDefaultNetworkTier":     setProjectTier("networkTier", "defaultNetworkTier"),
		"setCloudArmorTier":         setProjectTier("cloudArmorTier", "cloudArmorTier"),
		"setUsageExportBucket":      resource.Edit(setUsageExportBucket),
		"enableXpnHost":             resource.Edit(enableXpnHost),
		"disableXpnHost":            resource.Edit(disableXpnHost),
		"enableXpnResource":         onServiceProject(joinXpnHost),
		"disableXpnResource":        onServiceProject(leaveXpnHost),
		"getXpnHost":                getXpnHost,
		"getXpnResources":           getXpnResources,
	},
	Catalog: &resource.Catalog{Fixed: true, Get: func(_ *resource.Call, key store.Key) document.Object {
		metadata := document.Object{}
		completeMetadata(metadata)
		return catalogEntry("project", key, document.Object{
			"commonInstanceMetadata": metadata,
			"defaultServiceAccount":  resource.NewProject(key.Name).ComputeAccount(),
			"defaultNetworkTier":     "PREMIUM",
			"cloudArmorTier":         "CA_STANDARD",
			"vmDnsSetting":           "ZONAL_ONLY",
			"xpnProjectStatus":       xpnPlainStatus,
		})
	}},
	Owned:    []string{"commonInstanceMetadata.fingerprint"},
	Refusals: append([]*resource.Refusal{projectTierRequired, xpnBothRoles, xpnNotAHost, xpnSecondHost, xpnStillLinked}, metadataRefusals...),
	Complete: func(d *resource.Draft) error {
		completeMetadata(d.Doc.Object("commonInstanceMetadata"))
		if host := d.Private.Text(xpnHostField); host != "" {
			d.Use(projectKey(host))
		}
		return nil
	},
}

var projectTierRequired = &resource.Refusal{
	ID:       "compute.project.tier-required",
	Summary:  "A request that sets a project's network tier or Cloud Armor tier must name one.",
	Evidence: evidence.Remembered(),
}

// projectOf returns the project that a draft is in. It must not be changed.
func projectOf(d *resource.Draft) document.Object {
	return d.Find(projectKey(d.Key.Within("projects"))).Doc
}

func setCommonInstanceMetadata(d *resource.Draft) error {
	sent := d.Body.Text("fingerprint")
	if sent != "" && sent != d.Old.Text("commonInstanceMetadata.fingerprint") {
		return errStaleMetadata
	}
	d.Doc["commonInstanceMetadata"] = d.Body.WithoutNulls()
	return nil
}

func setProjectTier(sent, field string) resource.Handler {
	return resource.Edit(func(d *resource.Draft) error {
		if d.Body.Text(sent) == "" && d.Enforces(projectTierRequired) {
			return projectTierRequired.Raise(apierror.Required("resource." + sent))
		}
		d.Doc[field] = d.Body[sent]
		return nil
	})
}

func setUsageExportBucket(d *resource.Draft) error {
	delete(d.Doc, "usageExportLocation")
	if d.Body.Text("bucketName") != "" {
		d.Doc.Set("usageExportLocation", d.Body)
	}
	return nil
}
