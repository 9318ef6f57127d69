package container

import (
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

const workloadPool = "workloadIdentityConfig.workloadPool"

var (
	lacksWorkloadIdentity = mutation.Not(mutation.Or(isAutopilot, mutation.Has(workloadPool)))

	notificationTopicName = regexp.MustCompile(`^projects/[^/]+/topics/[^/]+$`)
	encryptionKeyLocation = regexp.MustCompile(`^projects/[^/]+/locations/([^/]+)/`)
)

// featureRefusals are about a cluster's identity, add-ons, encryption and notifications.
var featureRefusals = []*resource.Refusal{{
	ID:       "container.cluster.workload-pool-of-other-project",
	Summary:  "A cluster's workload pool must be that of its own project, PROJECT.svc.id.goog.",
	Evidence: evidence.Reported(providerIssue + "9648"),
	When:     mutation.And(mutation.Has(workloadPool), newOrChanged(workloadPool)),
	Check: func(v *resource.View) error {
		own := v.Project.ID + ".svc.id.goog"
		// The pool of a project in a domain, such as example.com:app, has another form.
		if v.Doc.Text(workloadPool) != own && !strings.Contains(own, ":") {
			return apierror.BadRequest("Currently, the only supported workload pool is %q.", own)
		}
		return nil
	},
}, {
	ID:       "container.cluster.config-connector-needs-workload-identity",
	Summary:  "The Config Connector add-on needs Workload Identity.",
	Evidence: evidence.Reported(quotedError, gcloudClusters),
	When:     mutation.And(lacksWorkloadIdentity, becomes(switchedOn("addonsConfig.configConnectorConfig.enabled"))),
	Check:    badRequest("Workload identity must be enabled for ConfigConnector addon."),
}, {
	ID:       "container.cluster.storage-fuse-needs-workload-identity",
	Summary:  "The Cloud Storage FUSE driver needs Workload Identity.",
	Evidence: evidence.Reported(quotedError),
	When:     mutation.And(lacksWorkloadIdentity, becomes(switchedOn("addonsConfig.gcsFuseCsiDriverConfig.enabled"))),
	Check:    badRequest("Workload Identity must be enabled for GCS Fuse CSI driver addon."),
}, {
	ID:       "container.cluster.secret-manager-needs-workload-identity",
	Summary:  "The Secret Manager add-on needs Workload Identity.",
	Evidence: evidence.Inferred("hashicorp/terraform-provider-google@5804f22f46 fixes the add-on's test by turning on Workload Identity"),
	Since:    "2024-11-06",
	When:     mutation.And(lacksWorkloadIdentity, becomes(switchedOn("secretManagerConfig.enabled"))),
	Check:    badRequest("Workload Identity must be enabled for the Secret Manager addon."),
}, {
	ID:       "container.cluster.mesh-certificates-need-workload-identity",
	Summary:  "Mesh certificates need Workload Identity.",
	Evidence: evidence.Described("MeshCertificates.enableCertificates"),
	When:     mutation.And(lacksWorkloadIdentity, becomes(switchedOn("meshCertificates.enableCertificates"))),
	Check:    badRequest("Workload Identity must be enabled for mesh certificates."),
}, {
	ID:       "container.cluster.alts-needs-workload-identity",
	Summary:  "The ALTS handshaker needs Workload Identity.",
	Evidence: evidence.Described("WorkloadALTSConfig.enableAlts"),
	When:     mutation.And(lacksWorkloadIdentity, becomes(switchedOn("workloadAltsConfig.enableAlts"))),
	Check:    badRequest("Workload Identity must be enabled for ALTS."),
}, {
	ID:       "container.cluster.security-group-misnamed",
	Summary:  "The group for RBAC must be named gke-security-groups.",
	Evidence: evidence.Reported(providerIssue+"10860", clusterManual),
	When:     mutation.And(switchedOn("authenticatorGroupsConfig.enabled"), newOrChanged("authenticatorGroupsConfig")),
	Check: func(v *resource.View) error {
		group := v.Doc.Text("authenticatorGroupsConfig.securityGroup")
		if group != "" && !strings.HasPrefix(group, "gke-security-groups") {
			return apierror.BadRequest("Security group name must start with gke-security-groups but got: %.200s", group)
		}
		return nil
	},
}, {
	ID:       "container.cluster.cloud-run-addon-removed",
	Summary:  "A cluster cannot turn on the Cloud Run add-on.",
	Evidence: evidence.Reported(gkeModuleIssue+"1220", gkeModuleIssue+"1395"),
	Since:    "2022-04-13",
	When:     becomes(mutation.Has("addonsConfig.cloudRunConfig"), notSwitchedOn("addonsConfig.cloudRunConfig.disabled")),
	Check: badRequest("Cloud Run for Anthos is no longer available as a GKE add-on, and is now installed using Anthos fleets: " +
		"https://cloud.google.com/anthos/run/docs/install."),
}, {
	ID:       "container.cluster.pod-security-policy-removed",
	Summary:  "From version 1.25, a cluster cannot have pod security policies.",
	Evidence: evidence.Inferred(gkeModulePull + "1622 says that the feature is removed, but not that it is refused"),
	Since:    "2023-06-01",
	When:     becomes(runsAtLeast("1.25"), switchedOn("podSecurityPolicyConfig.enabled")),
	Check:    badRequest("Pod Security Policy was removed from GKE clusters with version >= 1.25.0."),
}, {
	ID:       "container.cluster.node-creation-needs-shielded-nodes",
	Summary:  "The control plane can register only shielded nodes.",
	Evidence: evidence.Inferred(gcloudClusters),
	When:     becomes(mutation.Is("nodeCreationConfig.nodeCreationMode", "VIA_CONTROL_PLANE"), switchedOff("shieldedNodes")),
	Check:    badRequest("Node creation mode VIA_CONTROL_PLANE requires Shielded Nodes."),
}, {
	ID:       "container.cluster.encryption-key-elsewhere",
	Summary:  "The key that encrypts a cluster's secrets must be in the cluster's region.",
	Evidence: evidence.Reported("a comment in the tests of google_container_cluster in hashicorp/terraform-provider-google@v7.45.0"),
	When:     mutation.And(newOrChanged("databaseEncryption.keyName"), mutation.Not(mutation.Is("databaseEncryption.state", "DECRYPTED"))),
	Check: func(v *resource.View) error {
		region := geography.ComputeRegion(v.Key).Name
		match := encryptionKeyLocation.FindStringSubmatch(v.Doc.Text("databaseEncryption.keyName"))
		if match != nil && match[1] != region {
			return apierror.BadRequest("The Cloud KMS key must be in the cluster's region %q, but is in %.200q.", region, match[1])
		}
		return nil
	},
}, {
	ID:       "container.cluster.notification-topic-malformed",
	Summary:  "A cluster that sends notifications must name their topic in full, as projects/PROJECT/topics/TOPIC.",
	Evidence: evidence.Documented("the description of PubSub.topic", gcloudClusters),
	When: becomes(switchedOn("notificationConfig.pubsub.enabled"), func(s mutation.Subject) bool {
		return !notificationTopicName.MatchString(s.Doc.Text("notificationConfig.pubsub.topic"))
	}),
	Check: badRequest("The Pub/Sub topic for notifications must be in the format projects/{project}/topics/{topic}."),
}}
