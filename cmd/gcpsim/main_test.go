package main

import (
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gcpsim/gcpsim/emulator"
)

// programs are put on the tests' PATH.
var programs = map[string]func(){"gcpsim": main, "post": post}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			server, err := emulator.New()
			if err != nil {
				return err
			}
			env.Defer(func() { server.Close() })
			env.Setenv("URL", server.URL())
			env.Setenv("ADDRESS", strings.TrimPrefix(server.URL(), "http://"))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("POLICIES", policies)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// stopped-emulator sets $GONE to the URL of an emulator that no longer runs.
			"stopped-emulator": func(ts *testscript.TestScript, _ bool, _ []string) {
				server, err := emulator.New()
				ts.Check(err)
				ts.Check(server.Close())
				ts.Setenv("GONE", server.URL())
			},
		},
	})
}

const policies = "projects/demo-project/regions/us-central1/resourcePolicies"

// post is a client that finds Compute as the provider does. Its arguments are a path and a file with the body.
func post() {
	body, err := os.Open(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	response, err := http.Post(os.Getenv("GOOGLE_COMPUTE_CUSTOM_ENDPOINT")+os.Args[1], "application/json", body)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	_, _ = io.Copy(os.Stdout, response.Body)
}
