package learn

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/report"
	"github.com/gcpsim/gcpsim/internal/triage/standin"
)

// A seeder creates in a sandbox the resources that existed before the log began.
type seeder struct {
	*parsedLog
	box   *sandbox
	notes *notes
	tried map[string]bool // by key
	seeds []standin.Seed  // those that the sandbox took, in order
	// partial has the keys of the resources that may lack, in the sandbox, some of what Google's had.
	partial map[string]bool
}

func (l *parsedLog) newSeeder(box *sandbox, notes *notes) seeder {
	return seeder{parsedLog: l, box: box, notes: notes, tried: map[string]bool{}, partial: map[string]bool{}}
}

// seedFile returns the resources that the log reads, or nil if gcpsim needs none of them.
func (l *parsedLog) seedFile(ctx context.Context, notes *notes) ([]byte, error) {
	box, err := newSandbox(l.options)
	if err != nil {
		return nil, err
	}
	defer box.close()
	s := l.newSeeder(box, notes)
	for _, c := range l.calls {
		for _, seen := range c.observations(l.apis) {
			s.seedAsLogged(ctx, l.firstSeen[seen.key()])
		}
	}
	if s.seeds == nil {
		return nil, ctx.Err()
	}
	file, err := standin.File("The resources that a Terraform log reads. Load them with --seed.", s.seeds)
	if err != nil {
		return nil, err
	}
	check, err := newSandboxWith(l.options, emulator.SeedFile, file)
	if err != nil {
		return nil, fmt.Errorf("the log's resources do not make a seed file that loads: %w", err)
	}
	check.close()
	notes.addf("the log has no write with a result, so this is a seed file, of %s", report.Count(len(s.seeds), "resource"))
	return file, nil
}

// isMissing reports, once for each resource, whether the sandbox lacks it.
func (s *seeder) isMissing(ctx context.Context, at address) bool {
	if s.tried[at.key()] {
		return false
	}
	s.tried[at.key()] = true
	return s.box.get(ctx, at, nil) == nil
}

// seedAsLogged stores a resource as the log shows it, after what it depends on.
func (s *seeder) seedAsLogged(ctx context.Context, seen observation) {
	if !s.isMissing(ctx, seen.address) {
		return
	}
	for _, part := range seen.split(s.apis) {
		s.tried[part.key()] = true
		if hasCut(part.doc) {
			s.notes.addf("line %d: the log shows only some of %.200s", part.line, part.address)
			s.partial[part.key()] = true
			part.doc = withoutCuts(part.doc)
		}
		body, _ := without("", part.doc, s.secrets.in).(document.Object)
		if !document.Equal(body, part.doc.WithoutNulls()) {
			s.notes.addf("line %d: the secrets in %.200s are left out", part.line, part.address)
		}
		for _, own := range []string{"name", "id", "kind", "selfLink", "selfLinkWithId", "creationTimestamp"} {
			delete(body, own)
		}
		part.schema.Walk(body, func(p discovery.Place) {
			if p.Schema == nil {
				s.notes.addf("%s.%.200s is left out: gcpsim's description of the API has no such field", part.schema.Name, p.Path())
				delete(p.Holder, p.Key)
			}
		})
		s.provideParent(ctx, part.address)
		s.provideLinks(ctx, part.address, body, false)
		if err := s.store(ctx, standin.Seed{Path: part.String(), Exact: true, Body: body}); err != nil {
			s.notes.addf("line %d: a resource that the log reads cannot be seeded: %.400s", part.line, err)
		}
	}
}

func (s *seeder) store(ctx context.Context, entry standin.Seed) error {
	err := s.box.admin.Write(ctx, entry.Write(clientenv.DefaultProject))
	if err == nil {
		s.seeds = append(s.seeds, entry)
	}
	return err
}

// provideParent seeds, if it is missing, the parent of a resource or a collection.
func (s *seeder) provideParent(ctx context.Context, child address) {
	parent := child.at(path.Dir(child.path))
	if s.apis.schema(child) != nil {
		parent.path = path.Dir(parent.path)
	}
	if s.apis.schema(parent) != nil {
		s.provide(ctx, parent, nil, true)
	}
}

// provideLinks seeds the missing resources that a body refers to.
func (s *seeder) provideLinks(ctx context.Context, from address, body document.Object, standIns bool) {
	links := map[string]address{}
	var all []address
	visitStrings(body, func(name, text string) {
		if name == "network" || name == "subnetwork" { // these belong to Compute, whichever API refers to them
			from := address{"compute", "v1", ""}
			links[name], _ = linked(from, text)
			all = append(all, links[name])
			return
		}
		at, ok := linked(from, text)
		if ok && name != "name" && name != "selfLink" {
			all = append(all, at)
		}
	})
	for _, at := range all {
		if at.api != "" && s.apis.schema(at) != nil {
			s.provide(ctx, at, links, standIns)
		}
	}
}

// provide seeds a resource that the log shows. For one that it only names, it may make a stand-in.
func (s *seeder) provide(ctx context.Context, at address, beside map[string]address, standIn bool) {
	if seen, ok := s.firstSeen[at.key()]; ok {
		s.seedAsLogged(ctx, seen)
		return
	}
	if standIn {
		s.provideStandIn(ctx, at, beside)
	}
}

// provideStandIn seeds a bare resource, if it is missing.
func (s *seeder) provideStandIn(ctx context.Context, at address, beside map[string]address) {
	if !s.isMissing(ctx, at) {
		return
	}
	s.partial[at.key()] = true
	s.provideParent(ctx, at)
	bare := standin.Bare(at.String(), beside["network"].path, len(s.seeds))
	exact := bare
	exact.Exact = true
	if s.store(ctx, bare) == nil || s.store(ctx, exact) == nil {
		s.notes.addf("the log names %.200s and does not show it, so a bare one stands in", strings.TrimPrefix(at.String(), "/"))
	}
}
