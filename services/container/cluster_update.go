package container

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const nodeConfigDefaults = "nodePoolDefaults.nodeConfigDefaults"

// clusterSettings are the fields of ClusterUpdate that change the cluster.
var clusterSettings = settings{
	"additionalPodRangesConfig":                      unwrap("podRangeNames", addTo(extraPodRanges)),
	"desiredAdditionalIpRangesConfig":                unwrap("additionalIpRangesConfigs", at(extraSubnetworks)),
	"desiredAddonsConfig":                            into("addonsConfig"),
	"desiredAmbientNetworkingConfig":                 at("networkConfig.ambientNetworkingConfig"),
	"desiredAnonymousAuthenticationConfig":           at("anonymousAuthenticationConfig"),
	"desiredAuthenticatorGroupsConfig":               at("authenticatorGroupsConfig"),
	"desiredAutoIpamConfig":                          at("ipAllocationPolicy.autoIpamConfig"),
	"desiredAutopilotClusterPolicyConfig":            at("autopilot.clusterPolicyConfig"),
	"desiredAutopilotWorkloadPolicyConfig":           at("autopilot.workloadPolicyConfig"),
	"desiredBinaryAuthorization":                     at("binaryAuthorization"),
	"desiredClusterAutoscaling":                      setAutoscaling,
	"desiredClusterTelemetry":                        at("clusterTelemetry"),
	"desiredCompliancePostureConfig":                 at("compliancePostureConfig"),
	"desiredContainerdConfig":                        at(nodeConfigDefaults + ".containerdConfig"),
	"desiredControlPlaneEgress":                      at("controlPlaneEgress"),
	"desiredControlPlaneEndpointsConfig":             setEndpoints,
	"desiredCostManagementConfig":                    at("costManagementConfig"),
	"desiredDatabaseEncryption":                      setDatabaseEncryption,
	"desiredDatapathProvider":                        at("networkConfig.datapathProvider"),
	"desiredDefaultEnablePrivateNodes":               at("networkConfig.defaultEnablePrivateNodes"),
	"desiredDefaultSnatStatus":                       at("networkConfig.defaultSnatStatus"),
	"desiredDisableL4LbFirewallReconciliation":       at("networkConfig.disableL4LbFirewallReconciliation"),
	"desiredDnsConfig":                               at("networkConfig.dnsConfig"),
	"desiredEmulatedVersion":                         setEmulatedVersion,
	"desiredEnableCiliumClusterwideNetworkPolicy":    at("networkConfig.enableCiliumClusterwideNetworkPolicy"),
	"desiredEnableFqdnNetworkPolicy":                 at("networkConfig.enableFqdnNetworkPolicy"),
	"desiredEnableMultiNetworking":                   at("networkConfig.enableMultiNetworking"),
	"desiredEnablePrivateEndpoint":                   at("privateClusterConfig.enablePrivateEndpoint"),
	"desiredEnterpriseConfig":                        into("enterpriseConfig"),
	"desiredFleet":                                   at("fleet"),
	"desiredGatewayApiConfig":                        at("networkConfig.gatewayApiConfig"),
	"desiredGcfsConfig":                              at(nodeConfigDefaults + ".gcfsConfig"),
	"desiredGranularNatConfig":                       at("networkConfig.granularNatConfig"),
	"desiredHostMaintenancePolicy":                   at(nodeConfigDefaults + ".hostMaintenancePolicy"),
	"desiredIdentityServiceConfig":                   at("identityServiceConfig"),
	"desiredInTransitEncryptionConfig":               at("networkConfig.inTransitEncryptionConfig"),
	"desiredIntraNodeVisibilityConfig":               unwrap("enabled", at("networkConfig.enableIntraNodeVisibility")),
	"desiredK8sBetaApis":                             unwrap("enabledApis", addTo("enableK8sBetaApis.enabledApis")),
	"desiredL4ilbSubsettingConfig":                   unwrap("enabled", at("networkConfig.enableL4ilbSubsetting")),
	"desiredLocations":                               at("locations"),
	"desiredLoggingConfig":                           into("loggingConfig"),
	"desiredLoggingService":                          at("loggingService"),
	"desiredManagedMachineLearningDiagnosticsConfig": at("managedMachineLearningDiagnosticsConfig"),
	"desiredManagedOpentelemetryConfig":              at("managedOpentelemetryConfig"),
	"desiredMaster":                                  noEffect, // all of its fields are output only
	"desiredMasterAuthorizedNetworksConfig":          at("masterAuthorizedNetworksConfig"),
	"desiredMasterVersion":                           upgradeMaster,
	"desiredMeshCertificates":                        at("meshCertificates"),
	"desiredMonitoringConfig":                        into("monitoringConfig"),
	"desiredMonitoringService":                       at("monitoringService"),
	"desiredNetworkPerformanceConfig":                at("networkConfig.networkPerformanceConfig"),
	"desiredNetworkSuite":                            at("networkConfig.networkSuite"),
	"desiredNetworkTierConfig":                       at("ipAllocationPolicy.networkTierConfig"),
	"desiredNodeCreationConfig":                      at("nodeCreationConfig"),
	"desiredNodeKubeletConfig":                       at(nodeConfigDefaults + ".nodeKubeletConfig"),
	"desiredNodePoolAutoConfigKubeletConfig":         at("nodePoolAutoConfig.nodeKubeletConfig"),
	"desiredNodePoolAutoConfigLinuxNodeConfig":       at("nodePoolAutoConfig.linuxNodeConfig"),
	"desiredNodePoolAutoConfigNetworkTags":           at("nodePoolAutoConfig.networkTags"),
	"desiredNodePoolAutoConfigResourceManagerTags":   at("nodePoolAutoConfig.resourceManagerTags"),
	"desiredNodePoolLoggingConfig":                   at(nodeConfigDefaults + ".loggingConfig"),
	"desiredNodePoolUpgradeConcurrencyConfig":        at("nodePoolUpgradeConcurrencyConfig"),
	"desiredNotificationConfig":                      at("notificationConfig"),
	"desiredParentProductConfig":                     at("parentProductConfig"),
	"desiredPodAutoscaling":                          at("podAutoscaling"),
	"desiredPodSecurityPolicyConfig":                 at("podSecurityPolicyConfig"),
	"desiredPrivateClusterConfig":                    setGlobalAccess,
	"desiredPrivateIpv6GoogleAccess":                 at("networkConfig.privateIpv6GoogleAccess"),
	"desiredPrivilegedAdmissionConfig":               at("autopilot.privilegedAdmissionConfig"),
	"desiredProtectConfig":                           into("protectConfig"),
	"desiredRbacBindingConfig":                       into("rbacBindingConfig"),
	"desiredReleaseChannel":                          at("releaseChannel"),
	"desiredResourceUsageExportConfig":               at("resourceUsageExportConfig"),
	"desiredRollbackSafeUpgrade":                     setRollbackSafeUpgrade,
	"desiredScheduleUpgradeConfig":                   at("scheduleUpgradeConfig"),
	"desiredSecretManagerConfig":                     at("secretManagerConfig"),
	"desiredSecretSyncConfig":                        at("secretSyncConfig"),
	"desiredSecurityPostureConfig":                   into("securityPostureConfig"),
	"desiredServiceExternalIpsConfig":                at("networkConfig.serviceExternalIpsConfig"),
	"desiredShieldedNodes":                           at("shieldedNodes"),
	"desiredStackType":                               at("ipAllocationPolicy.stackType"),
	"desiredTpuConfig":                               setTPU,
	"desiredUserManagedKeysConfig":                   at("userManagedKeysConfig"),
	"desiredVerticalPodAutoscaling":                  at("verticalPodAutoscaling"),
	"desiredWorkloadAltsConfig":                      at("workloadAltsConfig"),
	"desiredWorkloadCertificates":                    at("workloadCertificates"),
	"desiredWorkloadIdentityConfig":                  at("workloadIdentityConfig"),
	"enableK8sBetaApis":                              unwrap("enabledApis", addTo("enableK8sBetaApis.enabledApis")),
	"gkeAutoUpgradeConfig":                           at("gkeAutoUpgradeConfig"),
	"privateClusterConfig":                           noEffect, // as its description says
	"removedAdditionalPodRangesConfig":               unwrap("podRangeNames", removeFrom(extraPodRanges)),
	"userManagedKeysConfig":                          at("userManagedKeysConfig"),
}

