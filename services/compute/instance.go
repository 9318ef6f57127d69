package compute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var instances = resource.Kind{
	Collection: "instances",
	States:     instanceStates,
	Methods:    instanceMethods,
	References: instanceReferences,
	Owned: []string{"metadata.fingerprint", "tags.fingerprint", "networkInterfaces[].fingerprint",
		"disks[].source", // set only for a disk made from initializeParams, with which no client may send it
	},
	Validate: limitAttachedDisks,
	Mutations: slices.Concat(
		instanceSourceMutations, bundledHardwareMutations, vmMutations, instanceMutations,
		diskKeyMutations, instanceDiskMutations, instanceNICMutations, instanceAddressMutations,
	),
	Refusals: slices.Concat(
		instanceRefusals, vmRefusals, instanceMachineRefusals, instanceSchedulingRefusals, instanceStatusRefusals,
		instanceDiskRefusals, instanceDiskTypeRefusals, instanceBootRefusals, instanceNICRefusals, instanceNetworkRefusals,
	),
	Doubts:   instanceDoubts,
	Outputs:  document.Object{"startRestricted": false, "satisfiesPzi": true},
	Complete: resource.InOrder(completeInstance, completeInstanceDisks, completeInstanceNICs),
	Stored:   stampInstanceDisks,
	Deleted:  resource.InOrder(releaseInstanceDisks, repairManagedInstance),
	Compose:  composeInstance,
}

var instanceReferences = []resource.Reference{
	resource.Ref("machineType", "machineTypes"),
	resource.Ref("guestAccelerators[].acceleratorType", "acceleratorTypes"),
	resource.Ref("disks[].source", "disks"),
	resource.Ref("networkInterfaces[].network", "networks"),
	resource.Ref("networkInterfaces[].subnetwork", "subnetworks"),
	resource.Ref("networkInterfaces[].networkAttachment", "networkAttachments"),
	resource.Ref("networkInterfaces[].accessConfigs[].securityPolicy", "securityPolicies"),
	resource.Ref("networkInterfaces[].ipv6AccessConfigs[].securityPolicy", "securityPolicies"),
	resource.Ref("resourcePolicies[]", "resourcePolicies"),
	{Path: "sourceMachineImage", To: []string{"machineImages"}, Weak: true},
}

var instanceMutations = []mutation.Mutation{customTypeReplaced, {
	ID:       "compute.instance.defaults",
	Summary:  "An instance always has metadata and tags, and is not protected from deletion unless it says so.",
	Evidence: evidence.RecordedIn("computetargetpool"),
	// The provider crashes on an instance without metadata.
	Rule: mutation.Defaults(`{"deletionProtection": false, "metadata": {}, "tags": {}}`).LeavingEmpty("metadata"),
}, {
	ID:       "compute.instance.scopes-imply-account",
	Summary:  "An update that gives scopes and no service account gives the instance the default one.",
	Evidence: evidence.Inferred("a test in hashicorp/terraform-provider-google that does so expects one account"),
	Phase:    mutation.Update,
	Rule:     mutation.Default("serviceAccounts[].email", "default"),
}, {
	ID:       "compute.instance.default-account-resolved",
	Summary:  `The service account "default" comes back as the address of the project's Compute account.`,
	Evidence: evidence.Inferred(`the provider sends "default" for an account with no e-mail address, and leaves the attribute to the server`),
	Rule: mutation.Resolve("serviceAccounts[].email", func(d *resource.Draft, email string) (string, error) {
		if email == "default" {
			return resource.NewProject(d.Key.Within("projects")).ComputeAccount(), nil
		}
		return email, nil
	}),
}, {
	ID:       "compute.instance.automatic-cpu-platform-omitted",
	Summary:  `The minimum CPU platform "Automatic", in any case, means none and is left out.`,
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/issues/10659"),
	When:     whereDoc(hasAutomaticPlatform),
	Rule:     mutation.Omit("minCpuPlatform"),
}, {
	ID:       "compute.instance.shielded-by-default",
	Summary:  "An instance that boots from a UEFI-compatible disk has by default a vTPM and integrity monitoring, without Secure Boot.",
	Evidence: evidence.Inferred(evidence.Recording("computetargetinstance"), "Shielded VM needs the image feature UEFI_COMPATIBLE"),
	Phase:    mutation.Create,
	When:     mutation.If(func(d *resource.Draft, _ document.Object) bool { return bootsWithFeature(&d.View, "UEFI_COMPATIBLE") }),
	Rule: mutation.Defaults(`{
		"shieldedInstanceConfig": {"enableSecureBoot": false, "enableVtpm": true, "enableIntegrityMonitoring": true},
		"shieldedInstanceIntegrityPolicy": {"updateAutoLearnPolicy": true}
	}`),
}, {
	ID:       "compute.instance.shielded-settings-repeated",
	Summary:  "In beta, an instance's Shielded VM settings also come back under their older names.",
	Evidence: evidence.RecordedIn("computetargetinstance"),
	Phase:    mutation.Render,
	Rule: mutation.Custom(mutation.KindOverride, func(d *resource.Draft, instance document.Object) error {
		d.SetIfInSchema("shieldedVmConfig", instance["shieldedInstanceConfig"])
		d.SetIfInSchema("shieldedVmIntegrityPolicy", instance["shieldedInstanceIntegrityPolicy"])
		return nil
	}, "shieldedVmConfig", "shieldedVmIntegrityPolicy"),
}}

