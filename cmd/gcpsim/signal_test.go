//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

func init() { programs["first-signal"] = printFirstSignal }

// printFirstSignal ends with status 3 at its first signal. It leaves the terminal's
// foreground group, so that any signal that it gets is one that gcpsim passed on.
func printFirstSignal() {
	if err := syscall.Setpgid(0, 0); err != nil {
		log.Fatal(err)
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	fmt.Println("ready")
	fmt.Println("got", <-signals)
	os.Exit(3)
}

// A process is gcpsim in a session of its own, away from the terminal that runs the tests.
type process struct {
	*exec.Cmd
	t      *testing.T
	output *bufio.Reader
}

func newProcess(t *testing.T, args ...string) *process {
	cmd := exec.CommandContext(t.Context(), "gcpsim", args...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "TMPDIR="+cmd.Dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return &process{Cmd: cmd, t: t}
}

func (p *process) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) start() {
	p.t.Helper()
	output, err := p.StdoutPipe()
	p.check(err)
	p.Stderr, p.output = p.Stdout, bufio.NewReader(output)
	p.check(p.Start())
}

// await reads up to the end of a line that holds marker, and returns what follows it there.
func (p *process) await(marker string) string {
	p.t.Helper()
	for {
		line, err := p.output.ReadString('\n')
		if _, rest, ok := strings.Cut(line, marker); ok {
			return strings.TrimSpace(rest)
		}
		if err != nil {
			p.t.Fatalf("no %q in the output: %v", marker, err)
		}
	}
}

func (p *process) wantExit(status int) {
	p.t.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Errorf("got %v, want exit status %d", err, status)
	}
	if left, err := os.ReadDir(p.Dir); err != nil || len(left) > 0 {
		p.t.Errorf("temporary files are left: %v, %v", left, err)
	}
}

func TestExecPassesOnSignals(t *testing.T) {
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		p := newProcess(t, "exec", "first-signal")
		p.start()
		p.await("ready")
		p.check(p.Process.Signal(s))
		if got := p.await("got "); got != s.String() {
			t.Errorf("the command got %q, want %q", got, s)
		}
		p.wantExit(3)
	}
}

func TestExecDoesNotRepeatCtrlC(t *testing.T) {
	p := newProcess(t, "exec", "first-signal")
	terminal, err := pty.Start(p.Cmd)
	p.check(err)
	defer terminal.Close()
	p.output = bufio.NewReader(terminal)
	p.await("ready")
	_, err = io.WriteString(terminal, "\x03typed\n")
	p.check(err)
	p.await("typed") // the echo: by now the terminal has sent its signal
	p.check(p.Process.Signal(syscall.SIGTERM))
	if got := p.await("got "); got != syscall.SIGTERM.String() {
		t.Errorf("the command got %q from gcpsim, which a terminal sends by itself", got)
	}
	p.wantExit(3)
}

func TestServeLogsRequestsAndStopsOnASignal(t *testing.T) {
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		p := newProcess(t, "serve", "--listen", "127.0.0.1:0")
		p.start()
		const policy = `{"name": "p", "snapshotSchedulePolicy": {"schedule": {"dailySchedule": {"daysInCycle": 1, "startTime": "4:00"}}}}`
		response, err := http.Post(p.await("serving on ")+"/compute/v1/"+policies+"?alt=json", "application/json", strings.NewReader(policy))
		p.check(err)
		response.Body.Close()
		if got := p.await("POST "); !strings.HasPrefix(got, "/compute/v1/"+policies+" 200  changed by compute.resourcePolicy.") {
			t.Errorf("logged %q", got)
		}
		p.check(p.Process.Signal(s))
		p.wantExit(0)
	}
}
