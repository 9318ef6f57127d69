package servicenetworking

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/privateaccess"
)

// A connection joins a client's network to the service in a request's URL.
type connection struct {
	project resource.Project
	network store.Key
	service string // such as servicenetworking.googleapis.com
}

var networkPattern = regexp.MustCompile(`^projects/([^/]+)/global/networks/([^/]+)$`)

// ranges is the field that has the names of a connection's ranges.
const ranges = "reservedPeeringRanges"

// connectionOf returns the connection of a network that exists. The connection itself need not.
func connectionOf(c *resource.Call, network string) (connection, error) {
	conn, err := parseConnection(c.Request, network)
	if err != nil {
		return conn, err
	}
	if c.Method.HTTP != http.MethodGet {
		if err := c.EnterProject(conn.project); err != nil {
			return conn, err
		}
	}
	_, err = c.Get(conn.network)
	return conn, err
}

// parseConnection returns the connection of a network, which need not exist.
func parseConnection(r *resource.Request, network string) (connection, error) {
	parts := networkPattern.FindStringSubmatch(network)
	if parts == nil {
		return connection{}, apierror.BadRequest("The network %.200q must have the form projects/NUMBER/global/networks/NAME.", network)
	}
	project, found := r.FindProject(parts[1])
	if !found {
		return connection{}, apierror.NotFound("The project of the network %.200q was not found.", network)
	}
	return connection{project: project, network: networkKey(project.ID, parts[2]), service: r.Param("services")}, nil
}

// networkInURL returns the network that a request's path names.
func networkInURL(r *resource.Request) string {
	return "projects/" + r.Param("projects") + "/global/networks/" + r.Param("networks")
}

// networkName returns the network as the API spells it, with its project's number.
func (conn connection) networkName() string {
	return "projects/" + conn.project.Number + "/global/networks/" + conn.network.Name
}

// key returns where the connection is stored. It has no id, so it goes by its network.
func (conn connection) key() store.Key {
	return privateaccess.ConnectionKey(conn.service, conn.network)
}

// find returns the stored connection, or nil. One whose peering was removed in Compute is gone.
func (conn connection) find(r resource.Reader) *store.Record {
	network := r.Find(conn.network)
	if network == nil || conn.peeringIndex(network.Doc) < 0 {
		return nil
	}
	return r.Find(conn.key())
}

// existingConnection is [connectionOf] for a connection that must exist. It becomes the call's target.
func existingConnection(c *resource.Call, network string) (connection, error) {
	conn, err := connectionOf(c, network)
	if err != nil {
		return conn, err
	}
	if conn.find(c) == nil {
		return conn, apierror.NotFound("The network %s has no connection to %.200s.", conn.networkName(), conn.service)
	}
	c.Target = conn.key()
	return conn, nil
}

// saveConnection peers the network, and stores the connection with the request's ranges. It serves both
// create, which may be repeated, and patch, which also makes a connection that is missing.
func saveConnection(c *resource.Call) (document.Object, error) {
	conn, err := connectionOf(c, c.Body.Text("network"))
	if err != nil {
		return nil, err
	}
	c.Target = conn.key()
	record, err := conn.store(c)
	if err != nil {
		return nil, err
	}
	if err := conn.peer(c); err != nil {
		return nil, err
	}
	answer, err := c.Render(record)
	if err != nil {
		return nil, err
	}
	delete(answer, "service") // only a list has it
	return operations.Typed("Connection", answer), nil
}

// seedConnection makes the connection of the network that the target is named after.
func seedConnection(c *resource.Call) (document.Object, error) {
	dot := strings.LastIndexByte(c.Target.Name, '.')
	if dot < 0 {
		return nil, apierror.BadRequest("A connection's id must have the form PROJECT.NETWORK.")
	}
	if c.Find(c.Target) != nil {
		return nil, apierror.AlreadyExists("The connection %.200q already exists.", c.Target.Name)
	}
	c.Body["network"] = networkKey(c.Target.Name[:dot], c.Target.Name[dot+1:]).Path()
	return saveConnection(c)
}

// store updates the connection that the network has or had, or else makes one.
func (conn connection) store(c *resource.Call) (*store.Record, error) {
	networkID := c.Find(conn.network).Doc.Text("id")
	edit := func(d *resource.Draft) error {
		d.Private["networkId"] = networkID
		d.Doc.Mask(d.Body, []string{ranges})
		return nil
	}
	old := c.Find(conn.key())
	if old != nil && old.Private.Text("networkId") == networkID {
		return c.Update(conn.key(), edit)
	}
	c.Store().Remove(conn.key()) // that of an earlier network of the same name
	doc := document.Object{"network": conn.networkName(), "peering": conn.peeringName(), "service": "services/" + conn.service}
	return c.Create(conn.key(), doc, edit)
}

// restoreRanges gives a create that names no ranges those of the stored connection.
func restoreRanges(d *resource.Draft) error {
	if d.Method.Verb() == "create" && len(d.Doc.List(ranges)) == 0 {
		d.Doc.Mask(d.Old, []string{ranges})
	}
	return nil
}

// listConnections finds none for a network that does not exist, as the provider's tests expect.
func listConnections(c *resource.Call) (document.Object, error) {
	conn, err := parseConnection(c.Request, c.Query.Get("network"))
	if err != nil {
		return nil, err
	}
	c.Project = conn.project
	services := []string{conn.service}
	if conn.service == "-" && c.Find(conn.network) != nil {
		services = conn.peeredServices(c)
	}
	answer := c.NewAnswer()
	for _, conn.service = range services {
		record := conn.find(c)
		if record == nil {
			continue
		}
		doc, err := c.Render(record)
		if err != nil {
			return nil, err
		}
		answer.Append("connections", doc)
	}
	return answer, nil
}

func deleteConnection(c *resource.Call) (document.Object, error) {
	conn, err := existingConnection(c, c.Body.Text("consumerNetwork"))
	if err != nil {
		return nil, err
	}
	if err := c.Delete(c.Target); err != nil {
		return nil, err
	}
	return nil, conn.unpeer(c)
}

// setControls returns a handler that records whether a connection has VPC Service Controls.
func setControls(enabled bool) resource.Handler {
	return func(c *resource.Call) (document.Object, error) {
		conn, err := existingConnection(c, c.Body.Text("consumerNetwork"))
		if err != nil {
			return nil, err
		}
		_, err = c.Update(conn.key(), func(d *resource.Draft) error {
			d.Private["controlled"] = enabled
			return nil
		})
		return document.Object{"@type": "type.googleapis.com/google.protobuf.Empty"}, err
	}
}

func getControls(c *resource.Call) (document.Object, error) {
	conn, err := existingConnection(c, networkInURL(c.Request))
	if err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	if conn.find(c).Private.Bool("controlled") {
		answer["enabled"] = true
	}
	return answer, nil
}
