// Package fixed is the form of the provider in which each reported mistake is
// corrected. It is built on the plugin framework.
package fixed

import (
	"context"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// New returns a provider that is not yet configured.
func New() provider.Provider { return fixedProvider{} }

type fixedProvider struct{}

func (fixedProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		newBucket,
		newCluster,
		newNodePool,
		newResourcePolicy,
		newWorkbenchInstance,
	}
}

func (fixedProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (fixedProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "testprovider"
}

func (fixedProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{}
	for name := range gcp.Settings {
		resp.Schema.Attributes[name] = schema.StringAttribute{Optional: true}
	}
}

func (fixedProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	config := gcp.Config{}
	unknown := map[string]bool{}
	for name, variable := range gcp.Settings {
		var value types.String
		resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root(name), &value)...)
		if value.IsNull() {
			value = types.StringValue(os.Getenv(variable))
		}
		config[name], unknown[name] = value.ValueString(), value.IsUnknown()
	}
	client, err := gcp.NewClient(ctx, config)
	if !failed(&resp.Diagnostics, "Cannot configure the provider", err) {
		client.ProjectUnknown = unknown["project"]
		resp.ResourceData = client
	}
}

// base is embedded in each resource. It names the type, receives the client, and imports by id.
type base struct {
	name   string
	client *gcp.Client
}

func (b *base) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + b.name
}

func (b *base) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	b.client, _ = req.ProviderData.(*gcp.Client) // nil during validation
}

func (*base) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

// failed reports whether there is an error, and adds it to the diagnostics.
func failed(diags *diag.Diagnostics, summary string, err error) bool {
	if err != nil {
		diags.AddError(summary, err.Error())
	}
	return err != nil
}