// poolSettingsOfCluster are the fields of ClusterUpdate that change one of its pools.
var poolSettingsOfCluster = settings{
	"desiredImage":               upgradeNodes(at("config.nodeImageConfig.image")),
	"desiredImageProject":        upgradeNodes(at("config.nodeImageConfig.imageProject")),
	"desiredImageType":           upgradeNodes(at("config.imageType")),
	"desiredNodePoolAutoscaling": at("autoscaling"),
	"desiredNodeVersion":         upgradeNodes(at("version")),
}

var emptyClusterUpdate = &resource.Refusal{
	ID:       "container.cluster.update-empty",
	Summary:  "An update of a cluster must have a field to change.",
	Evidence: evidence.Reported(providerIssue+"4093", providerIssue+"23462"),
}

// updateCluster serves clusters.update. Google asks for one setting a request, but takes
// some together, and its answer to the rest is not known: here all are applied.
func updateCluster(c *resource.Call) (document.Object, error) {
	const requestType = "ClusterUpdate"
	update := c.Body.Object("update")
	if err := checkEtag(c, update.Text("etag")); err != nil {
		return nil, err
	}
	ofCluster, ofPool := changesIn(update, c.API.Schema(requestType)), document.Object{}
	if len(ofCluster) == 0 && c.Enforces(emptyClusterUpdate) {
		return nil, emptyClusterUpdate.Raise(apierror.BadRequest("Must specify a field to update."))
	}
	for field, value := range ofCluster {
		if poolSettingsOfCluster[field] != nil {
			ofPool[field] = value
			delete(ofCluster, field)
		}
	}

	var err error
	if len(ofCluster) > 0 {
		_, err = c.Update(c.Target, func(d *resource.Draft) error { return clusterSettings.apply(d, requestType, ofCluster) })
	}
	if err != nil || len(ofPool) == 0 {
		return nil, err
	}
	c.Target, err = desiredPool(c, update.Text("desiredNodePoolId"))
	if err != nil {
		return nil, err
	}
	return c.Answer(c.Update(c.Target, func(d *resource.Draft) error { return poolSettingsOfCluster.apply(d, requestType, ofPool) }))
}

