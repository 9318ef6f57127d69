package standard

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const providerIssues = "https://github.com/hashicorp/terraform-provider-google/issues/"

// policyRefusals hold for the policy of any resource. Neither a role nor a member has to exist.
var policyRefusals = []*resource.Refusal{{
	ID:       "iam.policy.principal-limit",
	Summary:  "The bindings of a policy can have at most 1,500 members together.",
	Evidence: evidence.Described("Policy.bindings"),
	Check:    checkPrincipalCount,
}, {
	ID:       "iam.policy.role-malformed",
	Summary:  "A role is named roles/ID, perhaps below a project or an organisation.",
	Evidence: evidence.Inferred("the examples in the API's description of Binding.role"),
	Check:    eachBinding(checkRoleName),
}, {
	ID:       "iam.policy.custom-role-unqualified",
	Summary:  "A custom role must be named with its project or organisation, and not as roles/ID.",
	Evidence: evidence.Inferred(providerIssues+"5107", "every predefined role but the basic ones has its service and a dot in its name"),
	Check:    eachBinding(checkCustomRoleQualified),
}, {
	ID:       "iam.policy.member-malformed",
	Summary:  `A member is allUsers, allAuthenticatedUsers, or starts with a type such as "user:".`,
	Evidence: evidence.Described("Binding.members"),
	Check:    eachMember(checkMemberForm),
}, {
	ID:       "iam.policy.member-type-miscased",
	Summary:  `The type of a member is case-sensitive, so "serviceaccount:" is not one.`,
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/2180"),
	Check:    eachMember(checkMemberTypeCase),
}, {
	ID:       "iam.policy.member-not-an-address",
	Summary:  "A user, a group or a service account is named by its e-mail address, and not by an id or a resource name.",
	Evidence: evidence.Documented("the API's description of Binding.members", fabricIssue),
	Check:    eachMember(checkMemberAddress),
}, {
	ID:       "iam.policy.service-account-as-user",
	Summary:  `A service account cannot be a member of the type "user:".`,
	Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/terraform-splunk-log-export/issues/41"),
	Check:    eachMember(checkUserIsNoServiceAccount),
}, {
	ID:       "iam.policy.condition-on-basic-role",
	Summary:  "A binding of the role owner, editor or viewer cannot have a condition.",
	Evidence: evidence.Reported(providerIssues+"7833", providerIssues+"8855"),
	Check:    eachBinding(checkBasicRoleUnconditional),
}, {
	ID:       "iam.policy.condition-on-public-member",
	Summary:  "A binding for allUsers or allAuthenticatedUsers cannot have a condition.",
	Evidence: evidence.Inferred("several public repositories quote this error of IAM's linter, all of them for buckets"),
	Check:    eachBinding(checkPublicUnconditional),
}, {
	ID:       "iam.policy.condition-malformed",
	Summary:  "A condition's expression must have the syntax of CEL.",
	Evidence: evidence.Described("Expr.expression"),
	Check:    eachBinding(checkConditionSyntax),
}}

const fabricIssue = "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/4062"

var (
	roleName   = regexp.MustCompile(`^((projects|organizations)/[^/]+/)?roles/[\w.]+$`)
	memberName = regexp.MustCompile(`^(allUsers|allAuthenticatedUsers|[a-zA-Z]+:.+)$`)

	basicRoles = []string{"roles/owner", "roles/editor", "roles/viewer"}
	// otherUndottedRoles are, with the basic ones, the predefined roles that belong to no service.
	otherUndottedRoles = []string{"roles/browser", "roles/admin", "roles/writer", "roles/reader"}
	// addressedTypes are the types of member that an e-mail address follows.
	addressedTypes = []string{"user", "group", "serviceAccount"}
	memberTypes    = append([]string{"domain", "principal", "principalSet"}, addressedTypes...)
)

// IsBasicRole reports whether a role is owner, editor or viewer.
func IsBasicRole(role string) bool { return slices.Contains(basicRoles, role) }

// IsPublicMember reports whether a member is allUsers or allAuthenticatedUsers.
func IsPublicMember(member string) bool {
	return member == "allUsers" || member == "allAuthenticatedUsers"
}

// RoleNotSupported is Google's error for a role that a resource does not take.
func RoleNotSupported(role string) error {
	return apierror.Invalid("Role %.200s is not supported for this resource.", role)
}

