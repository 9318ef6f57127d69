package engine

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

func TestGzipBodyStopsAtItsLimit(t *testing.T) {
	const limit = 10_000
	inflate := func(size int) (int64, error) {
		plain := bufio.NewReader(strings.NewReader(strings.Repeat("a", size)))
		return io.Copy(io.Discard, &gzipBody{plain: plain, limit: limit})
	}
	if size, err := inflate(limit); size != limit || err != nil {
		t.Errorf("at the limit: read %d bytes, %v", size, err)
	}
	if size, err := inflate(limit + 1); size > limit || err == nil || !strings.Contains(err.Error(), "limit of 10000 bytes") {
		t.Errorf("past the limit: read %d bytes, %v", size, err)
	}
}
