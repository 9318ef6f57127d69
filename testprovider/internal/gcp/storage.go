package gcp

import (
	"context"
	"errors"

	"google.golang.org/api/storage/v1"
)

// CreateBucket creates a bucket in the provider's project. Its id is its name.
func (c *Client) CreateBucket(ctx context.Context, name string, labels map[string]string) error {
	if c.Project == "" {
		return errors.New("a bucket needs the provider's project")
	}
	_, err := c.Storage.Buckets.Insert(c.Project, &storage.Bucket{Name: name, Labels: labels}).Context(ctx).Do()
	return err
}

// UpdateBucketLabels sets the labels in after, and removes those that are only in before.
func (c *Client) UpdateBucketLabels(ctx context.Context, name string, before, after map[string]string) error {
	patch := &storage.Bucket{Labels: after, ForceSendFields: []string{"Labels"}}
	for key := range before {
		if _, kept := after[key]; !kept {
			patch.NullFields = append(patch.NullFields, "Labels."+key)
		}
	}
	_, err := c.Storage.Buckets.Patch(name, patch).Context(ctx).Do()
	return err
}
