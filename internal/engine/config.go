package engine

import (
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/behaviour"
	"github.com/gcpsim/gcpsim/internal/engine/binding"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/fault"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Config is what an engine is made of.
type Config struct {
	Services []*binding.Service
	// Choice picks the behaviours that are on at the start.
	Choice behaviour.Choice
	// Rules are declarations of this engine alone, by the names of their kinds. They apply after the kind's own.
	Rules map[string][]*resource.Kind
	Clock func() time.Time
	Seed  [32]byte // of every id that the server makes up
	// OperationDelay is how long an operation runs. With none it is done at the first poll.
	OperationDelay time.Duration
	// Store and Blobs hold the resources and their bytes. If nil, they are new and in memory.
	Store *store.Store
	Blobs *blob.Store
	// Descriptions replace those in the index. Each must be linked, and is the engine's from then on.
	Descriptions []*discovery.API
	// Project is the id of one that is found by its number even before its first use.
	Project string
	// Initial makes the resources that the engine starts with, unless Store has some.
	Initial []DirectWrite
	Faults  []fault.Fault
}

// Behaviours returns every mutation and refusal that an engine of this configuration has.
// One that several kinds share appears once for each.
func (c Config) Behaviours() []behaviour.Behaviour {
	all := slices.Concat(ownBehaviours(), standard.Behaviours())
	for _, service := range c.Services {
		all = append(all, service.Behaviours()...)
	}
	for _, kinds := range c.Rules {
		for _, kind := range kinds {
			all = append(all, kind.Behaviours()...)
		}
	}
	return all
}

// Versions returns the versions of a service, by the configuration's own description of each if it has one.
func (c Config) Versions(service *binding.Service) ([]*binding.Version, error) {
	versions, err := service.AllVersions()
	if err != nil {
		return nil, err
	}
	for _, api := range c.Descriptions {
		i := slices.Index(service.Versions, api.Version)
		if api.Name == service.API && i >= 0 {
			versions[i] = binding.Bind(service.Declaration(), api)
		}
	}
	return versions, nil
}
