package admin

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/gcpsim/gcpsim/internal/engine"
)

type writesBody struct {
	Resources []engine.DirectWrite `json:"resources"`
}

func (a *api) write(r *http.Request) (any, error) {
	const example = `{"resources": [{"path": "compute/v1/projects/p/global/networks/n", "body": {}}]}`
	var body writesBody
	if err := readBody(r, &body, example); err != nil {
		return nil, err
	}
	return struct{}{}, a.engine.WriteDirectly(body.Resources)
}

// Write seeds, changes or deletes resources. If any write is refused, nothing changes.
func (c *Client) Write(ctx context.Context, writes ...engine.DirectWrite) error {
	data, err := json.Marshal(writesBody{writes})
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, "resources", data, new(struct{}))
}
