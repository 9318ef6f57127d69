package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// A call is the engine's side of a [resource.Call]. It is that call's Reader and Writer.
type call struct {
	resource.Call

	engine  *Engine
	version *binding.Version
	now     time.Time
	tx      *store.Tx
	entry   *journal.Entry

	setUpRandom *rand.ChaCha8               // replaces the engine's source of ids while a project is set up
	respelled   []document.Difference       // the values of Body that decoding respelled, until they are journalled
	provided    map[store.Key]*store.Record // a cache of fixed catalogs: one instance asks for its image dozens of times
	journalled  map[store.Key]bool          // the resources whose writes the entry has
	written     []string                    // the kinds of those that the request wrote itself
	delayed     bool                        // whether operations may be running
	bareReads   int                         // how often it has read a resource that is [DirectWrite.Bare]
	occupied    []occupation                // the resources that its operation will keep busy
}

var _ standard.Runtime = (*call)(nil)

// newCall returns a call that has yet to be given its method and its transaction.
func (e *Engine) newCall(now time.Time, entry *journal.Entry) *call {
	c := &call{engine: e, now: now, entry: entry}
	c.Request, c.Writer = &resource.Request{Reader: c}, c
	return c
}

// enterVersion makes the call one of a version of a service.
func (c *call) enterVersion(service *binding.Service, version string) error {
	v, err := c.engine.version(service, version)
	if err != nil {
		return err
	}
	c.version, c.API, c.Version = v, v.API, version
	return nil
}

// Now implements [resource.Reader].
func (c *call) Now() time.Time { return c.now }

// Enforces implements [resource.Reader].
// What a bare resource holds is made up, so a call that has read one is given the benefit of the doubt.
func (c *call) Enforces(refusal *resource.Refusal) bool { return c.bareReads == 0 && c.isOn(refusal) }

func (c *call) isOn(refusal *resource.Refusal) bool {
	return !c.isSettingUp() && c.settings().Enabled(refusal.Behaviour())
}

// isSettingUp reports whether the call makes what a project has from the start, which no client asked for.
func (c *call) isSettingUp() bool { return c.setUpRandom != nil }

// Random implements [resource.Writer].
func (c *call) Random() resource.Random {
	return resource.Random{Source: cmp.Or(c.setUpRandom, c.engine.random)}
}

// settings returns the switches and the date of the call's project.
func (c *call) settings() behaviour.Settings { return c.engine.Behaviours.Settings(c.Project.ID) }

// locate works out the target, and checks that what holds it exists.
func (c *call) locate() (err error) {
	service := c.version.Service
	c.Target = store.Key{Service: service.Name}
	if c.Collection == nil {
		return nil
	}
	c.Target = c.Collection.Key(c.Params)
	if service.Locate != nil && c.Target.Collection != "" {
		c.Target, err = service.Locate(&c.Call, c.Target)
		if err != nil {
			return err
		}
	}
	owner := c.tx.Get(c.Target)
	parent := c.Collection.ParentOf(c.Target)
	if owner == nil && c.isStoredKind(parent) {
		owner, err = c.Get(parent)
		if err != nil {
			return err
		}
	}
	if c.Project.ID == "" && owner != nil && owner.Project != "" {
		c.Project = resource.NewProject(owner.Project)
	}
	return nil
}

// isStoredKind tells a resource such as a cluster from a mere scope such as a location.
func (c *call) isStoredKind(key store.Key) bool {
	scopes := []string{"", "projects", "locations", "regions", "zones"}
	standsForAll := key.Name == "-" && c.API.Proto3 && c.Method.Verb() == "list"
	if slices.Contains(scopes, key.Kind()) || standsForAll {
		return false
	}
	of := c.version.CollectionOf(key)
	return of != nil && (!of.Generic || of.Create != nil || !c.API.Proto3)
}

// versionFor returns the version of a service that the call works in: the request's
// own, or else the service's first. See also [resource.Conventions.Accept].
func (c *call) versionFor(service string) (*binding.Version, error) {
	if own := c.version.Service; own.Name == service && own.Accept == nil {
		return c.version, nil
	}
	other := c.engine.services[service]
	if other == nil {
		return nil, fmt.Errorf("no service is named %q", service)
	}
	return c.engine.version(other, other.Versions[0])
}

// collectionOf returns the collection of a key in any service.
func (c *call) collectionOf(key store.Key) (*resource.Collection, error) {
	v, err := c.versionFor(key.Service)
	if err != nil {
		return nil, err
	}
	of := v.CollectionOf(key)
	if of == nil {
		return nil, fmt.Errorf("%s %s has no collection %s", v.API.Name, v.API.Version, key.Collection)
	}
	return of, nil
}
