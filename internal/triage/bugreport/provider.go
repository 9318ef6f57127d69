package bugreport

import (
	"fmt"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const (
	google = `\bgoogle(?:-beta)?`
	// printed and mentioned match a release. In prose, 1.x is too likely to be Terraform's own.
	printed    = `([1-9]\d?\.\d{1,3}(?:\.\d{1,2})?)`
	mentioned  = `((?:[2-9]|[1-9]\d)\.\d{1,3}(?:\.\d{1,2})?)`
	releaseEnd = `(?:$|[^\w.]|\.(?:\s|$)|_x\d)`
	markup     = "[`*\"]*"
	filler     = "(?:[ \\t:=@\"'`*()\\]]|\\b(?:versions?|is|plugin)\\b)*v?"
)

// releasePatterns find the provider's release. The surest come first.
var releasePatterns = compileAll(
	`(?i)provider[ .]\[?(?:[\w.]+/)?(?:[\w-]+/)?google\]?:? +v?`+printed+releaseEnd,
	`(?i)provider[ .]\[?(?:[\w.]+/)?(?:[\w-]+/)?google-beta\]?:? +v?`+printed+releaseEnd,
	`(?i)(?:hashicorp/|terraform-provider-)`+google+`[/_]?`+filler+printed+releaseEnd,
	`(?i)(?:`+google+`|\bgcp)(?: cloud)?(?: terraform)?`+markup+`[ _-]provider(?:\(s\))?`+filler+mentioned+releaseEnd,
	`(?i)(?:^|[^\w.])v?`+mentioned+markup+` of (?:the )?`+markup+`(?:`+google+`|provider)`,
	`(?im)(?:^[-+* \t]*|\b(?:the|with|using|and|in|on) |[,;] *)(?:provider|`+google+`)`+filler+mentioned+releaseEnd,
	`provider "[\w.]+/hashicorp/`+google+`" \{\s*version\s*=\s*"`+printed+releaseEnd,
)

// oldPin matches a constraint in the form that came before sources, which is not to be taken for prose.
var oldPin = compile(google + `\s*=\s*"`)

// providerRelease returns the release that a text names, or else the lowest that the configuration allows.
func providerRelease(text string, configuration []item) string {
	text = htmlComment().ReplaceAllString(oddSpaces.Replace(colorCode().ReplaceAllString(text, "")), "")
	named := firstMatch(oldPin().ReplaceAllString(text, ""), releasePatterns...)
	if named != "" {
		return version.Must(version.NewVersion(named)).String()
	}
	for _, it := range configuration {
		lowest := lowestAllowed(pinOf(it))
		if lowest != "" {
			return lowest
		}
	}
	return ""
}

var pinPath = compile(`^(terraform\.)?required_providers\.google(-beta)?(\.version)?$`)

// pinOf returns an item's constraint on the Google provider's version, or "".
func pinOf(it item) string {
	isProvider := strings.HasPrefix(it.key, "provider google")
	pin := ""
	walkHCL(it.node, nil, func(path []string, value hclsyntax.Expression) {
		name := strings.Join(path, ".")
		if pin == "" && (pinPath().MatchString(name) || isProvider && name == "provider.version") {
			pin, _ = literal(value)
		}
	})
	return pin
}

var versionNumber = compile(`\d+(\.\d+){0,2}`)

// lowestAllowed returns the lowest release that meets a constraint, or "" if the constraint has no lower bound.
func lowestAllowed(pin string) string {
	const maxBounds = 10
	constraints, err := version.NewConstraint(pin)
	if err != nil || constraints.Check(version.Must(version.NewVersion("0.0.0"))) {
		return ""
	}
	var lowest *version.Version
	for _, text := range versionNumber().FindAllString(pin, maxBounds) {
		bound, err := version.NewVersion(text)
		if err != nil {
			continue
		}
		if !constraints.Check(bound) {
			// The bound itself is excluded. Not every release has a patch, so the next minor one is taken.
			parts := bound.Segments()
			bound, err = version.NewVersion(fmt.Sprintf("%d.%d.0", parts[0], parts[1]+1))
		}
		if err == nil && constraints.Check(bound) && (lowest == nil || bound.LessThan(lowest)) {
			lowest = bound
		}
	}
	if lowest == nil {
		return ""
	}
	return lowest.String()
}
