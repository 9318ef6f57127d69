package mutation

import "github.com/gcpsim/gcpsim/internal/api/document"

// Retain keeps the stored value through an update that left it out. It applies on update.
func Retain(pattern string) Rule {
	leftOut := func(s Subject) (paths []string) {
		for _, path := range s.Old.Expand(pattern) {
			// A patch that clears a field with null has not left it out.
			parent, last := document.Split(path)
			_, mentioned := s.Sent.Object(parent)[last.Key]
			if s.Sent != nil && !mentioned && s.Old.Has(path) {
				paths = append(paths, path)
			}
		}
		return paths
	}
	return Rule{
		Kind: KindRetain, paths: fixedPaths(pattern), phase: Update,
		WhenOff: "An update that leaves the field out clears it.",
		apply: func(s Subject) (kept []document.Difference, _ error) {
			for _, path := range leftOut(s) {
				s.Doc.Set(path, s.Old.Get(path))
				kept = append(kept, document.Difference{Path: path, After: s.Old.Get(path)})
			}
			return kept, nil
		},
		undo: func(s Subject) {
			for _, path := range leftOut(s) {
				s.Doc.Delete(path)
			}
		},
	}
}

// RetainEntries merges a map into the stored one where an update would replace it:
// a key left out stays, and one sent with an empty value goes. It applies on update.
func RetainEntries(path string) Rule {
	rule := rewrite(KindRetain, path, func(s Subject, path string, updated any) (any, error) {
		if document.Equal(updated, s.Old.Get(path)) {
			return updated, nil
		}
		merged := s.Old.Object(path).WithoutNulls()
		for key, value := range s.Doc.Object(path) {
			merged[key] = value
			if value == "" {
				delete(merged, key)
			}
		}
		return merged, nil
	})
	rule.phase, rule.WhenOff = Update, "An update replaces the whole map."
	return rule
}

// KeepEmpty states that an object which holds only zero values is still returned.
// It changes nothing, but is journalled whenever it applies. It applies on render.
func KeepEmpty(pattern string) Rule {
	empty := func(s Subject) (paths []string) {
		for _, path := range s.Doc.Expand(pattern) {
			if object := s.Doc.Object(path); object != nil && document.IsZero(object) {
				paths = append(paths, path)
			}
		}
		return paths
	}
	return Rule{
		Kind: KindRetain, paths: fixedPaths(pattern), phase: Render,
		WhenOff: "The empty object is left out.",
		apply: func(s Subject) (kept []document.Difference, _ error) {
			for _, path := range empty(s) {
				kept = append(kept, document.Difference{Path: path, Before: s.Doc.Get(path), After: document.Object{}})
			}
			return kept, nil
		},
		undo: func(s Subject) {
			for _, path := range empty(s) {
				s.Doc.Delete(path)
			}
		},
	}
}

// Restore returns a stored value that earlier rules left out of an answer. An object that
// holds only zero values comes back empty. It applies on render.
func Restore(pattern string) Rule {
	return Rule{Kind: KindRetain, paths: fixedPaths(pattern), phase: Render, apply: func(s Subject) (kept []document.Difference, _ error) {
		for _, path := range s.Old.Expand(pattern) {
			value := s.Old.Get(path)
			if value == nil || s.Doc.Has(path) {
				continue
			}
			if s.Old.Object(path) != nil && document.IsZero(value) {
				value = document.Object{}
			}
			s.Doc.Set(path, value)
			kept = append(kept, document.Difference{Path: path, After: value})
		}
		return kept, nil
	}}
}

// LeavingEmpty returns a rule that, when it is off, still makes the object at path, with nothing in it.
// It is for an object that Google always returns, and that clients read without checking for it.
func (r Rule) LeavingEmpty(path string) Rule {
	r.WhenOff = "The field " + path + " is still returned, with none of the defaults in it."
	r.undo = ensureObject(path)
	return r
}

// ensureObject returns a step that puts an empty object at path, unless something is there.
func ensureObject(path string) func(Subject) {
	return func(s Subject) {
		if !s.Doc.Has(path) {
			s.Doc.Set(path, document.Object{})
		}
	}
}

// OmitEmptyMap states that a map with no entries is left out. It is journalled whether
// the map is stored empty or not at all, since the two mean the same. It applies on render.
func OmitEmptyMap(path string) Rule {
	return Rule{
		Kind: KindOmit, paths: fixedPaths(path), phase: Render,
		WhenOff: "An empty map is returned.",
		apply: func(s Subject) ([]document.Difference, error) {
			if len(s.Doc.Object(path)) > 0 {
				return nil, nil
			}
			s.Doc.Delete(path)
			return []document.Difference{{Path: path, Before: document.Object{}}}, nil
		},
		undo: ensureObject(path),
	}
}
