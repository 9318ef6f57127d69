package fragment

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/plantext"
)

var resourceAddress = regexp.MustCompile(`^(?:module\.[\w-]+(?:\[.*?\])?\.)*(google_\w+)\.([A-Za-z_][\w-]*)(?:\[(.*)\])?$`)

// splitAddress takes apart the address of a Google resource. The key is "" unless it is a string.
func splitAddress(address string) (kind, name, key string) {
	parts := resourceAddress.FindStringSubmatch(address)
	if parts == nil {
		return "", "", ""
	}
	key, _ = strconv.Unquote(parts[3])
	return parts[1], parts[2], key
}

// planned returns the plan's resources, with those that only drifted last.
func (c *completer) planned() []plantext.Resource {
	changes := filter(c.Plan, func(r plantext.Resource) bool { return !r.Drift })
	return append(changes, filter(c.Plan, func(r plantext.Resource) bool { return r.Drift })...)
}

// reported returns the resources that the plan is about.
func (c *completer) reported() []*node {
	return filter(c.root.children, func(n *node) bool { return n.isReported })
}

// subject returns the first Google resource that the plan names.
func (c *completer) subject() (kind, name string) {
	for _, r := range c.planned() {
		kind, name, _ = splitAddress(r.Address)
		if kind != "" {
			break
		}
	}
	return kind, name
}

// matchPlan gives the resources what the plan shows of them. Authors rename what they
// paste, so where no name matches, the type or the attributes decide.
func (c *completer) matchPlan() {
	var unmatched []plantext.Resource
	for _, r := range c.planned() {
		kind, name, _ := splitAddress(r.Address)
		if resource := c.root.find(kind + "." + name); resource != nil {
			c.report(resource, r)
		} else {
			unmatched = append(unmatched, r)
		}
	}
	for _, r := range unmatched {
		kind, _, _ := splitAddress(r.Address)
		candidates := filter(c.root.blocks("resource"), func(n *node) bool {
			return !n.isReported && (n.kind() == kind || r.Address == "" && isGoogle(n.kind()))
		})
		if len(candidates) > 0 {
			c.report(slices.MaxFunc(candidates, func(a, b *node) int { return c.likeness(a, r) - c.likeness(b, r) }), r)
		}
	}
}

// likeness counts what a resource has in common with one in the plan.
func (c *completer) likeness(resource *node, r plantext.Resource) int {
	count, schema := agreement(resource, r.After), c.schemaOf(resource)
	for field := range r.After {
		if resource.has(field) || schema != nil && hasField(schema, field) {
			count++
		}
	}
	return count
}

func (c *completer) report(resource *node, r plantext.Resource) {
	if resource.isReported {
		return
	}
	after := maps.Clone(r.After)
	if r.Drift { // its "after" is Google's, and not the configuration's
		after = maps.Clone(r.Before)
	}
	if after == nil {
		after = map[string]any{}
	}
	// A plan hides what is unchanged, but always shows the id, which says where the resource is, and a binding's role.
	id, _ := r.Before["id"].(string)
	for field, value := range fieldsIn(id) {
		if _, isShown := after[field]; !isShown {
			after[field] = value
		}
	}
	resource.isReported = true
	show(resource, r.Before, after)
}

var idRole = regexp.MustCompile(`/(roles/[\w.]+)`)

var idPart = regexp.MustCompile(`\b(zones|regions|locations|clusters)/([a-z][-a-z0-9]*)`)

func fieldsIn(id string) map[string]any {
	fields := map[string]any{}
	if role := idRole.FindStringSubmatch(id); role != nil {
		fields["role"] = role[1]
	}
	for _, part := range idPart.FindAllStringSubmatch(id, -1) {
		fields[strings.TrimSuffix(part[1], "s")] = part[2]
	}
	return fields
}

// show gives a block, and those in it, what the plan shows of them.
func show(block *node, before, after map[string]any) {
	block.before, block.after = before, after
	for _, field := range slices.Sorted(maps.Keys(after)) {
		blocks, shown, earlier := block.blocks(field), blocksIn(after[field]), blocksIn(before[field])
		for i, values := range shown {
			inner := counterpart(blocks, values, i, len(shown))
			if inner != nil && len(earlier) == len(shown) {
				show(inner, earlier[i], values)
			} else if inner != nil {
				show(inner, nil, values)
			}
		}
	}
}

// counterpart returns the block that the i-th of a plan's blocks stands for, or nil. A plan hides
// unchanged blocks and sorts sets, so equal values count for more than the position.
func counterpart(blocks []*node, values map[string]any, i, count int) *node {
	free := filter(blocks, func(b *node) bool { return b.after == nil })
	if len(free) == 0 {
		return nil
	}
	best := slices.MaxFunc(free, func(a, b *node) int { return agreement(a, values) - agreement(b, values) })
	if len(blocks) == count && blocks[i].after == nil && agreement(blocks[i], values) == agreement(best, values) {
		return blocks[i]
	}
	if len(blocks) == count || agreement(best, values) > 0 {
		return best
	}
	return nil
}

// agreement counts the attributes of a block whose literals a plan shows.
func agreement(block *node, values map[string]any) int {
	return len(filter(block.children, func(a *node) bool { return values[a.name] != nil && a.expr == literal(values[a.name]) }))
}

// blocksIn returns the objects in a plan's list.
func blocksIn(value any) []map[string]any {
	var blocks []map[string]any
	items, _ := value.([]any)
	for _, item := range items {
		if block, ok := item.(map[string]any); ok {
			blocks = append(blocks, block)
		}
	}
	return blocks
}
