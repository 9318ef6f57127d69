package main

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/api/naming"
)

const operationMessage = ".google.longrunning.Operation"

// describe returns what an API's Discovery document would say, for a version that has only descriptors.
func describe(name, version string, d *descriptors) (*discovery.API, error) {
	bindings := slices.DeleteFunc(d.bindings(name), func(b binding) bool { return b.version != version })
	if len(bindings) == 0 {
		return nil, errors.New("neither a Discovery document nor the protos have that name and version")
	}
	methodCounts := map[string]int{}
	for _, b := range bindings {
		methodCounts[b.protoPackage]++
	}
	api := &discovery.API{Name: name, Version: version, Proto3: true, Package: commonest(methodCounts)}
	w := describer{descriptors: d, api: api}
	for _, b := range append(bindings, operationBindings(bindings)...) {
		w.addMethod(b)
	}
	slices.SortStableFunc(api.Methods, func(a, b *discovery.Method) int { return cmp.Compare(a.ID, b.ID) })
	return api, nil
}

type describer struct {
	*descriptors
	api *discovery.API
}

// operationBindings returns the one method of google.longrunning that every API with operations serves, and that
// its own descriptors leave out. Operations lie in a location or, if all methods are below one resource there, in that.
func operationBindings(bindings []binding) []binding {
	get := &descriptorpb.MethodDescriptorProto{
		Name: new("GetOperation"), InputType: new(".google.longrunning.GetOperationRequest"), OutputType: new(operationMessage),
	}
	var scopes []string
	for _, b := range bindings {
		parts := locationAndResource.FindStringSubmatch(pattern(b.template))
		if parts == nil || b.GetOutputType() != operationMessage {
			continue
		}
		scope := parts[0]
		if slices.ContainsFunc(bindings, func(other binding) bool { return !strings.HasPrefix(pattern(other.template), scope) }) {
			scope = parts[1]
		}
		scopes = append(scopes, scope)
	}
	slices.Sort(scopes)
	var added []binding
	for _, scope := range slices.Compact(scopes) {
		added = append(added, binding{MethodDescriptorProto: get, http: http.MethodGet, template: "{name=" + scope + "/operations/*}"})
	}
	return added
}

var locationAndResource = regexp.MustCompile(`^(\w+/\*/locations/\*)(?:/\w+/\*)?`)

func (w describer) addMethod(b binding) {
	method := &discovery.Method{
		ID: w.api.Name + "." + methodID(b), HTTP: b.http, Path: flatPath(b), Response: w.define(b.GetOutputType()),
		Enums: map[string]*discovery.Schema{},
	}
	if metadata := w.metadata(b); metadata != nil {
		method.Metadata = w.define(metadata.fullName)
	}
	if result := w.result(b); result != nil {
		method.Result = w.define(result.fullName)
	}
	var inPath []string
	for _, match := range variable.FindAllStringSubmatch(b.template, -1) {
		inPath = append(inPath, match[1])
	}
	input := w.messages[b.GetInputType()]
	if b.body == "*" {
		method.Request = w.define(input.fullName)
	} else if b.body != "" {
		method.Request = w.define(input.field(b.body).GetTypeName())
	}
	for _, field := range input.Field {
		isElsewhere := slices.Contains(inPath, field.GetName()) || field.GetName() == b.body
		switch {
		case b.body == "*" && isElsewhere && strings.HasSuffix(input.GetName(), "Request"):
			delete(w.api.Schema(method.Request).Fields, field.GetJsonName())
		case b.body != "*" && !isElsewhere:
			method.Query = append(method.Query, w.parameters(field)...)
			if marksOf(field)&discovery.Required != 0 && slices.Contains(method.Query, field.GetJsonName()) {
				method.Required = append(method.Required, field.GetJsonName())
			}
		}
	}
	for _, name := range method.Query {
		field := w.parameter(b, name)
		if w.enums[field.GetTypeName()] != nil {
			method.Enums[name] = w.value(field)
		}
	}
	slices.Sort(method.Query)
	slices.Sort(method.Required)
	w.api.Methods = append(w.api.Methods, method)
}

// parameters returns the query parameters for a field of a request. A message has one for each of its fields.
func (w describer) parameters(field *descriptorpb.FieldDescriptorProto) []string {
	m := w.messages[field.GetTypeName()]
	if m == nil {
		return []string{field.GetJsonName()}
	}
	var names []string
	for _, inner := range m.Field {
		names = append(names, field.GetJsonName()+"."+inner.GetJsonName())
	}
	return names
}

// flatPath returns a path such as projects/{projectsId}/topics/{topicsId}:detach.
func flatPath(b binding) string {
	path, verb, isCustom := strings.Cut(pattern(b.template), ":")
	segments := strings.Split(path, "/")
	collection := "resource"
	for i, segment := range segments {
		switch segment {
		case "*":
			segments[i] = "{" + collection + "Id}"
		case "**":
			segments[i] = "{" + collection + "Id=**}"
		default:
			collection = segment
		}
	}
	if isCustom {
		return strings.Join(segments, "/") + ":" + verb
	}
	return strings.Join(segments, "/")
}

