package resource

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"strconv"

	"github.com/google/uuid"
)

// Random makes up ids from an emulator's seed.
type Random struct{ Source *rand.ChaCha8 }

// ID returns a 19-digit id below 2^63, since clients parse ids as signed.
func (r Random) ID() string {
	const least = 1_000_000_000_000_000_000
	return strconv.FormatUint(least+r.Source.Uint64()%(8*least), 10)
}

// UUID returns a random UUID.
func (r Random) UUID() string { return uuid.Must(uuid.NewRandomFromReader(r.Source)).String() }

// Hex returns n random hexadecimal digits.
func (r Random) Hex(n int) string {
	random := make([]byte, n/2+1)
	_, _ = r.Source.Read(random) // never fails
	return hex.EncodeToString(random)[:n]
}

// Fingerprint returns a short hash of a value, in the form of Compute's fingerprints.
func Fingerprint(value any) string {
	text, _ := json.Marshal(value) // a tree always marshals
	sum := sha256.Sum256(text)
	return base64.StdEncoding.EncodeToString(sum[:8])
}
