package compute

import (
	"crypto/x509"
	"encoding/pem"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var sslCertificates = resource.Kind{
	Collection: "sslCertificates",
	Mutations: []mutation.Mutation{{
		ID:       "compute.sslCertificate.defaults",
		Summary:  "A certificate is self-managed unless it says otherwise.",
		Evidence: evidence.RecordedIn("computetargetsslproxy", "regionalcomputesslcertificate"),
		Rule:     mutation.Defaults(`{"type": "SELF_MANAGED"}`),
	}, {
		ID:       "compute.sslCertificate.certificate-mirrored",
		Summary:  "A self-managed certificate comes back both at the top level and in selfManaged, wherever it was sent.",
		Evidence: evidence.Inferred(evidence.Recording("computetargetsslproxy") + ", which sends it at the top level"),
		When:     mutation.Not(isManagedCertificate),
		Rule: mutation.Custom(mutation.KindDefault, func(_ *resource.Draft, doc document.Object) error {
			chain := doc.Text(selfManagedPath(doc, "certificate"))
			doc.Set("certificate", chain)
			doc.Set("selfManaged.certificate", chain)
			return nil
		}, "certificate", "selfManaged.certificate"),
	}, {
		ID:       "compute.sslCertificate.private-key-write-only",
		Summary:  "A certificate's private key is never returned.",
		Evidence: evidence.RecordedIn("computetargetsslproxy", "regionalcomputesslcertificate"),
		Phase:    mutation.Render,
		Rule: mutation.Custom(mutation.KindWriteOnly, func(_ *resource.Draft, doc document.Object) error {
			doc.Delete("privateKey")
			doc.Delete("selfManaged.privateKey")
			return nil
		}, "privateKey", "selfManaged.privateKey"),
	}, {
		ID:       "compute.sslCertificate.domain-dot-dropped",
		Summary:  `A managed certificate's domain sent as "example.com." comes back without the last dot.`,
		Evidence: evidence.RecordedIn("computemanagedsslcertificate"),
		Rule:     mutation.Canonicalize("managed.domains[]", func(domain string) string { return strings.TrimSuffix(domain, ".") }),
	}},
	Refusals: []*resource.Refusal{{
		ID:       "compute.sslCertificate.domains-required",
		Summary:  "A managed certificate must list at least one domain.",
		Evidence: evidence.Remembered(),
		When:     isManagedCertificate,
		Check:    require("managed", "managed.domains"),
	}, {
		ID:       "compute.sslCertificate.wildcard-domain",
		Summary:  "A managed certificate cannot have a wildcard domain.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/2834"),
		Check: rejectTexts("managed.domains[]", func(domain string) bool { return strings.Contains(domain, "*") },
			"A managed certificate does not support wildcard domains."),
	}, {
		ID:       "compute.sslCertificate.domain-limit",
		Summary:  "A managed certificate can have at most 100 domains.",
		Evidence: evidence.Reported("https://github.com/GoogleCloudPlatform/magic-modules/pull/2834"),
		Check:    limitItems("managed.domains", 100),
	}, {
		ID:       "compute.sslCertificate.certificate-required",
		Summary:  "A self-managed certificate must have a certificate chain.",
		Evidence: evidence.Remembered(),
		When:     mutation.Not(isManagedCertificate),
		Check:    requireSelfManaged("certificate"),
	}, {
		ID:       "compute.sslCertificate.private-key-required",
		Summary:  "A self-managed certificate must have a private key.",
		Evidence: evidence.Remembered(),
		When:     mutation.Not(isManagedCertificate),
		Check:    requireSelfManaged("privateKey"),
	}, {
		ID:       "compute.sslCertificate.chain-limit",
		Summary:  "A self-managed chain can have at most five certificates.",
		Evidence: evidence.Described("SslCertificate.certificate"),
		Check: func(v *resource.View) error {
			path := selfManagedPath(v.Doc, "certificate")
			if strings.Count(v.Doc.Text(path), "-----BEGIN CERTIFICATE-----") > 5 {
				return apierror.InvalidField("resource."+path, "", "The certificate chain must be no greater than 5 certs long.")
			}
			return nil
		},
	}, {
		ID:       "compute.sslCertificate.certificate-format",
		Summary:  "A self-managed certificate must be in PEM format.",
		Evidence: evidence.Described("SslCertificate.certificate"),
		When:     mutation.Not(isManagedCertificate),
		Check: func(v *resource.View) error {
			_, err := leafCertificate(v.Doc)
			return err
		},
	}},
	Complete: describeSSLCertificate,
}

var isManagedCertificate = mutation.Is("type", "MANAGED")

// selfManagedPath returns where a certificate has a field that may be sent in two places.
func selfManagedPath(doc document.Object, field string) string {
	nested := "selfManaged." + field
	if doc.Text(nested) != "" {
		return nested
	}
	return field
}

// requireSelfManaged returns a check that a self-managed certificate has a field in either place.
// Nothing parses the private key, so a placeholder can stand in for the secret.
func requireSelfManaged(field string) resource.Check {
	return func(v *resource.View) error { return require(selfManagedPath(v.Doc, field))(v) }
}

// leafCertificate parses the first certificate of a self-managed chain.
func leafCertificate(doc document.Object) (*x509.Certificate, error) {
	unreadable := func(cause any) error {
		return apierror.Invalid("The SSL certificate could not be parsed: %v.", cause).Because("sslCertificateCouldNotParseCert")
	}
	block, _ := pem.Decode([]byte(doc.Text(selfManagedPath(doc, "certificate"))))
	if block == nil {
		return nil, unreadable("it is not in PEM format, or a byte order mark precedes it")
	}
	leaf, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil, unreadable(err)
	}
	return leaf, nil
}

// describeSSLCertificate reads a self-managed certificate. A managed one stays
// in provisioning, as it does on Google until its domains point at a load balancer.
func describeSSLCertificate(d *resource.Draft) error {
	if d.Doc.Text("type") == "MANAGED" {
		d.Doc.Set("managed.status", "PROVISIONING")
		for _, domain := range d.Doc.Texts("managed.domains") {
			d.Doc.Set(document.Child("managed.domainStatus", domain), "PROVISIONING")
		}
		return nil
	}
	leaf, _ := leafCertificate(d.Doc)
	if leaf == nil { // the refusal of such a certificate is off
		return nil
	}
	d.Doc["expireTime"] = timestamp(leaf.NotAfter)
	for _, name := range leaf.DNSNames {
		d.Doc.Append("subjectAlternativeNames", name)
	}
	return nil
}
