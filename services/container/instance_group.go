package container

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/internal/store"
)

// A pool has an instance group manager in each of its zones. The provider reads a
// pool's node_count from them.

const managerSuffix = "-grp"

func managerKey(link string) store.Key {
	_, path, _ := strings.Cut(link, "/projects/")
	return store.KeyOf(compute, "projects/"+path)
}

func managersOf(pool document.Object) []store.Key {
	var keys []store.Key
	for _, link := range pool.Texts("instanceGroupUrls") {
		keys = append(keys, managerKey(link))
	}
	return keys
}

// nameManagers lists a manager for each of a pool's zones, keeping those that it has.
func nameManagers(d *resource.Draft) error {
	existing, zones := managersOf(d.Old), d.Doc.Texts("locations")
	if zones == nil {
		zones = defaultZones(d)
	}
	delete(d.Doc, "instanceGroupUrls")
	for _, zone := range zones {
		var key store.Key
		if i := slices.IndexFunc(existing, func(key store.Key) bool { return key.Within("zones") == zone }); i >= 0 {
			key = existing[i]
		} else {
			key = inCompute(d.Call, "zones", zone).Child("instanceGroupManagers", newManagerName(d))
		}
		d.Doc.Append("instanceGroupUrls", d.Link(key))
	}
	return nil
}

// newManagerName shares 32 characters between the names of the cluster and the pool.
func newManagerName(d *resource.Draft) string {
	const room = 32
	cluster, pool := d.Key.Parent().Name, d.Key.Name
	pool = pool[:min(len(pool), max(room/2, room-len(cluster)))]
	cluster = cluster[:min(len(cluster), room-len(pool))]
	return "gke-" + cluster + "-" + pool + "-" + d.NewHex(8) + managerSuffix
}

// syncManagers makes the managers of a pool's new zones, and deletes those of the zones it left.
func syncManagers(d *resource.Draft) error {
	old, current := managersOf(d.Old), managersOf(d.Doc)
	for _, key := range current {
		if !slices.Contains(old, key) {
			if _, err := d.Create(key, newManager(d, key)); err != nil {
				return err
			}
		}
	}
	return deleteExisting(d, slices.DeleteFunc(old, func(key store.Key) bool { return slices.Contains(current, key) }))
}

func deleteManagers(d *resource.Draft) error { return deleteExisting(d, managersOf(d.Doc)) }

// deleteExisting passes over a manager that was deleted through Compute.
func deleteExisting(d *resource.Draft, managers []store.Key) error {
	for _, key := range managers {
		if d.Find(key) != nil {
			if err := d.Delete(key); err != nil {
				return err
			}
		}
	}
	return nil
}

var settledManager = document.MustParse(`{
	"currentActions": {
		"abandoning": 0, "creating": 0, "creatingWithoutRetries": 0, "deleting": 0, "recreating": 0, "refreshing": 0,
		"restarting": 0, "resuming": 0, "starting": 0, "stopping": 0, "suspending": 0, "verifying": 0
	},
	"instanceLifecyclePolicy": {"defaultActionOnFailure": "REPAIR", "forceUpdateOnRepair": "YES", "onFailedHealthCheck": "DEFAULT_ACTION"},
	"listManagedInstancesResults": "PAGINATED",
	"satisfiesPzs": false,
	"standbyPolicy": {"mode": "MANUAL"},
	"status": {
		"allInstancesConfig": {"effective": true}, "isStable": true, "versionTarget": {"isReached": true},
		"stateful": {"hasStatefulConfig": false, "isStateful": false, "perInstanceConfigs": {"allEffective": true}}
	},
	"targetSizePolicy": {"mode": "INDIVIDUAL"}, "targetStoppedSize": 0, "targetSuspendedSize": 0,
	"updatePolicy": {
		"maxSurge": {"calculated": 1, "fixed": 1}, "maxUnavailable": {"calculated": 1, "fixed": 1},
		"minReadySec": 0, "minimalAction": "REPLACE", "replacementMethod": "SUBSTITUTE", "type": "OPPORTUNISTIC"
	}
}`)

// newManager returns a manager whose nodes have all started. Its group and its template are only links.
func newManager(d *resource.Draft, key store.Key) document.Object {
	base := strings.TrimSuffix(key.Name, managerSuffix)
	template := d.Link(regionOf(d).Child("instanceTemplates", base))
	manager := settledManager.Clone()
	manager.Merge(document.Object{
		"baseInstanceName": base, "instanceGroup": d.Link(key.Beside("instanceGroups", key.Name)),
		"instanceTemplate": template, "versions": []document.Object{{"instanceTemplate": template}},
		"serviceAccount": "service-" + d.Project.Number + "@container-engine-robot.iam.gserviceaccount.com",
	})
	setSize(manager, d.Doc.Int("initialNodeCount"))
	return manager
}

func setSize(manager document.Object, size int) {
	for _, path := range []string{"targetSize", "currentActions.none", "versions[0].targetSize.calculated"} {
		manager.Set(path, size)
	}
}