// methodID returns an id such as projects.topics.get, or projects.getSettings for a singleton.
func methodID(b binding) string {
	path, verb, isCustom := strings.Cut(pattern(b.template), ":")
	group := slices.DeleteFunc(strings.Split(path, "/"), func(segment string) bool { return strings.HasPrefix(segment, "*") })
	isItem := strings.HasSuffix(path, "*")
	switch {
	case isCustom:
	case isItem:
		verb = map[string]string{"GET": "get", "POST": "create", "PATCH": "patch", "PUT": "update", "DELETE": "delete"}[b.http]
	case b.http == http.MethodPost:
		verb = "create"
	case strings.HasPrefix(b.GetName(), "List"):
		verb = "list"
	default:
		singleton := group[len(group)-1]
		group = group[:len(group)-1]
		verb = map[string]string{"GET": "get", "PATCH": "update", "PUT": "update", "DELETE": "delete"}[b.http] + naming.UpperFirst(singleton)
	}
	return strings.Join(append(group, verb), ".")
}

// define adds the schema of a message, and those that it leads to, and returns its name.
// A message of another package has that in its name, as GoogleTypeDate does.
func (w describer) define(fullName string) string {
	words := strings.Split(strings.TrimPrefix(fullName, "."+w.api.Package)[1:], ".")
	for i, word := range words {
		words[i] = naming.UpperFirst(word)
	}
	name := strings.Join(words, "")
	if w.api.Schema(name) != nil {
		return name
	}
	schema := &discovery.Schema{Type: discovery.Message, Fields: map[string]*discovery.Schema{}}
	w.api.Define(name, schema)
	if m, ok := w.messages[fullName]; ok { // google.protobuf.Empty is not there
		for _, field := range m.Field {
			schema.Fields[field.GetJsonName()] = w.field(field)
		}
	}
	return name
}

func (w describer) field(field *descriptorpb.FieldDescriptorProto) *discovery.Schema {
	if value := w.mapValue(field); value != nil {
		return &discovery.Schema{Type: discovery.Map, Elem: w.value(value), Marks: marksOf(field)}
	}
	schema := w.value(field)
	if field.GetLabel() == descriptorpb.FieldDescriptorProto_LABEL_REPEATED {
		schema = &discovery.Schema{Type: discovery.List, Elem: schema}
	}
	schema.Marks = marksOf(field)
	return schema
}

// scalarTypes has the types of proto's scalars, and of the messages that JSON writes as one.
var scalarTypes = map[string]discovery.Type{
	"TYPE_STRING": discovery.String, "TYPE_BOOL": discovery.Bool, "TYPE_BYTES": discovery.Bytes,
	"TYPE_FLOAT": discovery.Float, "TYPE_DOUBLE": discovery.Float,
	"TYPE_INT32": discovery.Int32, "TYPE_SINT32": discovery.Int32, "TYPE_SFIXED32": discovery.Int32,
	"TYPE_INT64": discovery.Int64, "TYPE_SINT64": discovery.Int64, "TYPE_SFIXED64": discovery.Int64,
	"TYPE_UINT32": discovery.Uint32, "TYPE_FIXED32": discovery.Uint32, "TYPE_UINT64": discovery.Uint64, "TYPE_FIXED64": discovery.Uint64,

	"Timestamp": discovery.Timestamp, "Duration": discovery.Duration, "FieldMask": discovery.String,
	"StringValue": discovery.String, "BoolValue": discovery.Bool, "BytesValue": discovery.Bytes,
	"FloatValue": discovery.Float, "DoubleValue": discovery.Float,
	"Int32Value": discovery.Int32, "Int64Value": discovery.Int64, "UInt32Value": discovery.Uint32, "UInt64Value": discovery.Uint64,
}

// value returns the schema of one value of a field. A type whose descriptor is missing takes any.
func (w describer) value(field *descriptorpb.FieldDescriptorProto) *discovery.Schema {
	typeName := field.GetTypeName()
	wellKnown := strings.TrimPrefix(typeName, ".google.protobuf.")
	switch {
	case w.messages[typeName] != nil || wellKnown == "Empty":
		return &discovery.Schema{Ref: w.define(typeName)}
	case w.enums[typeName] != nil:
		schema := &discovery.Schema{Type: discovery.String}
		for _, value := range w.enums[typeName].Value {
			schema.Enum = append(schema.Enum, value.GetName())
		}
		return schema
	case wellKnown == "Struct" || wellKnown == "Any":
		return &discovery.Schema{Type: discovery.Map, Elem: &discovery.Schema{Type: "any"}}
	}
	return &discovery.Schema{Type: cmp.Or(scalarTypes[wellKnown], scalarTypes[field.GetType().String()], "any")}
}

var marksByBehaviour = map[annotations.FieldBehavior]discovery.Marks{
	annotations.FieldBehavior_OUTPUT_ONLY: discovery.OutputOnly,
	annotations.FieldBehavior_INPUT_ONLY:  discovery.InputOnly,
	annotations.FieldBehavior_REQUIRED:    discovery.Required,
	annotations.FieldBehavior_IMMUTABLE:   discovery.Immutable,
}

func marksOf(field *descriptorpb.FieldDescriptorProto) (marks discovery.Marks) {
	behaviours, _ := proto.GetExtension(field.GetOptions(), annotations.E_FieldBehavior).([]annotations.FieldBehavior)
	for _, behaviour := range behaviours {
		marks |= marksByBehaviour[behaviour]
	}
	if field.GetOptions().GetDeprecated() {
		marks &^= discovery.Required
	}
	return marks
}
