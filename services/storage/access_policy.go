package storage

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
)

// policies keeps Storage's IAM policies. A bucket's or an object's is part of its
// metadata: the two share an etag, and its legacy roles are the ACL under another name.
// A managed folder's is kept apart, as in any other service.
type policies struct{}

var policyRefusals = []*resource.Refusal{
	requestedVersionTooLow, conditionsNeedVersion3, basicRoleOnBucket, objectRoleUnsupported, objectMemberUnsupported,
}

var (
	requestedVersionTooLow = &resource.Refusal{
		ID:       "storage.policy.requested-version-too-low",
		Summary:  "A policy that has conditions can be read only by asking for version 3.",
		Evidence: evidence.Described("buckets.getIamPolicy"),
	}
	conditionsNeedVersion3 = &resource.Refusal{
		ID:       "storage.policy.conditions-need-version-3",
		Summary:  "A policy that has conditions must be sent as version 3.",
		Evidence: evidence.Remembered(),
	}
	conditionsNeedUniformAccess = &resource.Refusal{
		ID:       "storage.policy.conditions-need-uniform-access",
		Summary:  "A policy can have conditions only while its bucket has uniform access.",
		Evidence: evidence.Documented("https://cloud.google.com/iam/help/conditions/resource-policies"),
		Check:    checkConditionsKeepUniformAccess,
	}
	basicRoleOnBucket = &resource.Refusal{
		ID:       "storage.policy.basic-role-unsupported",
		Summary:  "The roles owner, editor and viewer cannot be granted on a bucket.",
		Evidence: evidence.Reported("https://github.com/kubernetes/k8s.io/pull/2005"),
	}
	objectRoleUnsupported = &resource.Refusal{
		ID:       "storage.policy.object-role-unsupported",
		Summary:  "An object's policy can grant only the two legacy object roles.",
		Evidence: evidence.Reported("https://github.com/googleapis/google-cloud-python/issues/4087"),
	}
	objectMemberUnsupported = &resource.Refusal{
		ID:       "storage.policy.object-member-unsupported",
		Summary:  "An object's policy can name only the members that an ACL can.",
		Evidence: evidence.Remembered(),
	}
)

func (policies) Load(c *resource.Call) (document.Object, error) {
	load := standard.SeparatePolicies{}.Load
	path := c.Target.Kind() + "/" + c.Target.Name
	switch c.Target.Kind() {
	case "b":
		load, path = loadBucketPolicy, ""
	case "o":
		load, path = loadObjectPolicy, "objects/"+c.Target.Name
	}
	policy, err := load(c)
	if err != nil {
		return nil, err
	}
	id := "projects/_/buckets/" + c.Target.Within("b")
	if path != "" {
		id += "/" + path
	}
	policy["resourceId"] = id
	policy.Set("version", cmp.Or(policy.Int("version"), 1))
	if c.Method.Verb() == "getIamPolicy" {
		return policy, checkRequestedVersion(c, policy)
	}
	return policy, nil
}

func checkRequestedVersion(c *resource.Call, policy document.Object) error {
	text := cmp.Or(c.Query.Get("optionsRequestedPolicyVersion"), "1")
	asked, err := strconv.Atoi(text)
	switch {
	case err != nil || asked < 0 || asked > standard.ConditionsVersion:
		return apierror.Invalid("Invalid optionsRequestedPolicyVersion %.200q: it must be 1 or 3.", text).Because("invalidParameter")
	case max(asked, 1) < policy.Int("version"):
		return refuse(c, requestedVersionTooLow, apierror.Invalid(
			"Requested policy version (%d) cannot be less than the existing policy version (%d).", asked, policy.Int("version")))
	}
	return nil
}

