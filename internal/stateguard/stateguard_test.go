package stateguard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/stateguard"
)

const (
	held      = `{"version":4,"resources":[{"mode":"managed","type":"google_compute_network","name":"n","instances":[{}]}]}`
	holds     = `holds "google_compute_network.n"`
	prodState = "terraform.tfstate.d/prod/terraform.tfstate"
	allowed   = ""
)

type files map[string]string

func backend(kind, body string) string {
	return "terraform {\n  backend \"" + kind + "\" {\n" + body + "\n  }\n}\n"
}

func initialised(kind, config string) string {
	return `{"version":3,"backend":{"type":"` + kind + `","config":{` + config + `}}}`
}

// heldIn returns a state whose resource has an instance in each project.
func heldIn(projects ...string) string {
	return strings.Replace(held, "[{}]", `[{"attributes":{"project":"`+strings.Join(projects, `"}},{"attributes":{"project":"`)+`"}}]`, 1)
}

func TestCheck(t *testing.T) {
	s3, local, gcs := backend("s3", ""), backend("local", ""), backend("gcs", `bucket = "b"`)
	apply := func(args ...string) []string { return append([]string{"terraform", "apply"}, args...) }
	script := func(text string) []string { return []string{"sh", "-c", text} }
	tests := map[string]struct {
		files   files
		command []string // terraform apply if nil
		env     string
		stored  string // the kind of a resource that a client made in the project "demo"
		want    string
	}{
		"empty folder":            {want: allowed},
		"local":                   {files: files{"main.tf": local}, want: allowed},
		"gcs":                     {files: files{"main.tf": gcs}, want: allowed},
		"s3":                      {files: files{"main.tf": s3}, want: `main.tf:2 selects the "s3" backend`},
		"s3, used emulator":       {files: files{"main.tf": s3}, stored: "compute.networks", want: `"s3"`},
		"s3, BOM and CRLF":        {files: files{"main.tf": "\ufeff" + strings.ReplaceAll(s3, "\n", "\r\n")}, want: `"s3"`},
		"s3 in a comment":         {files: files{"main.tf": "/*" + s3 + "*/"}, want: allowed},
		"s3 in ignored files":     {files: files{".main.tf": s3, "main.tf~": s3, "main.tf.bak": s3, "module/main.tf": s3}, want: allowed},
		"s3, fmt":                 {files: files{"main.tf": s3}, command: []string{"terraform", "fmt"}, want: allowed},
		"s3, make":                {files: files{"main.tf": s3}, command: []string{"make"}, want: `"s3"`},
		"escape in a file name":   {files: files{"a\x1b.tf": s3}, want: `a\x1b.tf:2`},
		"cloud":                   {files: files{"main.tf": "terraform {\ncloud {}\n}"}, want: `"cloud"`},
		"state store":             {files: files{"main.tf": "terraform {\nstate_store \"x\" {}\n}"}, want: `"state_store"`},
		"JSON":                    {files: files{"main.tf.json": `{"terraform":[{"backend":{"http":{}}}]}`}, want: `"http"`},
		"tofu":                    {files: files{"main.tf": local, "main.tofu": s3}, want: `"s3"`},
		"tofu hides an override":  {files: files{"main.tf": s3, "override.tf": local, "override.tofu": ""}, want: `"s3"`},
		"override for tofu only":  {files: files{"main.tf": s3, "override.tofu": local}, want: `"s3"`},
		"override to local":       {files: files{"main.tf": s3, "a_override.tf": local}, want: allowed},
		"last override wins":      {files: files{"a_override.tf": local, "override.tf": s3}, want: `"s3"`},
		"initialised":             {files: files{"main.tf": local, ".terraform/terraform.tfstate": initialised("s3", "")}, want: `"s3"`},
		"TF_DATA_DIR":             {files: files{"data/terraform.tfstate": initialised("s3", "")}, env: "TF_DATA_DIR=data", want: `"s3"`},
		"TF_DATA_DIR in a script": {files: files{"data/terraform.tfstate": initialised("s3", "")}, command: script("TF_DATA_DIR=data terraform apply"), want: `"s3"`},
		"the advice": {
			files: files{"main.tf": s3, ".terraform/terraform.tfstate": initialised("s3", ""), "gcpsim_override.tf": local},
			env:   "TF_DATA_DIR=.terraform-gcpsim", want: allowed,
		},
		"Terragrunt": {files: files{"terragrunt.hcl": ""}, command: []string{"terragrunt", "apply"}, want: "Terragrunt"},

		"gcs elsewhere":              {files: files{"main.tf": backend("gcs", `storage_custom_endpoint = "http://127.0.0.1:87870/b"`)}, want: "own endpoint"},
		"gcs at the emulator":        {files: files{"main.tf": backend("gcs", `storage_custom_endpoint = "http://127.0.0.1:8787/storage/v1/"`)}, want: allowed},
		"gcs initialised elsewhere":  {files: files{".terraform/terraform.tfstate": initialised("gcs", `"storage_custom_endpoint":"https://x.invalid/"`)}, want: "own endpoint"},
		"gcs elsewhere by a flag":    {files: files{"main.tf": gcs}, env: "TF_CLI_ARGS_init=-backend-config=storage_custom_endpoint=https://x.invalid/", want: "own endpoint"},
		"gcs would take local state": {files: files{"main.tf": gcs, "terraform.tfstate": held}, want: holds},
		"gcs, with only its bucket":  {files: files{"main.tf": gcs, "terraform.tfstate": held}, stored: "storage.buckets", want: "could move that state"},
		"gcs, used emulator":         {files: files{"main.tf": gcs, "terraform.tfstate": held}, stored: "compute.networks", want: allowed},
		"gcs, state already moved":   {files: files{"main.tf": gcs, "terraform.tfstate": ""}, stored: "storage.objects", want: allowed},
		"local, with only a bucket":  {files: files{"terraform.tfstate": held}, stored: "storage.buckets", want: allowed},

		"state":                {files: files{"terraform.tfstate": held}, want: holds},
		"state, used emulator": {files: files{"terraform.tfstate": held}, stored: "compute.networks", want: allowed},
		"state, shell":         {files: files{"terraform.tfstate": held}, command: []string{"/bin/bash"}, want: holds},
		"state of 0.11":        {files: files{"terraform.tfstate": `{"modules":[{"resources":{"data.a.b":{},"google_compute_network.n":{}}}]}`}, want: holds + ","},
		"destroyed":            {files: files{"terraform.tfstate": `{"version":4,"resources":[]}`, "terraform.tfstate.backup": held}, want: allowed},
		"no instances":         {files: files{"terraform.tfstate": strings.Replace(held, "[{}]", "[]", 1)}, want: allowed},
		"only data sources":    {files: files{"terraform.tfstate": strings.Replace(held, "managed", "data", 1)}, want: allowed},
		"empty state file":     {files: files{"terraform.tfstate": ""}, want: allowed},
		"path":                 {files: files{"main.tf": backend("local", `path = "s/real"`), "s/real": held}, want: holds},
		"initialised path":     {files: files{".terraform/terraform.tfstate": initialised("local", `"path":"real","workspace_dir":null`), "real": held}, want: holds},
		"path from a file": {
			files:   files{"main.tf": local, "prod.tfbackend": `path = "real"`, "real": held},
			command: []string{"terraform", "init", "-backend-config", "prod.tfbackend"}, want: holds,
		},

		"a used project":             {files: files{"terraform.tfstate": heldIn("demo")}, stored: "compute.networks", want: allowed},
		"a used project, as a path":  {files: files{"terraform.tfstate": heldIn("projects/demo")}, stored: "compute.networks", want: allowed},
		"one of two projects used":   {files: files{"terraform.tfstate": heldIn("acme", "demo")}, stored: "compute.networks", want: allowed},
		"a project by number":        {files: files{"terraform.tfstate": heldIn("123456")}, stored: "compute.networks", want: allowed},
		"another provider's project": {files: files{"terraform.tfstate": strings.Replace(heldIn("acme"), "google_", "other_", 1)}, stored: "compute.networks", want: allowed},
		"an unused project":          {files: files{"terraform.tfstate": heldIn("acme", "acme")}, stored: "compute.networks", want: `has used any project in it ("acme"), so`},
		"an unused project, gcs":     {files: files{"main.tf": gcs, "terraform.tfstate": heldIn("acme")}, stored: "compute.networks", want: `"acme"`},
		"encrypted, used emulator":   {files: files{"terraform.tfstate": `{"encrypted_data":"AA=="}`}, stored: "compute.networks", want: "encrypted"},

		"selected workspace":        {files: files{".terraform/environment": "prod\r\n", prodState: held}, want: holds},
		"TF_WORKSPACE":              {files: files{".terraform/environment": "dev", prodState: held}, env: "TF_WORKSPACE=prod", want: holds},
		"another workspace":         {files: files{"terraform.tfstate": held, prodState: held}, env: "TF_WORKSPACE=scratch", want: allowed},
		"any workspace of a script": {files: files{prodState: held}, command: []string{"./deploy.sh"}, want: holds},
		"workspace_dir":             {files: files{"main.tf": backend("local", `workspace_dir = "w"`), "w/prod/terraform.tfstate": held}, env: "TF_WORKSPACE=prod", want: holds},

		"-chdir":          {files: files{"a/terraform.tfstate": held}, command: []string{"/opt/tofu", "-chdir=a", "apply"}, want: holds},
		"-chdir away":     {files: files{"main.tf": s3, "a/main.tf": ""}, command: []string{"terraform", "-chdir=a", "apply"}, want: allowed},
		"-chdir, wrapped": {files: files{"a b/main.tf": s3}, command: []string{"env", "terraform", "-chdir=a b", "apply"}, want: `"s3"`},
		"cd and -chdir":   {files: files{"a b/c/main.tf": s3}, command: script(`(cd 'a b'&&terraform -chdir="$SUB" apply)`), env: "SUB=c", want: `"s3"`},
		"make -C":         {files: files{"a/main.tf": s3}, command: []string{"make", "-C", "a"}, want: `"s3"`},
		"-state":          {files: files{"real": held}, command: apply("-state", "real"), want: holds},
		"-state-out":      {files: files{"real": held}, command: apply("--state-out=real"), want: holds},
		"-state away":     {files: files{"terraform.tfstate": held}, command: apply("-state=scratch"), want: allowed},
		"TF_CLI_ARGS":     {files: files{"my state": held}, env: `TF_CLI_ARGS_apply=-lock=false -state="my state"`, want: holds},

		"broken HCL":        {files: files{"main.tf": "terraform {"}, want: "cannot tell"},
		"UTF-16 HCL":        {files: files{"main.tf": "\xff\xfet\x00"}, want: "UTF-8"},
		"broken state":      {files: files{"terraform.tfstate": held[:40]}, want: "cannot tell"},
		"unreadable state":  {files: files{"terraform.tfstate/x": ""}, want: "cannot tell"},
		"broken data dir":   {files: files{".terraform/terraform.tfstate": "{"}, want: "cannot tell"},
		"encrypted state":   {files: files{"terraform.tfstate": `{"encrypted_data":"AA=="}`}, want: "encrypted"},
		"path not constant": {files: files{"main.tofu": backend("local", "path = var.path")}, want: "cannot tell"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			run := stateguard.Run{
				Dir: t.TempDir(), Command: test.command, Environ: []string{test.env},
				EmulatorURL: "http://127.0.0.1:8787",
			}
			if test.stored != "" {
				run.WrittenKinds = map[string][]string{"demo": {test.stored}}
			}
			if run.Command == nil {
				run.Command = apply()
			}
			for name, text := range test.files {
				path := filepath.Join(run.Dir, name)
				if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			switch err := stateguard.Check(run); {
			case test.want == allowed && err != nil:
				t.Errorf("refused: %v", err)
			case test.want != allowed && (err == nil || !strings.Contains(strings.ReplaceAll(err.Error(), run.Dir, ""), test.want)):
				t.Errorf("got %v, want a refusal with %q", err, test.want)
			}
		})
	}
}
