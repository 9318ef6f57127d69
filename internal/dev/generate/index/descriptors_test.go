package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
)

const zooProto = `name: "zoo.proto" package: "google.cloud.zoo.v1" syntax: "proto3"
enum_type {name: "Size" value {name: "SIZE_UNSPECIFIED" number: 0} value {name: "LARGE" number: 7}}
message_type {name: "Progress"}
message_type {name: "Pen" oneof_decl {name: "floor"} oneof_decl {name: "_heated"}
	field {name: "is_open" json_name: "isOpen" type: TYPE_BOOL}
	field {name: "heated" json_name: "heated" type: TYPE_BOOL oneof_index: 1 proto3_optional: true}
	field {name: "sand" json_name: "sand" type: TYPE_STRING oneof_index: 0 options {[google.api.field_behavior]: REQUIRED}}
	field {name: "size" json_name: "size" type: TYPE_ENUM type_name: ".google.cloud.zoo.v1.Size"
		options {[google.api.field_behavior]: REQUIRED}}}
message_type {name: "CreatePenRequest"
	field {name: "parent" json_name: "parent" type: TYPE_STRING}
	field {name: "pen_id" json_name: "penId" type: TYPE_STRING options {[google.api.field_behavior]: REQUIRED}}
	field {name: "gate_size" json_name: "gateSize" type: TYPE_ENUM type_name: ".google.cloud.zoo.v1.Size"}
	field {name: "pen" json_name: "pen" type: TYPE_MESSAGE type_name: ".google.cloud.zoo.v1.Pen"}}
service {name: "Zoo" options {[google.api.default_host]: "zoo.googleapis.com"}
	method {name: "CreatePen" input_type: ".google.cloud.zoo.v1.CreatePenRequest" output_type: ".google.longrunning.Operation"
		options {[google.api.http] {post: "/v1/{parent=projects/*/locations/*}/pens" body: "pen"}}}}`

const operationsProto = `name: "operations.proto" package: "google.longrunning" syntax: "proto3"
message_type {name: "Operation"}
message_type {name: "GetOperationRequest" field {name: "name" json_name: "name" type: TYPE_STRING}}`

func parseFile(t *testing.T, text string) *descriptorpb.FileDescriptorProto {
	t.Helper()
	file := new(descriptorpb.FileDescriptorProto)
	if err := prototext.Unmarshal([]byte(text), file); err != nil {
		t.Fatal(err)
	}
	return file
}

func zoo(t *testing.T) *descriptors {
	t.Helper()
	field := func(number protowire.Number, content []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), content)
	}
	file := parseFile(t, zooProto)
	operationInfo := field(1049, append(field(1, []byte("Pen")), field(2, []byte("Progress"))...))
	file.Service[0].Method[0].Options.ProtoReflect().SetUnknown(operationInfo)
	d := &descriptors{messages: map[string]*message{}, enums: map[string]*descriptorpb.EnumDescriptorProto{}}
	d.add(file)
	d.add(parseFile(t, operationsProto))
	return d
}

// expectIndex compares an API's file in the index, with "|" between its columns.
func expectIndex(t *testing.T, api *discovery.API, want string) {
	t.Helper()
	api.Prune()
	if diff := cmp.Diff(want, strings.ReplaceAll(string(api.Index("")), "\t", "|")); diff != "" {
		t.Error(diff)
	}
}

func TestDescriptorInBothFormsOfSource(t *testing.T) {
	want := parseFile(t, zooProto)
	raw, err := proto.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	for _, value := range []string{fmt.Sprintf("\"\" +\n\t%q +\n\t%q", raw[:9], raw[9:]), fmt.Sprintf("%#v", raw)} {
		got, err := descriptorIn([]byte("package zoopb\n\nvar file_zoo_proto_rawDesc = " + value + "\n\nvar other = 1\n"))
		if err != nil || !proto.Equal(got, want) {
			t.Errorf("%.20s: got %v, %v", value, got, err)
		}
	}
}

