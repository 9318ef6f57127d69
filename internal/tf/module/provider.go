package module

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A configName is what a module calls one configuration of a provider.
type configName struct{ local, alias string }

func (r *reader) configName(expr hcl.Expression) configName {
	local, alias, _ := strings.Cut(strings.Join(r.address(expr).names, "."), ".")
	return configName{local, alias}
}

// mention makes a detail of some text that must go if a provider is not installed.
func (r *reader) mention(local string, c cut) {
	detail := r.node("")
	detail.mentions, detail.cuts = local, []cut{c}
}

// readSettings reads what a terraform block says of providers.
func (r *reader) readSettings(settings *hcl.Block) {
	content, _ := r.content(settings.Body, schema("", "required_providers", "provider_meta name"))
	for _, block := range content.Blocks.OfType("provider_meta") {
		r.mention(block.Labels[0], r.file.cutBlock(block))
	}
	for _, block := range content.Blocks.OfType("required_providers") {
		for _, required := range arguments(block.Body) {
			r.mention(required.Name, r.file.cutItem(required.Range))
			delete(r.sources, required.Name)       // an override replaces the whole entry
			pairs, _ := hcl.ExprMap(required.Expr) // the old form is only a version
			for _, pair := range pairs {
				if r.text(pair.Key) == "source" {
					r.sources[required.Name] = r.text(pair.Value)
				}
			}
		}
	}
}

// readPassedProviders reads the providers argument of a module call.
func (r *reader) readPassedProviders(call *node, providers hcl.Expression) {
	pairs, problems := hcl.ExprMap(providers)
	r.problems = append(r.problems, problems...)
	var ranges []hcl.Range
	for _, pair := range pairs {
		ranges = append(ranges, hcl.RangeBetween(pair.Key.Range(), pair.Value.Range()))
	}
	call.passed = map[configName]configName{}
	for i, pair := range pairs {
		outer := r.configName(pair.Value)
		call.passed[r.configName(pair.Key)] = outer
		r.mention(outer.local, r.file.cutEntry(providers, ranges, i))
	}
}

// readProvider reads a provider block. While its provider is installed, leaving it out only empties it,
// because module calls may still name it; Terraform does not configure a provider that nothing uses.
func (r *reader) readProvider(block *hcl.Block) {
	content, _ := r.content(block.Body, schema("alias for_each"))
	name, braces := configName{local: block.Labels[0]}, r.file.braces(block)
	inside := []cut{{file: r.file, start: braces.Start.Byte + len("{"), end: braces.End.Byte - len("}")}}
	alias := content.Attributes["alias"]
	if alias != nil {
		name.alias = r.text(alias.Expr)
		inside = append(inside, inside[0])
		inside[0].end, inside[1].start = alias.Range.Start.Byte, alias.Range.End.Byte
	}
	r.readEndpoints(block)
	n := r.node("provider." + name.local + "." + name.alias)
	n.config, n.hasForEach = name, n.hasForEach || content.Attributes["for_each"] != nil
	for _, c := range inside {
		r.claim(n, c)
	}
	r.mention(name.local, r.file.cutBlock(block))
}

const builtIn = "terraform.io/builtin/terraform"

// source returns the provider that a local name stands for: "hashicorp/google", with
// a host in front unless that is Terraform's or OpenTofu's own registry.
func (f *folder) source(local string) string {
	if local == "terraform" && f.sources[local] == "" {
		return builtIn
	}
	return tfcli.SourceOf(cmp.Or(f.sources[local], local))
}

// impliedSource returns the provider that a type's first word stands for in a module that requires none.
func impliedSource(kind string) string {
	provider, _, _ := strings.Cut(kind, "_")
	if provider == "terraform" {
		return builtIn
	}
	return "hashicorp/" + provider
}

func isGoogle(source string) bool {
	return source == "hashicorp/google" || source == "hashicorp/google-beta"
}

// providerBlocks returns the blocks that may configure a provider for a module: its
// own, and those that its callers pass or hand down. None means an empty configuration.
func (m *module) providerBlocks(source, alias string) []part {
	var blocks []part
	for _, n := range m.nodes {
		if n.config.local != "" && n.config.alias == alias && m.source(n.config.local) == source {
			blocks = append(blocks, part{m, n})
		}
	}
	if m.parent == nil {
		return blocks
	}
	for inner, outer := range m.call.passed {
		if inner.alias == alias && m.source(inner.local) == source {
			return append(blocks, m.parent.providerBlocks(m.parent.source(outer.local), outer.alias)...)
		}
	}
	if alias == "" {
		blocks = append(blocks, m.parent.providerBlocks(source, "")...)
	}
	return blocks
}

// CanReuseProvider reports whether one process of the Google provider can serve every
// command. It holds only one configuration, and it caches what it reads of GKE.
func (t *Tree) CanReuseProvider() bool {
	configurations := map[part]bool{}
	for m, u := range t.uses() {
		source := m.source(u.config.local)
		if !isGoogle(source) {
			continue
		}
		if strings.HasPrefix(u.kind, "google_container_") {
			return false
		}
		blocks := m.providerBlocks(source, u.config.alias)
		if blocks == nil {
			configurations[part{}] = true
		}
		for _, block := range blocks {
			if block.node.hasForEach {
				return false
			}
			configurations[block] = true
		}
	}
	return len(configurations) <= 1
}
