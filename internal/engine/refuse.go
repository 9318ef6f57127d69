package engine

import (
	"cmp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

func (d *draft) writeKind() resource.Writes {
	if d.Old == nil {
		return resource.OnCreate
	}
	return resource.OnUpdate
}

// refuse runs those refusals of some layers that are on and that apply to a kind of write.
func (d *draft) refuse(layers []*resource.Kind, write resource.Writes) error {
	var applying []*resource.Refusal
	for _, layer := range layers {
		for _, refusal := range layer.Refusals {
			if cmp.Or(refusal.On, resource.OnCreate|resource.OnUpdate)&write != 0 && d.call.isOn(refusal) {
				applying = append(applying, refusal)
			}
		}
	}
	if applying == nil {
		return nil
	}
	return d.runReadOnly(func() error {
		for _, refusal := range applying {
			before := d.call.bareReads
			err := d.check(refusal)
			mayRestOnBare := d.call.bareReads > before
			if err != nil && !mayRestOnBare {
				return refusal.Raise(err)
			}
		}
		return nil
	})
}

// check returns the error of one refusal, or nil.
func (d *draft) check(refusal *resource.Refusal) error {
	for _, named := range d.Standard.Mask {
		allows := func(updatable string) bool { return document.Covers(updatable, named.Path) }
		if refusal.Updatable != nil && !slices.ContainsFunc(refusal.Updatable, allows) {
			return apierror.InvalidMask(named.Sent)
		}
	}
	for _, path := range refusal.Immutable {
		// A mutation may have turned another spelling back into the stored value.
		if d.Standard.IsUpdate && d.differs(d.Asked, path) && d.differs(d.Doc, path) {
			return apierror.InvalidField(document.Join("resource", path), d.Asked.Get(path), "The field cannot be modified.")
		}
	}
	if refusal.Check == nil || refusal.When != nil && !refusal.When(d.subject()) {
		return nil
	}
	return refusal.Check(&d.View)
}

// differs reports whether a document has another value than the stored one at a path. All zero values are alike.
func (d *draft) differs(doc document.Object, path string) bool {
	value, old := doc.Get(path), d.Old.Get(path)
	return !document.Equal(value, old) && (!document.IsZero(value) || !document.IsZero(old))
}

// keepImmutable gives the immutable fields that a standard update left out their stored values.
func (d *draft) keepImmutable() {
	if !d.Standard.IsUpdate {
		return
	}
	for _, layer := range d.layers {
		for _, refusal := range layer.Refusals {
			for _, path := range refusal.Immutable {
				if document.IsZero(d.Doc.Get(path)) && !d.Sent.Has(path) {
					d.Doc.Set(path, d.Old.Get(path))
				}
			}
		}
	}
}
