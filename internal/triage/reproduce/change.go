package reproduce

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// A change is a diff, in a form that compares across plans. A printed plan hides the blocks
// that stay the same, so the indexes in its attributes are not those of a real one.
type change struct {
	tfplan.Diff

	// steps lead to an attribute or a list of blocks: a name, and then an index and a name for each block on the way.
	steps []string
	// from and to are its values. Of a map or a list of blocks, they hold only the entry that changes.
	from, to any
}

func newChange(diff tfplan.Diff) change {
	steps := strings.Split(diff.Attribute, ".")
	end := 1
	for end+1 < len(steps) && tfplan.IsIndex(steps[end]) {
		end += 2
	}
	entry := strings.Join(steps[end:], ".")
	holding := func(value any) any {
		switch {
		case value == nil || entry == "":
			return value
		case tfplan.IsIndex(entry):
			return []any{value}
		default:
			return map[string]any{entry: value}
		}
	}
	return change{Diff: diff, steps: steps[:end], from: holding(diff.Before), to: holding(diff.After)}
}

// changeAt returns a change that stands only for a place.
func changeAt(attribute string) change { return newChange(tfplan.Diff{Attribute: attribute}) }

// path returns the names in the change's steps.
func (c change) path() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(c.steps), tfplan.IsIndex), ".")
}

// isWhole reports whether the change names only a resource, as a plan does that was cut short after its first line.
func (c change) isWhole() bool { return c.Attribute == "" && !tfplan.IsOutput(c.Address) }

// overlaps reports whether one change lies at or inside the other.
func (c change) overlaps(other change) bool {
	a, b := c.path()+".", other.path()+"."
	return c.isWhole() || strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

// lost returns what is in the state and would go.
func (c change) lost() []fact { return without(factsIn(c.path(), c.from), factsIn(c.path(), c.to)) }

// gained returns what the configuration wants and the state lacks.
func (c change) gained() []fact { return without(factsIn(c.path(), c.to), factsIn(c.path(), c.from)) }

// isEmpty reports whether the change is only one of order, or between null and zero.
func (c change) isEmpty() bool { return len(c.lost()) == 0 && len(c.gained()) == 0 }

// A fact is a value at a path without indexes. With no text, it says only that a block or an entry of a map is there.
type fact struct{ path, text string }

func factsIn(path string, value any) (facts []fact) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if value[key] == "" {
				facts = append(facts, fact{path: path + "." + key})
			}
			facts = append(facts, factsIn(path+"."+key, value[key])...)
		}
	case []any:
		for _, item := range value {
			facts = append(facts, factsInItem(path, item)...)
		}
	default:
		if !tfplan.IsZero(value) {
			facts = append(facts, fact{path, textOf(value)})
		}
	}
	return facts
}

// factsInItem leaves out a block's zero values, which Terraform prints in some releases and hides in others.
func factsInItem(path string, item any) []fact {
	block, isBlock := item.(map[string]any)
	if !isBlock {
		return factsIn(path, item)
	}
	facts := []fact{{path: path}}
	for _, key := range slices.Sorted(maps.Keys(block)) {
		facts = append(facts, factsIn(path+"."+key, block[key])...)
	}
	return facts
}

func textOf(scalar any) string {
	text, isText := scalar.(string)
	if isText {
		return text
	}
	return tfplan.Format(scalar)
}

// without returns a list less one equal item for each of others.
func without[T comparable](list, others []T) []T {
	list = slices.Clone(list)
	for _, other := range others {
		i := slices.Index(list, other)
		if i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}

// among reports whether each fact has one among others that is the same by a measure.
func among(facts, others []fact, isSame func(a, b fact) bool) bool {
	return !slices.ContainsFunc(facts, func(f fact) bool {
		return !slices.ContainsFunc(others, func(other fact) bool { return isSame(f, other) })
	})
}

func samePath(a, b fact) bool { return a.path == b.path }

var (
	// hidden matches a value that Terraform or the report's author did not show.
	hidden = regexp.MustCompile(`(?i)^\((known after apply|sensitive value)\)$|redacted|x{3}|\*{3}|\.{3}|<.+>|\[.+\]`)
	// serial matches the numbers in a name, such as an image's date or a suffix that Google chose.
	serial = regexp.MustCompile(`[0-9a-f]{8,}|\d+`)
)

// alike reports whether two facts differ only as one person's project does from another's.
func alike(a, b fact) bool {
	switch {
	case a.path != b.path:
		return false
	case a.text == b.text, hidden.MatchString(a.text), hidden.MatchString(b.text):
		return true
	case isLink(a.text) && isLink(b.text):
		isSameForm := strings.Count(a.text, "/") == strings.Count(b.text, "/")
		return isSameForm && path.Base(path.Dir(a.text)) == path.Base(path.Dir(b.text))
	}
	const shortestName = 8 // a shorter text, such as 4:00, is all number
	return len(a.text) >= shortestName && serial.ReplaceAllString(a.text, "0") == serial.ReplaceAllString(b.text, "0")
}

func isLink(text string) bool { return strings.Contains(text, "projects/") }

// showsIn reports whether the changes that a plan makes to a resource include this one.
func (c change) showsIn(planned []change) bool {
	var lost, gained []fact
	hasEmpty := false
	for _, other := range planned {
		if other.Action == c.Action && c.overlaps(other) {
			lost, gained = append(lost, other.lost()...), append(gained, other.gained()...)
			hasEmpty = hasEmpty || other.isEmpty() || c.isWhole()
		}
	}
	switch {
	case c.isEmpty():
		return hasEmpty
	case among(c.gained(), gained, alike):
		return among(c.lost(), lost, alike)
	default:
		// The plan came from a configuration with other values than the one that was posted, so only its shape can agree.
		return among(c.gained(), gained, samePath) && among(c.lost(), lost, samePath)
	}
}

// leading returns the changes that a plan makes to each resource, less those that only follow from others.
func leading(diffs []tfplan.Diff, forces func(tfplan.Diff) bool) (changes []change) {
	var addresses []string
	byAddress := map[string][]tfplan.Diff{}
	for _, diff := range diffs {
		if byAddress[diff.Address] == nil {
			addresses = append(addresses, diff.Address)
		}
		byAddress[diff.Address] = append(byAddress[diff.Address], diff)
	}
	for _, address := range addresses {
		own := preferring(byAddress[address], forces)
		own = preferring(own, func(d tfplan.Diff) bool { return d.After != tfplan.Unknown })
		own = preferring(own, func(d tfplan.Diff) bool { return !tfplan.IsZero(d.Before) || !tfplan.IsZero(d.After) })
		own = preferring(own, func(d tfplan.Diff) bool { return !labelCopy.MatchString(d.Attribute) })
		for _, diff := range own {
			changes = append(changes, newChange(diff))
		}
	}
	return changes
}

// labelCopy matches the attributes in which the provider repeats labels and annotations.
var labelCopy = regexp.MustCompile(`(^|\.)(effective|terraform)_(labels|annotations)\b`)

// preferring returns the items that pass a test, or all of them if none does.
func preferring[T any](items []T, passes func(T) bool) []T {
	passed := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
	if len(passed) == 0 {
		return items
	}
	return passed
}
