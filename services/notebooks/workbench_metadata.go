package notebooks

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

const metadata = "gceSetup.metadata"

var metadataMerge = []mutation.Mutation{{
	ID:       "notebooks.instance.metadata-merged",
	Summary:  "An update merges metadata into the stored map: a key left out stays, and one sent empty goes.",
	Evidence: evidence.Inferred(provider+"@2f6d8791e1", containerRecording, metadataGuide),
	Rule:     mutation.RetainEntries(metadata),
}}

// Google keeps adding keys, and each is a diff in every earlier provider. A key's date is
// that of the provider's commit which first hid it; it may have appeared some days before.
var metadataMutations = []mutation.Mutation{{
	ID: "notebooks.instance.proxy-mode-rewritten",
	Summary: `Whatever is sent, the metadata key proxy-mode is "none" if proxy access is disabled, "mail" if the instance has an ` +
		`owner, and otherwise "service_account".`,
	Evidence: evidence.Inferred(
		magicModules+"13422",
		containerRecording+`, for "service_account"`,
		v1Recording+`, for "none" with v1's noProxyAccess; no recording of v2 disables the proxy`,
		mailModeSource,
	),
	Rule: mutation.Override(metadata+".proxy-mode", fromDraft(func(d *resource.Draft) string {
		return proxyMode(d.Doc, "disableProxyAccess")
	})),
}, {
	ID:       "notebooks.instance.owner-metadata-added",
	Summary:  "An instance with an owner gains the metadata key proxy-user-mail, which names the owner.",
	Evidence: evidence.Inferred(v1Recording+", for v1", metadataGuide+" reserves the key"),
	Phase:    mutation.Create,
	When:     mutation.Has("instanceOwners"),
	Rule:     addKey("proxy-user-mail", func(d *resource.Draft) string { return d.Doc.Text("instanceOwners[0]") }),
}, {
	ID:       "notebooks.instance.euc-metadata-added",
	Summary:  `An instance with managed end user credentials gains the metadata key euc-enabled, as "true".`,
	Evidence: evidence.Documented(eucGuide),
	Phase:    mutation.Create,
	When:     hasManagedEUC,
	Rule:     mutation.Override(metadata+".euc-enabled", "true"),
}, {
	ID:       "notebooks.instance.metadata-added",
	Summary:  "An instance gains seven metadata keys that set up its machine, such as enable-oslogin and shutdown-script.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	Rule: mutation.Inject(metadata, document.Object{
		"disable-swap-binaries": "true", "enable-guest-attributes": "TRUE", "enable-oslogin": "TRUE",
		"notebooks-api": "PROD", "notebooks-api-version": "v2", "serial-port-logging-enable": "true",
		"shutdown-script": "/opt/deeplearning/bin/shutdown_script.sh",
	}),
}, {
	ID:       "notebooks.instance.proxy-metadata-added",
	Summary:  "An instance with proxy access gains the metadata keys proxy-url, proxy-backend-id and proxy-registration-url.",
	Evidence: evidence.Recorded(containerRecording, vmImageRecording),
	When:     mutation.Not(mutation.Is("disableProxyAccess", true)),
	Rule: mutation.Inject(metadata, fromDraft(func(d *resource.Draft) document.Object {
		region := geography.ComputeRegion(d.Key).Name
		return document.Object{
			"proxy-url": proxyHost(d), "proxy-backend-id": proxyBackend(d),
			"proxy-registration-url": "https://" + region + ".notebooks.cloud.google.com/tun/m/" + hexDigest(region, 40),
		}
	})),
}, {
	ID:       "notebooks.instance.container-metadata-added",
	Summary:  "An instance with a container image gains six metadata keys, such as cos-update-strategy and service-account-mode.",
	Evidence: evidence.Recorded(containerRecording, providerIssues+"18827"),
	When:     mutation.Has("gceSetup.containerImage"),
	Rule:     mutation.Custom(mutation.KindInject, addContainerMetadata, metadata),
}, {
	ID:       "notebooks.instance.report-event-url-added",
	Summary:  "A new instance gains the metadata key report-event-url.",
	Evidence: evidence.Inferred(vmImageRecording, provider+"@c561f11d4c"),
	Since:    "2024-06-07",
	Phase:    mutation.Create,
	Rule:     addKey("report-event-url", func(d *resource.Draft) string { return resourceURL(d) + ":reportInfoSystem" }),
}, {
	ID:       "notebooks.instance.resource-url-added",
	Summary:  "A new instance gains the metadata key resource-url.",
	Evidence: evidence.Reported(providerIssues+"20791", provider+"@de2f3e1fe1", vmImageRecording),
	Since:    "2024-12-17",
	Phase:    mutation.Create,
	Rule:     addKey("resource-url", resourceURL),
}, {
	ID:       "notebooks.instance.instance-region-added",
	Summary:  "A new instance gains the metadata key instance-region.",
	Evidence: evidence.Reported(magicModules+"13796", provider+"@6e49102b82", vmImageRecording),
	Since:    "2025-04-28",
	Phase:    mutation.Create,
	Rule:     addKey("instance-region", func(d *resource.Draft) string { return geography.ComputeRegion(d.Key).Name }),
}, {
	ID:       "notebooks.instance.enable-jupyterlab4-added",
	Summary:  `A new instance gains the metadata key enable-jupyterlab4, as "true".`,
	Evidence: evidence.Reported(provider+"@11f238c86f", vmImageRecording),
	Since:    "2025-12-11",
	Phase:    mutation.Create,
	Rule:     mutation.Inject(metadata, document.Object{"enable-jupyterlab4": "true"}),
}, {
	ID:       "notebooks.instance.new-proxy-agent-enabled-added",
	Summary:  `A new instance gains the metadata key new-proxy-agent-enabled, as "true".`,
	Evidence: evidence.Reported(magicModules+"18301", provider+"@0f932888cd", vmImageRecording),
	Since:    "2026-07-15",
	Phase:    mutation.Create,
	Rule:     mutation.Inject(metadata, document.Object{"new-proxy-agent-enabled": "true"}),
}, {
	ID: "notebooks.instance.version-description-added",
	Summary: "A new instance gains the metadata key version-description. It was announced in July 2026, but no recording " +
		"shows it.",
	Evidence: evidence.Hypothetical(
		magicModules+"18474",
		vmImageRecording+", of August 2026, lacks the key",
		v2Flight+" lacks it too",
	),
	Phase: mutation.Create,
	Rule:  mutation.Inject(metadata, document.Object{"version-description": "Debian 11, Python 3.10"}),
}}

