// Package reported is the form of the provider that makes the same mistakes as
// the Google provider did in each report. Like it, it is built on the SDK.
package reported

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// New returns a provider that is not yet configured.
func New() *schema.Provider {
	settings := map[string]*schema.Schema{}
	for name, variable := range gcp.Settings {
		settings[name] = &schema.Schema{Type: schema.TypeString, Optional: true, DefaultFunc: schema.EnvDefaultFunc(variable, nil)}
	}
	return &schema.Provider{
		Schema:               settings,
		ConfigureContextFunc: configure,
		ResourcesMap: map[string]*schema.Resource{
			"testprovider_bucket":             bucket(),
			"testprovider_cluster":            cluster(),
			"testprovider_node_pool":          nodePool(),
			"testprovider_resource_policy":    resourcePolicy(),
			"testprovider_workbench_instance": workbenchInstance(),
		},
	}
}

func configure(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
	config := gcp.Config{}
	for name := range gcp.Settings {
		config[name] = get[string](d, name)
	}
	client, err := gcp.NewClient(ctx, config)
	return client, diag.FromErr(err)
}

// A crudFunc is a create, read, update or delete function as the SDK takes it.
type crudFunc = func(context.Context, *schema.ResourceData, any) diag.Diagnostics

// withClient gives a function the configured client, and makes diagnostics of its error.
func withClient(f func(context.Context, *schema.ResourceData, *gcp.Client) error) crudFunc {
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		client, _ := meta.(*gcp.Client)
		return diag.FromErr(f(ctx, d, client))
	}
}

// withID is withClient for a function that also takes the resource's id, parsed.
func withID[ID any](parse func(string) (ID, error), f func(context.Context, *schema.ResourceData, *gcp.Client, ID) error) crudFunc {
	return withClient(func(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
		id, err := parse(d.Id())
		if err != nil {
			return err
		}
		return f(ctx, d, client, id)
	})
}

// forgetIfGone handles the error of a read: a resource that no longer exists
// leaves the state, so that the next plan creates it.
func forgetIfGone(d *schema.ResourceData, err error) error {
	if gcp.IsNotFound(err) {
		d.SetId("")
		return nil
	}
	return err
}
