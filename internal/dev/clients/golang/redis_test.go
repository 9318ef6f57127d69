// Package golang_test tests Google's generated REST clients against the emulator that the environment names.
// It is a module of its own, so that gcpsim does not depend on them.
package golang_test

import (
	"errors"
	"net/http"
	"os"
	"testing"

	cluster "cloud.google.com/go/redis/cluster/apiv1"
	"cloud.google.com/go/redis/cluster/apiv1/clusterpb"
	"github.com/google/uuid"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
)

// TestMain stops a run outside the emulator's environment, in which the clients would call Google.
func TestMain(m *testing.M) {
	emulator := os.Getenv("GCPSIM_URL")
	if emulator == "" || os.Getenv("HTTPS_PROXY") != emulator || os.Getenv("HTTP_PROXY") != emulator {
		panic(`run these tests with "make clients"`)
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// statusOf returns the HTTP status of a client's error, or 0 if it has none.
func statusOf(err error) int {
	if failure, ok := errors.AsType[*googleapi.Error](err); ok {
		return failure.Code
	}
	return 0
}

func TestAClusterIsCreatedReadPatchedListedAndDeleted(t *testing.T) {
	for way, options := range map[string][]option.ClientOption{
		"https": nil,
		"http":  {option.WithEndpoint("http://redis.googleapis.com")}, // for systems that do not trust the emulator's CA
	} {
		t.Run(way, func(t *testing.T) {
			client, err := cluster.NewCloudRedisClusterRESTClient(t.Context(), options...)
			check(t, err)
			defer client.Close()
			testClusterLife(t, client, "projects/through-"+way+"/locations/us-central1")
		})
	}
}

func testClusterLife(t *testing.T, client *cluster.CloudRedisClusterClient, parent string) {
	ctx, name := t.Context(), parent+"/clusters/cache"
	creating, err := client.CreateCluster(ctx, &clusterpb.CreateClusterRequest{
		Parent: parent, ClusterId: "cache",
		Cluster: &clusterpb.Cluster{ShardCount: new(int32(1)), NodeType: clusterpb.NodeType_REDIS_STANDARD_SMALL},
	})
	check(t, err)
	created, err := creating.Wait(ctx)
	check(t, err)
	if created.GetState() != clusterpb.Cluster_ACTIVE || created.GetNodeType() != clusterpb.NodeType_REDIS_STANDARD_SMALL {
		t.Errorf("created %v", created)
	}

	const appendOnly = clusterpb.ClusterPersistenceConfig_AOF
	updating, err := client.UpdateCluster(ctx, &clusterpb.UpdateClusterRequest{
		Cluster:    &clusterpb.Cluster{Name: name, PersistenceConfig: &clusterpb.ClusterPersistenceConfig{Mode: appendOnly}},
		UpdateMask: &fieldmaskpb.FieldMask{Paths: []string{"persistence_config"}},
	})
	check(t, err)
	_, err = updating.Wait(ctx)
	check(t, err)
	read, err := client.GetCluster(ctx, &clusterpb.GetClusterRequest{Name: name})
	check(t, err)
	if read.GetPersistenceConfig().GetMode() != appendOnly || read.GetShardCount() != 1 {
		t.Errorf("read %v", read)
	}

	var names []string
	for listed, err := range client.ListClusters(ctx, &clusterpb.ListClustersRequest{Parent: parent}).All() {
		check(t, err)
		names = append(names, listed.GetName())
	}
	if len(names) != 1 || names[0] != name {
		t.Errorf("listed %v", names)
	}

	deleting, err := client.DeleteCluster(ctx, &clusterpb.DeleteClusterRequest{Name: name})
	check(t, err)
	check(t, deleting.Wait(ctx))
	if _, err := client.GetCluster(ctx, &clusterpb.GetClusterRequest{Name: name}); statusOf(err) != http.StatusNotFound {
		t.Errorf("reading a deleted cluster: got %v, want 404", err)
	}
}

func TestARepeatedRequestIsIgnored(t *testing.T) {
	ctx := t.Context()
	client, err := cluster.NewCloudRedisClusterRESTClient(ctx)
	check(t, err)
	defer client.Close()

	request := &clusterpb.CreateClusterRequest{
		Parent: "projects/repeats/locations/us-central1", ClusterId: "once", RequestId: uuid.NewString(),
		Cluster: &clusterpb.Cluster{ShardCount: new(int32(1))},
	}
	first, err := client.CreateCluster(ctx, request)
	check(t, err)
	repeat, err := client.CreateCluster(ctx, request)
	check(t, err)
	if repeat.Name() != first.Name() {
		t.Errorf("the repeat got operation %s, want %s", repeat.Name(), first.Name())
	}

	request.RequestId = uuid.NewString()
	if _, err := client.CreateCluster(ctx, request); statusOf(err) != http.StatusConflict {
		t.Errorf("with another id: got %v, want 409", err)
	}
}