// proxyMode says who may open an instance of either version, given the field that turns its proxy off.
func proxyMode(instance document.Object, noProxy string) string {
	switch {
	case instance.Bool(noProxy):
		return "none"
	case len(instance.List("instanceOwners")) > 0:
		return "mail"
	}
	return "service_account"
}

func addKey(key string, value func(*resource.Draft) string) mutation.Rule {
	return mutation.Inject(metadata, fromDraft(func(d *resource.Draft) document.Object {
		return document.Object{key: value(d)}
	}))
}

// addContainerMetadata keeps what was sent, except for the payload, which follows the image.
func addContainerMetadata(_ *resource.Draft, doc document.Object) error {
	entries := document.Object{
		"cos-update-strategy": "update_disabled", "custom-container-image": "true",
		"google-logging-enabled": "true", "service-account-mode": "true",
		"user-data": "#include file:///mnt/stateful_partition/workbench/cloud-config.yaml",
	}
	entries.Merge(doc.Object(metadata))
	image := doc.Object("gceSetup.containerImage")
	entries["custom-container-payload"] = image.Text("repository") + ":" + cmp.Or(image.Text("tag"), "latest")
	doc.Set(metadata, entries)
	return nil
}

func resourceURL(d *resource.Draft) string {
	return "https://notebooks.googleapis.com/v2/" + d.Key.Path()
}

func proxyBackend(d *resource.Draft) string {
	return hexDigest(d.Key.Path()+d.Doc.Text("createTime"), 16)
}

const proxyDomain = ".notebooks.googleusercontent.com"

func proxyHost(d *resource.Draft) string {
	return proxyBackend(d) + "-dot-" + geography.ComputeRegion(d.Key).Name + proxyDomain
}

// hexDigest returns n hexadecimal digits that follow from a text.
func hexDigest(text string, n int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:n]
}
