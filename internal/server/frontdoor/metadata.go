package frontdoor

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

// Requests to the metadata server and its answers both carry this header.
const flavorHeader, flavor = "Metadata-Flavor", "Google"

// isForMetadata also knows the probe of "/" by which clients tell whether they run on Google.
func isForMetadata(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path, "/computeMetadata/") || r.URL.Path == "/" && r.Header.Get(flavorHeader) == flavor
}

// metadata answers what clients ask a VM's metadata server in their search for credentials and a project.
func (d *Door) metadata(header http.Header, r *http.Request) reply {
	header.Set(flavorHeader, flavor)
	if r.Header.Get(flavorHeader) != flavor {
		return metadataError(http.StatusForbidden, "Missing the header %s: %s.", flavorHeader, flavor)
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", http.MethodGet)
		return metadataError(http.StatusMethodNotAllowed, "Metadata can only be read.")
	}
	const account = "instance/service-accounts/default"
	project := resource.NewProject(d.config.Project)
	key := strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/computeMetadata/v1/"), "/")
	switch strings.Replace(key, tenant.Caller, "default", 1) {
	case "":
		return okText("computeMetadata/\n")
	case "project/project-id":
		return okText(project.ID)
	case "project/numeric-project-id":
		return okText(project.Number)
	case "instance": // how Node's library tells that there is a metadata server
		return okText("service-accounts/\nzone\n")
	case "instance/zone":
		return okText("projects/" + project.Number + "/zones/" + d.config.Zone)
	case "universe/universe-domain", "universe/universe_domain":
		return okText(googleDomain)
	case "instance/service-accounts":
		return okText("default/\n" + tenant.Caller + "/\n")
	case account:
		return okJSON(document.Object{"aliases": []any{"default"}, "email": tenant.Caller, "scopes": []any{cloudPlatform}})
	case account + "/email":
		return okText(tenant.Caller)
	case account + "/scopes":
		return okText(cloudPlatform + "\n")
	case account + "/token":
		return okJSON(accessToken())
	case account + "/identity":
		if audience := r.URL.Query().Get("audience"); audience != "" {
			return okText(idToken(audience))
		}
		return metadataError(http.StatusBadRequest, "An identity token needs an audience.")
	}
	// Here a 404 means "not defined", which clients expect of any key.
	return metadataError(http.StatusNotFound, "gcpsim's metadata server has no %.200q.", key)
}

func metadataError(status int, format string, args ...any) reply {
	message := fmt.Sprintf(format, args...)
	return reply{status: status, text: message + "\n", problem: message}
}
