package tfplan

import (
	"regexp"
	"strings"
)

// instanceKey matches the key of an instance in an address, such as ["eu"] or [0].
var instanceKey = regexp.MustCompile(`\[(\d+|"(\\.|[^"\\])*")\]`)

var modulePath = regexp.MustCompile(`^(module\.[^.]+\.)*`)

// Declared returns the address of the block that declares an instance: the same, without keys.
func Declared(address string) string { return instanceKey.ReplaceAllString(address, "") }

// TypeOf returns the type in a resource's address, "data" for a data source, or "output".
func TypeOf(address string) string {
	name, _, _ := strings.Cut(modulePath.ReplaceAllString(Declared(address), ""), ".")
	return name
}

// IsOutput reports whether an address is that of an output.
func IsOutput(address string) bool { return strings.HasPrefix(address, OutputPrefix) }
