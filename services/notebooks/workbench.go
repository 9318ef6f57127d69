package notebooks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/apierror"
	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// The states in which an instance rests. Those between them pass within an operation.
const (
	active  = "ACTIVE"
	stopped = "STOPPED"
)

var workbenchInstances = resource.Kind{
	Collection: "instances",
	Methods: map[string]resource.Handler{
		"patch":      resource.Edit(patchByMask),
		"start":      resource.Edit(enter(active)),
		"stop":       resource.Edit(enter(stopped)),
		"reset":      resource.Edit(reset),
		"resizeDisk": resource.Edit(resizeDisk),
	},
	// The description of instances.patch lists all but the last, which the provider sends.
	Updatable: []string{
		"labels", "disableProxyAccess", "gceSetup.acceleratorConfigs", "gceSetup.containerImage",
		"gceSetup.disablePublicIp", "gceSetup.gpuDriverConfig", "gceSetup.machineType", "gceSetup.metadata",
		"gceSetup.minCpuPlatform", "gceSetup.reservationAffinity", "gceSetup.shieldedInstanceConfig", "gceSetup.tags",
		"enableDeletionProtection",
	},
	Validate:  validateInstance,
	Mutations: slices.Concat(defaultMutations, networkMutations, metadataMutations),
	Outputs:   document.Object{"state": active, "creator": resource.Caller},
	Complete:  completeInstance,
	BeforeDelete: func(d *resource.Draft) error {
		if d.Doc.Bool("enableDeletionProtection") {
			return apierror.FailedPrecondition("Instance '%s' has deletion protection enabled.", d.Key.Path())
		}
		return nil
	},
}

// An instance gives its name to a Compute instance, so it follows Compute's rule.
var instanceID = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`)

const maxDiskGB = 64_000

func validateInstance(d *resource.Draft) error {
	if !instanceID.MatchString(d.Key.Name) {
		return apierror.BadRequest("instance_id %q must match %s.", d.Key.Name, instanceID)
	}
	if d.Doc.Has("gceSetup.vmImage") && d.Doc.Has("gceSetup.containerImage") {
		return apierror.BadRequest("Only one of gce_setup.vm_image and gce_setup.container_image may be set.")
	}
	for _, list := range []string{"acceleratorConfigs", "dataDisks", "networkInterfaces", "serviceAccounts"} {
		if len(d.Doc.List("gceSetup."+list)) > 1 {
			return apierror.BadRequest("gce_setup.%s supports only one item.", discovery.SnakeCase(list))
		}
	}
	for _, path := range diskSizes {
		if size := d.Doc.Int(path); size < 0 || size > maxDiskGB {
			return apierror.BadRequest("%s must be between 1 and %d.", discovery.SnakeCase(path), maxDiskGB)
		}
	}
	for _, oneWay := range []string{"disableProxyAccess", "gceSetup.disablePublicIp"} {
		if d.Old.Bool(oneWay) && !d.Doc.Bool(oneWay) {
			return apierror.BadRequest("%s cannot be set back to false.", discovery.SnakeCase(oneWay))
		}
	}
	return nil
}

func completeInstance(d *resource.Draft) error {
	if d.Old == nil {
		d.Doc["id"] = d.NewUUID()
	} else if err := checkStopped(d); err != nil {
		return err
	}
	delete(d.Doc, "proxyUri")
	if !d.Doc.Bool("disableProxyAccess") {
		d.Doc["proxyUri"] = proxyHost(d)
	}
	return useNetwork(d)
}

// needStop is what the provider stops an instance to change. That Google refuses
// otherwise, and with which status, is inferred.
var needStop = []string{
	"gceSetup.machineType", "gceSetup.acceleratorConfigs", "gceSetup.shieldedInstanceConfig", "gceSetup.containerImage",
	metadata + ".disable-mixer", metadata + ".enable-jupyterlab4", metadata + ".enable-jupyterlab4-preview",
	metadata + ".geminicli-disabled", metadata + ".geminicli-tc-accepted",
	metadata + ".notebook-disable-downloads", metadata + ".notebook-disable-nbconvert",
	metadata + ".notebook-disable-root", metadata + ".notebook-disable-terminal",
}

// checkStopped runs after the mutations, since only the merged metadata shows what changes.
func checkStopped(d *resource.Draft) error {
	if d.Old.Text("state") == stopped {
		return nil
	}
	for _, path := range needStop {
		for _, change := range document.Diff(path, d.Old.Get(path), d.Doc.Get(path)) {
			// In proto3, false and unset are one value.
			if !document.IsZero(change.Before) || !document.IsZero(change.After) {
				return apierror.FailedPrecondition("Instance '%s' must be stopped to update %s.", d.Key.Path(), discovery.SnakeCase(path))
			}
		}
	}
	return nil
}

func patchByMask(d *resource.Draft) error {
	if strings.Trim(d.Query.Get("updateMask")+d.Query.Get("update_mask"), ", ") == "" {
		return apierror.BadRequest("update_mask must be specified.")
	}
	return resource.Patch(d)
}

// enter accepts an instance that is in the state already: the provider stops a stopped one.
func enter(state string) resource.Hook {
	return func(d *resource.Draft) error {
		d.Doc["state"] = state
		return nil
	}
}

func reset(d *resource.Draft) error {
	if d.Doc.Text("state") != active {
		return apierror.FailedPrecondition("Instance '%s' must be running to be reset.", d.Key.Path())
	}
	return nil
}

// diskSizes gives, for each disk of a ResizeDiskRequest, where an instance has its size.
var diskSizes = map[string]string{
	"bootDisk": "gceSetup.bootDisk.diskSizeGb",
	"dataDisk": "gceSetup.dataDisks[0].diskSizeGb",
}

func resizeDisk(d *resource.Draft) error {
	disks := d.Body.WithoutNulls().Keys()
	if len(disks) != 1 {
		return apierror.BadRequest("Exactly one of boot_disk and data_disk must be specified.")
	}
	path, size := diskSizes[disks[0]], d.Body.Object(disks[0])
	if current := d.Doc.Int(path); size.Int("diskSizeGb") <= current {
		return apierror.BadRequest("The new size of a disk must be larger than its current size, %d GB.", current)
	}
	d.Doc.Set(path, size["diskSizeGb"])
	return nil
}
