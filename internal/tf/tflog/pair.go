package tflog

import (
	"net/url"
	"slices"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// These limits keep the reading time linear. Terraform has ten requests under way at once,
// unless it is told otherwise.
const (
	maxWaiting     = 128
	maxAmbiguities = 32
)

// pairing finds the request of each response. The log does not link the two,
// and requests overlap.
type pairing struct {
	*traffic
	waiting     []*request
	ambiguities []*ambiguity
}

// An ambiguity is a response that fits several requests equally well. Later
// responses may resolve it, by answering the others.
type ambiguity struct {
	*message
	candidates []*request
}

func (p *pairing) request(m *message) {
	exchange := &Exchange{Line: m.line, Method: m.method, URL: m.url}
	if m.url.Query().Get("uploadType") != "media" {
		exchange.Request = m.body
	}
	p.exchanges = append(p.exchanges, exchange)
	if len(p.waiting) == maxWaiting {
		p.waiting = p.waiting[1:]
	}
	p.waiting = append(p.waiting, newRequest(exchange))
}

func (p *pairing) response(m *message) {
	if len(p.ambiguities) == maxAmbiguities {
		p.leaveUnpaired(p.ambiguities[:1])
	}
	a := &ambiguity{m, p.bestFits(m)}
	p.ambiguities = append(p.ambiguities, a)
	p.resolve()
	if slices.Contains(p.ambiguities, a) {
		p.closeGroup(a)
	}
}

func (p *pairing) bestFits(m *message) []*request {
	var fits []*request
	best, c := possible, newClues(m)
	for _, r := range p.waiting {
		fit := c.fit(r)
		switch {
		case fit > best:
			best, fits = fit, []*request{r}
		case fit == best:
			fits = append(fits, r)
		}
	}
	return fits
}

// resolve decides every ambiguity whose remaining candidates are all the same request, or that has none left.
func (p *pairing) resolve() {
	for i := 0; i < len(p.ambiguities); i++ {
		a := p.ambiguities[i]
		a.candidates = slices.DeleteFunc(a.candidates, func(r *request) bool { return r.closed })
		if len(a.candidates) == 0 {
			p.orphan(a.message, "the log has no request for this response")
		} else {
			latest := a.candidates[len(a.candidates)-1]
			if slices.ContainsFunc(a.candidates, latest.differsFrom) {
				continue
			}
			// An earlier copy may be an attempt that timed out and has no answer.
			p.pair(latest, a.message)
		}
		p.ambiguities = slices.Delete(p.ambiguities, i, i+1)
		i = -1
	}
}

// closeGroup stops waiting for a's candidates once there is one response for each of them.
// If those responses are all equal, it pairs them, since any pairing gives the same result.
func (p *pairing) closeGroup(a *ambiguity) {
	inGroup := map[*request]bool{}
	for _, r := range a.candidates {
		inGroup[r] = true
	}
	var group []*ambiguity
	alike := true
	for _, other := range p.ambiguities {
		if !slices.ContainsFunc(other.candidates, func(r *request) bool { return !inGroup[r] }) {
			group = append(group, other)
			alike = alike && other.status == a.status && document.Equal(other.body, a.body)
		}
	}
	if len(group) < len(a.candidates) {
		return
	}
	for _, r := range a.candidates {
		if alike {
			p.pair(r, a.message)
		} else {
			p.stopWaiting(r)
		}
	}
	if alike {
		p.forget(group)
	} else {
		p.leaveUnpaired(group)
	}
	p.resolve()
}

func (p *pairing) pair(r *request, response *message) {
	r.Status = response.status
	if r.URL.Query().Get("alt") != "media" {
		r.Response = response.body
	}
	p.stopWaiting(r)
}

func (p *pairing) stopWaiting(r *request) {
	r.closed = true
	p.waiting = slices.DeleteFunc(p.waiting, func(other *request) bool { return other == r })
}

func (p *pairing) leaveUnpaired(ambiguities []*ambiguity) {
	for _, a := range ambiguities {
		p.orphan(a.message, "this response fits several requests, so it is paired with none (-parallelism=1 avoids that)")
	}
	p.forget(ambiguities)
}

func (p *pairing) forget(ambiguities []*ambiguity) {
	p.ambiguities = slices.DeleteFunc(slices.Clone(p.ambiguities), func(a *ambiguity) bool { return slices.Contains(ambiguities, a) })
}

// orphan records a response without a request.
func (p *pairing) orphan(m *message, why string) {
	p.note(m.line, why)
	exchange := &Exchange{Line: m.line, Status: m.status, Response: m.body}
	link, err := url.Parse(m.body.Text("selfLink"))
	if err == nil && link.Host != "" {
		exchange.URL = link
	}
	p.exchanges = append(p.exchanges, exchange)
}
