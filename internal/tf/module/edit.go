package module

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// A Rewriter gives the file at an absolute path new content. A method that takes one keeps the number
// of every line, so that Terraform's messages fit the user's files, and then reads the tree again.
type Rewriter func(path string, content []byte) error

// An edit is a set of changes to the files of a tree.
type edit struct {
	cuts     map[*file][]cut
	splices  map[*file][]splice
	appended map[*file]string
	created  map[string]string // by path
}

// A splice puts text in the place of the bytes between two offsets.
type splice struct {
	start, end int
	text       string
}

func newEdit() *edit {
	return &edit{map[*file][]cut{}, map[*file][]splice{}, map[*file]string{}, map[string]string{}}
}

// replace puts an expression, given in native syntax, in the place of another.
func (e *edit) replace(f *file, old hcl.Range, expression string) {
	newlines := f.newlines(old.Start.Byte, old.End.Byte)
	text := "(" + expression + newlines + ")"
	if tffile.IsJSON(f.path) {
		template, _ := json.Marshal("${" + expression + "}") //nolint:errchkjson // a string always encodes
		text = string(template) + newlines
	}
	e.splices[f] = append(e.splices[f], splice{old.Start.Byte, old.End.Byte, text})
}

// newlines returns the line ends between two offsets, and nothing else.
func (f *file) newlines(start, end int) string {
	return strings.Repeat("\n", bytes.Count(f.Bytes[start:end], []byte("\n")))
}

// spliced returns a part of a text, with the splices that start in it made. One that lies inside another is lost with it.
func spliced(text []byte, start, end int, splices []splice) string {
	var out strings.Builder
	for _, s := range slices.SortedStableFunc(slices.Values(splices), func(a, b splice) int { return cmp.Compare(a.start, b.start) }) {
		if s.start >= start && s.end <= end {
			out.Write(text[start:s.start])
			out.WriteString(s.text)
			start = s.end
		}
	}
	out.Write(text[start:end])
	return out.String()
}

// apply writes the files that an edit changes, and reads the tree again.
func (t *Tree) apply(e *edit, rewrite Rewriter) error {
	contents := e.created
	for _, f := range t.files() {
		if e.cuts[f] == nil && e.splices[f] == nil && e.appended[f] == "" {
			continue
		}
		text := bytes.Clone(f.Bytes)
		for _, c := range e.cuts[f] {
			c.apply(text)
		}
		contents[f.path] = spliced(text, 0, len(text), e.splices[f]) + e.appended[f]
	}
	if len(contents) == 0 {
		return nil
	}
	for path, content := range contents {
		if err := rewrite(path, []byte(content)); err != nil {
			return err
		}
	}
	return t.load()
}

// A cut is text to take out of a file. It is overwritten with spaces, so that the other changes stay where they are.
type cut struct {
	file       *file
	start, end int
	isListed   bool // in JSON, so a comma goes with it
}

// cutItem cuts an argument, or anything else that JSON separates with commas.
func (f *file) cutItem(at hcl.Range) cut {
	return cut{f, at.Start.Byte, at.End.Byte, tffile.IsJSON(f.path)}
}

func (f *file) cutBlock(block *hcl.Block) cut {
	if tffile.IsJSON(f.path) {
		return f.cutItem(f.braces(block))
	}
	return f.cutItem(hcl.RangeBetween(block.DefRange, f.braces(block)))
}

// cutEntry cuts one entry of a list or a map.
func (f *file) cutEntry(collection hcl.Expression, entries []hcl.Range, i int) cut {
	c := f.cutItem(entries[i])
	switch {
	case c.isListed:
	case i+1 < len(entries): // a comment may stand before the comma
		c.end = entries[i+1].Start.Byte
	default:
		c.end = collection.Range().End.Byte - len("]")
	}
	return c
}

// covers reports whether a cut takes some of a line. The file is named as in Terraform's messages.
func (c cut) covers(file string, line int) bool {
	lineOf := func(offset int) int { return 1 + len(c.file.newlines(0, offset)) }
	return c.file.name == filepath.Clean(file) && lineOf(c.start) <= line && line <= lineOf(c.end)
}

func (c cut) apply(text []byte) {
	wasBlank := len(bytes.TrimSpace(text[c.start:c.end])) == 0
	tffile.Blank(text[c.start:c.end])
	if !c.isListed || wasBlank {
		return
	}
	before, after := bytes.TrimSpace(text[:c.start]), bytes.TrimSpace(text[c.end:])
	switch {
	case before[len(before)-1] == ':': // a block under its label, where an empty array means no block
		text[c.start], text[c.end-1] = '[', ']'
	case after[0] == ',':
		after[0] = ' '
	case before[len(before)-1] == ',':
		before[len(before)-1] = ' '
	}
}
