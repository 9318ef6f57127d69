// Package tenant names the account, organizations and billing account that every emulator starts with.
package tenant

import "github.com/gcpsim/gcpsim/internal/engine/resource"

const (
	// Caller is the account that every request is taken to come from.
	Caller = resource.Caller
	// CallerID is the unique id of [Caller].
	CallerID = "100000000000000000001"

	// Organization holds the projects that exist from their first use.
	Organization = "10000000001"
	// Domain is the domain of [Organization].
	Domain = "example.com"
	// OtherOrganization is a second one, for resources that involve two organizations.
	OtherOrganization = "10000000002"

	// BillingAccount pays for the projects that exist from their first use.
	BillingAccount = "000000-000000-000000"
)
