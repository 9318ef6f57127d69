package emulator

import (
	"encoding/binary"
	"log/slog"
	"time"

	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// An Option changes how [New] sets a server up.
type Option func(*config)

type config struct {
	listen string
	logger *slog.Logger
	engine resource.Config
}

// Listen sets the address to serve on. The default is a free port on loopback.
func Listen(address string) Option { return func(c *config) { c.listen = address } }

// AsOf picks the server of a day, given as YYYY-MM-DD. The default is the newest behaviour known.
func AsOf(date string) Option { return func(c *config) { c.engine.Mutations.AsOf = date } }

// DisableMutation turns off the mutations whose ids match a glob, whatever their dates.
// Where options disagree about a mutation, the last one wins.
func DisableMutation(glob string) Option { return switchMutation(glob, false) }

// EnableMutation turns on the mutations whose ids match a glob, whatever their dates or evidence.
func EnableMutation(glob string) Option { return switchMutation(glob, true) }

func switchMutation(glob string, on bool) Option {
	return func(c *config) {
		c.engine.Mutations.Switches = append(c.engine.Mutations.Switches, mutation.Switch{Glob: glob, On: on})
	}
}

// Logger gets one record for each request, except those under /_gcpsim/. The default is to log nothing.
//
// The message is the HTTP method and the path. The attributes are "status" and, where there
// are any, "method" (Google's id), "mutations" (the ids of those that changed a write, with
// commas) and "error". What is not implemented is a warning, and a fault of gcpsim's an error.
func Logger(logger *slog.Logger) Option { return func(c *config) { c.logger = logger } }

// Clock replaces [time.Now] as the source of the times in resources.
func Clock(now func() time.Time) Option { return func(c *config) { c.engine.Clock = now } }

// RandomSeed makes the ids that the server makes up repeat from run to run.
func RandomSeed(seed uint64) Option {
	return func(c *config) {
		c.engine.Seed = [32]byte{}
		binary.LittleEndian.PutUint64(c.engine.Seed[:], seed)
	}
}
