package main

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
)

// numberEnums gives the enums of an API's fields and query parameters the numbers that the descriptors have for them.
// It borrows none from another version: Filestore's tiers, for one, have other numbers in v1beta1 than in v1.
func numberEnums(api *discovery.API, d *descriptors) {
	p := newPairer(api, d)
	p.onField = func(field *discovery.Schema, descriptor *descriptorpb.FieldDescriptorProto, _ *message) {
		number(itemOf(field), d.enums[d.itemType(descriptor)])
	}
	p.onMethod = func(method *discovery.Method, b binding) {
		p.message(method.Metadata, d.metadata(b))
		for name, parameter := range method.Enums {
			number(parameter, d.enums[d.parameter(b, name).GetTypeName()])
		}
	}
	p.version(api.Version)
	p.common()
}

// number numbers an enum, unless an earlier descriptor has.
func number(schema *discovery.Schema, enum *descriptorpb.EnumDescriptorProto) {
	if enum == nil || len(schema.EnumNumbers) > 0 {
		return
	}
	schema.EnumNumbers = map[int]string{}
	for _, value := range slices.Backward(enum.Value) { // so that a name outranks its aliases
		if slices.Contains(schema.Enum, value.GetName()) {
			schema.EnumNumbers[int(value.GetNumber())] = value.GetName()
		}
	}
}

// parameter returns the field of a binding's request that a query parameter such as options.view stands for, or nil.
func (d *descriptors) parameter(b binding, name string) (field *descriptorpb.FieldDescriptorProto) {
	holder := d.messages[b.GetInputType()]
	for step := range strings.SplitSeq(name, ".") {
		if holder == nil {
			return nil
		}
		field = holder.field(discovery.SnakeCase(step))
		holder = d.messages[field.GetTypeName()]
	}
	return field
}
