package module

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/tf/install"
)

// Allowances are the risks that the user has accepted.
type Allowances struct {
	// Providers are named by type, as "kubernetes", or by source, as "hashicorp/kubernetes".
	Providers    []string
	Provisioners bool
}

// IsZero reports whether nothing is allowed.
func (a Allowances) IsZero() bool { return len(a.Providers) == 0 && !a.Provisioners }

// isHarmless reports whether a use can neither change nor reach anything real.
func isHarmless(source string, u *use) bool {
	if u.isConfined {
		return true
	}
	switch source {
	case "hashicorp/random", "hashicorp/null", "hashicorp/time", "hashicorp/cloudinit":
		return true
	case "hashicorp/tls": // this one connects to a server, and not always through a proxy
		return u.kind != "tls_certificate"
	case "hashicorp/local", "hashicorp/template": // their resources write files, and local's action runs a program
		return u.mode == function || u.mode == data && slices.Contains(fileReaders, u.kind)
	case builtIn: // terraform_remote_state reads a real backend
		return u.mode == function || u.kind == "terraform_data"
	}
	return isGoogle(source) // whose requests all go to the emulator
}

// IsHarmless reports, from its name alone, whether a type of resource or data source can neither change nor reach anything real.
func IsHarmless(mode, kind string) bool {
	return isHarmless(impliedSource(kind), &use{mode: mode, kind: kind})
}

var fileReaders = []string{"local_file", "local_sensitive_file", "template_file", "template_cloudinit_config"}

func (a Allowances) permit(source string, u *use) bool {
	return isHarmless(source, u) || slices.ContainsFunc(a.Providers, install.Provider{Source: source}.Is)
}

// Runs reports whether some use of a provider may be permitted. Any other provider need not be installed.
func (a Allowances) Runs(source string) bool {
	return a.permit(source, &use{mode: function}) || writtenPaths[source] != nil
}

// allowFlag returns the flag that permits a provider.
func allowFlag(source string) string {
	if source == builtIn {
		source = path.Base(source)
	}
	return "--allow-provider " + strings.TrimPrefix(source, "hashicorp/")
}

// uses yields every use of a provider, with the module that it is in.
func (t *Tree) uses() iter.Seq2[*module, *use] {
	return func(yield func(*module, *use) bool) {
		for p := range partsOf(t.modules) {
			for _, u := range p.node.uses {
				if !yield(p.module, u) {
					return
				}
			}
		}
	}
}

// CheckSafe returns an error that lists all that could change or reach something real
// and is not allowed, and the flag that would allow each. The state guard, which cannot edit a
// configuration, refuses all of that. After [Tree.SkipUnsafe], only blocks of an unknown type are left.
func (t *Tree) CheckSafe(allowed Allowances) error {
	var refused refusals
	for m, u := range t.uses() {
		source := m.source(u.config.local)
		switch {
		case allowed.permit(source, u):
		case isRemoteState(source, u):
			refused.add(remoteState+" "+remoteStateFlags("NAME"), u.at, m.prefix+u.address)
		default:
			refused.add(fmt.Sprintf("provider %s needs %s", source, allowFlag(source)), u.at, m.prefix+u.address)
		}
	}
	for p := range partsOf(t.modules) {
		found := p.node.provisioner
		if found != nil && !allowed.Provisioners {
			what := fmt.Sprintf("%s in %s%s", found.kind, p.module.prefix, found.owner)
			refused.add("provisioners need --allow-provisioners", found.at, what)
		}
	}
	for _, m := range t.modules {
		for _, at := range m.unknown {
			refused.add("gcpsim does not know what these blocks do, and no flag allows them", at, "an unknown type of block")
		}
	}
	return refused.err()
}

// refusals are places in the configuration, grouped by why they are refused.
type refusals struct {
	reasons []string
	places  map[string][]string
}

func (r *refusals) add(reason string, at hcl.Range, what string) {
	if r.places == nil {
		r.places = map[string][]string{}
	}
	if r.places[reason] == nil {
		r.reasons = append(r.reasons, reason)
	}
	r.places[reason] = append(r.places[reason], fmt.Sprintf("%s:%d: %s", at.Filename, at.Start.Line, what))
}

func (r *refusals) err() error {
	if r.reasons == nil {
		return nil
	}
	lines := []string{"this configuration could change or reach something real, so nothing was applied:"}
	for _, reason := range r.reasons {
		lines = append(lines, "  "+report.Escape(reason))
		for _, place := range r.places[reason] {
			lines = append(lines, "    "+report.Escape(place))
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}
