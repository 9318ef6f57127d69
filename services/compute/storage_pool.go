package compute

import (
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A storagePoolType is named after the disks that it holds.
type storagePoolType struct {
	id     string
	limits map[string][2]int // the least and the most of what a pool is provisioned with
}

var knownStoragePoolTypes = map[string]storagePoolType{
	"hyperdisk-throughput": {"1001", map[string][2]int{"CapacityGb": {10 << 10, 5 << 20}, "Throughput": {100, 180 << 10}}},
	"hyperdisk-balanced":   {"1002", map[string][2]int{"CapacityGb": {10 << 10, 5 << 20}, "Throughput": {0, 1 << 20}, "Iops": {0, 4 << 20}}},
}

var storagePoolTypes = resource.Kind{
	Collection: "storagePoolTypes",
	Catalog: hardwareCatalog("storagePoolType", knownStoragePoolTypes, func(t storagePoolType, key store.Key) document.Object {
		entry := document.Object{
			"id": t.id, "selfLinkWithId": link(key.Named(t.id)),
			"description":        knownDiskTypes[key.Name].description + " Storage Pool",
			"supportedDiskTypes": []any{link(key.Beside("diskTypes", key.Name))},
		}
		for name, limits := range t.limits {
			entry["minPoolProvisioned"+name], entry["maxPoolProvisioned"+name] = strconv.Itoa(limits[0]), strconv.Itoa(limits[1])
		}
		return entry
	}),
}

var storagePools = resource.Kind{
	Collection: "storagePools",
	States:     lifecycleStates("state", "CREATING"),
	Methods:    map[string]resource.Handler{"listDisks": listStoragePoolDisks},
	References: []resource.Reference{resource.Ref("storagePoolType", "storagePoolTypes")},
	Mutations: []mutation.Mutation{{
		ID:       "compute.storagePool.defaults",
		Summary:  "A storage pool's capacity and performance are provisioned in the standard way, unless it says otherwise.",
		Evidence: evidence.Inferred("both provisioning types are optional and computed in hashicorp/terraform-provider-google"),
		Rule:     mutation.Defaults(`{"capacityProvisioningType": "STANDARD", "performanceProvisioningType": "STANDARD"}`),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.storagePool.type-required",
		Summary:  "A storage pool must have a type.",
		Evidence: evidence.Remembered(),
		Check:    require("storagePoolType"),
	}, {
		ID:        "compute.storagePool.immutable-fields",
		Summary:   "A storage pool's type and provisioning types cannot be changed.",
		Evidence:  evidence.Described("storagePools.update"),
		Immutable: []string{"storagePoolType", "capacityProvisioningType", "performanceProvisioningType"},
	}},
	Outputs: document.Object{"state": "READY"},
	Compose: func(d *resource.Draft) error {
		members := d.Users(d.Key, "disks")
		status := document.Object{"diskCount": strconv.Itoa(len(members))}
		for total, field := range map[string]string{
			"totalProvisionedDiskCapacityGb": "sizeGb",
			"totalProvisionedDiskIops":       "provisionedIops",
			"totalProvisionedDiskThroughput": "provisionedThroughput",
		} {
			sum := 0
			for _, disk := range members {
				sum += disk.Doc.Int(field)
			}
			status[total] = strconv.Itoa(sum)
		}
		d.Doc.Merge(document.Object{"status": status, "resourceStatus": status})
		return linkByID(d)
	},
}

func listStoragePoolDisks(c *resource.Call) (document.Object, error) {
	if _, err := c.Get(c.Target); err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	for _, disk := range c.Users(c.Target, "disks") {
		item := document.Object{"disk": link(disk.Key)}
		item.Mask(disk.Doc, []string{
			"name", "type", "status", "sizeGb", "provisionedIops", "provisionedThroughput", "resourcePolicies", "creationTimestamp",
		})
		item.Set("attachedInstances", linksOf(c.UserKeys(disk.Key, "instances")))
		answer.Append("items", item)
	}
	return answer, nil
}
