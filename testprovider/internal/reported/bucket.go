package reported

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/gcpsim/gcpsim/testprovider/internal/gcp"
)

// bucket changes an output of its labels after the first apply, as in provider 6.0.1.
//
// The server plays no part. The mistake is that every read stores a map, even
// when no labels are configured. After an apply the SDK turns that empty map
// back into null, but after a refresh it does not, so the next plan sees the
// labels go from null to {}.
func bucket() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":   {Type: schema.TypeString, Required: true, ForceNew: true},
			"labels": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
		CreateContext: withClient(createBucket),
		ReadContext:   withClient(readBucket),
		UpdateContext: withClient(updateBucket),
		DeleteContext: withClient(deleteBucket),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func createBucket(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	name := get[string](d, "name")
	if err := client.CreateBucket(ctx, name, toStrings(d.Get("labels"))); err != nil {
		return err
	}
	d.SetId(name)
	return readBucket(ctx, d, client)
}

func readBucket(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	stored, err := client.Storage.Buckets.Get(d.Id()).Context(ctx).Do()
	if err != nil {
		return forgetIfGone(d, err)
	}
	// Labels that the configuration does not name belong to someone else.
	labels := map[string]string{}
	for key := range toStrings(d.Get("labels")) {
		labels[key] = stored.Labels[key]
	}
	return set(d, map[string]any{"name": stored.Name, "labels": labels})
}

func updateBucket(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	before, after := stringMaps(d, "labels")
	if err := client.UpdateBucketLabels(ctx, d.Id(), before, after); err != nil {
		return err
	}
	return readBucket(ctx, d, client)
}

func deleteBucket(ctx context.Context, d *schema.ResourceData, client *gcp.Client) error {
	return client.Storage.Buckets.Delete(d.Id()).Context(ctx).Do()
}