func eachBinding(check func(binding document.Object) error) resource.Check {
	return func(v *resource.View) error {
		for _, binding := range v.Doc.Objects("bindings") {
			if err := check(binding); err != nil {
				return err
			}
		}
		return nil
	}
}

func eachMember(check func(member string) error) resource.Check {
	return eachBinding(func(binding document.Object) error {
		for _, member := range binding.Texts("members") {
			if err := check(member); err != nil {
				return err
			}
		}
		return nil
	})
}

func checkPrincipalCount(v *resource.View) error {
	const most = 1500
	if len(v.Doc.All("bindings[].members[]")) > most {
		return apierror.Invalid("A policy can refer to at most %d principals.", most)
	}
	return nil
}

func checkRoleName(binding document.Object) error {
	role := binding.Text("role")
	if !roleName.MatchString(role) {
		return apierror.Invalid("Role %.200q is not a valid role name.", role)
	}
	return nil
}

func checkCustomRoleQualified(binding document.Object) error {
	role := binding.Text("role")
	isUndotted := strings.HasPrefix(role, "roles/") && !strings.Contains(role, ".")
	if isUndotted && !IsBasicRole(role) && !slices.Contains(otherUndottedRoles, role) {
		return RoleNotSupported(role)
	}
	return nil
}

func unknownMemberType(member string) error {
	return apierror.Invalid("The member %.200s is of an unknown type. Please set a valid type prefix for the member.", member)
}

func checkMemberForm(member string) error {
	if !memberName.MatchString(member) {
		return unknownMemberType(member)
	}
	return nil
}

func checkMemberTypeCase(member string) error {
	sent, _, _ := strings.Cut(member, ":")
	for _, known := range memberTypes {
		if sent != known && strings.EqualFold(sent, known) {
			return unknownMemberType(member)
		}
	}
	return nil
}

func checkMemberAddress(member string) error {
	memberType, name, _ := strings.Cut(member, ":")
	isKubernetes := strings.Contains(name, ".id.goog") // such as PROJECT.svc.id.goog[NAMESPACE/NAME]
	isAddress := strings.Contains(name, "@") && !strings.HasPrefix(name, "projects/")
	if slices.Contains(addressedTypes, memberType) && !isAddress && !isKubernetes {
		return apierror.Invalid("The member %.200s is not valid: an e-mail address must follow its type.", member)
	}
	return nil
}

// checkUserIsNoServiceAccount lets the caller pass, since that stands for whoever runs the client, who may be a person.
func checkUserIsNoServiceAccount(member string) error {
	address, isUser := strings.CutPrefix(member, "user:")
	if isUser && address != resource.Caller && strings.HasSuffix(address, ".gserviceaccount.com") {
		return apierror.Invalid(`Principal %.200s is of type "serviceAccount". The principal should appear as "serviceAccount:%.200[1]s". `+
			"See https://cloud.google.com/iam/help/members/types for additional documentation.", address)
	}
	return nil
}

func checkBasicRoleUnconditional(binding document.Object) error {
	if binding.Has("condition") && IsBasicRole(binding.Text("role")) {
		return apierror.Invalid("LintValidationUnits/BindingRoleAllowConditionCheck Error: Conditions can't be set on primitive roles.")
	}
	return nil
}

func checkPublicUnconditional(binding document.Object) error {
	if binding.Has("condition") && slices.ContainsFunc(binding.Texts("members"), IsPublicMember) {
		return apierror.Invalid("LintValidationUnits/PublicResourceAllowConditionCheck Error: Conditions are not allowed on public resources.")
	}
	return nil
}

// conditionParser knows none of IAM's attributes and functions, so it is good only for parsing.
var conditionParser = sync.OnceValues(func() (*cel.Env, error) { return cel.NewCustomEnv() })

func checkConditionSyntax(binding document.Object) error {
	expression := binding.Text("condition.expression")
	if expression == "" {
		return nil
	}
	parser, err := conditionParser()
	if err != nil {
		return err
	}
	_, issues := parser.Parse(expression)
	if issues.Err() != nil {
		return apierror.Invalid("Condition expression compilation failed. Debug message: %.300s", issues.Errors()[0].Message)
	}
	return nil
}
