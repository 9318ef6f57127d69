package container

import "github.com/gcpsim/gcpsim/internal/engine/evidence"

// Sources that are cited more than once.
const (
	// clusterManual and poolManual are the provider's pages on google_container_cluster and google_container_node_pool.
	clusterManual = "hashicorp/terraform-provider-google@v7.33.0 website/docs/r/container_cluster.html.markdown"
	poolManual    = "hashicorp/terraform-provider-google@v7.45.0 website/docs/r/container_node_pool.html.markdown"

	// quotedError is the source of an error that users have copied into their code or notes.
	quotedError = "Google's error, as public repositories quote it"

	// A number completes each of these.
	providerIssue  = "https://github.com/hashicorp/terraform-provider-google/issues/"
	gkeModuleIssue = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/"
	gkeModulePull  = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/pull/"

	// gkeModuleClusters are real clusters, as gcloud described them.
	gkeModuleClusters = "the clusters in test/integration of terraform-google-modules/terraform-google-kubernetes-engine@bb176b213"
	fabricClusters    = "the modules gke-cluster-* of GoogleCloudPlatform/cloud-foundation-fabric@11c1d2488"
	gcloudClusters    = "the help and the checks of gcloud container clusters, 588.0.0"
)

// providerTest is the evidence of one of the provider's acceptance tests, which pass on Google.
func providerTest(name string) evidence.Evidence {
	return evidence.Inferred(name + " in hashicorp/terraform-provider-google")
}
