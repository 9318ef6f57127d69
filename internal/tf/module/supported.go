package module

import (
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/services"
)

// needNoAPI are the types that ask the front door, or work out their answer alone.
var needNoAPI = []string{
	"data.client_config", "data.client_openid_userinfo", "data.container_registry_image", "data.container_registry_repository",
	"data.iam_policy", "data.netblock_ip_ranges", "ephemeral.client_config",
}

// supported says which of the Google provider's types use only APIs that gcpsim serves.
// A key is a type without "google_", or its first words; the longest key that fits decides.
// A key that starts with "data." or "ephemeral." is for that mode alone.
var supported = sync.OnceValue(func() map[string]bool {
	types := map[string]bool{}
	set := func(keys []string, isServed bool) {
		for _, key := range keys {
			types[key] = isServed
		}
	}
	// The exceptions come first, because one API may serve what another leaves out.
	for _, m := range services.Manifests() {
		set(m.Terraform.Except, false)
	}
	for _, m := range services.Manifests() {
		set(m.Terraform.Types, true)
	}
	set(needNoAPI, true)
	return types
})

// isSupported reports whether gcpsim serves the API behind a use of the Google provider.
func isSupported(u *use) bool {
	if u.mode == function {
		return true
	}
	for words := strings.Split(strings.TrimPrefix(u.kind, "google_"), "_"); len(words) > 0; words = words[:len(words)-1] {
		key := strings.Join(words, "_")
		for _, key := range []string{u.mode + "." + key, key} {
			if answer, ok := supported()[key]; ok {
				return answer
			}
		}
	}
	return false
}

// IsServed reports, from its name alone, whether gcpsim serves all that a type of resource or data source asks of Google.
func IsServed(mode, kind string) bool {
	return !isGoogle(impliedSource(kind)) || isSupported(&use{mode: mode, kind: kind})
}
