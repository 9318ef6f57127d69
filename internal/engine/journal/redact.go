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
	plain := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), "_", "")
	return !strings.HasSuffix(plain, "pagetoken") &&
		slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(plain, ending) })
}

func (e *Entry) redact() {
	e.URL = redactURL(e.URL)
	e.Request = Redact(e.Request)
	e.MalformedBody = redactText(e.MalformedBody)
	for i := range e.Resources {
		resource := &e.Resources[i]
		for j := range resource.Changes {
			change := &resource.Changes[j]
			redactAt(resource.Sent, change.Path, &change.Before, &change.After)
		}
		for j := range resource.Effects {
			effect := &resource.Effects[j]
			redactAt(resource.Stored, effect.Path, &effect.Before, &effect.After)
		}
		resource.Sent, resource.Stored, resource.Patch = Redact(resource.Sent), Redact(resource.Stored), Redact(resource.Patch)
	}
}

// redactAt takes the secrets out of values that the field at a path of a document has had.
func redactAt(doc document.Object, path string, values ...*any) {
	holder, last := document.Split(path)
	name := SecretName(doc.Object(holder), holder, last.Key)
	for _, value := range values {
		*value = redact(name, *value)
	}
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
func redactText(text string) string {
	for _, span := range wordOrEscape.FindAllStringIndex(text, -1) {
		word := strings.ToLower(text[span[0]:span[1]])
		if IsSecret(word) || word == `\u` || word == "key" || word == "value" || strings.HasSuffix(word, "payload") { // see SecretName
			return text[:span[1]] + " " + Redacted
		}
	}
	return text
}

// Redact returns a copy of a document without its secrets.
func Redact(object document.Object) document.Object { return redactObject("", object) }

func redactObject(name string, object document.Object) document.Object {
	clean := maps.Clone(object)
	for key, child := range object {
		clean[key] = redact(SecretName(object, name, key), child)
	}
	return clean
}

// redact returns a copy of the value of a named field without its secrets.
func redact(name string, value any) any {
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
		return redactObject(name, v)
	case []any:
		clean := slices.Clone(v)
		for i, item := range v {
			clean[i] = redact(name, item)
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
	case key == "key" && strings.Contains(holderName, "AuthenticationKeys"):
		return "authenticationKey"
	case strings.HasPrefix(key, "data") && strings.HasSuffix(holderName, "payload"):
		return "secret"
	}
	return key
}
