package notebooks

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The metadata keys that Google reserves, by what is known of them. The key proxy-mode has a mutation of its own.
var (
	// systemKeys are those whose values are known.
	systemKeys = []string{
		"cos-update-strategy", "custom-container-image", "custom-container-payload", "euc-enabled", "google-logging-enabled",
		"notebooks-api", "notebooks-api-version", "proxy-backend-id", "proxy-url", "proxy-user-mail", "report-event-url",
		"resource-url", "service-account-mode", "shutdown-script", "user-data",
	}
	// createOnlyKeys may be chosen for a new instance.
	createOnlyKeys = []string{"install-monitoring-agent", "install-nvidia-driver", "report-notebook-metrics", "serial-port-logging-enable"}
	// obscureKeys are those of which no source says whether a new instance keeps the value that it is sent.
	obscureKeys = []string{
		"agent-health-check-interval-seconds", "agent-health-check-path", "data-disk-uri", "dataproc-allow-custom-clusters",
		"dataproc-cluster-name", "dataproc-configs", "dataproc-default-subnet", "dataproc-locations-list",
		"dataproc-machine-types-list", "dataproc-notebooks-url", "dataproc-region", "dataproc-service-account", "disable-check-xsrf",
		"framework", "generate-diagnostics-bucket", "generate-diagnostics-file", "generate-diagnostics-options", "image-url",
		"installed-extensions", "last_updated_diagnostics", "notebooks-examples-location", "notebooks-location", "proxy-byoid-url",
		"proxy-status", "report-container-health", "report-system-health", "report-system-status", "restriction", "title",
		"use-collaborative", "version",
	}
)

// protectedMutations run after an update's metadata is merged, and before Google's keys are added.
var protectedMutations = []mutation.Mutation{{
	ID:       "notebooks.instance.system-metadata-overwritten",
	Summary:  "Where Google has a value for a reserved metadata key, such as shutdown-script, it replaces the one that was sent.",
	Evidence: evidence.Documented(metadataGuide, magicModules+"15103"),
	Phase:    mutation.Create,
	Rule:     mutation.Custom(mutation.KindOverride, dropSystemKeys, metadata),
}, {
	ID:       "notebooks.instance.protected-metadata-kept",
	Summary:  "An update cannot add, change or remove a reserved metadata key, such as serial-port-logging-enable. It succeeds all the same.",
	Evidence: evidence.Inferred(magicModules+"14243, for one key", metadataGuide+", for the list of keys"),
	Phase:    mutation.Update,
	Rule:     restoreKeys(slices.Concat(systemKeys, createOnlyKeys, obscureKeys)),
}, {
	ID:       "notebooks.instance.euc-startup-script-kept",
	Summary:  "With managed end user credentials, an update cannot add, change or remove the post-startup script.",
	Evidence: evidence.Inferred(eucGuide, provider+"@44fc438bec"),
	Phase:    mutation.Update,
	When:     hasManagedEUC,
	Rule:     restoreKeys([]string{"post-startup-script", "post-startup-script-behavior"}),
}}

// dropSystemKeys makes room for the values that later mutations add. A key for which they have none stays as it was sent.
func dropSystemKeys(_ *resource.Draft, doc document.Object) error {
	overwritten := []string{"notebooks-api", "notebooks-api-version", "report-event-url", "resource-url", "shutdown-script"}
	if !doc.Bool("disableProxyAccess") {
		overwritten = append(overwritten, "proxy-backend-id", "proxy-url")
	}
	if doc.Has("gceSetup.containerImage") {
		overwritten = append(overwritten,
			"cos-update-strategy", "custom-container-image", "google-logging-enabled", "service-account-mode", "user-data")
	}
	if doc.Has("instanceOwners[0]") {
		overwritten = append(overwritten, "proxy-user-mail")
	}
	for _, key := range overwritten {
		delete(doc.Object(metadata), key)
	}
	return nil
}

// restoreKeys returns a rule that undoes what an update does to some metadata keys.
func restoreKeys(keys []string) mutation.Rule {
	return mutation.Custom(mutation.KindOverride, func(d *resource.Draft, doc document.Object) error {
		for _, key := range keys {
			path := document.Child(metadata, key)
			if d.Old.Has(path) {
				doc.Set(path, d.Old.Get(path))
			} else {
				doc.Delete(path)
			}
		}
		return nil
	}, metadata)
}

// setsObscureKey holds for a new instance that is sent one of the obscure keys.
func setsObscureKey(s mutation.Subject) bool {
	isObscure := func(key string) bool { return slices.Contains(obscureKeys, key) }
	return s.Old == nil && slices.ContainsFunc(s.Doc.Object(metadata).Keys(), isObscure)
}
