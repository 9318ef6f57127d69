package diagnose

import (
	"context"
	"path"
	"regexp"
	"slices"

	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// These match the errors about a name that is taken only because of how the emulator starts: a project
// exists from its first use, and has a default network with some firewall rules.
var (
	projectUsed   = regexp.MustCompile(`the project '([^']+)' has been created or used`)
	defaultExists = regexp.MustCompile(`'(projects/[^/']+/global)/(networks/default|firewalls/default-allow-[a-z]+)' already exists`)
)

var defaultFirewalls = []string{"default-allow-icmp", "default-allow-internal", "default-allow-rdp", "default-allow-ssh"}

const (
	releasedNote = "A declared project was used by its id before it was made. On Google, apply the project first."
	deletedNote  = "The configuration declares what a new project has by default, so that was deleted first. On Google, import it."
)

// clearTheWay frees the names that a configuration declares and that the emulator had taken, and reports whether it freed any.
// The real project has imported such a resource, or made it before the rest.
func (c *checker) clearTheWay(ctx context.Context, failed attempt) bool {
	before, output := len(c.cleared), tfcli.OneLine(failed.errors())
	for _, match := range projectUsed.FindAllStringSubmatch(output, -1) {
		c.clear(ctx, releasedNote, engine.DirectWrite{Path: "cloudresourcemanager/v3/projects/" + match[1], Bare: true})
	}
	for _, match := range defaultExists.FindAllStringSubmatch(output, -1) {
		global := "compute/v1/" + match[1]
		if match[2] == "networks/default" {
			for _, name := range defaultFirewalls {
				c.clear(ctx, deletedNote, engine.DirectWrite{Action: journal.Deleted, Path: path.Join(global, "firewalls", name)})
			}
		}
		c.clear(ctx, deletedNote, engine.DirectWrite{Action: journal.Deleted, Path: path.Join(global, match[2])})
	}
	return len(c.cleared) > before
}

// clear makes a write once at most, since two resources that declare one name are a mistake.
func (c *checker) clear(ctx context.Context, note string, write engine.DirectWrite) {
	isIt := func(made engine.DirectWrite) bool { return made.Path == write.Path }
	if !slices.ContainsFunc(c.cleared, isIt) && c.cloud.admin.Write(ctx, write) == nil {
		c.cleared = append(c.cleared, write)
		c.notes = appendNew(c.notes, note)
	}
}
