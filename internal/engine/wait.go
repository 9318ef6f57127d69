package engine

import (
	"context"
	"time"
)

const (
	// maxWait is how long Compute's "wait" holds a request.
	maxWait = 2 * time.Minute
	// waitTick is how often a wait looks at the clock, which a test may move at any time.
	waitTick = 50 * time.Millisecond
)

// await holds a call, but no lock, until the operation that it addresses ends. It gives up
// after the real time that the operation had left, so a clock that stands still cannot hang it.
func (c *call) await() error {
	c.tx = c.engine.store.Snapshot()
	if err := c.locate(); err != nil {
		return err
	}
	left := func() time.Duration {
		operation := c.engine.store.Snapshot().Get(c.Target)
		if operation != nil && operation.Private.Has("end") {
			return spanOf(operation.Private).end.Sub(c.Now())
		}
		return 0
	}
	ctx, cancel := context.WithTimeout(c.HTTP.Context(), min(left(), maxWait))
	defer cancel()
	for left() > 0 && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(waitTick):
		}
		c.now = c.engine.clock()
	}
	return c.engine.endDueOperations(c.Now())
}
