package fragment

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

// maxStandIns bounds the work for a text that names resources without end.
const maxStandIns = 100

func (c *completer) hasRoom() bool {
	return len(filter(c.root.children, func(n *node) bool { return n.isStandIn })) < maxStandIns
}

// declareReferenced adds a stand-in for each Google resource and data source that is referred to, but not declared.
func (c *completer) declareReferenced() {
	for _, block := range c.root.children {
		c.declareReferencedBy(block)
	}
}

func (c *completer) declareReferencedBy(block *node) {
	for _, a := range block.attributes() {
		if isKeywords(a) || isOrdering(a) || a.kind() == "output" {
			continue
		}
		for _, reference := range a.syntax.Variables() {
			address, _ := split(reference)
			if c.root.find(address) == nil && strings.Contains(address, ".") {
				c.declare(address, a)
			}
		}
	}
}

// declare adds what an attribute refers to, if there is a stand-in for its type.
func (c *completer) declare(address string, a *node) {
	name, isData := strings.CutPrefix(address, "data.")
	resourceType, label, hasLabel := strings.Cut(name, ".")
	kind := standInFor(resourceType, a.path())
	if !hasLabel || !c.hasRoom() {
		return
	}
	switch {
	case isData && slices.Contains(knowledge().Data, resourceType):
		c.add(c.root, newBlock("data", resourceType, label), "a stand-in")
	case kind == nil:
		return
	case isData: // it gets its resource as a declared one does
		data := c.add(c.root, newBlock("data", resourceType, label), "a stand-in")
		identity := c.identityOf(kind, label, a)
		c.identify(data, kind, identity, a.parent)
	default:
		c.addStandIn(kind, label, c.identityOf(kind, label, a), a)
	}
	c.reindex(address, "")
}

// identityOf returns the name and place of what an attribute refers to: as the plan shows them, or from a label.
func (c *completer) identityOf(kind *standIn, label string, a *node) map[string]string {
	s := c.slotOf(a)
	shown, _ := s.shown.(string)
	if list, _ := s.shown.([]any); len(list) == 1 {
		shown, _ = list[0].(string)
	}
	if shown != "" && (isReference(a.syntax) || len(itemsOf(a)) == 1) {
		shown, _ = c.repair(shown, s).(string)
		named, identity := resolve(a.path(), shown)
		if named != nil && named.Type == kind.Type {
			return identity
		}
	}
	return map[string]string{kind.nameField(): "my-" + slug(label)}
}

var plainName = regexp.MustCompile(`^[a-z0-9][-\w.]*$`)

// resolve returns the kind and the identity of the resource that a text in an attribute names, if that needs making.
func resolve(path, text string) (*standIn, map[string]string) {
	expected := standInAt(path)
	if expected == nil {
		return nil, nil
	}
	text, _, _ = strings.Cut(text, "/cryptoKeyVersions/")
	kind, identity := expected, groups(text, append([]*regexp.Regexp{expected.pattern}, expected.spellings...)...)
	for _, other := range knowledge().StandIns {
		if identity == nil && other.read(text) != nil {
			kind, identity = standInFor(other.Type, path), other.read(text)
		}
	}
	if identity == nil && plainName.MatchString(text) && !expected.OnlyByLink {
		identity = map[string]string{kind.nameField(): text}
	}
	if identity == nil || kind.Exists != nil && kind.Exists.MatchString(text) {
		return nil, nil
	}
	return kind, identity
}

// addStandIns makes all that the resources name exist before them. A stand-in may need others in turn.
func (c *completer) addStandIns() {
	users := map[*node][]*node{} // the attributes that name or refer to each resource
	for i := 0; i < len(c.root.children); i++ {
		block := c.root.children[i]
		if !block.isResource() {
			continue
		}
		if block.name == "data" {
			c.provideData(block, users)
		}
		for _, a := range block.attributes() {
			if target := c.target(a); target != nil && !isOrdering(a) {
				users[target] = append(users[target], a)
			}
			for _, text := range c.textsOf(a) {
				if kind, identity := resolve(a.path(), text); kind != nil {
					c.provide(kind, identity, a, users)
				}
			}
		}
	}
	c.addProxySubnetwork(users)
	c.completeSubnetworks(users)
}

// provideData makes what a data source looks up exist.
func (c *completer) provideData(data *node, users map[*node][]*node) {
	kind := standInFor(data.labels[0], "")
	if kind == nil {
		return
	}
	a := cmp.Or(data.attribute(kind.nameField()), data.attribute("self_link"), data.attribute("family"))
	for _, text := range c.textsOf(a) {
		identity := kind.read(text)
		if identity == nil {
			identity = map[string]string{kind.nameField(): text}
		}
		if kind.Exists == nil || !kind.Exists.MatchString(text) && !kind.Exists.MatchString(c.textOf(data, "project")+"/"+text) {
			c.provide(kind, identity, a, users)
		}
	}
}