// cpuPlatforms has one of the platforms that each series runs on. Google's choice varies by zone.
var cpuPlatforms = map[string]string{
	"n1": "Intel Haswell", "f1": "Intel Haswell", "g1": "Intel Haswell", "e2": "Intel Broadwell", "m1": "Intel Skylake",
	"n2": "Intel Cascade Lake", "c2": "Intel Cascade Lake", "m2": "Intel Cascade Lake", "a2": "Intel Cascade Lake",
	"g2": "Intel Cascade Lake",
	"m3": "Intel Ice Lake", "n4": "Intel Emerald Rapids", "c4": "Intel Emerald Rapids", "m4": "Intel Emerald Rapids",
	"n2d": "AMD Milan", "t2d": "AMD Milan", "c2d": "AMD Milan", "c3d": "AMD Genoa", "c4d": "AMD Turin", "n4d": "AMD Turin",
	"t2a": "Ampere Altra", "c4a": "Google Axion", "n4a": "Google Axion",
}

func hasAutomaticPlatform(instance document.Object) bool {
	return strings.EqualFold(instance.Text("minCpuPlatform"), "automatic")
}

func completeInstance(d *resource.Draft) error {
	d.Doc.Merge(d.Private.Object(formerIdentity))
	if !d.Doc.Has("status") {
		enterStatus(d, instanceRunning)
	}
	if d.Doc.Text("status") == instanceRunning {
		least := d.Doc.Text("minCpuPlatform")
		if hasAutomaticPlatform(d.Doc) {
			least = ""
		}
		d.Doc["cpuPlatform"] = cmp.Or(least, cpuPlatforms[instanceSeries(d.Doc)], "Intel Sapphire Rapids")
	}
	completeVM(d.Doc)
	tags := noLabelsFingerprint
	if items := d.Doc.List("tags.items"); len(items) > 0 {
		tags = resource.Fingerprint(items)
	}
	d.Doc.Set("tags.fingerprint", tags)
	return nil
}

// effectiveSwitches are the fields of effectiveInstanceMetadata, by the metadata key that sets them.
var effectiveSwitches = map[string]string{
	"block-project-ssh-keys":     "blockProjectSshKeysMetadataValue",
	"enable-guest-attributes":    "enableGuestAttributesMetadataValue",
	"enable-os-inventory":        "enableOsInventoryMetadataValue",
	"enable-osconfig":            "enableOsconfigMetadataValue",
	"enable-oslogin":             "enableOsloginMetadataValue",
	"serial-port-enable":         "serialPortEnableMetadataValue",
	"serial-port-logging-enable": "serialPortLoggingEnableMetadataValue",
}

func composeInstance(d *resource.Draft) error {
	effective := document.Object{"vmDnsSettingMetadataValue": "ZonalOnly"}
	for _, item := range slices.Concat(projectOf(d).Objects("commonInstanceMetadata.items"), d.Doc.Objects("metadata.items")) {
		if field := effectiveSwitches[item.Text("key")]; field != "" {
			effective[field] = slices.Contains([]string{"true", "y", "yes", "1"}, strings.ToLower(item.Text("value")))
		}
	}
	d.Doc.Merge(document.Object{"resourceStatus": document.Object{"effectiveInstanceMetadata": effective, "scheduling": document.Object{}}})
	return nil
}