func TestABetaDocumentBorrowsAllButNumbersFromGA(t *testing.T) {
	api, err := discovery.Compact([]byte(`{"name": "zoo", "version": "v1beta",
		"methods": {"create": {"id": "zoo.pens.create", "httpMethod": "POST",
			"flatPath": "v1beta/projects/{p}/locations/{l}/pens", "request": {"$ref": "Renamed"}}},
		"schemas": {"Unreached": {"type": "object"}, "GoogleCloudZooV1betaProgress": {"type": "object"},
			"Renamed": {"type": "object", "properties": {
				"isOpen": {"type": "boolean"}, "heated": {"type": "boolean"}, "onlyInBeta": {"type": "boolean"},
				"keeper": {"type": "string", "description": "Required. Who feeds them. Defaults to the caller."},
				"old": {"type": "string", "description": "Required. The gate.", "deprecated": true},
				"sand": {"type": "string", "description": "Required. The kind of sand."},
				"size": {"type": "string", "description": "Required. The size.", "enum": ["SIZE_UNSPECIFIED", "SMALL", "LARGE"]}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	annotate(api, zoo(t))
	numberEnums(api, zoo(t))
	expectIndex(t, api, `zoo|v1beta||proto3|google.cloud.zoo.v1beta
zoo.pens.create|POST|projects/{p}/locations/{l}/pens|Renamed||||GoogleCloudZooV1betaProgress|Pen

GoogleCloudZooV1betaProgress|message
Renamed|message
 heated|bool
 isOpen|bool|z
 keeper|string
 old|string
 onlyInBeta|bool
 sand|string
 size|string|zr|SIZE_UNSPECIFIED SMALL LARGE
`)
}

func TestDescriptorsStandInForADocument(t *testing.T) {
	d := zoo(t)
	if _, err := describe("zoo", "v2", d); err == nil {
		t.Error("a version that the descriptors lack was described")
	}
	api, err := describe("zoo", "v1", d)
	if err != nil {
		t.Fatal(err)
	}
	annotate(api, d)
	numberEnums(api, d)
	const location = "projects/{projectsId}/locations/{locationsId}"
	expectIndex(t, api, `zoo|v1||proto3|google.cloud.zoo.v1
zoo.projects.locations.operations.get|GET|`+location+`/operations/{operationsId}||GoogleLongrunningOperation
zoo.projects.locations.pens.create|POST|`+location+`/pens|Pen|GoogleLongrunningOperation|gateSize penId|penId|Progress|Pen
 gateSize|string||SIZE_UNSPECIFIED LARGE|0 7

GoogleLongrunningOperation|message
Pen|message
 heated|bool
 isOpen|bool|z
 sand|string
 size|string|zr|SIZE_UNSPECIFIED LARGE|0 7
Progress|message
`)
}

func TestOnlyTheValuesThatADescriptorHasAreNumbered(t *testing.T) {
	const size = `{"type": "string", "location": "query", "enum": ["SIZE_UNSPECIFIED", "SMALL", "LARGE"]}`
	api, err := discovery.Compact([]byte(`{"name": "zoo", "version": "v1",
		"methods": {"create": {"id": "zoo.pens.create", "httpMethod": "POST", "flatPath": "v1/projects/{p}/locations/{l}/pens",
			"parameters": {"gateSize": ` + size + `}, "request": {"$ref": "Pen"}}},
		"schemas": {"Pen": {"type": "object", "properties": {"size": ` + size + `, "troughSize": ` + size + `}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	numberEnums(api, zoo(t))
	expectIndex(t, api, `zoo|v1||proto3
zoo.pens.create|POST|projects/{p}/locations/{l}/pens|Pen||gateSize
 gateSize|string||SIZE_UNSPECIFIED SMALL LARGE|0 ? 7

Pen|message
 size|string||SIZE_UNSPECIFIED SMALL LARGE|0 ? 7
 troughSize|string||SIZE_UNSPECIFIED SMALL LARGE
`)
}