// provide makes the resource that an attribute names exist first, as a stand-in if it is not declared.
func (c *completer) provide(kind *standIn, identity map[string]string, a *node, users map[*node][]*node) {
	name := identity[kind.nameField()]
	resource := first(c.root.blocks("resource"), func(r *node) bool {
		if r.kind() != kind.Type {
			return false
		}
		if c.textOf(r, kind.nameField()) != name && !slices.Contains(c.textsOf(r.attribute(kind.nameField())), name) {
			return false
		}
		return !slices.ContainsFunc(kind.fields(), func(field string) bool {
			own := c.textOf(r, field)
			if field == "project" && r.isStandIn {
				own = cmp.Or(own, c.defaultProject())
			}
			return field != kind.nameField() && own != "" && identity[field] != "" && own != identity[field]
		})
	})
	if resource == nil && c.hasRoom() {
		label := "stand_in_" + strings.ReplaceAll(slug(name), "-", "_")
		for i, base := 2, label; c.root.find(kind.Type+"."+label) != nil; i++ {
			label = fmt.Sprintf("%s_%d", base, i)
		}
		resource = c.addStandIn(kind, label, identity, a)
	}
	if resource == nil {
		a.toDo = append(a.toDo, a.address()+" names "+name+", which does not exist")
		return
	}
	users[resource] = append(users[resource], a)
	c.order(a.top(), resource)
}

func (c *completer) defaultProject() string {
	for _, provider := range c.root.blocks("provider") {
		project := c.textOf(provider, "project")
		if project != "" && !provider.has("alias") {
			return project
		}
	}
	return clientenv.DefaultProject
}

// addStandIn adds a resource for the attribute that needs it.
func (c *completer) addStandIn(kind *standIn, label string, identity map[string]string, a *node) *node {
	for _, variant := range knowledge().StandIns {
		if variant.Type == kind.Type && kind.Type != subnetworkType && c.hasScheme(a.top(), variant) {
			kind = variant
		}
	}
	resource := c.add(c.root, &node{name: "resource", labels: []string{kind.Type, label}, isStandIn: true}, "a stand-in")
	c.identify(resource, kind, identity, a.parent)
	for _, field := range kind.Inherits {
		own := a.parent.attribute(field)
		if own != nil && !perInstance.MatchString(own.expr) {
			resource.append(newAttribute(field, own.expr))
		} else if text := c.textOf(a.parent, field); text != "" {
			resource.append(newAttribute(field, literal(text)))
		}
	}
	body, err := parse(kind.Type, strings.NewReplacer("{label}", label, "{name}", literal(identity["name"])).Replace(kind.Body))
	if err != nil {
		panic(err)
	}
	schema := c.schemaOf(resource)
	for _, n := range append(body.descendants(), body) {
		n.line = 0
	}
	for _, n := range body.children {
		if !resource.has(n.name) && (schema == nil || hasField(schema, n.name) || n.name == "lifecycle") {
			resource.append(n)
		}
	}
	c.declareReferencedBy(resource)
	if kind.Type != subnetworkType { // which is completed when its users are known
		c.require(resource)
	}
	return resource
}

// perInstance matches an expression that means something only in its own resource.
var perInstance = regexp.MustCompile(`\b(each|count)\.|\.(key|value)\b`)

// hasScheme reports whether a resource is part of the kind of load balancer that a stand-in is for.
func (c *completer) hasScheme(resource *node, kind *standIn) bool {
	const field = "load_balancing_scheme"
	return kind.Scheme != nil && resource.has(field) && kind.Scheme.MatchString(c.textOf(resource, field))
}

// identify gives a stand-in its name and place. What the identity leaves open is as for the block that needs it.
func (c *completer) identify(resource *node, kind *standIn, identity map[string]string, user *node) {
	for _, field := range kind.fields() {
		value := cmp.Or(identity[field], c.placeField(kind, field, user))
		if value != "" && (field != "project" || value != c.defaultProject()) {
			resource.append(newAttribute(field, literal(value)))
		}
	}
}

// placeField returns the project, region, zone, location or key ring of what a block, which may be nil, names.
func (c *completer) placeField(kind *standIn, field string, user *node) string {
	user = cmp.Or(user, c.root)
	own := c.textOf(user.top(), field)
	region, zone := c.placeBy(append([]*node{user.top()}, c.root.blocks("provider")...))
	if slices.ContainsFunc(placeFields, user.top().has) {
		region, zone = c.likelyPlace(user)
	}
	switch field {
	case "project":
		// As in subnetwork_project.
		return cmp.Or(c.textOf(user, lastWord(kind.Type, "_")+"_project"), own, c.defaultProject())
	case "zone":
		return zone
	case "key_ring":
		return cmp.Or(own, c.linkTo(standInFor("google_kms_key_ring", ""), "my-key-ring", user))
	case "location":
		// A cluster must be just where its user looks, also if that is the provider's default.
		shown, _ := user.top().after[field].(string)
		if kind.Type == "google_container_cluster" && !user.top().has(field) {
			return ""
		}
		if kind.Type == "google_container_cluster" || user.top().name == "data" {
			return cmp.Or(own, shown, region)
		}
	}
	return region
}

// linkTo returns the link of a resource beside a block, which may be nil.
func (c *completer) linkTo(kind *standIn, name string, user *node) string {
	return linkField.ReplaceAllStringFunc(kind.Link, func(field string) string {
		field = strings.Trim(field, "{}")
		if field == kind.nameField() {
			return name
		}
		return c.placeField(kind, field, user)
	})
}
