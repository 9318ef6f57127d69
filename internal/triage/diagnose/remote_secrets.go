package diagnose

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/tf/module"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// secrets returns the texts in the sensitive outputs, and what the usual encodings make of them.
// Terraform does not mark the outputs of a remote state, so no plan tells what is computed from one.
func (r RemoteState) secrets() (texts []string) {
	for _, output := range r.Outputs {
		if !output.Sensitive {
			continue
		}
		for _, secret := range module.SecretsOf(output.Value) {
			derived := slices.Concat(decodings(secret), encodings(secret))
			derived = slices.DeleteFunc(derived, func(text string) bool { return len(text) < shortSecret }) // they turn up everywhere
			texts = append(texts, secret, base64.StdEncoding.EncodeToString([]byte(secret)))
			texts = append(texts, derived...)
		}
	}
	return texts
}

// dependsOnRemoteSecret reports whether a resource or an output may hold anything that is computed from a sensitive remote output.
func (c *checker) dependsOnRemoteSecret(address string) bool {
	if !c.hasRemoteSecrets() {
		return false
	}
	source := c.main.modules.Source(address, "")
	return c.main.remoteTaint().At(source.File, source.Line)
}

// remoteTaint tells what may hold a sensitive remote output. It is worked out once, since leaving something out later moves no line.
func (config *configuration) remoteTaint() *module.Taint {
	if config.taint == nil {
		config.taint = config.modules.RemoteTaint()
	}
	return config.taint
}

// noteSecretsOf adds what a plan shows to be sensitive.
func (c *checker) noteSecretsOf(planned *tfplan.Plan) {
	c.secrets.add(planned.Secrets...)
	c.noteRemoteKeys(maps.Keys(planned.Planned))
	c.noteRemoteKeys(maps.Keys(planned.Resources))
}

// noteRemoteKeysIn is [checker.noteRemoteKeys] for the resources that a command's errors are about.
func (c *checker) noteRemoteKeysIn(failure *tfcli.Error) {
	var addresses []string
	for _, d := range diagnosticsIn(failure.Output) {
		addresses = append(addresses, d.address)
	}
	c.noteRemoteKeys(slices.Values(addresses))
}

// noteRemoteKeys adds to the secrets the keys in those addresses whose for_each may be computed from a sensitive remote output.
func (c *checker) noteRemoteKeys(addresses iter.Seq[string]) {
	if !c.hasRemoteSecrets() {
		return
	}
	var keyed []string
	for _, config := range c.configurations() {
		keyed = append(keyed, config.remoteTaint().Keyed()...)
	}
	for address := range addresses {
		if !slices.Contains(keyed, tfplan.Declared(address)) {
			continue
		}
		for _, key := range instanceKey.FindAllString(address, -1) {
			c.secrets.add(key[len(`["`) : len(key)-len(`"]`)])
		}
	}
}

// noteRemoteUnlisted adds to the secrets each unlisted name that a resource may have cut from a sensitive remote output.
func (c *checker) noteRemoteUnlisted(unlisted []journal.Unlisted) {
	if !c.hasRemoteSecrets() {
		return
	}
	// A name is safe if a plan shows it only in resources that depend on no such output.
	var plain, tainted strings.Builder
	for _, cmd := range c.commands {
		if cmd.plan == nil {
			continue
		}
		for address, values := range cmd.plan.Resources {
			texts := &plain
			if c.dependsOnRemoteSecret(address) {
				texts = &tainted
			}
			fmt.Fprintln(texts, strings.ToLower(strings.Join(tfplan.Strings(values), "\n")))
		}
	}
	for _, u := range unlisted {
		name := strings.ToLower(u.Name)
		if strings.Contains(tainted.String(), name) || !strings.Contains(plain.String(), name) {
			c.secrets.add(u.Name)
		}
	}
}

func (c *checker) hasRemoteSecrets() bool {
	for _, state := range c.RemoteStates {
		for _, output := range state.Outputs {
			if output.Sensitive {
				return true
			}
		}
	}
	return false
}

// decodings returns what base64decode, jsondecode or both take out of a secret, such as a service account's key.
func decodings(secret string) (texts []string) {
	decoded, err := base64.StdEncoding.DecodeString(secret)
	if err == nil && utf8.Valid(decoded) {
		secret = string(decoded)
		texts = append(texts, secret)
	}
	var value any
	_ = json.Unmarshal([]byte(secret), &value) // other text gives no value
	return append(texts, tfplan.Strings(value)...)
}

// encodings returns what jsonencode, base64encode or both make of a secret that is a part of a longer text.
func encodings(secret string) []string {
	quoted, _ := json.Marshal(secret) //nolint:errchkjson // a string always encodes
	escaped := string(quoted[1 : len(quoted)-1])
	return slices.Concat([]string{escaped}, inBase64(secret), inBase64(escaped))
}

// inBase64 returns the characters that a text alone decides, for each of its three possible places in a group of bytes.
func inBase64(text string) (forms []string) {
	const byteBits, characterBits = 8, 6
	for before := range 3 {
		encoded := base64.StdEncoding.EncodeToString([]byte(strings.Repeat(" ", before) + text))
		start := (before*byteBits + characterBits - 1) / characterBits
		end := (before + len(text)) * byteBits / characterBits
		forms = append(forms, encoded[start:max(start, end)])
	}
	return forms
}
