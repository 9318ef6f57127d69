package apierror_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
)

func TestInvalidFieldQuotesALargeNumberInDigits(t *testing.T) {
	const want = "Invalid value for field 'resource.bgp.asn': '4294967295'. It is reserved."
	got := apierror.InvalidField("resource.bgp.asn", float64(4294967295), "It is reserved.").Message
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
