package module

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestAMadeUpValueHasTheFormThatItsNamesSuggest(t *testing.T) {
	for argument, want := range map[string]string{
		`a = x.y.ipv6_cidr_blocks`:              `["2001:db8::/32"]`,
		`a = x.y.ip_address`:                    `"192.0.2.1"`,
		`a = x.y.addresses[0]`:                  `"192.0.2.1"`,
		`a = "${trimspace(x.y.body)}/32"`:       `"192.0.2.1"`,
		`a = x.y.data["admin_email"]`:           `"stand-in-1@example.com"`,
		`a = x.y.html_url`:                      `"https://stand-in-1.example.com"`,
		`a = x.y.labels`:                        `{}`,
		`a = x.y.labels.team`:                   `"stand-in-1"`,
		`a = x.y.status`:                        `"stand-in-1"`,
		`a = x.y.nodes[*].hostname`:             `["stand-in-1.example.com"]`,
		`a = toset(x.y.value)`:                  `["stand-in-1"]`,
		`a = concat(x.y.value, ["b"])`:          `["stand-in-1"]`,
		`a = x.y.included_permissions`:          `["stand-in-1"]`,
		`a = x.y.data["bucket_location"]`:       `"us-central1"`,
		`a = x.y.storage_class`:                 `"STANDARD"`,
		`a = x.y.dns`:                           `"stand-in-1"`,
		`ip_cidr_range = x.y.value`:             `"192.0.2.0/24"`,
		`domain = jsondecode(x.y.body).zone_id`: `"stand-in-1"`,
	} {
		parsed, _ := hclsyntax.ParseConfig([]byte(argument), "", hcl.InitialPos)
		read := findReadings(&file{File: parsed})[strings.Index(argument, "x.y")]
		got := makeUp("x.y", read, read.steps[2:], "stand-in-1")
		if got != want || LooksMadeUp(got) == slices.Contains([]string{"{}", `"us-central1"`, `"STANDARD"`}, got) {
			t.Errorf("%s: got %s, want %s", argument, got, want)
		}
	}
}
