package diagnose

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// isDeclared reports whether a plan has the resource that a seed would stand in for, by its name or its display name.
func isDeclared(planned *tfplan.Plan, seed standin.Seed) bool {
	displayName := seed.Body.Text("displayName")
	for address, values := range planned.Planned {
		if displayName != "" && values["display_name"] == displayName && isOfKind(tfplan.TypeOf(address), kindAt(seed.Path)) {
			return true
		}
	}
	return declares(planned, seed.Path)
}

// declares reports whether a plan has a managed resource of the kind and name, and in the project, that a path gives.
func declares(planned *tfplan.Plan, at string) bool {
	kind, name := kindAt(at), nameAt(at)
	if kind == "secondaryIpRanges" {
		return declares(planned, path.Dir(path.Dir(at)))
	}
	id, _, _ := strings.Cut(name, "@") // an account is declared by the first part of its address
	for address, values := range planned.Planned {
		project, _ := values["project"].(string)
		if project != "" && strings.Contains(at, "/projects/") && !strings.Contains(at, "/projects/"+project+"/") {
			continue
		}
		if kind == "versions" && isVersionOf(values, nameAt(path.Dir(path.Dir(at)))) {
			return true
		}
		if strings.HasPrefix(at, "servicenetworking/") && isConnectionOf(address, values, name) {
			return true
		}
		if kind == "family" && values["family"] == name {
			return true
		}
		if !isOfKind(tfplan.TypeOf(address), kind) {
			continue
		}
		for attribute, value := range values {
			if (attribute == "name" || strings.HasSuffix(attribute, "_id")) && (value == name || value == id) {
				return true
			}
		}
	}
	return false
}

// isVersionOf reports whether a resource's values are those of a version of a secret.
func isVersionOf(values map[string]any, secret string) bool {
	of, ok := values["secret"].(string)
	return ok && path.Base(of) == secret
}

// isConnectionOf reports whether a resource is the service networking connection whose name ends in that of its network.
func isConnectionOf(address string, values map[string]any, name string) bool {
	network, _ := values["network"].(string)
	return tfplan.TypeOf(address) == "google_service_networking_connection" && strings.HasSuffix(name, "."+path.Base(network))
}

// isOfKind reports whether the last words of a type, such as google_kms_key_ring, name a collection, such as keyRings.
func isOfKind(resourceType, collection string) bool {
	collection = cmp.Or(map[string]string{"b": "buckets", "o": "objects"}[collection], strings.ToLower(collection))
	words := strings.Split(resourceType, "_")
	for i := range words {
		singular := strings.Join(words[i:], "")
		if slices.Contains([]string{singular + "s", singular + "es", strings.TrimSuffix(singular, "y") + "ies"}, collection) {
			return true
		}
	}
	return false
}
