package resource

import (
	"cmp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/discovery"
	"github.com/gcpsim/gcpsim/internal/document"
	"github.com/gcpsim/gcpsim/internal/store"
)

// LongRunning is the [Operations] of an API that uses google.longrunning. Its value is
// the API's proto package, such as "google.cloud.notebooks.v2".
type LongRunning string

const typeURL = "type.googleapis.com/"

// rpcCodes are the numbers of the google.rpc.Code names that an operation can end in.
var rpcCodes = map[string]int{
	"INVALID_ARGUMENT": 3, "NOT_FOUND": 5, "ALREADY_EXISTS": 6, "PERMISSION_DENIED": 7, "RESOURCE_EXHAUSTED": 8,
	"FAILED_PRECONDITION": 9, "ABORTED": 10, "UNIMPLEMENTED": 12, "INTERNAL": 13, "UNAVAILABLE": 14,
}

// Done implements [Operations].
func (protoPackage LongRunning) Done(c *Call, outcome Outcome) (store.Key, document.Object, error) {
	key := store.Key{
		Service: c.Target.Service, Name: outcome.Name,
		Collection: "projects/" + c.Project.ID + "/locations/" + c.Target.Within("locations") + "/operations",
	}
	verb := c.Method.Verb()
	if verb == "patch" {
		verb = "update"
	}
	now := discovery.FormatTimestamp(c.Now)
	metadata := document.Object{
		"@type": typeURL + string(protoPackage) + ".OperationMetadata", "createTime": now, "endTime": now,
		"target": c.Target.Path(), "verb": cmp.Or(c.OperationType, verb), "apiVersion": c.Version,
	}
	if c.Schema("OperationMetadata").Has("endpoint") {
		metadata["endpoint"] = strings.ToUpper(verb[:1]) + verb[1:] + c.collection.schema.Name
	}
	operation := document.Object{"name": key.Path(), "done": true, "metadata": metadata}
	switch {
	case outcome.Failure != nil:
		operation["error"] = document.Object{"code": rpcCodes[outcome.Failure.Status], "message": outcome.Failure.Message}
	case outcome.Deleted || outcome.Record == nil:
		operation["response"] = document.Object{"@type": typeURL + "google.protobuf.Empty"}
	default:
		response, err := c.Render(outcome.Record)
		if err != nil {
			return key, nil, err
		}
		response["@type"] = typeURL + string(protoPackage) + "." + c.collection.schema.Name
		operation["response"] = response
	}
	return key, operation, nil
}

// Running implements [Operations].
func (LongRunning) Running(operation document.Object) {
	operation.Merge(document.Object{"done": false, "response": nil, "error": nil, "metadata": document.Object{"endTime": nil}})
}
