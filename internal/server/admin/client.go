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
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/server/clientenv"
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

// send returns the body of a successful answer. The caller must close it.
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
	}
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var failure struct{ Error struct{ Message string } }
	if json.NewDecoder(response.Body).Decode(&failure) != nil || failure.Error.Message == "" {
		return nil, fmt.Errorf("the server at %s is not gcpsim: %s gave status %d", origin, request.URL.Path, response.StatusCode)
	}
	return nil, errors.New(failure.Error.Message)
}

func inProject(project string) string {
	if project == "" {
		return ""
	}
	return "?project=" + url.QueryEscape(project)
}

// Authority returns the certificate of the emulator's CA, as PEM.
func (c *Client) Authority(ctx context.Context) ([]byte, error) {
	body, err := c.send(ctx, http.MethodGet, strings.TrimPrefix(clientenv.CAPath, prefix), nil)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(body)
}