func (p policies) Save(c *resource.Call, policy document.Object) error {
	bucket := bucketHolding(c, c.Target)
	hasConditions := policy.Int("version") == standard.ConditionsVersion
	if hasConditions && !isUniform(bucket) && c.Enforces(conditionsNeedUniformAccess) {
		return conditionsNeedUniformAccess.Raise(
			apierror.ConditionNotMet("To set IAM conditions in this bucket, enable uniform bucket-level access."))
	}
	sentVersion := max(c.Body.Int("version"), 1)
	if hasConditions && sentVersion < standard.ConditionsVersion && c.Enforces(conditionsNeedVersion3) {
		return conditionsNeedVersion3.Raise(
			apierror.Invalid("Specified policy version (%d) must be at least 3 based on the policy's contents.", sentVersion))
	}
	old, err := p.Load(c)
	if err != nil {
		return err
	}
	if err := refuse(c, publicAccessPrevented, checkStaysPrivate(bucket, grants(old), grants(policy))); err != nil {
		return err
	}
	switch c.Target.Kind() {
	case "b":
		return saveBucketPolicy(c, policy)
	case "o":
		return saveObjectPolicy(c, policy)
	}
	return standard.SeparatePolicies{}.Save(c, policy)
}

// grants pairs each member of a policy with each of its roles.
func grants(policy document.Object) (pairs acl) {
	for _, binding := range policy.Objects("bindings") {
		for _, member := range binding.Texts("members") {
			pairs = append(pairs, aclEntry{member, binding.Text("role")})
		}
	}
	return pairs
}

// grantLegacyObjectRoles gives a new bucket a policy with the roles that stand in for a default object ACL.
func grantLegacyObjectRoles(d *resource.Draft, _ document.Object) error {
	policy := document.Object{}
	legacyObjectRoles.show(policy, predefinedACL("projectPrivate", d.Project), d.Project)
	d.Private["policy"] = policy
	return nil
}

// checkConditionsKeepUniformAccess refuses to turn off what the bucket's conditions need.
func checkConditionsKeepUniformAccess(v *resource.View) error {
	if v.Private.Int("policy.version") == standard.ConditionsVersion && !asksForUniformAccess(v) {
		return apierror.ConditionNotMet("Uniform bucket-level access cannot be disabled while the bucket's IAM policy has conditions.")
	}
	return nil
}

func loadBucketPolicy(c *resource.Call) (document.Object, error) {
	bucket, err := c.Get(c.Target)
	if err != nil {
		return nil, err
	}
	policy := bucket.Private.Object("policy").WithoutNulls()
	policy["etag"] = bucket.Doc["etag"]
	legacyBucketRoles.show(policy, bucketACL.read(bucket.Doc), c.Project)
	return policy, nil
}

func saveBucketPolicy(c *resource.Call, policy document.Object) error {
	for _, grant := range grants(policy) {
		if standard.IsBasicRole(grant.role) && c.Enforces(basicRoleOnBucket) {
			return basicRoleOnBucket.Raise(standard.RoleNotSupported(grant.role))
		}
	}
	_, err := c.Update(c.Target, func(d *resource.Draft) error {
		d.Private["policy"] = policy
		legacyBucketRoles.apply(d, policy)
		return nil
	})
	return err
}

func loadObjectPolicy(c *resource.Call) (document.Object, error) {
	object, err := objectACL.find(c)
	if err != nil {
		return nil, err
	}
	policy := document.Object{"etag": object.Doc["etag"]}
	legacyObjectRoles.show(policy, objectACL.read(object.Doc), c.Project)
	return policy, nil
}

// saveObjectPolicy stores only the ACL, which is all that an object's policy can say.
func saveObjectPolicy(c *resource.Call, policy document.Object) error {
	for _, grant := range grants(policy) {
		if !slices.Contains(legacyObjectRoles.roles, grant.role) && c.Enforces(objectRoleUnsupported) {
			return objectRoleUnsupported.Raise(standard.RoleNotSupported(grant.role))
		}
		if entityOf(grant.entity, c.Project) == "" && c.Enforces(objectMemberUnsupported) {
			return objectMemberUnsupported.Raise(
				apierror.Invalid("The member %.200s cannot be named in the policy of an object.", grant.entity))
		}
	}
	object, err := objectACL.find(c)
	if err != nil {
		return err
	}
	_, err = c.Update(object.Key, func(d *resource.Draft) error {
		legacyObjectRoles.apply(d, policy)
		return nil
	})
	return err
}
