package module_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestUnsetEndpointsKeepsLinesAndOtherProviders(t *testing.T) {
	p := inspect(t, `-- main.tf --
terraform {
  required_providers {
    fork = { source = "acme/google" }
  }
}
provider "google-beta" {
  credentials = <<-KEY
    {"token_uri": "${var.host}"}
  KEY
  project = "kept"
  batching {}
  iam_custom_endpoint = (var.local) ? "a" : ("b") # a remark
}
provider "fork" { universe_domain = join(".", [
  "corp", "invalid"]) }
provider "other" { credentials = "kept" }
module "a" { source = "./child" }
module "b" { source = "./child" }
-- child/main.tf.json --
{"provider": {"google": [
  {"storage_custom_endpoint": "${var.host}", "credentials": "x"},
  {"alias": "b", "kms_custom_endpoint": "y"}]}}
`)
	got := map[string]string{}
	err := p.UnsetEndpoints(func(path string, content []byte) error {
		got[filepath.Base(path)] = string(content)
		return os.WriteFile(path, content, 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
	wantLines(t, got["main.tf"], `
terraform {
  required_providers {
    fork = { source = "acme/google" }
  }
}
provider "google-beta" {
  credentials = (null

)
  project = "kept"
  batching {}
  iam_custom_endpoint = (null) # a remark
}
provider "fork" { universe_domain = (null
) }
provider "other" { credentials = "kept" }
module "a" { source = "./child" }
module "b" { source = "./child" }
`)
	wantLines(t, got["main.tf.json"], `
{"provider": {"google": [
  {"storage_custom_endpoint": "${null}", "credentials": "${null}"},
  {"alias": "b", "kms_custom_endpoint": "${null}"}]}}
`)
}
