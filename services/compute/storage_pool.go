package compute

import (
	"strconv"

	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

// storagePoolCapacities gives the least and the most gigabytes of each type, which is named after the disks that it holds.
var storagePoolCapacities = map[string][2]int{
	"hyperdisk-balanced":   {10 << 10, 5 << 20},
	"hyperdisk-throughput": {10 << 10, 5 << 20},
}

var storagePoolTypes = resource.Kind{
	Collection: "storagePoolTypes",
	Catalog: hardwareCatalog("storagePoolType", storagePoolCapacities, func(gb [2]int, key store.Key) document.Object {
		return document.Object{
			"description":                  knownDiskTypes[key.Name].description + " Storage Pool",
			"supportedDiskTypes":           []any{link(key.Beside("diskTypes", key.Name))},
			"minPoolProvisionedCapacityGb": strconv.Itoa(gb[0]), "maxPoolProvisionedCapacityGb": strconv.Itoa(gb[1]),
		}
	}),
}

var storagePools = resource.Kind{
	Collection: "storagePools",
	Methods:    map[string]resource.Handler{"listDisks": listStoragePoolDisks},
	Immutable:  []string{"storagePoolType", "capacityProvisioningType", "performanceProvisioningType"},
	References: []resource.Reference{resource.Ref("storagePoolType", "storagePoolTypes")},
	Validate:   require("storagePoolType"),
	Mutations: []mutation.Mutation{{
		ID:       "compute.storagePool.defaults",
		Summary:  "A storage pool's capacity and performance are provisioned in the standard way, unless it says otherwise.",
		Evidence: mutation.Inferred("both provisioning types are optional and computed in hashicorp/terraform-provider-google"),
		Rule:     mutation.Defaults(`{"capacityProvisioningType": "STANDARD", "performanceProvisioningType": "STANDARD"}`),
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
		d.Doc.Merge(document.Object{"status": status, "resourceStatus": status, "selfLinkWithId": link(d.Key.Named(d.Doc.Text("id")))})
		return nil
	},
}

func listStoragePoolDisks(c *resource.Call) (document.Object, error) {
	if _, err := c.Get(c.Target); err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	for _, disk := range c.Users(c.Target, "disks") {
		item := document.Object{"disk": link(disk.Key)}
		item.Mask(disk.Doc, []string{"name", "type", "status", "sizeGb", "provisionedIops", "provisionedThroughput", "resourcePolicies", "creationTimestamp"})
		item.Set("attachedInstances", linksOf(c.Users(disk.Key, "instances")))
		answer.Append("items", item)
	}
	return answer, nil
}
