package storage

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The sources that several behaviours cite.
const (
	provider     = "hashicorp/terraform-provider-google"
	guides       = "https://cloud.google.com/storage/docs/"
	quotas       = "https://cloud.google.com/storage/quotas"
	bucketModule = "https://github.com/terraform-google-modules/terraform-google-cloud-storage/"
)

// An enforcer knows which refusals are on. A call, a draft and an exchange each are one.
type enforcer interface {
	Enforces(refusal *resource.Refusal) bool
}

// refuse returns err under the name of a refusal. It returns nil if err is nil or the refusal is off.
func refuse(e enforcer, refusal *resource.Refusal, err error) error {
	if err == nil || !e.Enforces(refusal) {
		return nil
	}
	return refusal.Raise(err)
}

// inProto is the evidence of a comment in the protocol buffers of Storage's gRPC APIs.
func inProto(name string) evidence.Evidence {
	return evidence.Documented("the comment on google.storage." + name)
}

// inGoLibrary is the evidence of a comment in Google's client for Go.
func inGoLibrary(name string) evidence.Evidence {
	return evidence.Inferred("the comment on " + name + " in cloud.google.com/go/storage")
}

// oneOf returns a check of an enum that Storage's description gives only in prose.
// It takes any letter case. The field is named by a pattern.
func oneOf(pattern string, values ...string) resource.Check {
	return func(v *resource.View) error {
		for _, path := range v.Asked.Expand(pattern) {
			sent := v.Asked.Text(path)
			isSent := func(value string) bool { return strings.EqualFold(value, sent) }
			if sent != "" && !slices.ContainsFunc(values, isSent) {
				return apierror.Invalid("Invalid value %.200q for %s: it must be one of %s.", sent, path, strings.Join(values, ", "))
			}
		}
		return nil
	}
}
