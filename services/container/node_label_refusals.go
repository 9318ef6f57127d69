package container

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// nodeLabelRefusals are about the labels, metadata and tags of a pool's nodes.
var nodeLabelRefusals = []*resource.Refusal{{
	ID:       "container.nodePool.label-malformed",
	Summary:  "A node label must have Kubernetes' syntax.",
	Evidence: evidence.Described("NodeConfig.labels"),
	When:     poolWrites("config.labels"),
	Check: eachEntry("config.labels", func(key, value string) error {
		const rule = "It must begin and end with an alphanumeric character ([a-z0-9A-Z]) with dashes (-), " +
			"underscores (_), dots (.), and alphanumerics between."
		switch {
		case !nodeLabelKey.MatchString(key):
			return apierror.BadRequest("Invalid field 'cluster.node_config.labels.key': %.200q. %s", key, rule)
		case value != "" && !nodeLabelValue.MatchString(value):
			return apierror.BadRequest("Invalid field 'cluster.node_config.labels.value': %.200q. %s", value, rule)
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.label-reserved",
	Summary:  "A node label cannot be under kubernetes.io or k8s.io, as node-role.kubernetes.io/worker is, apart from a few prefixes.",
	Evidence: evidence.Reported("https://github.com/bitpoke/stack/issues/86", clusterManual),
	When:     poolWrites("config.labels"),
	Check: eachEntry("config.labels", func(key, _ string) error {
		if reservedNodeLabel.MatchString(key) && !exemptNodeLabel.MatchString(key) {
			return apierror.BadRequest("Applying kubernetes label is not allowed: %.200s.", key)
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.resource-label-malformed",
	Summary:  "A pool's resource labels must meet Google's rules for labels, which allow no capitals, dots or slashes.",
	Evidence: evidence.Inferred("the API's description of NodeConfig.resourceLabels says that they label Compute Engine's resources"),
	When:     poolWrites("config.resourceLabels"),
	Check: eachEntry("config.resourceLabels", func(key, value string) error {
		if !resource.IsLabel(key, value) {
			return apierror.BadRequest("Invalid field 'resource_labels': %.200q: %.200q. A label must have at most 63 lowercase "+
				"letters, digits, underscores and dashes, and its key must start with a letter.", key, value)
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.metadata-key-reserved",
	Summary:  "Node metadata cannot have a key that GKE uses, such as startup-script or user-data.",
	Evidence: evidence.Described("NodeConfig.metadata"),
	On:       resource.OnCreate,
	Check: eachEntry("config.metadata", func(key, _ string) error {
		if slices.Contains(reservedNodeMetadata, key) {
			return apierror.BadRequest("The metadata key %q is reserved.", key)
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.metadata-key-malformed",
	Summary:  "A key of node metadata has fewer than 128 letters, digits, dashes and underscores.",
	Evidence: evidence.Described("NodeConfig.metadata"),
	On:       resource.OnCreate,
	Check: eachEntry("config.metadata", func(key, _ string) error {
		if !nodeMetadataKey.MatchString(key) {
			return apierror.BadRequest("The metadata key %.200q must match [a-zA-Z0-9-_]+ and be shorter than 128 bytes.", key)
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.metadata-too-large",
	Summary:  "A value of node metadata has at most 32 KB, and all keys and values less than 512 KB.",
	Evidence: evidence.Described("NodeConfig.metadata"),
	On:       resource.OnCreate,
	Check: func(v *resource.View) error {
		total := 0
		for key, value := range v.Doc.Object("config.metadata") {
			text, _ := value.(string)
			total += len(key) + len(text)
			if len(text) > 32<<10 || total >= 512<<10 {
				return apierror.BadRequest("A metadata value can have at most 32 KB, and all metadata must be less than 512 KB.")
			}
		}
		return nil
	},
}, {
	ID:       "container.nodePool.tag-malformed",
	Summary:  "A node's network tag has at most 63 lowercase letters, digits and dashes, and starts with a letter.",
	Evidence: evidence.Described("NodeConfig.tags"),
	When:     poolWrites("config.tags"),
	Check: func(v *resource.View) error {
		for _, tag := range v.Doc.Texts("config.tags") {
			if !naming.IsDNSLabel(tag) {
				return apierror.BadRequest("The network tag %.200q must comply with RFC1035.", tag)
			}
		}
		return nil
	},
}, {
	ID:       "container.nodePool.resource-manager-tag-malformed",
	Summary:  "A Resource Manager tag is tagKeys/ID with tagValues/ID, or a key under its organization or project with a value's name.",
	Evidence: evidence.Described("ResourceManagerTags.tags"),
	When:     poolWrites("config.resourceManagerTags"),
	Check: eachEntry("config.resourceManagerTags.tags", func(key, value string) error {
		if !strings.Contains(key, "/") || strings.HasPrefix(key, "tagKeys/") != strings.HasPrefix(value, "tagValues/") {
			return apierror.BadRequest("The resource manager tag %.200s=%.200s is in none of the supported formats.", key, value)
		}
		return nil
	}),
}}

const nodeLabelName = `[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?`

var (
	nodeLabelKey      = regexp.MustCompile(`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?` + nodeLabelName + `$`)
	nodeLabelValue    = regexp.MustCompile(`^` + nodeLabelName + `$`)
	reservedNodeLabel = regexp.MustCompile(`^([^/]+\.)?(kubernetes|k8s)\.io/`)
	// exemptNodeLabel has the prefixes that Kubernetes sets aside for those who run nodes. No source shows GKE refusing them.
	exemptNodeLabel = regexp.MustCompile(`(^|\.)(node|kubelet|node-restriction)\.kubernetes\.io/`)
	nodeMetadataKey = regexp.MustCompile(`^[-\w]{1,127}$`)
)

var reservedNodeMetadata = []string{
	"cluster-location", "cluster-name", "cluster-uid", "common-psm1", "configure-sh", "containerd-configure-sh",
	"disable-address-manager", "enable-os-login", "gci-ensure-gke-docker", "gci-metrics-enabled", "gci-update-strategy",
	"install-ssh-psm1", "instance-template", "k8s-node-setup-psm1", "kube-env", "startup-script", "user-data",
	"user-profile-psm1", "windows-startup-script-ps1",
}
