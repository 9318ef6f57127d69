package bugreport

import (
	"fmt"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

// A kind is a sort of id.
type kind struct {
	noun    string
	names   pattern            // of the attributes and variables that hold one
	shape   pattern            // of the whole id, or of a redaction in its place
	places  []pattern          // in a text, with the id as the first group
	standIn func(n int) string // for the nth, counted from 1
}

const (
	masked      = `<+[^<>"\n$%\\]+>+|\[[\w -]+\]|\{+[\w -]+\}+|[xX]{3,}[-xX]*|\*{3,}|(?i:redacted)`
	numericID   = `\d{6,20}|` + masked
	anyID       = `[\w*][\w*.:-]*[\w*]|[a-zA-Z]|\.{3}|` + masked
	namedThings = `network|subnetwork|router|cluster|instance|bucket|topic|subscription`
	pathEnd     = `(?:[^\w$*{.:-]|[.:](?:\s|$)|$)`
)

var (
	projectNumber = &kind{
		noun:  "project number",
		names: compile(`(^|_)project(s|_ids?|_numbers?|_num)?$|^project(Id|Number)$`),
		shape: compile(`^\d{6,20}$`),
		places: compileAll(`\bprojects/(\d{6,20})\b`, `\b(?:service-|p)(\d{6,20})(?:-\w+)?@[\w.-]+\.gserviceaccount\.com`,
			`\b(\d{6,20})(?:-compute)?@\w+\.gserviceaccount\.com`, `\b(?:proj|project)[-_](\d{10,13})\b`),
		standIn: func(n int) string { return resource.NewProject(demoProject(n)).Number },
	}
	projectID = &kind{
		noun:  "project id",
		names: compile(`(?i)(^|[_-])project(s|[_-]?ids?|_name)?$`),
		shape: compile(`^(` + anyID + `)$`),
		places: compileAll(`\bprojects/(`+anyID+`)`+pathEnd, `@(`+anyID+`)\.iam\.gserviceaccount\.com`,
			`(?:^|[^\w}-])([\w*-]+|`+masked+`)(?:\.(?:svc|hub)\.id\.goog|@appspot\.gserviceaccount\.com)`,
			`\bproject(?:Owner|Editor|Viewer):([\w-]+)`+pathEnd, `(?:gcr\.io|-docker\.pkg\.dev)/([a-z][a-z0-9-]+)/`),
		standIn: demoProject,
	}
	organization = &kind{
		noun:   "organization id",
		names:  compile(`(^|_)org(ani[sz]ation)?(_id)?$`),
		shape:  compile(`^(` + numericID + `)$`),
		places: compileAll(`\borganizations/(` + numericID + `)` + pathEnd),
		standIn: func(n int) string {
			first, _ := strconv.ParseInt(tenant.Organization, 10, 64)
			return fmt.Sprint(first + int64(n) - 1)
		},
	}
	folder = &kind{
		noun:    "folder id",
		names:   compile(`(^|_)folder(_id)?$`),
		shape:   compile(`^(` + numericID + `)$`),
		places:  compileAll(`\bfolders/(` + numericID + `)` + pathEnd),
		standIn: func(n int) string { return fmt.Sprintf("2%010d", n) },
	}
	billingAccount = &kind{
		noun:    "billing account id",
		names:   compile(`(^|_)billing(_account)?(_id)?$`),
		shape:   compile(`^(\w{6}-\w{6}-\w{6}|` + masked + `)$`),
		places:  compileAll(`\bbillingAccounts/(\w{6}-\w{6}-\w{6})\b`),
		standIn: func(n int) string { return fmt.Sprintf("%s%06X", tenant.BillingAccount[:len("000000-000000-")], n-1) },
	}
	// redactedName identifies nobody, but the provider would refuse it.
	redactedName = &kind{
		noun:    "redacted name",
		names:   compile(`^(name|account_id|` + namedThings + `)$|_name$`),
		shape:   compile(`^(` + masked + `)$`),
		places:  compileAll(`\b(?:` + namedThings + `)s/(` + masked + `)` + pathEnd),
		standIn: func(n int) string { return fmt.Sprint("redacted-", n) },
	}

	// A value is of the first kind that it fits.
	kinds = []*kind{projectID, projectNumber, organization, folder, billingAccount, redactedName}
)

func demoProject(n int) string {
	if n == 1 {
		return "demo-project"
	}
	return fmt.Sprint("demo-project-", n)
}

var (
	// googleProject matches the projects of Google's public images and service agents, and the wildcard.
	googleProject = compile(`^(_|gcp-sa-.*|(debian|ubuntu-os|cos|windows|rhel|fedora|suse|opensuse|centos|coreos|rocky-linux|` +
		`oracle-linux|almalinux|freebsd-org)(-[a-z]+)*-cloud(-dev)?|ml-images|deeplearning-platform(-release)?|cloud-notebooks-managed|` +
		`confidential-(vm|space)-images|cloud-hpc-image-public|gke-node-images|gce-uefi-images|click-to-deploy-images|vm-options|` +
		`cloud-dataproc|google-containers|google-samples|cloudrun|cloud-builders|distroless|bigquery-public-data|pubsub-public-data|` +
		`container-engine-robot|compute-system|gs-project-accounts|serverless-robot-prod|gcf-admin-robot|dataproc-accounts|` +
		`dataflow-service-producer-prod|cloudcomposer-accounts|containerregistry|cloud-filer|cloud-redis|cloud-tpu|cloud-memcache-sa|` +
		`service-networking|bigquery-encryption|` +
		`gae-api-prod.*|firebase-rules|dlp-api|container-analysis|cloud-ml.*|storage-transfer-service)$`)

	// distinctive matches an id that cannot be a common word, and so is replaced wherever it stands.
	distinctive = compile(`^(\d{6,}|[A-Z0-9]{6}-[A-Z0-9]{6}-[A-Z0-9]{6}|` +
		`[a-z][a-z0-9]*(-[a-z0-9]+)+|[a-z][a-z0-9]{5,}\d|[a-z]+\d+[a-z]{5,})$`)
	word = compile(`[a-zA-Z0-9]+`)
	// freeForm matches the maps whose keys mean what their author likes.
	freeForm = compile(`(labels|tags|annotations|metadata)$`)
)

func (k *kind) accepts(id string) bool {
	if k == projectID && (projectNumber.accepts(id) || googleProject().MatchString(id)) {
		return false
	}
	return k.shape().MatchString(id)
}
