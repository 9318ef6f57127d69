package engine

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Activity implements [resource.Activities].
func (c *call) Activity(key store.Key) resource.Activity {
	if record := c.tx.Get(activityKey(key)); record != nil {
		return resource.Activity{Operation: keyNamed(record.Doc.Text("operation")), Verb: record.Doc.Text("verb")}
	}
	return resource.Activity{}
}

// Occupy implements [resource.Activities].
func (c *call) Occupy(key store.Key, verb string) {
	c.occupied = append(c.occupied, occupation{key, verb})
}

// An occupation is a resource that an operation keeps busy, and the verb of what it does to it.
type occupation struct {
	key  store.Key
	verb string
}

func activityKey(key store.Key) store.Key {
	return store.Key{Service: resource.Bookkeeping, Collection: "activities", Name: key.String()}
}

// claim refuses a write that conflicts with a running operation, and works out what its own occupies.
func (c *call) claim(before, after *store.Record) error {
	if conflicts := c.version.Service.Conflicts; conflicts != nil {
		if err := conflicts(resource.Claim{Call: &c.Call, Activities: c, Before: before, After: after}); err != nil {
			return err
		}
	}
	for _, key := range []store.Key{c.Target, c.Target.Parent()} {
		if activity := c.Activity(key); activity.Verb == resource.Deleting {
			return apierror.FailedPrecondition("Resource '%s' is being deleted by the operation '%s'.", key.Path(), activity.Operation.Name)
		}
	}
	verb := c.Method.Verb()
	if before != nil && verb != "insert" && verb != "create" {
		c.Occupy(c.Target, verb)
	}
	for _, written := range c.entry.Resources {
		key := keyNamed(written.Name)
		switch {
		case !c.tx.Has(key):
		case written.Action == journal.Created:
			c.Occupy(key, resource.Creating)
		case written.Action == journal.Deleted:
			c.Occupy(key, resource.Deleting)
		}
	}
	return nil
}

// storeActivities stores the activities that the call has claimed, and returns their keys.
func (c *call) storeActivities(operation store.Key, running span) (keys []store.Key) {
	for _, occupied := range c.occupied {
		activity := running.doc()
		activity.Merge(document.Object{"operation": operation.String(), "verb": occupied.verb})
		c.tx.Put(&store.Record{Key: activityKey(occupied.key), Project: c.Project.ID, Doc: activity})
		keys = append(keys, occupied.key)
	}
	return keys
}

// release ends an operation's activity on a key, unless a later one has taken its place.
func release(tx *store.Tx, key, operation store.Key) {
	activity := tx.Get(activityKey(key))
	if activity != nil && activity.Doc.Text("operation") == operation.String() {
		tx.Delete(activity.Key)
	}
}

// showState gives a draft that is being read a passing state, such as STAGING, if an operation runs on it.
func (d *draft) showState() {
	states, activity := d.Collection.Kind.States, d.call.tx.Get(activityKey(d.Key))
	if activity == nil {
		return
	}
	verb := activity.Doc.Text("verb")
	values, listed := states.During[verb]
	if !listed && verb != resource.Creating && verb != resource.Deleting {
		values = states.During[resource.Updating]
	}
	if len(values) > 0 {
		d.Doc.Set(states.Field, values[spanOf(activity.Doc).step(d.Now(), len(values))])
	}
}
