package journal

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// Redacted replaces a secret in the journal.
const Redacted = "(redacted)"

// A field, a metadata key or a query parameter holds a secret if its name has one
// of these endings, ignoring case, hyphens and underscores.
var secretEndings = []string{
	"password", "passphrase", "secret", "token", "credential", "credentials", "signature", "assertion",
	"privatekey", "privatekeydata", "privatekeypem", "clientkey", "rawkey", "encryptedkey", "accesskey", "secretkey",
	"apikey", "authenticationkey", "keyvalue", "cak", "plaintext", "servicekey", "authorization",
}

// IsSecret reports whether a field or a parameter of this name holds a secret.
func IsSecret(name string) bool {
	plain := fold(name)
	return !strings.HasSuffix(plain, "pagetoken") &&
		slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(plain, ending) })
}

// fold returns a name in lower case, without hyphens and underscores.
func fold(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), "_", "")
}

// A redactor takes the secrets out of an entry's documents. It holds the secret values of the stored
// pairs, since a request may send a pair's value without the name that marks it as secret.
type redactor map[string]bool

// remember adds the value of each pair, such as {"name": "db-password", "value": ...}, that is secret.
func (r redactor) remember(value any) {
	switch v := value.(type) {
	case document.Object:
		if v.Text("value") != "" && IsSecret(SecretName(v, "", "value")) {
			r[v.Text("value")] = true
		}
		for _, child := range v {
			r.remember(child)
		}
	case []any:
		for _, item := range v {
			r.remember(item)
		}
	}
}

// secretName is [SecretName] that also knows a remembered value.
func (r redactor) secretName(holder document.Object, holderName, key string) string {
	if key == "value" && r[holder.Text(key)] {
		return "secret"
	}
	return SecretName(holder, holderName, key)
}

func (e *Entry) redact() {
	r := redactor{}
	for _, resource := range e.Resources {
		r.remember(resource.Stored)
	}
	path, _, _ := strings.Cut(e.URL, "?")
	r.remember(document.Object{"name": path, "value": e.Request["value"]}) // a refused update has its name only there
	e.URL = redactURL(e.URL)
	e.Request = r.object("", e.Request)
	e.MalformedBody = redactText(e.MalformedBody)
	for i := range e.Resources {
		resource := &e.Resources[i]
		for j := range resource.Changes {
			change := &resource.Changes[j]
			r.at(resource.Sent, change.Path, &change.Before, &change.After)
		}
		for j := range resource.Effects {
			effect := &resource.Effects[j]
			r.at(resource.Stored, effect.Path, &effect.Before, &effect.After)
		}
		resource.Sent, resource.Stored, resource.Patch = r.object("", resource.Sent), r.object("", resource.Stored), r.object("", resource.Patch)
	}
}

// at takes the secrets out of values that the field at a path of a document has had.
func (r redactor) at(doc document.Object, path string, values ...*any) {
	holder, last := document.Split(path)
	name := r.secretName(doc.Object(holder), holder, last.Key)
	for _, value := range values {
		*value = r.value(name, *value)
	}
}

// Redact returns a copy of a document without its secrets.
func Redact(object document.Object) document.Object { return redactor{}.object("", object) }

func (r redactor) object(name string, object document.Object) document.Object {
	clean := maps.Clone(object)
	for key, child := range object {
		clean[key] = r.value(r.secretName(object, name, key), child)
	}
	return clean
}

// value returns a copy of the value of a named field without its secrets.
func (r redactor) value(name string, value any) any {
	switch v := value.(type) {
	case string:
		if v != "" && IsSecret(name) {
			return Redacted
		}
	case float64:
		if name == "secret" { // a payload's checksum
			return Redacted
		}
	case document.Object:
		return r.object(name, v)
	case []any:
		clean := slices.Clone(v)
		for i, item := range v {
			clean[i] = r.value(name, item)
		}
		return clean
	}
	return value
}

// SecretName returns the name that tells whether a field is secret. That is its own,
// except in a pair such as {"key": "db-password", "value": ...}, a router's MD5 keys and a secret's payload.
func SecretName(holder document.Object, holderName, key string) string {
	switch {
	case key == "value":
		return cmp.Or(holder.Text("key"), holder.Text("name"))
	case key == "key" && strings.Contains(fold(holderName), "authenticationkeys"):
		return "authenticationKey"
	case strings.HasPrefix(key, "data") && strings.HasSuffix(holderName, "payload"):
		return "secret"
	}
	return key
}

func redactURL(target string) string {
	path, query, found := strings.Cut(target, "?")
	if !found {
		return target
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		escaped, _, _ := strings.Cut(pair, "=")
		name, err := url.QueryUnescape(escaped)
		if err != nil || name == "key" || IsSecret(name) {
			pairs[i] = escaped + "=" + Redacted
		}
	}
	return path + "?" + strings.Join(pairs, "&")
}

// wordOrEscape matches what may be a field's name, and the start of an escape, which may hide one.
var wordOrEscape = regexp.MustCompile(`[\w-]+|\\u`)

// redactText cuts malformed JSON after the first word that a secret may follow, as there is no telling where a value ends.
// It hides all of a text that does not start like an object: that may be a secret or a file, sent bare by mistake.
func redactText(text string) string {
	if text != "" && !strings.HasPrefix(strings.TrimLeft(text, "\ufeff'\"[ \t\r\n"), "{") {
		return Redacted
	}
	for _, span := range wordOrEscape.FindAllStringIndex(text, -1) {
		word := strings.ToLower(text[span[0]:span[1]])
		if IsSecret(word) || word == `\u` || word == "key" || word == "value" || strings.HasSuffix(word, "payload") { // see SecretName
			return text[:span[1]] + " " + Redacted
		}
	}
	return text
}
