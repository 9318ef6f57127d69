package oslogin_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

func TestAKeyIsImportedUnderItsFingerprint(t *testing.T) {
	const user = "/oslogin/v1/users/liz@example.com"
	c := apitest.Start(t)
	c.Do("POST", user+":importSshPublicKey", `{"key": "ssh-ed25519 AAAA"}`)
	answer := c.Do("POST", user+":importSshPublicKey", `{"key": "ssh-ed25519 AAAA", "expirationTimeUsec": "9"}`)
	fingerprints := answer.Object("loginProfile.sshPublicKeys").Keys()
	if len(fingerprints) != 1 {
		t.Fatalf("one key, imported twice, has the fingerprints %v", fingerprints)
	}
	// The provider ends the path with a slash.
	apitest.Expect(t, c.Get(user+"/sshPublicKeys/"+fingerprints[0]+"/"),
		`{"key": "ssh-ed25519 AAAA", "expirationTimeUsec": "9", "fingerprint": "`+fingerprints[0]+`"}`)
	c.Refused("POST", user+":importSshPublicKey", `{}`, 400, "must not be empty")
}
