package learn

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// This file is about the parts of a resource that have methods of their own: its IAM policy,
// and the items of some lists, as with addRule, patchRule and getRule.

var partVerb = regexp.MustCompile(`^(?:get|set|add|patch|update|remove)([A-Z]\w*)$`)

// part returns what a custom method's verb is about, such as Rule, or "".
func (c call) part() string {
	match := partVerb.FindStringSubmatch(c.method.Verb())
	if match == nil {
		return ""
	}
	return match[1]
}

// owner returns the resource that a custom method belongs to.
func (c call) owner() address {
	owner, afterColon := strings.CutSuffix(c.path, ":"+c.method.Verb())
	if !afterColon {
		owner = path.Dir(c.path)
	}
	return c.at(owner)
}

func (c call) isOnPolicy() bool { return c.part() == "IamPolicy" }

// policy returns an address that stands for the IAM policy of a call's owner.
func (c call) policy() address { return c.at(c.owner().path + "/" + resource.PolicyCollection) }

// observePolicy sets the IAM policy that a call answers with beside gcpsim's.
func (r *replay) observePolicy(ctx context.Context, c call) {
	if !c.isOnPolicy() || c.response == nil || c.query.Has("fields") {
		return
	}
	key := c.policy().key()
	r.lastSeen[key] = c.response
	o := r.current[key]
	if o == nil {
		return
	}
	ours := r.policyOf(ctx, c)
	if ours != nil {
		o.show(observation{line: c.line, schema: r.apis.api(c.address).Schema(c.method.Response), doc: c.response}, ours)
		o.sentIsPartial = r.cutWrites[key]
	}
}

// policyOf returns the sandbox's version of the policy that a call sets or reads, or nil.
func (r *replay) policyOf(ctx context.Context, c call) document.Object {
	at := c.address
	if stem, isSet := strings.CutSuffix(c.path, "setIamPolicy"); isSet {
		at.path = stem + "getIamPolicy"
	}
	// Conditions are shown only to a read that asks for their version.
	method, query := http.MethodPost, url.Values{}
	get := r.apis.method(method, at)
	if get == nil {
		method = http.MethodGet
		get = r.apis.method(method, at)
	}
	if get == nil {
		return nil
	}
	for _, name := range get.Query {
		if name == "options.requestedPolicyVersion" || name == "optionsRequestedPolicyVersion" {
			query.Set(name, "3")
		}
	}
	var body document.Object
	if get.Request != "" && r.apis.api(at).Schema(get.Request).Has("options") {
		body = document.Object{"options": document.Object{"requestedPolicyVersion": 3}}
	}
	policy, _ := r.box.send(ctx, method, at, query, body) // whatever the refusal, it is not there to compare
	return policy
}

// itemList returns the list in a resource whose items a call writes or reads, such as rules for addRule, or "".
func (c catalog) itemList(custom call) string {
	part := custom.part()
	if part == "" {
		return ""
	}
	name := naming.LowerFirst(part) + "s"
	owner := c.schema(custom.owner())
	if owner == nil {
		return ""
	}
	list := owner.Fields[name]
	if list == nil || list.Type != discovery.List || list.Elem.Type != discovery.Message {
		return ""
	}
	return name
}

// observeItem sets an item that a call reads beside gcpsim's. The rest of its resource is taken to be as it was.
func (r *replay) observeItem(ctx context.Context, c call) {
	if c.writes() || c.part() == "" || c.isOnPolicy() || c.query.Has("fields") {
		return
	}
	owner, list := c.owner(), r.apis.itemList(c)
	o := r.current[owner.key()]
	if list == "" {
		if o != nil && o.call.part() == c.part() {
			r.notes.addf("%s reads what is no field of its resource, so no rule can reach it", c)
		}
		return
	}
	ourItem := r.box.get(ctx, c.address, c.query)
	if ourItem == nil {
		r.seedItem(ctx, c)
		return
	}
	ours := r.box.get(ctx, owner, nil)
	i := indexBy("", ours.List(list), ourItem)
	if o == nil || i < 0 {
		return
	}
	if o.theirs == nil {
		o.ours, o.theirs = ours, ours.Clone()
	}
	by := identifyingField(ours.List(list), o.theirs.List(list))
	j := indexBy(by, o.theirs.List(list), ourItem)
	if j < 0 {
		return // it was seeded after the write
	}
	o.line, o.schema = c.line, r.apis.schema(owner)
	o.theirs.Set(document.Item(list, j), mend(c.response, o.theirs.List(list)[j]))
	o.sentIsPartial = o.sentIsPartial || r.cutWrites[owner.key()]
}

// seedItem adds an item that the log reads and that no write of the log has made.
func (r *replay) seedItem(ctx context.Context, c call) {
	owner := c.owner()
	r.provideStandIn(ctx, owner, nil)
	item, _ := without("", withoutCuts(c.response), r.secrets.in).(document.Object)
	_, err := r.box.send(ctx, http.MethodPost, owner.at(owner.path+"/add"+c.part()), nil, item)
	if err != nil {
		r.notes.addf("line %d: what %s reads cannot be seeded: %.400s", c.line, c.method.ID, err)
	}
	r.cutWrites[owner.key()] = r.cutWrites[owner.key()] || hasCut(c.response)
}
