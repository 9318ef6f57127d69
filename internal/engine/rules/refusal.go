package rules

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var refusalPhases = map[string]resource.Writes{"create": resource.OnCreate, "update": resource.OnUpdate, "delete": resource.OnDelete}

// errorsByStatus has an error, with no message, for each status that a refusal may have.
var errorsByStatus = map[string]apierror.Error{
	"INVALID_ARGUMENT":    {Code: http.StatusBadRequest},
	"FAILED_PRECONDITION": {Code: http.StatusBadRequest, Reason: "failedPrecondition"},
	"OUT_OF_RANGE":        {Code: http.StatusBadRequest},
	"PERMISSION_DENIED":   {Code: http.StatusForbidden, Reason: "forbidden"},
	"NOT_FOUND":           {Code: http.StatusNotFound, Reason: "notFound"},
	"ALREADY_EXISTS":      {Code: http.StatusConflict, Reason: "alreadyExists"},
	"ABORTED":             {Code: http.StatusConflict, Reason: "aborted"},
}

// compileRefusal returns a refusal that is of no use after a mistake.
func (c *compiler) compileRefusal(at place, r Refusal, raw rawValues) *resource.Refusal {
	_, scope, located := c.locate(at, r.Header)
	refusal := r.outline(at)
	at.ok("phase", checkPolicyPhases(r.Resource, r.Phase))
	if !r.checkKeys(at) || !located {
		return refusal
	}
	for key, paths := range map[string][]string{"required": r.Required, "immutable": r.Immutable, "updatable": r.Updatable} {
		for _, path := range paths {
			_, err := scope.at(path)
			at.ok(key, err)
		}
	}

	var refuse func(v *resource.View, path string, part mutation.Subject) error
	switch {
	case r.Message != "":
		refuse = c.message(at, r, scope)
	case r.Required != nil:
		refuse = r.checkRequired
	case r.Func != "":
		check := function[resource.Check](c, at, "func", r.Func)
		refuse = func(v *resource.View, _ string, _ mutation.Subject) error { return check(v) }
	default:
		return refusal // the engine checks what is immutable or updatable
	}
	applies := c.condition(at, r.ID, scope, raw.When, r.If)
	refusal.Check = func(v *resource.View) error {
		for path, part := range subjectOf(v).Parts(r.Type) {
			held, err := applies(part)
			if held {
				err = refuse(v, path, part)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return refusal
}

// checkKeys reports whether the refusal has one form, and only keys that go with it.
func (r Refusal) checkKeys(at place) bool {
	forms := []bool{r.Message != "", r.Required != nil, r.Immutable != nil, r.Updatable != nil, r.Func != ""}
	hasCondition := r.If != "" || r.When != nil
	var mistake error
	switch {
	case len(slices.DeleteFunc(forms, func(given bool) bool { return !given })) != 1:
		mistake = errors.New("a refusal needs exactly one of message, required, immutable and updatable")
	case r.Message == "" && (r.Status != "" || r.Reason != "" || r.Late):
		mistake = errors.New("status, reason and late go only with a message")
	case r.Message != "" && !hasCondition && r.Phase == nil:
		mistake = errors.New("a refusal with a message needs an if, a when or a phase, or it would refuse every write")
	case (r.Immutable != nil || r.Updatable != nil) && (hasCondition || r.Phase != nil || r.Type != ""):
		mistake = errors.New("immutable and updatable apply to every standard update, so they take no if, when, phase or type")
	case (r.Immutable != nil || r.Updatable != nil) && resource.IsPolicyKind(r.Resource):
		mistake = errPolicyUpdate
	case slices.ContainsFunc(slices.Concat(r.Immutable, r.Updatable), hasWildcard):
		mistake = errors.New("the paths of immutable and updatable cannot have wildcards")
	}
	at.Require(mistake == nil, "%v", mistake)
	return mistake == nil
}

func hasWildcard(pattern string) bool {
	for pattern != "" {
		var step document.Step
		step, pattern = document.Cut(pattern)
		if step.Wildcard {
			return true
		}
	}
	return false
}

// message returns the function that makes a refusal's error from its template.
func (c *compiler) message(at place, r Refusal, scope schemas) func(*resource.View, string, mutation.Subject) error {
	status := cmp.Or(r.Status, "INVALID_ARGUMENT")
	at.ok("status", oneOf(status, slices.Sorted(maps.Keys(errorsByStatus))...))
	template, err := c.expressions(scope).Template(r.Message)
	at.ok("message", err)
	return func(v *resource.View, _ string, part mutation.Subject) error {
		message, err := template(inputOf(part))
		if err != nil {
			return cannotEvaluate(r.ID, err)
		}
		usual := errorsByStatus[status]
		refused := apierror.New(usual.Code, status, cmp.Or(r.Reason, usual.Reason, invalidReason(v.API)), "%.1000s", message)
		if r.Late && v.StartsOperation() {
			return resource.Late(refused)
		}
		return refused
	}
}

// invalidReason returns the reason that an API gives with a bad value.
func invalidReason(api *discovery.API) string {
	if api.Proto3 {
		return "badRequest"
	}
	return "invalid"
}

// checkRequired refuses a message, which lies at a path of the resource, if it lacks one of the required fields.
func (r Refusal) checkRequired(v *resource.View, at string, part mutation.Subject) error {
	for _, pattern := range r.Required {
		for _, path := range part.Doc.Expand(pattern) {
			switch {
			case !part.Schema.At(path).IsUnset(part.Doc.Get(path)):
			case v.API.Proto3:
				return apierror.BadRequest("%s.%s is required.", v.Collection.Schema.Name, discovery.SnakeCase(document.Join(at, path)))
			default:
				return apierror.Required(document.Join("resource", document.Join(at, path)))
			}
		}
	}
	return nil
}

// outline returns the refusal without its check.
func (r Refusal) outline(at place) *resource.Refusal {
	return &resource.Refusal{
		ID: r.ID, Summary: cmp.Or(r.Summary, r.Message, "A refusal of "+r.Resource+"."), Evidence: r.check(at), Since: r.Since, Until: r.Until,
		On: phases(at, r.Phase, refusalPhases), Immutable: r.Immutable, Updatable: r.Updatable,
	}
}
