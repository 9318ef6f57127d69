package tfplan

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// An attribute is the value at one path, before and after a change. The marks have the shape of
// the values, with true where a value is sensitive.
type attribute struct {
	path                    []string
	before, after           any
	beforeMarks, afterMarks any
}

func wholeChange(c *tfjson.Change) attribute {
	return attribute{nil, c.Before, Overlay(c.After, c.AfterUnknown, Unknown), c.BeforeSensitive, c.AfterSensitive}
}

// differences looks inside maps and lists of blocks. It stays out of what is
// sensitive, where even a key may be a secret.
func (a attribute) differences() []attribute {
	if reflect.DeepEqual(a.before, a.after) {
		return nil
	}
	var found []attribute
	if a.beforeMarks != true && a.afterMarks != true {
		for _, key := range sharedKeys(a.before, a.after) {
			found = append(found, a.inner(key, key).differences()...)
		}
		for _, pair := range pairBlocks(a.before, a.after) {
			block := a.inner(pair.before, pair.after)
			if block.before == nil || block.after == nil {
				found = append(found, block)
			} else {
				found = append(found, block.differences()...)
			}
		}
	}
	if found == nil {
		return []attribute{a}
	}
	return found
}

// inner returns the attribute one level down that has these keys before and after.
// It is named by the first that is not empty.
func (a attribute) inner(before, after string) attribute {
	return attribute{
		append(slices.Clip(a.path), cmp.Or(before, after)),
		Child(a.before, before), Child(a.after, after), Child(a.beforeMarks, before), Child(a.afterMarks, after),
	}
}

// diff hides on both sides what is sensitive on either: the two values are often nearly the same.
func (a attribute) diff(address string, action Action) Diff {
	hide := func(value any) any {
		if value == nil {
			return nil
		}
		return Overlay(Overlay(value, a.beforeMarks, Sensitive), a.afterMarks, Sensitive)
	}
	return Diff{address, strings.Join(a.path, "."), action, hide(a.before), hide(a.after)}
}

// forces reports whether the attribute lies on, above or below a path that forces a replacement.
func (a attribute) forces(replacePaths []any) bool {
	return slices.ContainsFunc(replacePaths, func(path any) bool {
		steps, _ := path.([]any)
		n := min(len(steps), len(a.path))
		return slices.EqualFunc(steps[:n], a.path[:n], func(step any, key string) bool { return fmt.Sprint(step) == key })
	})
}

// followsFromReplacement reports whether the attribute differs only because a new resource starts
// afresh: what the server computes is unknown, and what is unset is null, not zero.
func (a attribute) followsFromReplacement() bool {
	return a.after == Unknown || IsZero(a.before) && IsZero(a.after)
}

// sharedKeys returns the keys of two maps, either of which may be null.
func sharedKeys(before, after any) []string {
	oldMap, wasMap := before.(map[string]any)
	newMap, isMap := after.(map[string]any)
	if (wasMap || before == nil) && (isMap || after == nil) {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(oldMap)), maps.Keys(newMap))
		slices.Sort(keys)
		return slices.Compact(keys)
	}
	return nil
}

// A pair has the indexes of one block before and after a change, or "" where it is absent.
type pair struct{ before, after string }

// pairBlocks matches the blocks of two lists, the most alike first, because an insertion
// shifts a list, and any change may reorder a set. It returns nothing if either has no
// block, since the whole list is then reported as one diff.
func pairBlocks(before, after any) []pair {
	olds, news := blocksIn(before), blocksIn(after)
	if len(olds) == 0 || len(news) == 0 {
		return nil
	}
	type candidate struct{ from, to, differences int }
	var candidates []candidate
	for from := range olds {
		for to := range news {
			candidates = append(candidates, candidate{from, to, countDifferences(olds[from], news[to])})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.differences-b.differences, max(a.from-a.to, a.to-a.from)-max(b.from-b.to, b.to-b.from))
	})
	pairs, taken := make([]pair, len(olds)), make([]bool, len(news))
	for _, c := range candidates {
		pairs[c.from].before = strconv.Itoa(c.from)
		if pairs[c.from].after == "" && !taken[c.to] {
			pairs[c.from].after, taken[c.to] = strconv.Itoa(c.to), true
		}
	}
	for to := range news {
		if !taken[to] {
			pairs = append(pairs, pair{after: strconv.Itoa(to)})
		}
	}
	return pairs
}

func blocksIn(value any) []map[string]any {
	list, _ := value.([]any)
	blocks := make([]map[string]any, len(list))
	for i, item := range list {
		blocks[i], _ = item.(map[string]any)
		if blocks[i] == nil {
			return nil
		}
	}
	return blocks
}

// countDifferences counts the attributes in which two blocks are known to differ.
func countDifferences(before, after map[string]any) int {
	n := 0
	for key, value := range after {
		if value != Unknown && !reflect.DeepEqual(before[key], value) && (!IsZero(value) || !IsZero(before[key])) {
			n++
		}
	}
	return n
}

// Overlay returns a value with a placeholder wherever marks has true, and leaves the original as it is.
// Marks have the shape of the value, as after_unknown and after_sensitive do in "show -json".
func Overlay(value, marks any, placeholder Placeholder) any {
	if marks == true {
		return placeholder
	}
	switch value := value.(type) {
	case map[string]any:
		result := maps.Clone(value)
		inner, _ := marks.(map[string]any)
		for key, mark := range inner {
			// An unknown value is absent from its map; a sensitive one is there.
			_, present := value[key]
			if present || mark == true && placeholder == Unknown {
				result[key] = Overlay(value[key], mark, placeholder)
			}
		}
		return result
	case []any:
		result := slices.Clone(value)
		for i := range result {
			result[i] = Overlay(value[i], Child(marks, strconv.Itoa(i)), placeholder)
		}
		return result
	}
	return value
}
