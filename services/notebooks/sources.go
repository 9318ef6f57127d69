package notebooks

import "github.com/gcpsim/gcpsim/internal/engine/evidence"

// This file has the sources that several behaviours cite.

var (
	v1Recording        = evidence.Recording("notebookinstance-full")
	containerRecording = evidence.Recording("notebookinstancev2-container")
	vmImageRecording   = evidence.Recording("notebookinstancev2-vmimage-name")
	keySuffixHidden    = evidence.Inferred("WorkbenchInstanceKmsDiffSuppress, from " + provider + "@cfe4774083")
)

const (
	provider       = "hashicorp/terraform-provider-google"
	providerIssues = "https://github.com/" + provider + "/issues/"
	guides         = "https://cloud.google.com/vertex-ai/docs/workbench/instances/"
	metadataGuide  = guides + "manage-metadata"
	eucGuide       = guides + "create-euc-instance"
	magicModules   = "https://github.com/GoogleCloudPlatform/magic-modules/pull/"
)

// Cloud Custodian's tests hold real answers about running instances, of v2 from August 2026 and of v1 from July 2022.
const (
	custodianFlights = "https://github.com/cloud-custodian/cloud-custodian/tree/df800e9e94/tools/c7n_gcp/tests/data/flights/"
	v2Flight         = custodianFlights + "test_notebook_v2_get"
	v1Flight         = custodianFlights + "test_notebook_instance_list_query"
)

const mailModeSource = `https://github.com/hashicorp/terraform/issues/27494, for "mail"; no recording has both an owner and a proxy`
