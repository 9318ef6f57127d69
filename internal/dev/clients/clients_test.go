//go:build clients

// Package clients_test runs Google's client libraries against the emulator. Each folder holds
// the tests of one language, which see only the variables of "gcpsim exec".
// "make clients" installs the libraries and runs these tests.
package clients_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/emulator"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

func TestNode(t *testing.T) {
	t.Parallel()
	// Version 7 leaves /storage/v1 out of its paths, and version 9 asks for a token.
	for _, library := range []string{"storage-7", "@google-cloud/storage"} {
		t.Run(library, func(t *testing.T) { runClient(t, "node", "node/storage.test.js", library) })
	}
}

// With gcpsim.env there is no key, so version 9 must find the metadata server.
func TestNodeWithoutAKey(t *testing.T) {
	t.Parallel()
	runClient(t, "env", "GOOGLE_APPLICATION_CREDENTIALS=",
		"node", "--test-name-pattern=a bucket is created", "node/storage.test.js", "@google-cloud/storage")
}

func TestPython(t *testing.T) {
	t.Parallel()
	runClient(t, "python3", "python/test_storage.py")
}

// jars are in Debian's libgoogle-api-client-java or in what it depends on.
var jars = []string{
	"google-api-client", "google-http-client", "google-http-client-gson", "google-oauth-client",
	"grpc-context", "gson", "guava", "httpclient", "httpcore", "opencensus-api", "opencensus-contrib-http-util",
}

func TestJava(t *testing.T) {
	t.Parallel()
	classes := t.TempDir()
	paths := []string{classes}
	for _, jar := range jars {
		path := "/usr/share/java/" + jar + ".jar"
		if _, err := os.Stat(path); err != nil {
			t.Fatalf("install libgoogle-api-client-java with apt: %v", err)
		}
		paths = append(paths, path)
	}
	classPath := strings.Join(paths, ":")
	run(t, exec.CommandContext(t.Context(), "javac", "-cp", classPath, "-d", classes,
		"java/Api.java", "java/Expect.java", "java/ComputeTest.java", "java/ProxyTest.java", "java/StorageTest.java"))

	for _, class := range []string{"ComputeTest", "ProxyTest", "StorageTest"} {
		t.Run(class, func(t *testing.T) { runClient(t, "java", "-Djdk.net.hosts.file=java/hosts", "-cp", classPath, class) })
	}
}

func TestGo(t *testing.T) {
	t.Parallel()
	// It is built first, since the emulator's proxy may refuse a download of modules.
	binary := filepath.Join(t.TempDir(), "golang.test")
	run(t, exec.CommandContext(t.Context(), "go", "test", "-C", "golang", "-vet=off", "-c", "-o", binary))
	runClient(t, binary)
}

// runClient runs a program against a new emulator. It must succeed, and ask for nothing that is not implemented.
func runClient(t *testing.T, program string, args ...string) {
	t.Helper()
	server, err := emulator.New()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	env, err := clientenv.Prepare(t.Context(), server.URL(), t.TempDir(), clientenv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	env[clientenv.URLVariable] = server.URL()

	client := exec.CommandContext(t.Context(), program, args...)
	client.Env = env.Apply(os.Environ())
	run(t, client)

	entries, err := admin.NewClient(server.URL()).Journal(t.Context(), journal.Query{})
	if err != nil {
		t.Fatal(err)
	}
	if len(entries) == 0 {
		t.Error("no request reached the emulator")
	}
	for _, entry := range entries {
		if entry.NotImplemented {
			t.Errorf("not implemented: %s %s", entry.HTTPMethod, entry.URL)
		}
	}
}

func run(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}