// desiredPool returns the pool that an update names, or else the cluster's only one.
func desiredPool(c *resource.Call, name string) (store.Key, error) {
	if name != "" {
		return c.Target.Child("nodePools", name), nil
	}
	pools := poolsOf(c, c.Target)
	if len(pools) == 1 {
		return pools[0].Key, nil
	}
	return c.Target, apierror.BadRequest("desired_node_pool_id must be specified unless the cluster has exactly one node pool.")
}

// addTo adds the items of a list that the one at a path lacks.
func addTo(path string) setting {
	return func(d *resource.Draft, value any) error {
		items, _ := value.([]any)
		for _, item := range items {
			if !slices.Contains(d.Doc.List(path), item) {
				d.Doc.Append(path, item)
			}
		}
		return nil
	}
}

// removeFrom takes the items of a list out of the one at a path.
func removeFrom(path string) setting {
	return func(d *resource.Draft, value any) error {
		items, _ := value.([]any)
		list := d.Doc.List(path)
		if list != nil {
			d.Doc.Set(path, slices.DeleteFunc(list, func(item any) bool { return slices.Contains(items, item) }))
		}
		return nil
	}
}

// setEndpoints replaces only the fields that were sent, in each kind of endpoint.
func setEndpoints(d *resource.Draft, value any) error {
	for part, fields := range asObject(value) {
		if err := into(document.Child("controlPlaneEndpointsConfig", part))(d, fields); err != nil {
			return err
		}
	}
	return nil
}

// setGlobalAccess stores the only field of desiredPrivateClusterConfig that can change.
func setGlobalAccess(d *resource.Draft, value any) error {
	access := asObject(value).Object("masterGlobalAccessConfig")
	if access != nil {
		d.Doc.Set("privateClusterConfig.masterGlobalAccessConfig.enabled", access.Bool("enabled"))
	}
	return nil
}

// setDatabaseEncryption remembers a key that is replaced, since old data may need it.
func setDatabaseEncryption(d *resource.Draft, value any) error {
	const decryptionKeys = "databaseEncryption.decryptionKeys"
	d.Doc.Set("databaseEncryption", value)
	d.Doc.Set(decryptionKeys, d.Old.Get(decryptionKeys))
	key := d.Old.Text("databaseEncryption.keyName")
	if key != "" && d.Changed("databaseEncryption.keyName") {
		return addTo(decryptionKeys)(d, []any{key})
	}
	return nil
}

// setTPU also sets the older field, which is the only one that v1 has.
func setTPU(d *resource.Draft, value any) error {
	d.Doc.Set("tpuConfig", value)
	d.Doc.Set("enableTpu", asObject(value).Bool("enabled"))
	return nil
}

// setTelemetryService serves setLogging or setMonitoring, in which an empty name stands for the default.
func setTelemetryService(kind string) resource.Handler {
	field := kind + "Service"
	return resource.Edit(func(d *resource.Draft) error {
		d.Doc[field] = cmp.Or(d.Body.Text(field), kind+".googleapis.com/kubernetes")
		return nil
	})
}

func setLegacyAbac(d *resource.Draft) error {
	d.Doc.Set("legacyAbac.enabled", d.Body.Bool("enabled"))
	return nil
}

func setMaintenancePolicy(d *resource.Draft) error {
	const version = "maintenancePolicy.resourceVersion"
	sent := d.Body.Text(version)
	if sent != "" && sent != d.Old.Text(version) {
		return apierror.FailedPrecondition("The maintenance policy's resource_version is not the current one.")
	}
	d.Doc.Set("maintenancePolicy", d.Body.Get("maintenancePolicy"))
	return nil
}

var staleLabelFingerprint = &resource.Refusal{
	ID:       "container.cluster.label-fingerprint-required",
	Summary:  "setResourceLabels must send the current fingerprint of the labels.",
	Evidence: evidence.Described("SetLabelsRequest.labelFingerprint"),
}

func setResourceLabels(d *resource.Draft) error {
	if d.Body.Text("labelFingerprint") != d.Old.Text("labelFingerprint") && d.Enforces(staleLabelFingerprint) {
		return staleLabelFingerprint.Raise(apierror.FailedPrecondition("Labels could not be set due to fingerprint mismatch."))
	}
	d.Doc.Set("resourceLabels", d.Body.Get("resourceLabels"))
	return nil
}
