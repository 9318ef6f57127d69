package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpsim/gcpsim/internal/api/discovery"
)

var (
	major          = regexp.MustCompile(`^v\d+`)
	packageVersion = regexp.MustCompile(`\.` + discovery.VersionPattern + `$`)
	commonPackage  = regexp.MustCompile(`^\.google\.(iam\.v1|longrunning|type|rpc)\.`)
	separators     = strings.NewReplacer(".", "", "_", "")
)

// fold makes .google.cloud.run.v2.Service and GoogleCloudRunV2Service the same.
func fold(name string) string { return strings.ToLower(separators.Replace(name)) }

// A pairer finds the descriptors of an API's methods and fields. One may be paired more than once, the best match first.
type pairer struct {
	*descriptors
	api      *discovery.API
	onMethod func(*discovery.Method, binding)
	onField  func(field *discovery.Schema, descriptor *descriptorpb.FieldDescriptorProto, of *message)

	schemaNames map[string]string // by their folded form
	paired      map[pair]bool
	bindings    map[string][]binding // by version
}

type pair struct{ schema, message string }

func newPairer(api *discovery.API, d *descriptors) *pairer {
	p := &pairer{descriptors: d, api: api, schemaNames: map[string]string{}, paired: map[pair]bool{}, bindings: map[string][]binding{}}
	for _, name := range api.SchemaNames() {
		p.schemaNames[fold(name)] = name
	}
	for _, b := range d.bindings(api.Name) {
		p.bindings[b.version] = append(p.bindings[b.version], b)
	}
	return p
}

// siblings returns the other versions with the API's number, as v1 is to v1beta1.
func (p *pairer) siblings() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.bindings)), func(version string) bool {
		return version == p.api.Version || major.FindString(version) != major.FindString(p.api.Version)
	})
}

// version pairs schemas with the messages of one version: through the methods, and then by name. It returns the bindings that it paired.
func (p *pairer) version(version string) (matched []binding) {
	byRoute := map[string]binding{}
	for _, b := range p.bindings[version] {
		byRoute[b.http+" "+pattern(b.template)] = b
	}
	packages := map[string]bool{}
	for _, method := range p.api.Methods {
		b, ok := byRoute[method.HTTP+" "+pattern(method.Path)]
		if !ok {
			continue
		}
		matched = append(matched, b)
		packages[b.protoPackage] = true
		p.message(method.Request, p.request(b))
		p.message(method.Response, p.messages[b.GetOutputType()])
		p.onMethod(method, b)
	}
	p.byName(func(m *message) bool { return packages[m.file.GetPackage()] })
	return matched
}

// common pairs the schemas that many APIs have, such as Policy.
func (p *pairer) common() {
	p.byName(func(m *message) bool { return commonPackage.MatchString(m.fullName) })
}

// byName pairs some messages with the schemas that are named after them.
func (p *pairer) byName(wanted func(*message) bool) {
	var names []string
	for name, m := range p.messages {
		if wanted(m) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		p.message(p.schemaOf(p.messages[name]), p.messages[name])
	}
}

func (p *pairer) inThisVersion(protoPackage string) string {
	return packageVersion.ReplaceAllString(protoPackage, "."+p.api.Version)
}

// schemaOf returns the name of the schema that is named after a message, with its package or without, or "".
func (p *pairer) schemaOf(m *message) string {
	for _, prefix := range []string{p.inThisVersion(m.file.GetPackage()), m.file.GetPackage(), ""} {
		if name, ok := p.schemaNames[fold(prefix+m.localName())]; ok {
			return name
		}
	}
	return ""
}

// message pairs the fields of a schema, and of those that it leads to.
func (p *pairer) message(name string, m *message) {
	schema := p.api.Schema(name)
	if schema == nil || m == nil || p.paired[pair{name, m.fullName}] {
		return
	}
	p.paired[pair{name, m.fullName}] = true
	for _, descriptor := range m.Field {
		if field, ok := schema.Fields[descriptor.GetJsonName()]; ok {
			p.onField(field, descriptor, m)
			p.message(itemOf(field).Ref, p.messages[p.itemType(descriptor)])
		}
	}
}

// itemOf returns the schema of each value in a list or a map, or else that of the field itself.
func itemOf(field *discovery.Schema) *discovery.Schema {
	if field.Elem != nil {
		return field.Elem
	}
	return field
}

// itemType returns the name of the message or enum that each value of a field is, or "".
func (d *descriptors) itemType(field *descriptorpb.FieldDescriptorProto) string {
	value := d.mapValue(field)
	if value != nil {
		return value.GetTypeName()
	}
	return field.GetTypeName()
}
