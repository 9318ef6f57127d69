package module

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

const remoteState = "terraform_remote_state"

// A LocalState is what a terraform_remote_state reads in place of its backend.
type LocalState struct {
	Path  string            // of the state file for every instance
	Paths map[string]string // in place of Path, a state file for each key of for_each or index of count

	SensitiveOutputs []string
}

// RemoteStates returns the addresses, without instance keys, of the terraform_remote_state data sources, in order.
// One that has a local state stays among them if it is left out.
func (t *Tree) RemoteStates() []string {
	addresses := slices.Collect(maps.Keys(t.localStates))
	for m, u := range t.uses() {
		if isRemoteState(m.source(u.config.local), u) {
			addresses = append(addresses, m.prefix+u.address)
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

func isRemoteState(source string, u *use) bool {
	return source == builtIn && u.mode == data && u.kind == remoteState
}

// remoteStateFlags says what lets a terraform_remote_state run.
func remoteStateFlags(name string) string {
	return fmt.Sprintf("needs --remote-state %s=FILE, or %s to read its backend", name, allowFlag(builtIn))
}

// UseLocalStates makes some of the [Tree.RemoteStates], given by address, read local state files. They are harmless from then on.
func (t *Tree) UseLocalStates(states map[string]LocalState, rewrite Rewriter) error {
	changes := newEdit()
	firstAddress := map[*use]string{}
	for m, u := range t.uses() {
		address := m.prefix + u.address
		state, isGiven := states[address]
		first, isShared := firstAddress[u]
		if isShared {
			if state.Path != states[first].Path || !maps.Equal(state.Paths, states[first].Paths) {
				return fmt.Errorf("%s and %s are one block of a module that is called twice, so give both the same file", first, address)
			}
			continue
		}
		firstAddress[u] = address
		if !isGiven {
			continue
		}
		if err := state.redirect(u, changes); err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
	}
	t.localStates, t.confined = states, slices.AppendSeq(t.confined, maps.Keys(states))
	return t.apply(changes, rewrite)
}

// sensitiveOutputs returns the paths in a terraform_remote_state that hold secrets.
func (t *Tree) sensitiveOutputs() (paths [][]string) {
	for _, state := range t.localStates {
		for _, name := range state.SensitiveOutputs {
			paths = append(paths, []string{"outputs", name})
		}
	}
	return paths
}

// redirect replaces the arguments that choose a state, in a data source's block and in each override of it.
func (s LocalState) redirect(u *use, changes *edit) error {
	config, err := s.config(u)
	if err != nil {
		return err
	}
	for name, expression := range map[string]string{"backend": `"local"`, "config": config, "workspace": "null"} {
		for _, old := range u.arguments(name) {
			changes.replace(old.file, old.Expr.Range(), expression)
		}
	}
	if u.arguments("config") == nil { // a new argument in the block itself would move the lines below it
		path := filepath.Join(filepath.Dir(u.blocks[0].file.path), "gcpsim_remote_state_override.tf")
		changes.created[path] += fmt.Sprintf("data %q %s {\n  config = %s\n}\n", remoteState, quote(u.name()), config)
	}
	return nil
}

// config returns the expression that configures the local backend for a data source.
func (s LocalState) config(u *use) (string, error) {
	if s.Paths == nil {
		return fmt.Sprintf("{ path = %s }", quote(s.Path)), nil
	}
	var instance string
	switch {
	case u.arguments("for_each") != nil:
		instance = "each.key"
	case u.arguments("count") != nil:
		instance = "count.index"
	default:
		return "", fmt.Errorf("it has no count or for_each, so name it without a key, as %s", u.name())
	}
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(s.Paths)) {
		entries = append(entries, quote(key)+" = "+quote(s.Paths[key]))
	}
	// Terraform quotes this line, with its comment, if an instance has no file.
	return fmt.Sprintf("{ /* each instance needs a --remote-state */ path = { %s }[%s] }", strings.Join(entries, ", "), instance), nil
}

// quote returns a text as a string of HCL.
func quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }
