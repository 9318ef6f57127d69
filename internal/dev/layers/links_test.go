package layers_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^):]+)\)`) // one with a colon leads elsewhere
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestEveryRelativeLinkInTheDocsResolves(t *testing.T) {
	repository := os.DirFS("../../..")
	pages, err := fs.Glob(repository, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	reference, _ := fs.Glob(repository, "docs/reference/*.md")
	top, _ := fs.Glob(repository, "*.md")
	prose := map[string]string{}
	for _, page := range slices.Concat(pages, reference, top) {
		text, err := fs.ReadFile(repository, page)
		if err != nil {
			t.Fatal(err)
		}
		prose[page] = codeBlock.ReplaceAllString(string(text), "")
	}
	for page, text := range prose {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, ""), -1) {
			target := page
			file, anchor, _ := strings.Cut(match[1], "#")
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(anchorsIn(prose[target]), anchor) {
				t.Errorf("%s links to #%s, and %s has no such heading", page, anchor, target)
			}
		}
	}
}

// anchorsIn names a page's headings as GitHub does.
func anchorsIn(prose string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}
