// Package gcp holds what both forms of the provider share: its settings,
// Google's clients, and waiting for operations.
package gcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/notebooks/v2"
	"google.golang.org/api/option"
	"google.golang.org/api/storage/v1"
)

// A Client is a configured provider.
type Client struct {
	Project, Region, Zone string // empty if not set
	ProjectUnknown        bool   // the project comes from a resource that is yet to be applied

	Compute   *compute.Service
	Container *container.Service
	Notebooks *notebooks.Service
	Storage   *storage.Service
}

// NewClient makes no request. An API without an endpoint fails when it is called.
func NewClient(ctx context.Context, config Config) (*Client, error) {
	c := &Client{Project: config["project"], Region: config["region"], Zone: config["zone"]}
	var errs [4]error
	c.Compute, errs[0] = compute.NewService(ctx, config.options("compute_custom_endpoint", "")...)
	c.Container, errs[1] = container.NewService(ctx, config.options("container_custom_endpoint", "/v1")...)
	c.Notebooks, errs[2] = notebooks.NewService(ctx, config.options("workbench_custom_endpoint", "/v2")...)
	c.Storage, errs[3] = storage.NewService(ctx, config.options("storage_custom_endpoint", "")...)
	return c, errors.Join(errs[:]...)
}

// options point a client at the endpoint in a setting, less the version if the
// client adds that itself. Given an HTTP client, it looks for no credentials.
func (c Config) options(setting, version string) []option.ClientOption {
	endpoint := strings.TrimRight(c[setting], "/")
	if endpoint == "" {
		return []option.ClientOption{
			option.WithHTTPClient(&http.Client{Transport: missingEndpoint(setting)}),
			option.WithEndpoint("unset:///"), // in place of Google's host
		}
	}
	return []option.ClientOption{
		option.WithHTTPClient(&http.Client{}),
		option.WithEndpoint(strings.TrimSuffix(endpoint, version) + "/"),
	}
}

// missingEndpoint is a transport that sends nothing, and names the setting to give.
type missingEndpoint string

func (setting missingEndpoint) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Body != nil {
		r.Body.Close()
	}
	return nil, fmt.Errorf("not sent, since testprovider never calls Google: set %s or %s", setting, Settings[string(setting)])
}

// IsNotFound reports whether an API answered 404.
func IsNotFound(err error) bool {
	apiErr, ok := errors.AsType[*googleapi.Error](err)
	return ok && apiErr.Code == http.StatusNotFound
}

// poll calls check at once, and then at intervals until it is done or fails.
func poll(ctx context.Context, check func() (done bool, err error)) error {
	for {
		if done, err := check(); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(200 * time.Millisecond):
		}
	}
}
