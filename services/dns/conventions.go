package dns

import (
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

// locate lets a URL name a zone by its number, and a record set in any letter case.
func locate(c *resource.Call, key store.Key) (store.Key, error) {
	asked := c.Param("managedZones")
	if asked == "" {
		return key, nil
	}
	zone := zoneKey(c.Request, asked)
	switch {
	case key.Collection == zone.Collection:
		return zone, nil
	case c.Collection.Kind.Collection != "resourceRecordSets":
		return zone.Child(key.Kind(), key.Name), nil
	}
	_, err := c.Get(zone)
	return recordSetKey(zone, c.PathParam("name"), key.Name), err
}

// zoneKey returns the key of the zone with a name or a number, whether or not that exists.
func zoneKey(r *resource.Request, nameOrID string) store.Key {
	zones := store.Key{Service: api, Collection: "projects/" + r.Project.ID + "/managedZones"}
	if strings.Trim(nameOrID, "0123456789") == "" {
		for zone := range r.Records(zones) {
			if zone.Doc.Text("id") == nameOrID {
				return zone.Key
			}
		}
	}
	return zones.Named(nameOrID)
}

// zoneInURL returns the zone that a request's URL lies in.
func zoneInURL(r *resource.Request) (*store.Record, error) {
	return r.Get(zoneKey(r, r.Param("managedZones")))
}

// present gives each message of an answer its "kind", and each of its lists, even if that is empty.
func present(c *resource.Call, answer document.Object) document.Object {
	answer = answer.Clone()
	spellOut(c.API.Schema(c.Method.Response), answer)
	return answer
}

func spellOut(schema *discovery.Schema, message document.Object) {
	if schema == nil || message == nil {
		return
	}
	hasKind := schema.Has("kind")
	for name, field := range schema.Fields {
		switch {
		case name == "kind":
			message[name] = field.Default
		case field.Type == discovery.Message:
			spellOut(field, message.Object(name))
		case field.Type != discovery.List:
		case message.Has(name):
			for _, item := range message.Objects(name) {
				spellOut(field.Elem, item)
			}
		case hasKind && name != "outboundEndpoints": // no source shows that one
			message[name] = []any{}
		}
	}
}

// entities has, by collection, what errors call a resource.
var entities = map[string]string{
	"managedZones": "managedZone", "changes": "changeId", "dnsKeys": "dnsKeyId", "operations": "operation",
	"policies": "policy", "responsePolicies": "responsePolicy", "rules": "responsePolicyRule", "outboundEndpoints": "outboundEndpoint",
}

// describe returns the words for a resource's type and name in an error.
func describe(key store.Key) (entity, name string) {
	entity, isKnown := entities[key.Kind()]
	if isKnown {
		return entity, key.Name
	}
	return "rrset", store.KeyOf(api, key.Collection).Name + " (" + key.Name + ")"
}

func notFound(key store.Key) error {
	entity, name := describe(key)
	return apierror.NotFound("The 'parameters.%s' resource named '%.300s' does not exist.", entity, name)
}

func alreadyExists(key store.Key) error {
	entity, name := describe(key)
	return apierror.AlreadyExists("The resource 'entity.%s' named '%.300s' already exists", entity, name)
}

// invalid returns the error for a bad value at a path that starts with the resource's type.
func invalid(path, value string) error {
	return apierror.Invalid("Invalid value for 'entity.%s': '%.300s'", path, value)
}

// operations adds to the operation of a zone who changed it, and how.
type operations struct{ standard.DescribedOperations }

func (o operations) Done(c *resource.Call, outcome resource.Outcome) (store.Key, document.Object, error) {
	if c.Target.Kind() != "managedZones" {
		return o.DescribedOperations.Done(c, outcome)
	}
	outcome.Name = c.Random().UUID()
	key, operation, err := o.DescribedOperations.Done(c, outcome)
	if err != nil {
		return key, nil, err
	}
	operation.Merge(document.Object{"type": "UPDATE", "user": tenant.Caller, "zoneContext": outcome.Answer})
	return key, operation, nil
}

// deleteResource answers with an empty object, although the description gives the method no answer.
func deleteResource(c *resource.Call) (document.Object, error) {
	return document.Object{}, c.Delete(c.Target)
}

// assignID gives a new resource its id, which no update changes.
func assignID(d *resource.Draft) error {
	if d.Old == nil {
		d.Doc["id"] = d.Random().ID()
	} else {
		d.Doc["id"] = d.Old["id"]
	}
	return nil
}
