package golang_test

import (
	"net/http"
	"testing"

	"cloud.google.com/go/iam/apiv1/iampb"
	resourcemanager "cloud.google.com/go/resourcemanager/apiv3"
	"cloud.google.com/go/resourcemanager/apiv3/resourcemanagerpb"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/genproto/googleapis/type/expr"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
)

func viewers(member string) []*iampb.Binding {
	return []*iampb.Binding{{Role: "roles/browser", Members: []string{member}}}
}

func newProjectsClient(t *testing.T) *resourcemanager.ProjectsClient {
	t.Helper()
	client, err := resourcemanager.NewProjectsRESTClient(t.Context())
	check(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

func TestSetIamPolicyChangesOnlyWhatItsMaskNames(t *testing.T) {
	client := newProjectsClient(t)
	ann, bob := viewers("user:ann@example.com"), viewers("user:bob@example.com")
	audit := []*iampb.AuditConfig{{
		Service:         "allServices",
		AuditLogConfigs: []*iampb.AuditLogConfig{{LogType: iampb.AuditLogConfig_DATA_READ}},
	}}
	onlyAudit := &fieldmaskpb.FieldMask{Paths: []string{"audit_configs"}}

	for i, step := range []struct {
		mask       *fieldmaskpb.FieldMask
		sent, want *iampb.Policy
	}{
		{nil, &iampb.Policy{Bindings: ann}, &iampb.Policy{Bindings: ann}},
		{onlyAudit, &iampb.Policy{AuditConfigs: audit}, &iampb.Policy{Bindings: ann, AuditConfigs: audit}},
		{nil, &iampb.Policy{Bindings: bob}, &iampb.Policy{Bindings: bob, AuditConfigs: audit}},
	} {
		got, err := client.SetIamPolicy(t.Context(), &iampb.SetIamPolicyRequest{
			Resource: "projects/masked", Policy: step.sent, UpdateMask: step.mask,
		})
		check(t, err)
		if diff := cmp.Diff(step.want, got, protocmp.Transform(), protocmp.IgnoreFields(got, "etag", "version")); diff != "" {
			t.Errorf("step %d (-want +got):\n%s", i, diff)
		}
	}
}

func TestAConditionNeedsPolicyVersion3(t *testing.T) {
	ctx, client := t.Context(), newProjectsClient(t)
	const project = "projects/conditional"
	policy := &iampb.Policy{Version: 1, Bindings: viewers("user:ann@example.com")}
	policy.Bindings[0].Condition = &expr.Expr{Title: "soon", Expression: `request.time < timestamp("2040-01-01T00:00:00Z")`}
	set := &iampb.SetIamPolicyRequest{Resource: project, Policy: policy}
	if _, err := client.SetIamPolicy(ctx, set); statusOf(err) != http.StatusBadRequest {
		t.Errorf("setting it at version 1: got %v, want 400", err)
	}
	policy.Version = 3
	_, err := client.SetIamPolicy(ctx, set)
	check(t, err)

	for version, wantCondition := range map[int32]bool{1: false, 3: true} {
		got, err := client.GetIamPolicy(ctx, &iampb.GetIamPolicyRequest{
			Resource: project, Options: &iampb.GetPolicyOptions{RequestedPolicyVersion: version},
		})
		check(t, err)
		if got.GetVersion() != version || len(got.GetBindings()) != 1 || (got.Bindings[0].Condition != nil) != wantCondition {
			t.Errorf("at version %d, got %v", version, got)
		}
	}
}

func TestAStaleEtagStopsADelete(t *testing.T) {
	ctx := t.Context()
	client, err := resourcemanager.NewTagKeysRESTClient(ctx)
	check(t, err)
	defer client.Close()

	creating, err := client.CreateTagKey(ctx, &resourcemanagerpb.CreateTagKeyRequest{
		TagKey: &resourcemanagerpb.TagKey{Parent: "projects/tagged", ShortName: "env"},
	})
	check(t, err)
	stale, err := creating.Wait(ctx)
	check(t, err)
	updating, err := client.UpdateTagKey(ctx, &resourcemanagerpb.UpdateTagKeyRequest{
		TagKey:     &resourcemanagerpb.TagKey{Name: stale.Name, Description: "changed"},
		UpdateMask: &fieldmaskpb.FieldMask{Paths: []string{"description"}},
	})
	check(t, err)
	current, err := updating.Wait(ctx)
	check(t, err)

	_, err = client.DeleteTagKey(ctx, &resourcemanagerpb.DeleteTagKeyRequest{Name: stale.Name, Etag: stale.Etag})
	if statusOf(err) != http.StatusConflict {
		t.Fatalf("with a stale etag: got %v, want 409", err)
	}
	deleting, err := client.DeleteTagKey(ctx, &resourcemanagerpb.DeleteTagKeyRequest{Name: current.Name, Etag: current.Etag})
	check(t, err)
	deleted, err := deleting.Wait(ctx)
	check(t, err)
	if deleted.GetName() != current.Name {
		t.Errorf("the delete ended with %v, want the key %s", deleted, current.Name)
	}
	for left, err := range client.ListTagKeys(ctx, &resourcemanagerpb.ListTagKeysRequest{Parent: current.Parent}).All() {
		t.Errorf("after a delete with the current etag, listed %v, %v", left, err)
	}
}
