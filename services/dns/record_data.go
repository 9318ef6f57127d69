package dns

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// recordPatterns are the places of a record set that hold records, each in the syntax of a zone file.
var recordPatterns = []string{
	"rrdatas[]",
	"routingPolicy.wrr.items[].rrdatas[]",
	"routingPolicy.geo.items[].rrdatas[]",
	"routingPolicy.primaryBackup.backupGeoTargets.items[].rrdatas[]",
}

const storedInLowerCase = "https://github.com/octodns/octodns/issues/322"

// recordMutations apply to a record set wherever it is: in a zone, in a change, or in a response policy's rule.
var recordMutations = []mutation.Mutation{{
	ID:       "dns.recordSet.name-lower-cased",
	Summary:  "A record set's name comes back in lower case.",
	Evidence: evidence.Reported(storedInLowerCase),
	Type:     "ResourceRecordSet",
	Rule:     mutation.Canonicalize("name", strings.ToLower),
}, {
	ID:       "dns.recordSet.hosts-lower-cased",
	Summary:  "The host names in records, such as those of MX and CNAME, come back in lower case.",
	Evidence: evidence.Reported(providerIssues+"862", storedInLowerCase),
	Type:     "ResourceRecordSet",
	When:     mutation.Is("type", "ALIAS", "CNAME", "MX", "NS", "PTR", "SOA", "SRV"),
	Rule:     respellRecords(strings.ToLower),
}, {
	ID:       "dns.recordSet.digest-lower-cased",
	Summary:  "The digest in a DS record comes back in lower case, although a key's own is in upper case.",
	Evidence: evidence.Reported(providerIssues + "9093"),
	Type:     "ResourceRecordSet",
	When:     mutation.Is("type", "DS"),
	Rule:     respellRecords(strings.ToLower),
}, {
	ID:       "dns.recordSet.ipv6-shortened",
	Summary:  "The address in an AAAA record comes back in its shortest form.",
	Evidence: evidence.Reported("https://github.com/hashicorp/terraform-provider-google/pull/1551"),
	Type:     "ResourceRecordSet",
	When:     mutation.Is("type", "AAAA"),
	Rule:     respellRecords(shortenAddress),
}, {
	ID:       "dns.recordSet.text-quoted",
	Summary:  "Text that is not in quotes is split at its spaces, and each word comes back in quotes of its own.",
	Evidence: evidence.Reported(providerIssues+"232", providerIssues+"863", providerIssues+"5497"),
	Type:     "ResourceRecordSet",
	When:     mutation.Is("type", "TXT", "SPF"),
	Rule:     respellRecords(quoteText),
}, {
	ID:       "dns.recordSet.default-balancer-type",
	Summary:  `A health-checked load balancer that is given no type has the type "none".`,
	Evidence: evidence.Inferred("lbTypeNoneDiffSuppress in hashicorp/terraform-provider-google"),
	Type:     "RRSetRoutingPolicyLoadBalancerTarget",
	Rule:     mutation.Default("loadBalancerType", "none"),
}}

// respellRecords is [mutation.Canonicalize] for each of the [recordPatterns].
func respellRecords(respell func(string) string) mutation.Rule {
	return mutation.Custom(mutation.KindCanonicalize, func(_ *resource.Draft, doc document.Object) error {
		for _, path := range recordPaths(doc) {
			doc.Set(path, respell(doc.Text(path)))
		}
		return nil
	}, recordPatterns...)
}

// recordPaths returns the paths at which a record set has a record.
func recordPaths(doc document.Object) (paths []string) {
	for _, pattern := range recordPatterns {
		paths = append(paths, doc.Expand(pattern)...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !doc.Has(path) })
}

func shortenAddress(record string) string {
	address, err := netip.ParseAddr(record)
	if err != nil {
		return record
	}
	return address.String()
}

var (
	// characterString matches one string of a TXT record, in quotes or bare, by section 5.1 of RFC 1035.
	characterString = regexp.MustCompile(`"(?:\\.|[^"\\])*"|(?:\\.|[^\s"\\])+`)
	escape          = regexp.MustCompile(`\\(?:\d{3}|.)`)
)

// quoteText leaves alone a record with a quote that is not closed.
func quoteText(record string) string {
	if strings.TrimSpace(characterString.ReplaceAllString(record, "")) != "" {
		return record
	}
	words := characterString.FindAllString(record, -1)
	for i, word := range words {
		if word[0] != '"' {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

const domainName = `(?:\.|(?:[^.\s]+\.)+)`

var isDomainName = naming.Rule(1, 1024, domainName)

// fields returns a test for a record whose fields match some patterns.
func fields(patterns ...string) func(string) bool {
	return naming.Rule(1, 1<<16, `\s*`+strings.Join(patterns, `\s+`)+`\s*`)
}

// syntax has a test for the records of each type that is checked.
var syntax = map[string]func(string) bool{
	"A":     func(record string) bool { return parseAddress(record).Is4() },
	"AAAA":  func(record string) bool { return parseAddress(record).Is6() },
	"ALIAS": fields(domainName),
	"CNAME": fields(domainName),
	"DS":    fields(`\d+`, `\w+`, `\d+`, `[\s[:xdigit:]]+`),
	"MX":    fields(`\d+`, domainName),
	"NS":    fields(domainName),
	"PTR":   fields(domainName),
	"SPF":   hasShortStrings,
	"SRV":   fields(`\d+`, `\d+`, `\d+`, domainName),
	"TXT":   hasShortStrings,
}

// parseAddress returns an address that is of neither family for a record that holds none.
func parseAddress(record string) netip.Addr {
	address, _ := netip.ParseAddr(strings.TrimSpace(record))
	return address
}

func hasShortStrings(record string) bool {
	return !slices.ContainsFunc(characterString.FindAllString(record, -1), func(text string) bool {
		return len(strings.Trim(escape.ReplaceAllString(text, "."), `"`)) > 255
	})
}

func checkData(v *resource.View) error {
	isValid := syntax[v.Key.Name]
	if isValid == nil {
		return nil
	}
	for _, path := range recordPaths(v.Doc) {
		if !isValid(v.Doc.Text(path)) {
			return invalid("rrset."+strings.Replace(path, "rrdatas", "rrdata", 1), v.Doc.Text(path))
		}
	}
	return nil
}
