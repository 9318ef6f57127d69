package reported

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// requiredBlock is a block that is written exactly once.
func requiredBlock(attributes map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Required: true, MaxItems: 1, Elem: &schema.Resource{Schema: attributes}}
}

// withID is withClient for a function that also takes the resource's id, parsed.
func withID[ID any](parse func(string) (ID, error), f func(context.Context, *schema.ResourceData, *gcp.Client, ID) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return withClient(func(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
		id, err := parse(d.Id())
		if err != nil {
			return err
		}
		return f(ctx, d, client, id)
	})
}
