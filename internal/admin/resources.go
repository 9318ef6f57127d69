package admin

import (
	"net/http"

	"github.com/gcpsim/gcpsim/internal/resource"
)

type writesBody struct {
	Resources []resource.DirectWrite `json:"resources"`
}

func (a *api) write(r *http.Request) (any, error) {
	var body writesBody
	if err := readBody(r, &body, `{"resources": [{"path": "compute/v1/projects/p/global/networks/n", "body": {}}]}`); err != nil {
		return nil, err
	}
	return struct{}{}, a.engine.WriteDirectly(body.Resources)
}
