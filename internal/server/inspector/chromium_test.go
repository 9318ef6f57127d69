//go:build browser

package inspector_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page into this `folder`")

// reboundHost is the only name that the browser resolves. It leads to loopback.
const reboundHost = "rebound.test"

// patience bounds a test that would otherwise wait for ever. It is long, for machines under load.
const patience = 3 * time.Minute

var chromium context.Context

func TestMain(m *testing.M) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("GCPSIM_CHROMIUM"), "chromium"))
	if err != nil {
		log.Fatalf("These tests need Chromium, on the PATH or named by GCPSIM_CHROMIUM: %v", err)
	}
	// chromedp makes a new profile, and adds --no-sandbox for root alone.
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.Flag("host-resolver-rules", "MAP "+reboundHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}
	for name := range strings.FieldsSeq(`headless disable-gpu disable-quic no-first-run no-proxy-server disable-lcd-text
		disable-background-networking disable-component-update disable-sync`) {
		options = append(options, chromedp.Flag(name, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	chromium, _ = chromedp.NewContext(allocator)
	if err := chromedp.Do(chromium); err != nil {
		log.Panicf("Starting %s: %v", path, err)
	}
	m.Run()
	if err := chromedp.Cancel(chromium); err != nil {
		log.Printf("Closing %s: %v", path, err)
	}
}

// A tab is one test's page.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	requests []string
	errors   []string // of scripts, and of the browser about the page
}

func newTab(t *testing.T) *tab {
	b := &tab{t: t}
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithListener(b.note))
	ctx, cancel := context.WithTimeout(ctx, patience)
	t.Cleanup(func() { closeTab(); cancel() })
	b.ctx = ctx
	b.do(chromedp.EmulateViewport(1280, 720))
	b.must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	return b
}

// inspect opens the inspector. By the test's end it must have caused no error, and asked nothing of anyone else.
func inspect(t *testing.T, origin, fragment string) *tab {
	b := newTab(t)
	t.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, problem := range b.errors {
			t.Errorf("the console says: %s", problem)
		}
		if len(b.requests) == 0 {
			t.Error("no request was seen")
		}
		for _, url := range b.requests {
			// The date field's icon is the browser's own, and comes as data.
			if !strings.HasPrefix(url, origin+"/_gcpsim") && !strings.HasPrefix(url, "data:") {
				t.Errorf("the page asked for %s", url)
			}
		}
	})
	b.do(chromedp.Navigate(origin + "/_gcpsim" + fragment))
	b.sees("#server.up", strings.TrimPrefix(origin, "http://"))
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		b.errors = append(b.errors, event.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		b.errors = append(b.errors, fmt.Sprint("console.", event.Type))
	case *cdplog.EventEntryAdded:
		b.errors = append(b.errors, event.Entry.Text)
	}
}

func (b *tab) must(_ any, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(nil, chromedp.Do(b.ctx, steps...))
}

// eval returns the value of a JavaScript expression, as text.
func (b *tab) eval(format string, args ...any) string {
	b.t.Helper()
	script := "Promise.resolve(" + fmt.Sprintf(format, args...) + ").then(String)"
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	b.must(nil, err)
	return text
}

// text returns a line for each visible element that a selector finds.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.eval(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join("\n")`, selector)
}

// until waits for a condition, and shows the page if that never comes.
func (b *tab) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience / 3); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never saw %s in:\n%.1000s", what, b.eval("document.body.innerText"))
		}
	}
}

func (b *tab) sees(selector, words string) {
	b.t.Helper()
	b.until(fmt.Sprintf("%q at %s", words, selector), func() bool { return strings.Contains(b.text(selector), words) })
}

func (b *tab) counts(selector string, want int) {
	b.t.Helper()
	b.until(fmt.Sprintf("%d of %s", want, selector), func() bool {
		return b.eval("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length", selector) == fmt.Sprint(want)
	})
}

// reads returns how often the page has read a route of the admin API, with no parameter.
func (b *tab) reads(origin, route string) string {
	b.t.Helper()
	return b.eval(`performance.getEntriesByName(%q).length`, origin+"/_gcpsim/v1/"+route)
}

// awaitPoll waits until the page has read a route once more.
func (b *tab) awaitPoll(origin, route string) {
	b.t.Helper()
	before := b.reads(origin, route)
	b.until("a poll of "+route, func() bool { return b.reads(origin, route) != before })
}

// open follows a link to a place in the page.
func (b *tab) open(fragment string) {
	b.t.Helper()
	b.eval("location.hash = %q", fragment)
}

// lacks checks that words are not shown.
func (b *tab) lacks(selector, words string) {
	b.t.Helper()
	if text := b.text(selector); strings.Contains(text, words) {
		b.t.Errorf("%s shows %q:\n%.1000s", selector, words, text)
	}
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// search types after the shortcut. That goes as one event, or the page could not keep it from being typed.
func (b *tab) search(words string) {
	b.t.Helper()
	b.must(chromedp.Call(b.ctx, input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Text: "/"}))
	b.press(words)
}

// retype pastes over the search.
func (b *tab) retype(words string) {
	b.t.Helper()
	b.eval(`document.querySelector("input[type=search]").select()`)
	b.must(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: words}))
}

// tabTo presses Tab until an element has the focus, which must show at every stop.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	for range 30 {
		b.press(kb.Tab)
		if b.eval(`getComputedStyle(document.activeElement).outlineStyle`) == "none" &&
			b.eval(`document.activeElement.matches("body, [type=date]")`) == "false" {
			b.t.Errorf("the focus does not show on %s", b.eval("document.activeElement.cloneNode().outerHTML"))
		}
		if b.eval("document.activeElement.matches(%q)", selector) == "true" {
			return
		}
	}
	b.t.Fatalf("Tab does not reach %s", selector)
}

func (b *tab) prefer(scheme string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	b.must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
}

func (b *tab) photograph(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.must(nil, err)
	b.must(nil, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
}
