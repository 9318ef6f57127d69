// Package standin describes bare resources, which stand in for those of which only the name is known.
package standin

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/text/yamlfile"
)

// A Seed is an entry of a seed file.
type Seed struct {
	Path    string          `json:"path"              yaml:"path"`
	Project string          `json:"project,omitempty" yaml:"project,omitempty"`
	Exact   bool            `json:"exact,omitempty"   yaml:"exact,omitempty"`
	Bare    bool            `json:"bare,omitempty"    yaml:"bare,omitempty"`
	Content string          `json:"content,omitempty" yaml:"content,omitempty"`
	Body    document.Object `json:"body"              yaml:"body"`
}

// Write returns the write that makes the resource. It is in the given project unless the seed names another.
func (s Seed) Write(project string) engine.DirectWrite {
	return engine.DirectWrite{
		Path: s.Path, Project: cmp.Or(s.Project, project), Body: s.Body.Clone(), Exact: s.Exact, Bare: s.Bare, Content: s.Content,
	}
}

// madeUp is the text of a stand-in that must hold one.
const madeUp = "made-up-by-gcpsim"

// leastBodies has, by API and collection, the fields without which Google refuses a resource or the provider cannot read it.
var leastBodies = map[string]document.Object{
	"cloudkms/cryptoKeys":           {"purpose": "ENCRYPT_DECRYPT"},
	"artifactregistry/repositories": {"format": "DOCKER"},
	"container/clusters":            {"initialNodeCount": 1},
	"dns/managedZones":              {"dnsName": "stand-in.example.", "description": "A stand-in"},
	"secretmanager/secrets":         {"replication": document.Object{"automatic": document.Object{}}},
	"sql/instances":                 {"databaseVersion": "POSTGRES_15", "settings": document.Object{"tier": "db-f1-micro"}},
	"run/services": {
		"template": document.Object{"containers": []any{document.Object{"image": "gcr.io/cloudrun/hello"}}},
	},
	"redis/instances": {"tier": "BASIC", "memorySizeGb": 1},
	"compute/routers": {"network": "default"},
	"cloudfunctions/functions": {"buildConfig": document.Object{
		"runtime": "python312", "source": document.Object{"repoSource": document.Object{"repoName": "stand-in"}},
	}},
	"compute/instances": {
		"networkInterfaces": []any{document.Object{"accessConfigs": []any{document.Object{}}}},
		"disks":             []any{document.Object{"boot": true, "initializeParams": document.Object{"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}},
	},
}

// Bare returns the least that the resource at a seed's path needs. A subnetwork
// lies in the given network, or else the default one, and takes its range from the serial number.
func Bare(at, network string, serial int) Seed {
	collection, name := path.Split(at)
	api, _, _ := strings.Cut(at, "/")
	kind := path.Base(collection)
	seed := Seed{Path: at, Bare: true, Body: document.Object{}}
	seed.Body.Merge(leastBodies[api+"/"+kind].Clone())
	switch api + "/" + kind {
	case "compute/networks":
		seed.Body["autoCreateSubnetworks"] = name == "default"
	case "compute/subnetworks":
		seed.Body["network"] = cmp.Or(network, "default")
		seed.Body["ipCidrRange"] = fmt.Sprintf("10.%d.0.0/16", serial%128)
	case "compute/secondaryIpRanges": // in the reserved block, which GKE accepts and few networks use
		seed.Body["ipCidrRange"] = fmt.Sprintf("240.%d.0.0/16", serial%256)
	case "compute/instances":
		seed.Body["machineType"] = "zones/" + path.Base(path.Join(collection, "..")) + "/machineTypes/e2-small"
	case "run/services": // one that is made in v2 shows in v1 too
		seed.Path = strings.Replace(at, "run/v1/", "run/v2/", 1)
	case "cloudfunctions/functions":
		if strings.HasPrefix(at, "cloudfunctions/v1/") {
			seed.Body = document.Object{"runtime": "python312", "httpsTrigger": document.Object{}}
		}
	case "compute/family": // a family exists through its images
		seed.Path = path.Join(collection, "..", name)
		seed.Body["family"] = name
	case "iam/serviceAccounts": // only the API's own create derives these
		project := path.Base(path.Join(collection, ".."))
		seed.Exact, seed.Body = true, document.Object{"email": name, "projectId": project, "uniqueId": fmt.Sprintf("12%019d", serial)}
	case "storage/o":
		seed.Content = madeUp
	case "secretmanager/versions":
		seed.Content = madeUp
		if name == "latest" {
			seed.Path = collection + "1"
		}
	}
	if kind == "projects" && strings.Trim(name, "0123456789") == "" {
		return Seed{Path: "cloudresourcemanager/v3/projects/" + resource.NumberedPrefix + name, Body: document.Object{}}
	}
	return seed
}

// PeeringRange returns the address at a seed's path as a range that a network has set aside for Google's services.
func PeeringRange(at, network string) Seed {
	body := document.Object{"purpose": "VPC_PEERING", "addressType": "INTERNAL", "prefixLength": 16, "network": path.Base(network)}
	return Seed{Path: at, Bare: true, Body: body}
}

// File returns a seed file that starts with a comment.
func File(comment string, seeds []Seed) ([]byte, error) {
	return yamlfile.Marshal(comment, map[string][]Seed{"resources": seeds})
}
