package gcp

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

	"google.golang.org/api/container/v1"
	"google.golang.org/api/googleapi"
)

// CPUPlatform returns a minimum CPU platform as it is sent. GKE takes
// "automatic" for none, and then leaves the field out of its answers.
func CPUPlatform(platform string) string { return cmp.Or(platform, "automatic") }

var (
	clusterID  = regexp.MustCompile(`^projects/([^/]+)/locations/([^/]+)/clusters/([^/]+)$`)
	nodePoolID = regexp.MustCompile(`^(.+)/nodePools/([^/]+)$`)
)

// A ClusterID names a GKE cluster.
type ClusterID struct{ Project, Location, Name string }

// ParseClusterID is the inverse of [ClusterID.String].
func ParseClusterID(id string) (ClusterID, error) {
	parts := clusterID.FindStringSubmatch(id)
	if parts == nil {
		return ClusterID{}, fmt.Errorf("%q is not a cluster's id: want projects/PROJECT/locations/LOCATION/clusters/NAME", id)
	}
	return ClusterID{parts[1], parts[2], parts[3]}, nil
}

func (id ClusterID) String() string { return id.parent() + "/clusters/" + id.Name }

func (id ClusterID) parent() string { return "projects/" + id.Project + "/locations/" + id.Location }

// A NodePoolID names a node pool.
type NodePoolID struct {
	Cluster ClusterID
	Name    string
}

// ParseNodePoolID is the inverse of [NodePoolID.String].
func ParseNodePoolID(id string) (NodePoolID, error) {
	parts := nodePoolID.FindStringSubmatch(id)
	if parts == nil {
		return NodePoolID{}, fmt.Errorf("%q is not a node pool's id: want its cluster's id and /nodePools/NAME", id)
	}
	cluster, err := ParseClusterID(parts[1])
	return NodePoolID{cluster, parts[2]}, err
}

func (id NodePoolID) String() string { return id.Cluster.String() + "/nodePools/" + id.Name }

// CreateCluster makes a cluster of one node.
func (c *Client) CreateCluster(ctx context.Context, id ClusterID, autoscaling *container.ClusterAutoscaling) error {
	request := &container.CreateClusterRequest{Cluster: &container.Cluster{Name: id.Name, InitialNodeCount: 1, Autoscaling: autoscaling}}
	return c.runInGKE(ctx, id, c.clusters().Create(id.parent(), request).Context(ctx))
}

// ClusterAutoscaling reads a cluster's autoscaling. Neither it nor its defaults are nil.
func (c *Client) ClusterAutoscaling(ctx context.Context, id ClusterID) (*container.ClusterAutoscaling, error) {
	cluster, err := c.clusters().Get(id.String()).Context(ctx).Do()
	if err != nil {
		return nil, err
	}
	autoscaling := cmp.Or(cluster.Autoscaling, &container.ClusterAutoscaling{})
	if autoscaling.AutoprovisioningNodePoolDefaults == nil {
		autoscaling.AutoprovisioningNodePoolDefaults = &container.AutoprovisioningNodePoolDefaults{}
	}
	return autoscaling, nil
}

// SetClusterAutoscaling replaces a cluster's autoscaling.
func (c *Client) SetClusterAutoscaling(ctx context.Context, id ClusterID, autoscaling *container.ClusterAutoscaling) error {
	request := &container.UpdateClusterRequest{Update: &container.ClusterUpdate{DesiredClusterAutoscaling: autoscaling}}
	return c.runInGKE(ctx, id, c.clusters().Update(id.String(), request).Context(ctx))
}

// DeleteCluster succeeds if the cluster is already gone.
func (c *Client) DeleteCluster(ctx context.Context, id ClusterID) error {
	return unlessGone(c.runInGKE(ctx, id, c.clusters().Delete(id.String()).Context(ctx)))
}

// CreateNodePool makes a pool with the given number of nodes in each zone.
func (c *Client) CreateNodePool(ctx context.Context, id NodePoolID, nodes int64, config *container.NodeConfig) error {
	request := &container.CreateNodePoolRequest{NodePool: &container.NodePool{Name: id.Name, InitialNodeCount: nodes, Config: config}}
	return c.runInGKE(ctx, id.Cluster, c.clusters().NodePools.Create(id.Cluster.String(), request).Context(ctx))
}

// NodePool reads a pool. Its InitialNodeCount follows a resize, despite the name.
func (c *Client) NodePool(ctx context.Context, id NodePoolID) (*container.NodePool, error) {
	return c.clusters().NodePools.Get(id.String()).Context(ctx).Do()
}

// ResizeNodePool sets the number of nodes in each zone.
func (c *Client) ResizeNodePool(ctx context.Context, id NodePoolID, nodes int64) error {
	request := &container.SetNodePoolSizeRequest{NodeCount: nodes, ForceSendFields: []string{"NodeCount"}}
	return c.runInGKE(ctx, id.Cluster, c.clusters().NodePools.SetSize(id.String(), request).Context(ctx))
}

// SetNodePoolGcfs turns image streaming on or off.
func (c *Client) SetNodePoolGcfs(ctx context.Context, id NodePoolID, gcfs *container.GcfsConfig) error {
	request := &container.UpdateNodePoolRequest{GcfsConfig: gcfs}
	return c.runInGKE(ctx, id.Cluster, c.clusters().NodePools.Update(id.String(), request).Context(ctx))
}

// DeleteNodePool succeeds if the pool is already gone.
func (c *Client) DeleteNodePool(ctx context.Context, id NodePoolID) error {
	return unlessGone(c.runInGKE(ctx, id.Cluster, c.clusters().NodePools.Delete(id.String()).Context(ctx)))
}

// unlessGone returns the error of a delete, or nil if there was nothing to delete.
func unlessGone(err error) error {
	if IsNotFound(err) {
		return nil
	}
	return err
}

func (c *Client) clusters() *container.ProjectsLocationsClustersService {
	return c.Container.Projects.Locations.Clusters
}

// A gkeCall is a request that starts an operation.
type gkeCall interface {
	Do(...googleapi.CallOption) (*container.Operation, error)
}

// runInGKE makes a call on a cluster or one of its pools, and waits for the operation.
func (c *Client) runInGKE(ctx context.Context, cluster ClusterID, call gkeCall) error {
	started, err := call.Do()
	if err != nil {
		return err
	}
	get := c.Container.Projects.Locations.Operations.Get(cluster.parent() + "/operations/" + started.Name).Context(ctx)
	return poll(ctx, func() (bool, error) {
		operation, err := get.Do()
		if err != nil {
			return false, err
		}
		if operation.Error != nil {
			return true, fmt.Errorf("operation %s failed: %s", operation.Name, operation.Error.Message)
		}
		return operation.Status == "DONE", nil
	})
}
