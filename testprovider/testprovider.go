// Package testprovider is a small Terraform provider that shows how five
// reported bugs of the Google provider arise, and how each is fixed.
//
// It comes in two forms with the same resource types, so one configuration runs
// on both. Neither fakes a diff: each reports what it read from the API. Both
// call only the endpoints that they are given, and never look for credentials.
package testprovider

import (
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/gcpsim/gcpsim/testprovider/internal/fixed"
	"github.com/gcpsim/gcpsim/testprovider/internal/reported"
)

// Reported returns a factory of the form that makes the reported mistakes, for
// the key "testprovider" of a test case's ProtoV5ProviderFactories.
func Reported() func() (tfprotov5.ProviderServer, error) {
	return func() (tfprotov5.ProviderServer, error) {
		return reported.New().GRPCProvider(), nil
	}
}

// Fixed returns a factory of the form that corrects them.
func Fixed() func() (tfprotov5.ProviderServer, error) {
	return providerserver.NewProtocol5WithError(fixed.New())
}
