package admin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/gcpsim/gcpsim/internal/clientenv"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/journal"
	"github.com/gcpsim/gcpsim/internal/mutation"
	"github.com/gcpsim/gcpsim/internal/resource"
)

// A Client calls the admin API of one emulator.
type Client struct {
	url  string
	http http.Client
}

// NewClient returns a client of the emulator at url. It uses no proxy, and holds no connection open.
func NewClient(url string) *Client {
	return &Client{url, http.Client{Transport: &http.Transport{DisableKeepAlives: true, ResponseHeaderTimeout: 30 * time.Second}}}
}

// Health returns nil if an emulator answers.
func (c *Client) Health(ctx context.Context) error {
	var answer health
	if err := c.call(ctx, http.MethodGet, "health", nil, &answer); err != nil {
		return err
	}
	if answer.Status != "ok" {
		return fmt.Errorf("the server at %s is not gcpsim: its health is %q", c.url, answer.Status)
	}
	return nil
}

// Journal returns entries, oldest first.
func (c *Client) Journal(ctx context.Context, q journal.Query) (entries []journal.Entry, err error) {
	query := url.Values{"after": {strconv.FormatInt(q.After, 10)}, "project": {q.Project}}
	if q.Limit != 0 {
		query.Set("limit", strconv.Itoa(q.Limit))
	}
	err = c.call(ctx, http.MethodGet, "journal?"+query.Encode(), nil, &entries)
	for _, entry := range entries {
		for _, resource := range entry.Resources {
			for i := range resource.Changes {
				// Into the types of a document, which encoding/json cannot know for an "any".
				change := &resource.Changes[i]
				change.Before, change.After = document.Clone(change.Before), document.Clone(change.After)
			}
		}
	}
	return entries, err
}

// Mutations returns what [Describe] gives in the emulator.
func (c *Client) Mutations(ctx context.Context, project string) (infos []MutationInfo, err error) {
	err = c.call(ctx, http.MethodGet, "mutations?project="+url.QueryEscape(project), nil, &infos)
	return infos, err
}

// Choose switches mutations in a project, or with "" in all. If any part is wrong, nothing changes.
func (c *Client) Choose(ctx context.Context, project string, choice mutation.Choice) error {
	body := choiceBody{AsOf: choice.AsOf}
	for _, s := range choice.Switches {
		body.Switches = append(body.Switches, switchBody{s.Glob, &s.On})
	}
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, "mutations?project="+url.QueryEscape(project), data, new([]MutationInfo))
}

// Write seeds, changes or deletes resources. If any write is refused, nothing changes.
func (c *Client) Write(ctx context.Context, writes ...resource.DirectWrite) error {
	data, err := json.Marshal(writesBody{writes})
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, "resources", data, new(struct{}))
}

func (c *Client) call(ctx context.Context, method, route string, body []byte, answer any) error {
	text, err := c.send(ctx, method, route, bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer text.Close()
	if err := json.NewDecoder(text).Decode(answer); err != nil {
		return fmt.Errorf("the answer from %s is not gcpsim's: %w", c.url, err)
	}
	return nil
}

// send returns the body of an answer that is no refusal. The caller must close it.
func (c *Client) send(ctx context.Context, method, route string, body io.Reader) (io.ReadCloser, error) {
	origin, err := clientenv.ParseOrigin(c.url)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, origin.String()+prefix+route, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		return nil, fmt.Errorf("no emulator answers at %s (\"gcpsim serve\" starts one): %w", origin, dial)
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var refusal struct{ Error struct{ Message string } }
	if json.NewDecoder(response.Body).Decode(&refusal) != nil || refusal.Error.Message == "" {
		return nil, fmt.Errorf("the server at %s is not gcpsim: %s gave status %d", origin, request.URL.Path, response.StatusCode)
	}
	return nil, errors.New(refusal.Error.Message)
}
