package clientenv_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/http/httpproxy"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/dev/apitest"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPrepareDisplacesWhatIsReal(t *testing.T) {
	env := must(clientenv.Prepare(t.Context(), apitest.Start(t).URL, t.TempDir(), clientenv.Options{Region: "europe-west2"}))
	if names := slices.Sorted(maps.Keys(env)); !slices.Equal(names, clientenv.Names()) {
		t.Errorf("Prepare sets %v, but Names gives %v", names, clientenv.Names())
	}
	environ := []string{"HOME=/home/me"}
	for name := range strings.FieldsSeq(`GOOGLE_CREDENTIALS GOOGLE_OAUTH_ACCESS_TOKEN GCLOUD_KEYFILE_JSON GOOGLE_BACKEND_CREDENTIALS
		GOOGLE_IMPERSONATE_SERVICE_ACCOUNT GCLOUD_PROJECT CLOUDSDK_CONFIG KUBECONFIG NO_PROXY no_proxy https_proxy _JAVA_OPTIONS`) {
		environ = append(environ, name+"=REAL")
	}
	got := strings.Join(env.Apply(environ), "\n") + "\n"
	if strings.Contains(got, "REAL") || strings.Contains(got, "=\n") || strings.Contains(got, "GOOGLE_OAUTH_ACCESS_TOKEN") ||
		!strings.Contains(got, "HOME=/home/me\n") || !strings.Contains(got, "GOOGLE_ZONE=europe-west2-a\n") {
		t.Errorf("got %s", got)
	}
}

func TestStorageClientsNeedNoCA(t *testing.T) {
	env := must(clientenv.Portable("http://gcpsim:8787/", clientenv.Options{}))
	host, backend := env["STORAGE_EMULATOR_HOST"], env["GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT"]
	if host != "http://gcpsim:8787" || backend != host+"/storage/v1/" {
		t.Errorf("the libraries get %q and the backend %q", host, backend)
	}
}

func TestPrepareAgainKeepsTheKeyAndReplacesTheCA(t *testing.T) {
	dir, roots := t.TempDir(), filepath.Join(t.TempDir(), "roots.pem")
	if err := os.WriteFile(roots, []byte("the user's roots"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SSL_CERT_FILE", roots)
	var keys, bundles []string
	for range 2 {
		origin := apitest.Start(t).URL
		env := must(clientenv.Prepare(t.Context(), origin, dir, clientenv.Options{}))
		t.Setenv("SSL_CERT_FILE", env["SSL_CERT_FILE"])
		key := must(document.Parse(must(os.ReadFile(env["GOOGLE_CREDENTIALS"]))))
		bundle := string(must(os.ReadFile(env["SSL_CERT_FILE"])))
		if key["token_uri"] != origin+"/token" || !strings.HasPrefix(bundle, "the user's roots\n") || strings.Count(bundle, "BEGIN") != 1 {
			t.Errorf("token_uri is %s and the bundle %s", key["token_uri"], bundle)
		}
		keys, bundles = append(keys, key.Text("private_key")), append(bundles, bundle)
	}
	if keys[0] != keys[1] || bundles[0] == bundles[1] {
		t.Error("want one key and two CAs")
	}

	if err := os.WriteFile(filepath.Join(dir, "dummy-key.json"), []byte(`{"private_key": "cut sh`), 0o600); err != nil {
		t.Fatal(err)
	}
	env := must(clientenv.Prepare(t.Context(), apitest.Start(t).URL, dir, clientenv.Options{WithoutCA: true}))
	if _, trusted := env["SSL_CERT_FILE"]; trusted || !strings.Contains(string(must(os.ReadFile(env["GOOGLE_CREDENTIALS"]))), "PRIVATE KEY") {
		t.Error("want a new key in place of a damaged one, and no CA")
	}
}

func TestOnlyAllowedHostsBypassTheProxy(t *testing.T) {
	env := must(clientenv.Portable("http://gcpsim:8787", clientenv.Options{AllowHosts: []string{"*.Example.com", "10.0.0.0/8", "fd00::1"}}))
	proxyFor := (&httpproxy.Config{HTTPSProxy: env["HTTPS_PROXY"], NoProxy: env["NO_PROXY"]}).ProxyFunc()
	for host, direct := range map[string]bool{
		"gcpsim:8787": true, "registry.terraform.io": true, "objects.githubusercontent.com": true, "proxy.golang.org": true,
		"git.example.com": true, "10.1.2.3": true, "[fd00::1]": true, "storage.googleapis.com": false, "accounts.google.com": false,
	} {
		if got := must(proxyFor(&url.URL{Scheme: "https", Host: host})) == nil; got != direct {
			t.Errorf("%s: direct = %v", host, got)
		}
	}
	for _, host := range []string{
		"", "*", "a b", "a,googleapis.com", "https://example.com", "com", "apis.com",
		".googleapis.com", "*.googleapis.com", "Storage.GoogleAPIs.com:443", "googleapis.com.",
	} {
		if _, err := clientenv.Portable("http://gcpsim", clientenv.Options{AllowHosts: []string{host}}); err == nil {
			t.Errorf("%q is allowed", host)
		}
	}
}

func TestJavaGetsTheProxyAndTheAllowedHosts(t *testing.T) {
	allowed := []string{"a.test:8080", "*.b.test", ".c.test", "10.0.0.0/8", "10.1.2.3:80", "fd00::1", "[fd00::2]:80"}
	got := must(clientenv.Portable("http://gcpsim", clientenv.Options{AllowHosts: allowed}))["_JAVA_OPTIONS"]
	const (
		start = "-Dhttps.proxyHost=gcpsim -Dhttps.proxyPort=80 -Dhttp.proxyHost=gcpsim -Dhttp.proxyPort=80 -Dhttp.nonProxyHosts=localhost|"
		end   = "|gcpsim|*.gcpsim|a.test|*.a.test|*.b.test|*.c.test|10.1.2.3|[fd00::1]|[fd00::2]"
	)
	if !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
		t.Errorf("got %s, want %s...%s", got, start, end)
	}
}

func TestPrepareWritesNothingWithoutAnEmulator(t *testing.T) {
	stranger, gone := httptest.NewServer(http.NotFoundHandler()), httptest.NewServer(nil)
	defer stranger.Close()
	gone.Close()
	for url, words := range map[string]string{
		stranger.URL: "is not gcpsim", gone.URL: "gcpsim serve", "127.0.0.1:8787": "write it like", stranger.URL + "/compute": "write it like",
	} {
		dir := t.TempDir()
		_, err := clientenv.Prepare(t.Context(), url, dir, clientenv.Options{})
		if err == nil || !strings.Contains(err.Error(), words) || len(must(os.ReadDir(dir))) > 0 {
			t.Errorf("%s: got %v, want %q and no file", url, err, words)
		}
	}
}
