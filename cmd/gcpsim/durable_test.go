//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// A folderServer is a process that a test may kill.
type folderServer struct {
	url  string
	kill func()
}

// serveFolder starts "gcpsim serve" on a data folder, after some shell commands.
func serveFolder(t *testing.T, dir, before string) folderServer {
	t.Helper()
	cmd := exec.Command("sh", "-c", before+`exec gcpsim serve --listen 127.0.0.1:0 --data-dir "$0"`, dir)
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill := sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(kill)
	first, _ := bufio.NewReader(log).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(first), "gcpsim is serving on ")
	if !ok {
		t.Fatalf("the server did not start: %s", first)
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return folderServer{url, kill}
}

// send returns the status 0 if there was no whole answer.
func (p folderServer) send(method, path, body string) (int, string) {
	request, _ := http.NewRequest(method, p.url+path, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, ""
	}
	return response.StatusCode, string(answer)
}

func (p folderServer) expect(t *testing.T, method, path, body string, status int, words string) {
	t.Helper()
	if got, answer := p.send(method, path, body); got != status || !strings.Contains(answer, words) {
		t.Fatalf("%s %s: got %d %.500q, want %d with %.100q", method, path, got, answer, status, words)
	}
}

const (
	newBucket = "/storage/v1/b?project=demo-project"
	upload    = "/upload/storage/v1/b/kept/o?name="
	objects   = "/storage/v1/b/kept/o/"
	checks    = "/compute/v1/projects/demo-project/global/httpHealthChecks"
)

// A fact is what a read must show, once a write has been acknowledged.
type fact struct {
	status int
	words  string
}

// writeUntilKilled creates, overwrites and deletes. It tells learn of each path that is
// about to change, with no fact, and of the fact once the change is acknowledged.
func writeUntilKilled(t *testing.T, p folderServer, prefix string, learn func(path string, f *fact)) {
	for i := 0; ; i++ {
		name := fmt.Sprint(prefix, "-", i/5)
		text := strings.Repeat(fmt.Sprint(prefix, i), 200)
		step := []struct {
			method, path, body, reads string
			then                      fact
		}{
			{"POST", checks, `{"name": "` + name + `"}`, checks + "/" + name, fact{200, name}},
			{"POST", upload + name, text, objects + name + "?alt=media", fact{200, text}},
			{"POST", upload + name, text, objects + name + "?alt=media", fact{200, text}},
			{"PATCH", checks + "/" + name, `{"description": "` + text + `"}`, checks + "/" + name, fact{200, text}},
			{"DELETE", objects + name, "", objects + name + "?alt=media", fact{404, name}},
		}[i%5]
		if step.method == "DELETE" && i%2 == 0 {
			continue
		}
		learn(step.reads, nil)
		switch status, answer := p.send(step.method, step.path, step.body); {
		case status == 0:
			return
		case status >= 300:
			t.Errorf("%s %s: %d %s", step.method, step.path, status, answer)
			p.kill()
		default:
			learn(step.reads, &step.then)
		}
	}
}

func TestKillLosesNoAcknowledgedWrite(t *testing.T) {
	t.Parallel()
	const rounds, writers = 50, 4
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	p := serveFolder(t, dir, "")
	p.expect(t, "POST", newBucket, `{"name": "kept", "softDeletePolicy": {"retentionDurationSeconds": 0}}`, 200, "")
	check := func(facts map[string]*fact) {
		for path, f := range facts {
			if f != nil {
				p.expect(t, "GET", path, "", f.status, f.words)
			}
		}
	}
	all, acknowledged := map[string]*fact{}, 0
	for round := range rounds {
		var mu sync.Mutex
		var running sync.WaitGroup
		facts, killAt := map[string]*fact{}, acknowledged+1+random.IntN(40)
		for writer := range writers {
			running.Go(func() {
				writeUntilKilled(t, p, fmt.Sprintf("r%d-w%d", round, writer), func(path string, f *fact) {
					mu.Lock()
					defer mu.Unlock()
					if facts[path], all[path] = f, f; f != nil {
						if acknowledged++; acknowledged == killAt {
							p.kill() // while the other writers are at work
						}
					}
				})
			})
		}
		running.Wait()
		p = serveFolder(t, dir, "")
		check(facts)
	}
	check(all)
	t.Logf("%d writes were acknowledged", acknowledged)
}

// A limit on the size of files fails a write as a full disk does, and needs no privilege.
func TestAFullDiskRefusesWritesAndLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := serveFolder(t, dir, "ulimit -f 1024; ")
	p.expect(t, "POST", newBucket, `{"name": "kept"}`, 200, "")
	p.expect(t, "POST", upload+"small", "small", 200, "")
	large := strings.Repeat("x", 2<<20)
	p.expect(t, "POST", upload+"large", large, 507, "file too large")
	p.expect(t, "POST", checks, `{"name": "large", "description": "`+large+`"}`, 507, "nothing changed: the data folder "+dir)
	p.expect(t, "POST", checks, `{"name": "small"}`, 200, "")
	for range 2 {
		p.expect(t, "GET", objects+"small?alt=media", "", 200, "small")
		p.expect(t, "GET", checks+"/small", "", 200, "")
		p.expect(t, "GET", objects+"large", "", 404, "")
		p.expect(t, "GET", checks+"/large", "", 404, "")
		p.kill()
		p = serveFolder(t, dir, "")
	}
}
