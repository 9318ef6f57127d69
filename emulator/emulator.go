// Package emulator runs a fake Google Cloud in this process.
package emulator

import (
	"crypto/rand"
	"net"
	"net/http"
	"time"

	"github.com/gcpsim/gcpsim/internal/frontdoor"
	"github.com/gcpsim/gcpsim/internal/resource"
	"github.com/gcpsim/gcpsim/services"
)

// A Server is a running emulator.
type Server struct {
	url  string
	http *http.Server
}

// New starts an emulator. The caller must close it.
func New(options ...Option) (*Server, error) {
	c := config{listen: "127.0.0.1:0", engine: resource.Config{Services: services.All(), Clock: time.Now}}
	rand.Read(c.engine.Seed[:])
	for _, option := range options {
		option(&c)
	}
	engine, err := resource.New(c.engine)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", c.listen)
	if err != nil {
		return nil, err
	}
	s := &Server{url: "http://" + listener.Addr().String(), http: &http.Server{Handler: frontdoor.New(engine), ReadHeaderTimeout: time.Minute}}
	go s.http.Serve(listener) //nolint:errcheck // it ends with Close
	return s, nil
}

// URL returns the server's origin, such as http://127.0.0.1:8787.
func (s *Server) URL() string { return s.url }

// Close stops the server.
func (s *Server) Close() error { return s.http.Close() }
