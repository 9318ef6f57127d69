package main

import (
	"regexp"
	"strings"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
)

// A binding is one of the ways to call an RPC over HTTP.
type binding struct {
	*descriptorpb.MethodDescriptorProto
	protoPackage string
	version      string
	http         string
	template     string // below the version, such as {name=projects/*/topics/*}:detach
	body         string // the field of the request that the body is, or "*" for the whole
}

var (
	versionedPath = regexp.MustCompile(`^/(?:\w+/)?(` + discovery.VersionPattern + `)/(.*)`)
	variable      = regexp.MustCompile(`\{([\w.]+)(?:=([^}]*))?\}`)
)

// bindings returns those of all the services at an API's host, in every version.
func (d *descriptors) bindings(api string) []binding {
	var bindings []binding
	for _, file := range d.files {
		for _, service := range file.Service {
			host, _ := proto.GetExtension(service.GetOptions(), annotations.E_DefaultHost).(string)
			if host != "" && !strings.HasPrefix(host, api+".") || host == "" && !strings.Contains(file.GetPackage(), "."+api+".") {
				continue
			}
			for _, method := range service.Method {
				bindings = append(bindings, bindingsOf(method, file.GetPackage())...)
			}
		}
	}
	return bindings
}

func bindingsOf(method *descriptorpb.MethodDescriptorProto, protoPackage string) []binding {
	first, _ := proto.GetExtension(method.GetOptions(), annotations.E_Http).(*annotations.HttpRule)
	var bindings []binding
	for _, rule := range append([]*annotations.HttpRule{first}, first.GetAdditionalBindings()...) {
		paths := map[string]string{
			"GET": rule.GetGet(), "POST": rule.GetPost(), "PUT": rule.GetPut(), "PATCH": rule.GetPatch(), "DELETE": rule.GetDelete(),
		}
		for http, path := range paths { // only one is set
			parts := versionedPath.FindStringSubmatch(path)
			if parts != nil {
				bindings = append(bindings, binding{method, protoPackage, parts[1], http, parts[2], rule.GetBody()})
			}
		}
	}
	return bindings
}

// pattern returns a path with "*" or "**" for each part that varies. It takes a binding's template, or a method's path.
func pattern(path string) string {
	return variable.ReplaceAllStringFunc(path, func(text string) string {
		_, segments, found := strings.Cut(strings.TrimSuffix(text, "}"), "=")
		if !found {
			return "*"
		}
		return segments
	})
}

// request returns the message that a binding's body is, or nil.
func (d *descriptors) request(b binding) *message {
	input := d.messages[b.GetInputType()]
	if b.body == "*" || input == nil {
		return input
	}
	return d.messages[input.field(b.body).GetTypeName()]
}

// metadata returns the message that is the metadata of a binding's long-running operation, or nil.
func (d *descriptors) metadata(b binding) *message {
	const metadataType = 2
	return d.operationInfo(b, metadataType)
}

// result returns the message with which a binding's long-running operation ends, or nil if it ends with nothing.
func (d *descriptors) result(b binding) *message {
	const responseType = 1
	m := d.operationInfo(b, responseType)
	if m == nil || m.fullName == ".google.protobuf.Empty" {
		return nil
	}
	return m
}

// operationInfo returns the message that a field of the option google.longrunning.operation_info names, or nil.
// The option is read by its field numbers, because its Go package would bring in gRPC.
func (d *descriptors) operationInfo(b binding, field protowire.Number) *message {
	const option = 1049
	options := b.GetOptions().ProtoReflect().GetUnknown()
	name := string(bytesField(bytesField(options, option), field))
	if m := d.messages["."+b.protoPackage+"."+name]; m != nil {
		return m
	}
	return d.messages["."+name]
}

// bytesField returns the content of a string or a message within an encoded message, or nil.
func bytesField(encoded []byte, want protowire.Number) []byte {
	for {
		number, _, length := protowire.ConsumeField(encoded)
		if length < 0 {
			return nil
		}
		if number == want {
			content, _ := protowire.ConsumeBytes(encoded[protowire.SizeTag(number):])
			return content
		}
		encoded = encoded[length:]
	}
}
