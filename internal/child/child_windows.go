package child

import (
	"cmp"
	"os"
	"syscall"
)

var relayedSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// Shell returns the user's shell.
func Shell() string { return cmp.Or(os.Getenv("COMSPEC"), "cmd.exe") }

// terminalSendsToChild is always true, because a console tells every process attached to it.
func terminalSendsToChild(os.Signal) bool { return true }
