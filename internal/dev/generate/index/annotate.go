package main

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
)

// annotate adds what an API's own descriptors know: the proto package, operations' metadata and results, and which fields
// drop a zero or are in a oneof. What a version's descriptors lack comes from those of the others with its
// number, so that v1beta1 borrows from v1. The first message to have a field decides.
func annotate(api *discovery.API, d *descriptors) {
	p := newPairer(api, d)
	p.onMethod = func(method *discovery.Method, b binding) {
		metadata := d.metadata(b)
		if metadata != nil && method.Metadata == "" {
			method.Metadata = p.schemaOf(metadata)
			p.message(method.Metadata, metadata)
		}
		result := d.result(b)
		if result != nil && method.Result == "" {
			method.Result = cmp.Or(p.schemaOf(result), result.localName())
		}
	}
	known := map[*discovery.Schema]bool{}
	p.onField = func(field *discovery.Schema, descriptor *descriptorpb.FieldDescriptorProto, of *message) {
		if known[field] {
			return
		}
		known[field] = true
		field.Marks &^= discovery.DropsZero
		if api.Proto3 && field.HasZero() && !hasPresence(descriptor, of) {
			field.Marks |= discovery.DropsZero
		}
		if descriptor.OneofIndex != nil && !descriptor.GetProto3Optional() {
			field.Marks &^= discovery.Required
		}
	}
	for _, version := range append([]string{api.Version}, p.siblings()...) {
		matched := p.version(version)
		api.Package = p.inThisVersion(cmp.Or(api.Package, mainPackage(matched)))
	}
	p.common()
}

// mainPackage returns the proto package that stands for an API which may span several.
// Their names show only in operations, so it is the one with the most of those.
func mainPackage(bindings []binding) string {
	methodCounts, operationCounts := map[string]int{}, map[string]int{}
	for _, b := range bindings {
		methodCounts[b.protoPackage]++
		if b.GetOutputType() == operationMessage {
			operationCounts[b.protoPackage]++
		}
	}
	return cmp.Or(commonest(operationCounts), commonest(methodCounts))
}

// commonest returns the key with the highest count, or "" if there is none.
func commonest(counts map[string]int) (best string) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > counts[best] {
			best = key
		}
	}
	return best
}

// hasPresence reports whether a field tells a zero from no value. An optional field is in a oneof of its own.
func hasPresence(field *descriptorpb.FieldDescriptorProto, of *message) bool {
	return of.file.GetSyntax() != "proto3" || field.OneofIndex != nil || field.GetType() == descriptorpb.FieldDescriptorProto_TYPE_MESSAGE
}

// dropZeros marks every scalar as having no presence, for [annotate] to correct.
func dropZeros(api *discovery.API) {
	for _, name := range api.SchemaNames() {
		for _, field := range api.Schema(name).Fields {
			if field.HasZero() {
				field.Marks |= discovery.DropsZero
			}
		}
	}
}
