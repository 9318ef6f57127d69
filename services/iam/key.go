package iam

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

const keyIDDigits = 40

// A key's Private holds its "certificate". That of a system-managed key, with which the
// Credentials API signs, also holds the "privateKey". Both are PEM.
var keys = resource.Kind{
	Collection: "keys",
	// These describe the key pair. No request has a key as its body.
	Owned:    []string{"keyAlgorithm", "keyOrigin", "validAfterTime", "validBeforeTime"},
	Complete: generateSystemKey,
	Methods: map[string]resource.Handler{
		"create":  createKey,
		"upload":  uploadKey,
		"get":     getKey,
		"list":    listKeys,
		"enable":  setFields(document.Object{"disabled": nil, "disableReason": nil}),
		"disable": setFields(document.Object{"disabled": true, "disableReason": "SERVICE_ACCOUNT_KEY_DISABLE_REASON_USER_INITIATED"}),
	},
}

// createKey gives out the private key once. It is neither stored nor journalled.
func createKey(c *resource.Call) (document.Object, error) {
	if c.Body.Text("privateKeyType") == "TYPE_PKCS12_FILE" {
		return nil, apierror.NotImplemented("service account keys in PKCS #12 files.")
	}
	c.Target.Name = c.Random().Hex(keyIDDigits)
	var privateKey string
	key := document.Object{"keyType": "USER_MANAGED", "keyAlgorithm": c.Body.Get("keyAlgorithm")}
	answer, err := c.Answer(c.Create(c.Target, key, func(d *resource.Draft) (err error) {
		privateKey, err = generateKeyPair(d)
		return err
	}))
	if err != nil {
		return nil, err
	}
	account := c.Find(c.Target.Parent()).Doc
	file, err := json.MarshalIndent(document.Object{
		"type": "service_account", "project_id": account["projectId"], "client_email": account["email"], "client_id": account["uniqueId"],
		"private_key_id": c.Target.Name, "private_key": privateKey,
		"token_uri": ownOrigin(c.HTTP) + "/token", // whoever uses the key must not call Google
	}, "", "  ")
	answer["privateKeyType"], answer["privateKeyData"] = "TYPE_GOOGLE_CREDENTIALS_FILE", base64.StdEncoding.EncodeToString(file)
	return answer, err
}

func generateSystemKey(d *resource.Draft) (err error) {
	if d.Old == nil && d.Doc.Text("keyType") == "SYSTEM_MANAGED" {
		d.Private["privateKey"], err = generateKeyPair(d)
	}
	return err
}

// generateKeyPair makes a key pair, describes it in the draft, and returns the private key.
func generateKeyPair(d *resource.Draft) (string, error) {
	bits := 2048
	if d.Doc.Text("keyAlgorithm") == "KEY_ALG_RSA_1024" {
		bits = 1024
	}
	key, err := rsa.GenerateKey(rand.Reader, bits)
	if err != nil {
		return "", err
	}
	certificate := &x509.Certificate{
		Subject:   pkix.Name{CommonName: d.Find(d.Key.Parent()).Doc.Text("uniqueId")},
		NotBefore: d.Now().Truncate(time.Second), NotAfter: time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC),
	}
	certificate.Raw, err = x509.CreateCertificate(rand.Reader, certificate, certificate, key.Public(), key)
	if err != nil {
		return "", err
	}
	describeKeyPair(d, certificate, &key.PublicKey, "GOOGLE_PROVIDED")
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})), err
}

func describeKeyPair(d *resource.Draft, certificate *x509.Certificate, key *rsa.PublicKey, origin string) {
	d.Private["certificate"] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw}))
	d.Doc["keyOrigin"] = origin
	d.Doc["validAfterTime"] = discovery.FormatTimestamp(certificate.NotBefore)
	d.Doc["validBeforeTime"] = discovery.FormatTimestamp(certificate.NotAfter)
	d.Doc.Set("keyAlgorithm", map[int]any{1024: "KEY_ALG_RSA_1024", 2048: "KEY_ALG_RSA_2048"}[key.N.BitLen()])
}

func uploadKey(c *resource.Call) (document.Object, error) {
	malformed := apierror.BadRequest("The public key must be an RSA key in an X.509 certificate, in PEM form.")
	block, _ := pem.Decode(c.Body.Bytes("publicKeyData"))
	if block == nil {
		return nil, malformed
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil, malformed
	}
	key, isRSA := certificate.PublicKey.(*rsa.PublicKey)
	if !isRSA {
		return nil, malformed
	}
	c.Target.Name = c.Random().Hex(keyIDDigits)
	return c.Answer(c.Create(c.Target, document.Object{"keyType": "USER_MANAGED"}, func(d *resource.Draft) error {
		describeKeyPair(d, certificate, key, "USER_PROVIDED")
		return nil
	}))
}

func getKey(c *resource.Call) (document.Object, error) {
	answer, err := standard.Get(c)
	if err != nil {
		return nil, err
	}
	format := c.Query.Get("publicKeyType")
	switch format {
	case "", "TYPE_NONE":
	case "TYPE_X509_PEM_FILE":
		answer["publicKeyData"] = base64.StdEncoding.EncodeToString([]byte(c.Find(c.Target).Private.Text("certificate")))
	default:
		return nil, apierror.NotImplemented("public keys of the type %.100q.", format)
	}
	return answer, nil
}

func listKeys(c *resource.Call) (document.Object, error) {
	types := c.Query["keyTypes"]
	return standard.ListWhere(c, func(key *store.Record) bool { return types == nil || slices.Contains(types, key.Doc.Text("keyType")) })
}

// ownOrigin returns an origin at which the server can be reached later, perhaps without the proxy.
// Where the client took the server for Google, that is the address on which the request arrived.
func ownOrigin(r *http.Request) string {
	if r == nil || !strings.Contains(strings.ToLower(r.Host), ".googleapis.com") {
		return resource.Origin(r)
	}
	return fmt.Sprint("http://", r.Context().Value(http.LocalAddrContextKey))
}
