//go:build linux

package main

import (
	"context"
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

const providerRelease = "7.33.0"

var (
	terraformPath = flag.String("terraform", "terraform", "the program that a check runs")
	providersPath = flag.String("providers", ".tools/providers", "a mirror that holds hashicorp/google "+providerRelease)
)

// defaultSettings keeps the user's own tuning out of both sides of a ratio.
var defaultSettings = clientenv.Env{"GOGC": "", "GOMEMLIMIT": "", "TF_CLI_CONFIG_FILE": os.DevNull, "CHECKPOINT_DISABLE": "1"}

//go:embed checks
var configurations embed.FS

// compareChecks measures how long a user waits for a verdict. The two sides of a ratio take turns.
func compareChecks() {
	heading("Check", "Target", "Measured", "From")
	for _, c := range []struct{ name, configuration, target string }{
		{"a load balancer", "balancer", "0.5"},
		{"12 service accounts with project IAM members and 4 services", "accounts", "0.65"},
	} {
		measure("`check` of "+c.name+", over plain init, apply, plan and show", func() []string {
			checked := func() time.Duration { return check(c.configuration, diagnose.Clean).wall }
			plain := func() time.Duration { return runPlainTerraform(c.configuration).wall }
			return append([]string{c.target}, timeInTurn(checked, plain)...)
		})
	}
	measure("`check` of 300 resources with one diff proved, over the same with none", func() []string {
		proved := func() time.Duration { return check("large", diagnose.Perpetual, "--var", "sets_action=false").wall }
		clean := func() time.Duration { return check("large", diagnose.Clean).wall }
		return append([]string{"1.5"}, timeInTurn(proved, clean)...)
	})
	for _, c := range []struct{ name, configuration string }{
		{"the load balancer", "balancer"}, {"300 resources", "large"}, {"one resource in each of 16 APIs", "apis"},
	} {
		measure("the emulator's share of the CPU in a `check` of "+c.name, func() []string {
			// In a check the emulator shares a process with the checker, so it is timed alone while it serves the plain commands.
			emulated := runPlainTerraform(c.configuration).own.Seconds()
			spent := check(c.configuration, diagnose.Clean)
			total := (spent.own + spent.children).Seconds()
			from := fmt.Sprintf("%s; with the checker, %.2f s", secondsOver(emulated, total), spent.own.Seconds())
			return []string{"3%", fmt.Sprintf("%.1f%%", 100*emulated/total), from}
		})
	}
}

// timeInTurn returns the ratio of two median times, and those times.
func timeInTurn(timeFirst, timeSecond func() time.Duration) []string {
	var first, second []float64
	for range *rounds {
		first = append(first, timeFirst().Seconds())
		second = append(second, timeSecond().Seconds())
	}
	return []string{fmt.Sprintf("%.2f", median(first)/median(second)), secondsOver(median(first), median(second))}
}

func secondsOver(first, second float64) string {
	return fmt.Sprintf("%.2f s over %.2f s", first, second)
}

// A cost is the time that a check or the plain commands took.
type cost struct {
	wall     time.Duration
	own      time.Duration // the CPU time of gcpsim's process, which holds the emulator
	children time.Duration // that of Terraform and the provider, in a check
}

// check runs "gcpsim check", and ends the run unless that gives the wanted verdict in full, with each cause proved.
func check(configuration string, want diagnose.Verdict, flags ...string) cost {
	dir := writeConfiguration(configuration)
	defer os.RemoveAll(dir)
	args := []string{"check", dir, "--json", "--fail-on", "never", "--terraform", *terraformPath, "--plugin-dir", *providersPath}
	cmd := exec.Command(*gcpsimPath, append(args, flags...)...)
	cmd.Env = defaultSettings.Apply(os.Environ())
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr

	began := time.Now()
	must(cmd.Start())
	own, children := cpuAtExit(cmd.Process.Pid)
	spent := cost{time.Since(began), own, children}
	if err := cmd.Wait(); err != nil {
		must(fmt.Errorf("check of %s: %w\n%s", configuration, err, &stderr))
	}

	var result diagnose.Result
	must(json.Unmarshal([]byte(stdout.String()), &result))
	isRight := result.Verdict == want && !result.Partial
	for _, diff := range result.Diffs {
		isRight = isRight && diff.Cause != nil && diff.Cause.Confirmed
	}
	if !isRight {
		must(fmt.Errorf("check of %s: want the verdict %s, got\n%s", configuration, want, &stdout))
	}
	return spent
}

// cpuAtExit waits for a process to end, and leaves it to be reaped. Until then, /proc tells its CPU time from its children's.
func cpuAtExit(pid int) (own, children time.Duration) {
	must(unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil))
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	must(err)
	// The twelfth field after the program's name is the first of these times. See proc_pid_stat(5).
	const tick = 10 * time.Millisecond
	_, afterName, _ := strings.Cut(string(stat), ") ")
	var user, system, childUser, childSystem time.Duration
	_, err = fmt.Sscan(strings.Join(strings.Fields(afterName)[11:], " "), &user, &system, &childUser, &childSystem)
	must(err)
	return (user + system) * tick, (childUser + childSystem) * tick
}

// runPlainTerraform runs the commands that a check replaces, with Terraform's default settings and the same mirror.
// Their emulator is running before the clock starts.
func runPlainTerraform(configuration string) cost {
	dir := writeConfiguration(configuration)
	defer os.RemoveAll(dir)
	s, _ := start(gcpsim())
	defer s.stop()
	env := plainEnvironment(s, filepath.Join(dir, "client"))
	mirror, err := filepath.Abs(*providersPath)
	must(err)

	began := time.Now()
	for _, args := range [][]string{
		{"init", "-plugin-dir", mirror}, {"apply", "-auto-approve"}, {"plan", "-detailed-exitcode", "-out", "plan"}, {"show", "-json", "plan"},
	} {
		cmd := exec.Command(*terraformPath, append([]string{"-chdir=" + dir}, args...)...)
		cmd.Env = env
		output, err := cmd.CombinedOutput()
		if err != nil {
			must(fmt.Errorf("%s of %s: %w\n%s", args[0], configuration, err, output))
		}
	}
	return cost{wall: time.Since(began), own: s.cpu()}
}

// plainEnvironment points Terraform at a server, as "gcpsim env" does. It writes the files that this takes into dir.
func plainEnvironment(s *server, dir string) []string {
	env, err := clientenv.Prepare(context.Background(), s.url, dir, clientenv.Options{})
	must(err)
	maps.Copy(env, defaultSettings)
	return env.Apply(os.Environ())
}

// writeConfiguration returns a temporary folder with one of the configurations, pinned to the provider's release.
func writeConfiguration(name string) string {
	const pin = `terraform {
  required_providers {
    google = { source = "hashicorp/google", version = "` + providerRelease + `" }
  }
}
`
	dir, err := os.MkdirTemp("", "gcpsim-bench-")
	must(err)
	files, err := fs.Sub(configurations, "checks/"+name)
	must(err)
	must(os.CopyFS(dir, files))
	must(os.WriteFile(filepath.Join(dir, "versions.tf"), []byte(pin), 0o600))
	return dir
}
