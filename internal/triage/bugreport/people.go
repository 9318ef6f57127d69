package bugreport

import (
	"fmt"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/gcp/tenant"
)

var (
	// email also takes in an escape such as \n before the address, which is no part of it.
	email = compile(`(?:\\[nrt])?(\w[\w.+-]*)@([a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*\.[a-zA-Z]{2,})\b`)
	// impersonal matches the addresses that are no person's. A service account loses only its project.
	impersonal = compile(`(?i)\.gserviceaccount\.com$|[@.]example\.(com|org|net)$|` +
		`^git@|^cloud-[\w-]+@google\.com$|\.(service|timer)$`)
)

// people holds the e-mail addresses of users and groups, in lower case.
type people struct {
	numbers map[string]int
	kept    map[string]bool
	order   []string
}

func newPeople() *people { return &people{numbers: map[string]int{}, kept: map[string]bool{}} }

func (p *people) see(text string) {
	for _, at := range email().FindAllStringSubmatchIndex(text, -1) {
		address := strings.ToLower(text[at[2]:at[5]])
		if impersonal().MatchString(address) {
			p.kept[address] = true
		} else {
			p.order = append(p.order, address)
		}
	}
}

// allocate numbers the people in the order they were seen, avoiding the stand-ins that the report has already.
func (p *people) allocate() {
	last := 0
	for _, address := range p.order {
		for p.numbers[address] == 0 {
			last++
			if !p.kept[fmt.Sprintf("user%d@%s", last, tenant.Domain)] {
				p.numbers[address] = last
			}
		}
	}
}

func (p *people) edits(text string) []edit {
	var edits []edit
	for _, at := range email().FindAllStringSubmatchIndex(text, -1) {
		n, ok := p.numbers[strings.ToLower(text[at[2]:at[5]])]
		if ok {
			user := inCaseOf(text[at[2]:at[3]], fmt.Sprint("user", n))
			edits = append(edits, edit{at[2], at[5], user + "@" + inCaseOf(text[at[4]:at[5]], tenant.Domain)})
		}
	}
	return edits
}

// inCaseOf returns text in lower case, in upper case or with a capital, as model is.
// Google changes the case of addresses, so it may be what a report is about.
func inCaseOf(model, text string) string {
	switch model {
	case strings.ToLower(model):
		return text
	case strings.ToUpper(model):
		return strings.ToUpper(text)
	default:
		return naming.UpperFirst(text)
	}
}
