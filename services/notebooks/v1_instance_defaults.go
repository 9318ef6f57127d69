package notebooks

import (
	"path"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var v1InstanceMutations = []mutation.Mutation{{
	ID:       "notebooks.v1Instance.machine-type-expanded",
	Summary:  "A v1 instance's machine type comes back as Compute's full link.",
	Evidence: evidence.Recorded(v1Recording),
	Rule: mutation.Resolve("machineType", func(d *resource.Draft, name string) (string, error) {
		return d.Link(zoneOf(d.Key).Child("machineTypes", path.Base(name))), nil
	}),
}, {
	ID: "notebooks.v1Instance.default-network",
	Summary: "A v1 instance that names no network is in its subnet's or the default one, and one that names no subnet in the " +
		"network's automatic one.",
	Evidence: evidence.Inferred(
		v1Recording+", for an instance that names neither",
		`"network" and "subnet" are computed in google_notebooks_instance`,
	),
	Phase: mutation.Create,
	Rule:  mutation.Custom(mutation.KindDefault, v1Attachment.fill, "network", "subnet"),
}, {
	ID:      "notebooks.v1Instance.network-expanded",
	Summary: "A v1 instance's network and subnet come back as Compute's full links.",
	Evidence: evidence.Inferred(
		v1Recording+", for the default ones",
		"CompareSelfLinkOrResourceName on both fields of google_notebooks_instance",
	),
	Phase: mutation.Create,
	Rule:  mutation.Custom(mutation.KindResolve, v1Attachment.expand, "network", "subnet"),
}, {
	ID:       "notebooks.v1Instance.default-service-account",
	Summary:  "A v1 instance runs as the default Compute service account unless it names another.",
	Evidence: evidence.Recorded(v1Recording),
	Phase:    mutation.Create,
	Rule:     mutation.Default("serviceAccount", fromDraft(func(d *resource.Draft) string { return d.Project.ComputeAccount() })),
}, {
	ID:      "notebooks.v1Instance.default-scopes",
	Summary: "A v1 instance that names no scopes gets cloud-platform and userinfo.email. One that names some gets no more.",
	Evidence: evidence.Documented(
		"the API's description of Instance.serviceAccountScopes",
		providerIssues+"16587",
		v1Recording+", for an instance that names some",
		v1Flight+", of July 2022, has no scopes",
	),
	Since: "2023-11-22",
	Phase: mutation.Create,
	Rule:  mutation.Default("serviceAccountScopes", defaultScopes),
}, {
	ID:       "notebooks.v1Instance.defaults",
	Summary:  "Unless it says otherwise, a v1 instance has a vTPM and integrity monitoring.",
	Evidence: evidence.Documented("the API's description of ShieldedInstanceConfig", v1Flight),
	Phase:    mutation.Create,
	Rule:     mutation.Defaults(`{"shieldedInstanceConfig!": {"enableVtpm": true, "enableIntegrityMonitoring": true}}`),
}, {
	ID:       "notebooks.v1Instance.default-disk-encryption",
	Summary:  "A v1 instance that names no disk encryption comes back with GMEK.",
	Evidence: evidence.Inferred(provider+"@feb4c0d684 makes the field computed", v1Flight+", of July 2022, lacks it"),
	Since:    "2024-02-09",
	Phase:    mutation.Create,
	Rule:     mutation.Default("diskEncryption", "GMEK"),
}, {
	ID:       "notebooks.v1Instance.unused-kms-key-dropped",
	Summary:  "A v1 instance's KMS key is dropped unless its disk encryption is CMEK.",
	Evidence: evidence.Recorded(v1Recording),
	Phase:    mutation.Create,
	When:     mutation.Not(mutation.Is("diskEncryption", "CMEK")),
	Rule:     mutation.Omit("kmsKey"),
}, {
	ID:       "notebooks.v1Instance.kms-key-versioned",
	Summary:  "A v1 instance's KMS key comes back with a suffix, taken to be /cryptoKeyVersions/1.",
	Evidence: evidence.Inferred(providerIssues+"9164", provider+"@feb4c0d684"),
	Phase:    mutation.Create,
	Rule:     mutation.Resolve("kmsKey", keyVersion),
}, {
	ID:       "notebooks.v1Instance.tags-added",
	Summary:  "A v1 instance gains the network tags deeplearning-vm and notebook-instance.",
	Evidence: evidence.Recorded(v1Recording, v1Flight+", of July 2022, has no tags", provider+"@e34ddebec4, for the date"),
	Since:    "2024-02-20",
	Phase:    mutation.Create,
	Rule:     mutation.Inject("tags", addedTags),
}, {
	ID:       "notebooks.v1Instance.tags-sorted",
	Summary:  "A v1 instance's network tags come back in alphabetical order.",
	Evidence: evidence.Inferred(v1Recording + ", in which the added tags come first"),
	Since:    "2024-02-20",
	Phase:    mutation.Create,
	Rule: mutation.Reorder("tags", func(a, b any) int {
		first, _ := a.(string)
		second, _ := b.(string)
		return strings.Compare(first, second)
	}),
}, {
	ID:       "notebooks.v1Instance.label-added",
	Summary:  "A new v1 instance gains the empty label goog-caip-notebook.",
	Evidence: evidence.Recorded(v1Recording, v1Flight, providerIssues+"8656, for the date"),
	Since:    "2021-03-11",
	Phase:    mutation.Create,
	Rule:     mutation.Inject("labels", document.Object{"goog-caip-notebook": ""}),
}, {
	ID:       "notebooks.v1Instance.metadata-added",
	Summary:  "A new v1 instance gains eight metadata keys that set up its machine, such as enable-oslogin and shutdown-script.",
	Evidence: evidence.Recorded(v1Recording),
	Phase:    mutation.Create,
	Rule: mutation.Inject("metadata", document.Object{
		"disable-swap-binaries": "true", "enable-guest-attributes": "TRUE", "enable-oslogin": "TRUE",
		"notebooks-api": "PROD", "notebooks-api-version": "v1", "serial-port-logging-enable": "true",
		"shutdown-script": "/opt/deeplearning/bin/shutdown_script.sh", "warmup-libraries": "matplotlib.pyplot",
	}),
}, {
	ID:       "notebooks.v1Instance.settings-copied-to-metadata",
	Summary:  "A new v1 instance's metadata repeats its container, startup script, owner, GPU driver setting and proxy mode.",
	Evidence: evidence.Inferred(v1Recording+", for an untagged container and no proxy", v1Flight, mailModeSource),
	Phase:    mutation.Create,
	Rule:     mutation.Inject("metadata", fromDraft(settingsAsMetadata)),
}}

// keyVersion names a key's first version. Cloud KMS is not asked for the primary one, so the key need not exist.
func keyVersion(_ *resource.Draft, key string) (string, error) {
	const versions = "/cryptoKeyVersions/"
	if strings.Contains(key, versions) {
		return key, nil
	}
	return key + versions + "1", nil
}

func settingsAsMetadata(d *resource.Draft) document.Object {
	entries := document.Object{}
	image := d.Doc.Object("containerImage")
	if image != nil {
		entries["container"] = strings.TrimSuffix(image.Text("repository")+":"+image.Text("tag"), ":")
	}
	script := d.Doc.Text("postStartupScript")
	if script != "" {
		entries["post-startup-script"] = script
	}
	if d.Doc.Bool("installGpuDriver") {
		entries["install-nvidia-driver"] = "True"
	}
	owner := d.Doc.Text("instanceOwners[0]")
	if owner != "" {
		entries["proxy-user-mail"] = owner
	}
	entries["proxy-mode"] = proxyMode(d.Doc, "noProxyAccess")
	return entries
}
