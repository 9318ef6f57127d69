package module

import (
	"fmt"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// An endpoint is an argument of a provider block that tells the Google provider where to send requests.
type endpoint struct {
	provider string // the block's local name
	file     *file
	value    hcl.Range
}

// IsEndpoint reports whether an argument of the Google provider says where requests go.
// Credentials do, because a key names its token server.
func IsEndpoint(name string) bool {
	return strings.HasSuffix(name, "_custom_endpoint") || name == "universe_domain" || name == "credentials"
}

// readEndpoints notes a provider block's endpoints.
func (r *reader) readEndpoints(block *hcl.Block) {
	for _, argument := range arguments(block.Body) {
		if IsEndpoint(argument.Name) {
			r.endpoints = append(r.endpoints, endpoint{block.Labels[0], r.file, argument.Expr.Range()})
		}
	}
}

// UnsetEndpoints sets the endpoints, universe and credentials in every block of the Google
// provider, or of a fork, to null, so that the environment decides where requests go. A proxy
// alone cannot decide that, because Go sends no request for a loopback address through one.
func (t *Tree) UnsetEndpoints(rewrite Rewriter) error {
	changes := newEdit()
	for _, m := range t.modules {
		for _, e := range m.endpoints {
			name := path.Base(m.source(e.provider))
			if name == "google" || name == "google-beta" {
				// The argument itself stays, because Terraform takes an empty provider block in a module for a placeholder.
				changes.replace(e.file, e.value, "null")
			}
		}
	}
	if err := t.apply(changes, rewrite); err != nil {
		return fmt.Errorf("cannot point the Google provider at the emulator: %w", err)
	}
	return nil
}
