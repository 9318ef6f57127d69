package standin

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

// A search is a way in which a data source finds a resource other than by its name.
type search struct {
	// inVain matches the provider's error if it finds nothing. Its group is what it looked for, where the request does not say.
	inVain *regexp.Regexp
	// seed returns what the request would have had to find. It has no path if the request is not the one that failed.
	seed func(r request, sought string) Seed
}

type request struct {
	*url.URL
	status  int
	project string
}

const connectionsList = "servicenetworking.services.connections.list"

// searches are by the id of the method.
var searches = map[string]search{
	"cloudresourcemanager.organizations.search":     {regexp.MustCompile(`Organization not found: (.+)`), organization},
	"cloudresourcemanager.folders.list":             {regexp.MustCompile(`(?i)folder not found ?: (.+)`), folder},
	"cloudresourcemanager.tagKeys.list":             {regexp.MustCompile(`tag key with short_name (.+ not found under parent .+)`), tagKey},
	"cloudbilling.billingAccounts.list":             {regexp.MustCompile(`Billing account not found: (.+)`), billingAccount},
	"monitoring.projects.notificationChannels.list": {regexp.MustCompile(`No NotificationChannel found using filter: (.+)`), channel},
	"cloudidentity.groups.lookup":                   {regexp.MustCompile(`(Groups) not found`), group},
	connectionsList:                                 {regexp.MustCompile(`at least 1 private services (connection)`), connection},
}

// IsSearch reports whether [Sought] has a use for a request.
func IsSearch(entry journal.Entry) bool { return searches[entry.Method].seed != nil }

// Sought returns the resources that a request searched for in vain, according to the provider's errors.
func Sought(entry journal.Entry, errors string) (seeds []Seed) {
	address, err := url.Parse(entry.URL)
	if err != nil || !IsSearch(entry) {
		return nil
	}
	s := searches[entry.Method]
	for _, match := range s.inVain.FindAllStringSubmatch(errors, -1) {
		seed := s.seed(request{address, entry.Status, entry.Project}, strings.TrimSpace(match[1]))
		if seed.Path != "" {
			seed.Bare = true
			seeds = append(seeds, seed)
		}
	}
	if seeds != nil && entry.Method == connectionsList { // its network may be missing too
		network := "compute/v1/projects/" + entry.Project + "/global/networks/" + path.Base(address.Query().Get("network"))
		return []Seed{Bare(network, "", 0), seeds[0]}
	}
	return seeds
}

// idOf returns twelve digits that follow from a text, so that a second search finds the stand-in of the first.
func idOf(text string) string { return fmt.Sprintf("90%010d", crc32.ChecksumIEEE([]byte(text))) }

func organization(_ request, domain string) Seed {
	body := document.Object{"displayName": domain, "state": "ACTIVE", "directoryCustomerId": "C0" + idOf(domain)[5:]}
	return Seed{Path: "cloudresourcemanager/v3/organizations/" + idOf(domain), Exact: true, Body: body}
}

func folder(r request, name string) Seed {
	parent := r.Query().Get("parent")
	body := document.Object{"displayName": name, "parent": parent, "state": "ACTIVE"}
	return Seed{Path: "cloudresourcemanager/v3/folders/" + idOf(parent+name), Exact: true, Body: body}
}

func tagKey(_ request, sought string) Seed {
	name, parent, _ := strings.Cut(sought, " not found under parent ")
	return Seed{Path: "cloudresourcemanager/v3/tagKeys/" + idOf(sought), Body: document.Object{"shortName": name, "parent": parent}}
}

func billingAccount(_ request, name string) Seed {
	id := idOf(name)
	body := document.Object{"displayName": name, "open": true}
	return Seed{Path: "cloudbilling/v1/billingAccounts/000000-" + id[:6] + "-" + id[6:], Exact: true, Body: body}
}

// equality matches a term of a filter, such as display_name="On call".
var equality = regexp.MustCompile(`([\w.-]+)="(.*?)"(?: AND |$)`)

func channel(r request, filter string) Seed {
	if r.Query().Get("filter") != filter {
		return Seed{}
	}
	body := document.Object{"type": "email", "enabled": true}
	fieldOf := strings.NewReplacer("display_name", "displayName", "user_labels.", "userLabels.")
	for _, term := range equality.FindAllStringSubmatch(filter, -1) {
		body.Set(fieldOf.Replace(term[1]), term[2])
	}
	_, collection, _ := strings.Cut(r.Path, "/v3/")
	return Seed{Path: "monitoring/v3/" + collection + "/" + idOf(filter), Exact: true, Body: body}
}

func group(r request, _ string) Seed {
	if r.status == http.StatusOK {
		return Seed{}
	}
	email := r.Query().Get("groupKey.id")
	return Seed{Path: "cloudidentity/v1/groups/" + idOf(email), Body: document.Object{"groupKey": document.Object{"id": email}}}
}

// connection is the private service access that the provider looks for before it makes a Cloud SQL instance.
func connection(r request, _ string) Seed {
	const connections = "servicenetworking/v1/services/servicenetworking.googleapis.com/connections/"
	return Seed{Path: connections + r.project + "." + path.Base(r.Query().Get("network")), Body: document.Object{}}
}
