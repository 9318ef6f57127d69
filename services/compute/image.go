package compute

import (
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/resource"
)

var images = resource.Kind{
	Collection: "images",
	Catalog:    publicImages,
	Methods:    map[string]resource.Handler{"getFromFamily": getImageFromFamily},
	Outputs:    document.Object{"status": "READY"},
}
