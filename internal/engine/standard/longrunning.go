package standard

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// LongRunning is the [resource.Operations] of an API that uses google.longrunning. Its value is
// the API's proto package, such as "google.cloud.notebooks.v2". A handler's answer that is
// [LongRunning.Typed] becomes the operation's response, in place of the target. In an operation,
// "{version}" in the package stands for the version that was called.
type LongRunning string

const typeURL = "type.googleapis.com/"

// packagePrefix matches what some descriptions put before the name of each message, as in GoogleCloudRunV2Service.
var packagePrefix = regexp.MustCompile(`^Google\w*?V\d+(?:p\d+)?(?:(?:alpha|beta)\d*)?_*([A-Z])`)

// Typed marks a document as one of the API's messages, and returns it.
func (protoPackage LongRunning) Typed(message string, doc document.Object) document.Object {
	doc["@type"] = typeURL + string(protoPackage) + "." + packagePrefix.ReplaceAllString(message, "$1")
	return doc
}

// Done implements [resource.Operations].
func (protoPackage LongRunning) Done(c *resource.Call, outcome resource.Outcome) (store.Key, document.Object, error) {
	protoPackage = LongRunning(strings.Replace(string(protoPackage), "{version}", c.Version, 1))
	key := operationKey(c, outcome.Name)
	operation := document.Object{"name": key.Path(), "done": true}
	if key.Scope() != "" || c.Method.Metadata != "" {
		operation["metadata"] = protoPackage.metadata(c, outcome)
	}
	if outcome.Failure != nil {
		operation["error"] = outcome.Status()
		return key, operation, nil
	}
	response, err := protoPackage.response(c, outcome)
	operation["response"] = response
	return key, operation, err
}

// response returns what a successful operation ends with. Generated clients refuse a message of another type than the method's own.
func (protoPackage LongRunning) response(c *resource.Call, outcome resource.Outcome) (document.Object, error) {
	if outcome.Answer["@type"] != nil {
		return outcome.Answer, nil
	}
	result, schema := c.Method.Result, c.Collection.Schema.Name
	endsWithTarget := result != "" && strings.HasSuffix(schema, result) // a description may add a prefix, as in V2Key
	if !outcome.Deleted {
		endsWithTarget = endsWithTarget || result == "" || verbOf(c) == "create" || verbOf(c) == "update"
	}
	switch {
	case endsWithTarget && outcome.Record != nil:
		target, err := c.Render(outcome.Record)
		if err != nil {
			return nil, err
		}
		return protoPackage.Typed(cmp.Or(result, schema), target), nil
	case result != "":
		return protoPackage.Typed(result, document.Object{}), nil
	default:
		return document.Object{"@type": typeURL + "google.protobuf.Empty"}, nil
	}
}

// metadata fills in the method's own message or, where that is not known, the one that most APIs have in common.
func (protoPackage LongRunning) metadata(c *resource.Call, outcome resource.Outcome) document.Object {
	start, end := discovery.FormatTimestamp(c.Now()), discovery.FormatTimestamp(outcome.End)
	verb, target := verbOf(c), fullName(c.Target)
	metadata := document.Object{
		"createTime": start, "endTime": end, "target": target, "verb": cmp.Or(c.OperationType, verb), "apiVersion": c.Version,
	}
	name := cmp.Or(c.Method.Metadata, "OperationMetadata")
	schema := c.API.Schema(name)
	if schema.Has("endpoint") {
		metadata["endpoint"] = naming.UpperFirst(verb) + c.Collection.Schema.Name
	}
	if c.Method.Metadata == "" || schema == nil || schema.Has("target") && schema.Has("verb") {
		return protoPackage.Typed(name, metadata)
	}

	// Such a message names the target after its type, as "index" does in IndexOperationMetadata.
	message := packagePrefix.ReplaceAllString(c.Collection.Schema.Name, "$1")
	metadata.Merge(document.Object{"startTime": start, "resourceName": target, naming.LowerFirst(message): target})
	own := document.Object{}
	setTextFields(schema, own, metadata)
	if schema.Has("genericMetadata.createTime") {
		own["genericMetadata"] = document.Object{"createTime": start, "updateTime": end}
	}
	return protoPackage.Typed(name, own)
}

// Running implements [resource.Operations].
func (LongRunning) Running(operation document.Object, _ int) {
	operation.Merge(document.Object{"done": false, "response": nil, "error": nil})
	operation.Delete("metadata.endTime")
}
