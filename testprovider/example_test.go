package testprovider_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/gcpsim/gcpsim/testprovider"
)

// The fixed Workbench instance also shows the metadata that the server has. In a test, give
// either form to ProtoV5ProviderFactories under the name "testprovider".
func Example() {
	describe := func(form string, factory func() (tfprotov5.ProviderServer, error)) {
		server, err := factory()
		if err != nil {
			log.Fatal(err)
		}
		schemas, err := server.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
		if err != nil {
			log.Fatal(err)
		}
		var names []string
		for _, attribute := range schemas.ResourceSchemas["testprovider_workbench_instance"].Block.Attributes {
			names = append(names, attribute.Name)
		}
		fmt.Println(form, names)
	}
	describe("reported", testprovider.Reported())
	describe("fixed", testprovider.Fixed())
	// Output:
	// reported [disable_proxy_access id location metadata name]
	// fixed [disable_proxy_access effective_metadata id location metadata name]
}
