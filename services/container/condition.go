package container

import (
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// becomes holds for the write that brings a condition about. A refusal that uses it lets
// through unrelated updates of a cluster that is in that state already.
func becomes(conditions ...mutation.Condition) mutation.Condition {
	holds := mutation.And(conditions...)
	return func(s mutation.Subject) bool {
		before := s
		before.Doc = s.Old
		return holds(s) && (s.Old == nil || !holds(before))
	}
}

// asAsked tests a condition on the cluster as the write asked for it, before any mutation.
func asAsked(condition mutation.Condition) mutation.Condition {
	return mutation.If(func(d *resource.Draft, _ document.Object) bool {
		return condition(mutation.Subject{Doc: d.Asked, Old: d.Old, Env: d})
	})
}

// newOrChanged holds when a create or an update gives a path its value.
func newOrChanged(path string) mutation.Condition {
	return func(s mutation.Subject) bool { return !document.Equal(s.Old.Get(path), s.Doc.Get(path)) }
}

// switchedOn holds when the flag at a path is true.
func switchedOn(path string) mutation.Condition { return mutation.Is(path, true) }

// notSwitchedOn holds when the flag at a path is false or unset.
func notSwitchedOn(path string) mutation.Condition { return mutation.Not(switchedOn(path)) }

// switchedOff holds when the message at a path is there and is not enabled.
func switchedOff(path string) mutation.Condition {
	return mutation.And(mutation.Has(path), notSwitchedOn(path+".enabled"))
}

// poolWrites holds on a create, and on an update that changes one of some paths. It keeps a
// refusal from blocking an unrelated update of a pool that was valid when it was made.
func poolWrites(paths ...string) mutation.Condition {
	return func(s mutation.Subject) bool {
		return s.Old == nil || slices.ContainsFunc(paths, func(path string) bool { return mutation.Changed(path)(s) })
	}
}

// anyPositive holds when the number at one of some paths is above zero.
func anyPositive(paths ...string) mutation.Condition {
	return func(s mutation.Subject) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return s.Doc.Int(path) > 0 })
	}
}

// requestHas holds when the request's body has a value at a path.
func requestHas(path string) mutation.Condition {
	return mutation.If(func(d *resource.Draft, _ document.Object) bool { return d.Body.Has(path) })
}

// runsAtLeast holds for a cluster whose control plane has a version or a later one.
func runsAtLeast(version string) mutation.Condition {
	return func(s mutation.Subject) bool { return compareVersions(runningVersion(s.Doc), version) >= 0 }
}
