// Package iap declares the settings of Identity-Aware Proxy, which any resource's name may have.
package iap

import (
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Service returns the declaration of the API.
func Service() *resource.Service {
	return &resource.Service{Methods: map[string]resource.Handler{"getIapSettings": getSettings, "updateIapSettings": updateSettings}}
}

func settingsKey(c *resource.Call) store.Key {
	return store.Key{Service: "iap", Collection: "iapSettings", Name: c.Params[0]}
}

func getSettings(c *resource.Call) (document.Object, error) {
	key := settingsKey(c)
	settings := document.Object{}
	stored := c.Find(key)
	if stored != nil {
		settings = stored.Doc.Clone()
	}
	settings["name"] = key.Name
	return settings, nil
}

// updateSettings replaces what the mask names or, without one, all the settings.
func updateSettings(c *resource.Call) (document.Object, error) {
	mask, err := standard.UpdateMask(c.Request, c.API.Schema(c.Method.Request))
	if err != nil {
		return nil, err
	}
	if len(mask) == 0 {
		mask = []string{"accessSettings", "applicationSettings"}
	}
	settings, err := getSettings(c)
	if err != nil {
		return nil, err
	}
	settings.Mask(c.Body.WithoutNulls(), mask)
	c.Store().Put(&store.Record{Key: settingsKey(c), Project: c.Project.ID, Created: c.Now(), Doc: settings})
	return getSettings(c)
}
