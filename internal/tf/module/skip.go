package module

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Omissions are what was taken out of a configuration, and what stands in for it.
type Omissions struct {
	Skipped      []Skipped
	Provisioners []Skipped // each has the address of its resource
	Values       []StandInValue
}

// Skipped is a resource, data source, check or output of the root module that is left out.
type Skipped struct {
	Address string `json:"address"` // without instance keys
	Reason  string `json:"reason"`
}

// SkipUnsafe leaves out the provisioners and the uses of providers that are neither harmless nor allowed, and the data sources
// that gcpsim cannot answer. What Google's resources read from them gets a stand-in value, and all else that needs them goes too.
// A provider that is not [Allowances.Runs] is then mentioned nowhere.
func (t *Tree) SkipUnsafe(allowed Allowances, rewrite Rewriter) (Omissions, error) {
	return t.leaveOut(func(p part) string {
		if p.isGoogleResource() {
			return allowed.whyUnsafe(p)
		}
		return allowed.whyUnsupported(p)
	}, rewrite)
}

// SkipUnsupported is as [Tree.SkipUnsafe], and also leaves out the resources of APIs that gcpsim does not serve.
func (t *Tree) SkipUnsupported(allowed Allowances, rewrite Rewriter) (Omissions, error) {
	return t.leaveOut(allowed.whyUnsupported, rewrite)
}

// Unsupported returns what [Tree.SkipUnsupported] would leave out.
func (t *Tree) Unsupported(allowed Allowances) []Skipped {
	return t.prune(allowed.whyUnsupported).omissions().Skipped
}

// A Place is a line of a file, which is named as in Terraform's messages.
type Place struct {
	File string
	Line int
}

// SkipAt is as [Tree.SkipUnsafe], for the smallest thing around each place that can be left out alone. It takes the reason for each.
// If a place picks from a local value that holds a stand-in, that local value goes instead, so that each reader gets its own.
// It reports false if there is nothing at any of them.
func (t *Tree) SkipAt(reasons map[Place]string, rewrite Rewriter) (omitted Omissions, found bool, err error) {
	byNode, madeUp := map[*node]string{}, t.StandInTaint()
	for place, reason := range reasons {
		n := cmp.Or(t.localPickedAt(place, madeUp), t.innermostAt(place))
		if n != nil {
			byNode[n] = max(byNode[n], reason)
		}
	}
	omitted, err = t.leaveOut(func(p part) string { return byNode[p.node] }, rewrite)
	return omitted, len(byNode) > 0, err
}

// localPickedAt returns a tainted local value of the configuration's own, from which a line takes an attribute or an element.
func (t *Tree) localPickedAt(place Place, taint *Taint) *node {
	for p := range partsOf(t.modules) {
		for _, ref := range p.node.needs {
			target := p.module.target(ref)
			if (Place{ref.at.Filename, ref.at.Start.Line}) != place || !taint.tainted[part{p.module, target}] {
				continue
			}
			isOwnLocal := strings.HasPrefix(target.address, "local.") && !strings.HasPrefix(target.address, "local."+standInPrefix)
			if isOwnLocal && target.isNative() && p.node.picks(ref) {
				return target
			}
		}
	}
	return nil
}

func (t *Tree) innermostAt(place Place) (innermost *node) {
	var size int
	for p := range partsOf(t.modules) {
		for _, c := range p.node.cuts {
			if c.covers(place.File, place.Line) && (innermost == nil || c.end-c.start < size) {
				innermost, size = p.node, c.end-c.start
			}
		}
	}
	return innermost
}

func (a Allowances) whyUnsafe(p part) string {
	m, n := p.module, p.node
	if n.provisioner != nil && !a.Provisioners {
		return "needs --allow-provisioners"
	}
	if n.mentions != "" && !a.Runs(m.source(n.mentions)) {
		return "its provider is left out"
	}
	for _, u := range n.uses {
		source := m.source(u.config.local)
		switch {
		case a.permit(source, u):
		case isRemoteState(source, u):
			return remoteStateFlags(u.name())
		default:
			return fmt.Sprintf("provider %s needs %s", source, allowFlag(source))
		}
	}
	return ""
}

func (a Allowances) whyUnsupported(p part) string {
	isUnserved := func(u *use) bool { return isGoogle(p.module.source(u.config.local)) && !isSupported(u) }
	if slices.ContainsFunc(p.node.uses, isUnserved) {
		return "gcpsim does not serve its API"
	}
	return a.whyUnsafe(p)
}

func (t *Tree) leaveOut(why func(part) string, rewrite Rewriter) (Omissions, error) {
	pruned, changes := t.prune(why), newEdit()
	for _, p := range pruned.dropped {
		if pruned.callReason(p.module) != "" {
			continue
		}
		for _, c := range p.node.cuts {
			changes.cuts[c.file] = append(changes.cuts[c.file], c)
		}
	}
	omitted := pruned.omissions()
	omitted.Values = pruned.writeStandIns(changes)
	return omitted, t.apply(changes, rewrite)
}

func (g *pruning) omissions() (omitted Omissions) {
	for p := range partsOf(g.modules) {
		m, n := p.module, p.node
		reason := cmp.Or(g.reasons[p], g.callReason(m))
		isRootOutput := m.parent == nil && strings.HasPrefix(n.address, "output.")
		switch {
		case reason == "":
		case n.provisioner != nil:
			omitted.Provisioners = append(omitted.Provisioners, Skipped{m.prefix + n.provisioner.owner, n.provisioner.kind + " " + reason})
		case n.isResource() || strings.HasPrefix(n.address, "check.") || isRootOutput:
			omitted.Skipped = append(omitted.Skipped, Skipped{m.prefix + n.address, reason})
		}
	}
	return omitted
}
