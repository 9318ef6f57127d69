package bugreport

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcpsim/gcpsim/internal/tf/plantext"
)

// A fact says that the attribute at a path has a value, or any value.
type fact struct {
	path, value string
	isAny       bool
}

type facts map[fact]bool

func factsOf(it item) facts {
	node := it.node
	if !it.isBare {
		node = it.block().Body
	}
	found := facts{}
	walkHCL(node, nil, func(path []string, expression hclsyntax.Expression) {
		value, ok := literal(expression)
		found[fact{strings.Join(path, "."), value, !ok}] = true
	})
	return found
}

func ignoresChanges(f facts) bool {
	return f[fact{path: "lifecycle.ignore_changes", isAny: true}]
}

// A state is what a plan shows of a resource.
type state struct{ before, after facts }

var resourceAddress = compile(`([\w-]+)\.([\w-]+)(\[[^\]]*\])?$`)

// keyOfAddress returns the key of the item that declares a planned resource.
func keyOfAddress(address string) string {
	match := resourceAddress().FindStringSubmatch(address)
	if match == nil {
		return address
	}
	return "resource " + match[1] + " " + match[2]
}

// statesOf returns a plan's resources by key. The key "" has them all, and at every depth, to suit bare HCL.
func statesOf(plan []plantext.Resource) map[string]state {
	const maxSuffix = 8
	states := map[string]state{"": {facts{}, facts{}}}
	add := func(values map[string]any, own, all facts) {
		walkPlan(values, nil, func(path []string, value string) {
			own.add(path, value)
			for i := max(len(path)-maxSuffix, 0); i < len(path); i++ {
				all.add(path[i:], value)
			}
		})
	}
	for _, r := range plan {
		key := keyOfAddress(r.Address)
		_, isSeen := states[key]
		if r.Drift || isSeen && key != "" {
			continue
		}
		s := state{facts{}, facts{}}
		add(r.Before, s.before, states[""].before)
		add(r.After, s.after, states[""].after)
		if key != "" {
			states[key] = s
		}
	}
	return states
}

func (f facts) add(path []string, value string) {
	f[fact{path: strings.Join(path, "."), value: value}] = true
	f[fact{path: strings.Join(path, "."), isAny: true}] = true
}

// lead returns by how many facts a agrees better than b with one side of the plan.
// It counts only the attributes that the plan shows.
func (s state) lead(a, b, side facts) int {
	score := func(own, other facts) int {
		total := 0
		for f := range own {
			shown := fact{path: f.path, isAny: true}
			switch {
			case other[f] || !s.before[shown] && !s.after[shown]:
			case side[f]:
				total++
			default:
				total--
			}
		}
		return total
	}
	return score(a, b) - score(b, a)
}
