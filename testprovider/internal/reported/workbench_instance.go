package reported

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// workbenchInstance plans the same update for ever, as in provider 6.20.0.
//
// The server writes metadata keys of its own, and the provider hides them. The
// mistake is to hide such a key only while the configuration leaves it out.
// Set proxy-mode, and the server's value is compared with one that it will
// never store. And a key that Google adds later is not hidden at all.
func workbenchInstance() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":                 {Type: schema.TypeString, Required: true, ForceNew: true},
			"location":             {Type: schema.TypeString, Required: true, ForceNew: true},
			"disable_proxy_access": {Type: schema.TypeBool, Optional: true, ForceNew: true},
			"metadata": {
				Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
				DiffSuppressFunc: hideUnsetServerKeys,
			},
		},
		CreateContext: withClient(createInstance),
		ReadContext:   withClient(readInstance),
		UpdateContext: withClient(updateInstance),
		DeleteContext: withClient(deleteInstance),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

// serverKeys are what the server added to an instance like this one at the time of the report.
var serverKeys = []string{
	"disable-swap-binaries", "enable-guest-attributes", "enable-oslogin", "notebooks-api", "notebooks-api-version",
	"proxy-backend-id", "proxy-mode", "proxy-registration-url", "proxy-url", "report-event-url", "resource-url",
	"serial-port-logging-enable", "shutdown-script",
}

func hideUnsetServerKeys(attribute, _, configured string, _ *schema.ResourceData) bool {
	key := strings.TrimPrefix(attribute, "metadata.")
	const size = "%" // the SDK's entry for the number of keys
	return key == size || (configured == "" && slices.Contains(serverKeys, key))
}

func createInstance(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	id, err := client.CreateInstance(ctx, gcp.Instance{
		Name:               get[string](d, "name"),
		Location:           get[string](d, "location"),
		DisableProxyAccess: get[bool](d, "disable_proxy_access"),
		Metadata:           toStrings(d.Get("metadata")),
	})
	if err != nil {
		return err
	}
	d.SetId(id)
	return readInstance(ctx, d, client)
}

func readInstance(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	instance, err := client.Instance(ctx, d.Id())
	if err != nil {
		return forgetIfGone(d, err)
	}
	return set(d, map[string]any{
		"name":                 instance.Name,
		"location":             instance.Location,
		"disable_proxy_access": instance.DisableProxyAccess,
		"metadata":             instance.Metadata,
	})
}

func updateInstance(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	before, after := stringMaps(d, "metadata")
	if err := client.UpdateInstanceMetadata(ctx, d.Id(), before, after); err != nil {
		return err
	}
	return readInstance(ctx, d, client)
}

func deleteInstance(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	return client.DeleteInstance(ctx, d.Id())
}
