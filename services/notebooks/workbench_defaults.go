package notebooks

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// hasManagedEUC holds for an instance that acts with its owner's end user credentials.
var hasManagedEUC = mutation.Is("enableManagedEuc", true)

// defaultMutations run first. They make the gceSetup that the others add to.
var defaultMutations = []mutation.Mutation{{
	ID:       "notebooks.instance.default-data-disk",
	Summary:  "An instance that asks for no data disk gets one.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	Phase:    mutation.Create,
	Rule:     mutation.Defaults(`{"gceSetup": {"dataDisks": [{}]}}`),
}, {
	ID: "notebooks.instance.defaults",
	Summary: "Unless it says otherwise, an instance has standard disks of 150 and 100 GB with Google's keys, a vTPM and " +
		"integrity monitoring.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	Phase:    mutation.Create,
	Rule: mutation.Defaults(`{"gceSetup": {
		"bootDisk": {"diskSizeGb": "150", "diskType": "PD_STANDARD", "diskEncryption": "GMEK"},
		"dataDisks[]": {"diskSizeGb": "100", "diskType": "PD_STANDARD", "diskEncryption": "GMEK"},
		"gpuDriverConfig": {},
		"shieldedInstanceConfig!": {"enableVtpm": true, "enableIntegrityMonitoring": true}
	}}`),
}, {
	ID:       "notebooks.instance.default-machine-type",
	Summary:  "An instance that names no machine type is an e2-standard-4.",
	Evidence: evidence.Recorded(v2Flight),
	Rule:     mutation.Default("gceSetup.machineType", "e2-standard-4"),
}, {
	ID:       "notebooks.instance.euc-service-account",
	Summary:  "An instance with managed end user credentials that names no service account runs as Workbench's service agent.",
	Evidence: evidence.Documented(eucGuide),
	Phase:    mutation.Create,
	When:     mutation.And(hasManagedEUC, mutation.Not(mutation.Has("gceSetup.serviceAccounts[0].email"))),
	Rule: mutation.Override("gceSetup.serviceAccounts", fromDraft(func(d *resource.Draft) []any {
		return []any{document.Object{"email": "service-" + d.Project.Number + "@gcp-sa-notebooks-vm.iam.gserviceaccount.com"}}
	})),
}, {
	ID:       "notebooks.instance.default-service-account",
	Summary:  "An instance runs as the default Compute service account unless it names another, and has two fixed scopes.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	Phase:    mutation.Create,
	Rule: mutation.Custom(mutation.KindDefault, func(d *resource.Draft, doc document.Object) error {
		account := document.Object{
			"email":  d.Project.ComputeAccount(),
			"scopes": defaultScopes,
		}
		email := doc.Text("gceSetup.serviceAccounts[0].email")
		if email != "" {
			account["email"] = email
		}
		doc.Set("gceSetup.serviceAccounts", []any{account})
		return nil
	}, "gceSetup.serviceAccounts"),
}, {
	ID:       "notebooks.instance.image-family-reported",
	Summary:  "One of Google's Workbench images that was asked for by name comes back as its family.",
	Evidence: evidence.Inferred(vmImageRecording + ", which shows it for one image"),
	Phase:    mutation.Create,
	When: func(s mutation.Subject) bool {
		image := s.Doc.Object("gceSetup.vmImage")
		return image.Text("project") == imageProject && strings.HasPrefix(image.Text("name"), imageFamily+"-")
	},
	Rule: mutation.Override("gceSetup.vmImage", document.Object{"project": imageProject, "family": imageFamily}),
}, {
	ID:       "notebooks.instance.boot-disk-key-versioned",
	Summary:  "The KMS key of an instance's boot disk comes back with a suffix, taken to be /cryptoKeyVersions/1.",
	Evidence: keySuffixHidden,
	Since:    "2024-02-13",
	Phase:    mutation.Create,
	When:     mutation.Is("gceSetup.bootDisk.diskEncryption", "CMEK"),
	Rule:     mutation.Resolve("gceSetup.bootDisk.kmsKey", keyVersion),
}, {
	ID:       "notebooks.instance.data-disk-key-versioned",
	Summary:  "The KMS key of an instance's data disk comes back with a suffix, taken to be /cryptoKeyVersions/1.",
	Evidence: keySuffixHidden,
	Since:    "2024-02-13",
	Phase:    mutation.Create,
	When:     mutation.Is(dataDisks+"[0].diskEncryption", "CMEK"),
	Rule:     mutation.Resolve(dataDisks+"[].kmsKey", keyVersion),
}, {
	ID:       "notebooks.instance.tags-added",
	Summary:  "An instance gains the network tags deeplearning-vm and notebook-instance.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	Rule:     mutation.Inject("gceSetup.tags", addedTags),
}, {
	ID:       "notebooks.instance.labels-merged",
	Summary:  "An update merges labels into the stored ones: one left out stays, and one sent empty goes.",
	Evidence: evidence.Inferred("mergeMaps in the update of google_workbench_instance"),
	Rule:     mutation.RetainEntries("labels"),
}, {
	ID:       "notebooks.instance.labels-added",
	Summary:  "An instance gains four labels that name it, its project and the product.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	Rule: mutation.Inject("labels", fromDraft(func(d *resource.Draft) document.Object {
		return document.Object{
			"consumer-project-id": d.Project.ID, "consumer-project-number": d.Project.Number,
			"notebooks-product": "workbench-instances", "resource-name": d.Key.Name,
		}
	})),
}, {
	ID:       "notebooks.instance.euc-label-added",
	Summary:  "An instance with managed end user credentials gains the label notebooks-managed-euc.",
	Evidence: evidence.Inferred(eucGuide + ", which speaks of the machine's labels"),
	When:     hasManagedEUC,
	Rule:     mutation.Inject("labels", document.Object{"notebooks-managed-euc": "true"}),
}}

// Where Google keeps the images of Workbench.
const (
	imageProject = "cloud-notebooks-managed"
	imageFamily  = "workbench-instances"
)

// fromDraft is [mutation.From] for a value that follows from the whole instance.
func fromDraft[T any](derive func(*resource.Draft) T) any {
	return mutation.From(func(d *resource.Draft, _ document.Object) any { return derive(d) })
}
