package billing_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/apitest"
)

func TestEveryProjectIsBilled(t *testing.T) {
	const info = "/cloudbilling/v1/projects/demo-project/billingInfo"
	c := apitest.Start(t)
	apitest.Expect(t, c.Get(info), `{"projectId": "demo-project", "billingEnabled": true}`)
	c.Refused("PUT", info, "{}", 501, "cloudbilling.projects.updateBillingInfo")
}
