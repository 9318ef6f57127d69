// Package kms declares what Cloud KMS does: key rings, keys and their versions, and what
// configures them. The keys protect nothing: their secrets follow from the seed.
package kms

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const api = "cloudkms"

// Service returns the API's Go code.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Functions: map[string]any{
		"addFirstVersion":      resource.Hook(addFirstVersion),
		"asymmetricDecrypt":    resource.Handler(asymmetricDecrypt),
		"checkAutokey":         resource.Check(checkAutokey),
		"completeImportJob":    resource.Hook(completeImportJob),
		"composeAutokeyState":  resource.Hook(composeAutokeyState),
		"composeExpiry":        resource.Hook(composeExpiry),
		"describeCertificates": resource.Hook(describeCertificates),
		"getPublicKey":         resource.Handler(getPublicKey),
		"provisionKey":         resource.Hook(provisionKey),
		"composePrimary":       resource.Hook(composePrimary),
		"createVersion":        resource.Handler(createVersion),
		"decrypt":              resource.Handler(decrypt),
		"destroyVersion":       resource.Edit(resource.InOrder(inState(enabled, disabled), scheduleDestruction)),
		"dueVersions":          &dueVersions,
		"encrypt":              resource.Handler(encrypt),
		"list":                 resource.Handler(list),
		"makeSecret":           resource.Hook(makeSecret),
		"patchVersion":         resource.Edit(resource.InOrder(inState(enabled, disabled), standard.Patch)),
		"restoreVersion":       resource.Edit(resource.InOrder(inState(destroyScheduled), restore)),
		"showDestruction":      resource.Hook(showDestruction),
		"showNextRotation":     resource.Hook(showNextRotation),
		"updatePrimary":        resource.Edit(updatePrimary),
	},
	Methods:  map[string]resource.Handler{"projects.showEffectiveAutokeyConfig": showEffectiveAutokeyConfig},
	Refusals: []*resource.Refusal{notSymmetric, importOnly, wrongState, inputRequired, inputTooLarge, checksumMismatch},
	Conventions: resource.Conventions{
		Locate: rotateBeforeWrite,
		NotFound: func(key store.Key) error {
			return apierror.NotFound("%s %.500s not found.", typeNames[key.Kind()], key.Path())
		},
		AlreadyExists: func(key store.Key) error {
			return apierror.AlreadyExists("%s %s already exists.", typeNames[key.Kind()], key.Path())
		},
	},
}

var typeNames = map[string]string{
	"projects": "Project", "keyRings": "KeyRing", "cryptoKeys": "CryptoKey", "cryptoKeyVersions": "CryptoKeyVersion",
	"importJobs": "ImportJob", "keyHandles": "KeyHandle", "ekmConnections": "EkmConnection",
}
