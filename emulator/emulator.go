// Package emulator runs a fake Google Cloud in this process, for tests of anything that
// calls Google's APIs over REST. "gcpsim coverage --summary" lists those that it serves.
//
//	server, err := emulator.New()
//	if err != nil { ... }
//	defer server.Close()
//	service, err := compute.NewService(ctx,
//		option.WithEndpoint(server.URL()+"/compute/v1/"), option.WithoutAuthentication())
//
// Each API is served under /name/version/. The same port answers to Google's host
// names, is an HTTPS proxy for *.googleapis.com, stands in for the token and metadata
// servers, and has an API of its own under /_gcpsim/v1/. Projects exist on first use.
//
// What Google does to the values that it is sent, such as filling in a default, is a
// named mutation. [AsOf], [DisableMutation] and [EnableMutation] choose among them,
// and [MutationsFile] adds your own. Each rule by which Google rejects a request is a
// named refusal, which [DisableRefusal] and [EnableRefusal] switch.
//
// # Limits
//
// A server holds resources in memory, unless it has a [DataDir], and runs nothing: a cluster has no Kubernetes.
// It speaks HTTP/1.1 and JSON, not gRPC. It checks no credential and no permission, so
// keep it off networks that you do not trust. It never opens an outgoing connection.
// A method that it lacks is refused as not implemented, never faked.
package emulator

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gcpsim/gcpsim/internal/engine"
	"github.com/gcpsim/gcpsim/internal/engine/blob"
	"github.com/gcpsim/gcpsim/internal/engine/persist"
	"github.com/gcpsim/gcpsim/internal/engine/rules"
	"github.com/gcpsim/gcpsim/internal/server/admin"
	"github.com/gcpsim/gcpsim/internal/server/clientenv"
	"github.com/gcpsim/gcpsim/internal/server/frontdoor"
	"github.com/gcpsim/gcpsim/services"
)

// closeGrace is how long Close lets requests finish.
const closeGrace = 3 * time.Second

// A Server is a running emulator. It shares nothing with any other, and is safe for concurrent use.
type Server struct {
	url   string
	done  chan struct{}
	close func() error
}

// New starts an emulator. The caller must close it.
func New(options ...Option) (_ *Server, err error) {
	c := config{
		listen:       "127.0.0.1:0",
		objectMemory: blob.DefaultMemory,
		engine:       engine.Config{Project: clientenv.DefaultProject, Services: services.All(), Clock: time.Now},
	}
	rand.Read(c.engine.Seed[:])
	for _, option := range options {
		option(&c)
	}
	if c.err != nil {
		return nil, c.err
	}
	if len(c.rules) > 0 {
		c.engine.Rules, err = rules.Compile(c.engine, c.rules...)
		if err != nil {
			return nil, err
		}
	}
	authority, release, err := c.openState()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, release())
		}
	}()
	e, err := engine.New(c.engine)
	if err != nil {
		return nil, err
	}
	if c.logger != nil {
		e.Journal.Observe = logTo(c.logger)
	}
	listener, err := net.Listen("tcp", c.listen)
	if err != nil {
		return nil, err
	}
	listenHost, _, _ := net.SplitHostPort(c.listen) // Listen has accepted it
	return serve(listener, frontdoor.New(frontdoor.Config{
		Engine: e, Admin: admin.New(e, authority.PEM), Authority: authority,
		Clock: c.engine.Clock, Project: clientenv.DefaultProject, Zone: clientenv.DefaultZone,
		HostNames: append(c.hostNames, listenHost),
	}), release), nil
}

// openState gives the engine its store and blobs, and returns the CA and a function that closes the state.
func (c *config) openState() (authority *frontdoor.Authority, release func() error, err error) {
	if c.dataDir == "" {
		c.engine.Blobs = blob.NewStore(c.objectMemory)
		return new(frontdoor.Authority), c.engine.Blobs.Close, nil
	}
	folder, err := persist.Open(c.dataDir)
	if err != nil {
		return nil, nil, err
	}
	authority, err = frontdoor.LoadAuthority(folder.Authority, folder.SaveAuthority)
	if err != nil {
		return nil, nil, errors.Join(err, folder.Close())
	}
	c.engine.Store, c.engine.Blobs = folder.Store, folder.Blobs
	return authority, folder.Close, nil
}

// serve starts to answer requests. Closing the server calls release, after the last request has ended.
func serve(listener net.Listener, door *frontdoor.Door, release func() error) *Server {
	s := &Server{url: origin(listener.Addr()), done: make(chan struct{})}
	var failure error
	go func() {
		defer close(s.done)
		failure = door.Serve(listener)
	}()
	s.close = sync.OnceValue(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), closeGrace)
		defer cancel()
		err := door.Shutdown(ctx)
		<-s.done
		return errors.Join(failure, err, release())
	})
	return s
}

// origin returns a URL at which this machine reaches a listener.
func origin(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		address = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: tcp.Port}
	}
	return "http://" + address.String()
}

// URL returns the server's origin, such as http://127.0.0.1:8787. If the server listens
// on every interface, it names loopback.
func (s *Server) URL() string { return s.url }

// Done returns a channel that is closed when the server stops accepting connections:
// after [Server.Close], or because it failed, in which case Close says why.
func (s *Server) Done() <-chan struct{} { return s.done }

// Close stops the server. Idle connections and tunnels are closed at once, and requests
// under way get three seconds to finish. Calling it again gives the same result.
func (s *Server) Close() error { return s.close() }
