package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
)

const genproto = "google.golang.org/genproto@v0.0.0-20261123191846-1e707ab9fbc2"

// sharedProtos are the modules of the messages that APIs import, and of the APIs and versions that have no module of their own.
var sharedProtos = []string{
	genproto,
	"google.golang.org/genproto/googleapis/api@v0.0.0-20261208174415-ec42e8b014cb",
	"cloud.google.com/go/containeranalysis@v0.22.0",
	"cloud.google.com/go/grafeas@v0.6.1",
}

// commonProtos are the folders, by module, of the messages that many APIs use, such as Operation, Policy and Date.
var commonProtos = []struct{ module, folder string }{
	{"cloud.google.com/go/iam@v1.15.1", "apiv1"},
	{"cloud.google.com/go/longrunning@v1.5.0", "autogen"},
	{genproto, "googleapis/type"},
	{"google.golang.org/genproto/googleapis/rpc@v0.0.0-20261208174415-ec42e8b014cb", "."},
}

// descriptors are those of some proto files. They are not linked, so a field's type may be missing.
type descriptors struct {
	files []*descriptorpb.FileDescriptorProto
	// The keys are full names, such as .google.type.Date.
	messages map[string]*message
	enums    map[string]*descriptorpb.EnumDescriptorProto
}

type message struct {
	*descriptorpb.DescriptorProto
	file     *descriptorpb.FileDescriptorProto
	fullName string
}

// localName returns the name within the package, such as Cluster.Node.
func (m *message) localName() string {
	return strings.TrimPrefix(m.fullName, "."+m.file.GetPackage()+".")
}

// field returns the field with a proto name, or nil.
func (m *message) field(name string) *descriptorpb.FieldDescriptorProto {
	for _, field := range m.Field {
		if field.GetName() == name {
			return field
		}
	}
	return nil
}

// A library reads descriptors from Go modules, and remembers them.
type library struct {
	modules modules
	named   []string // the modules that the manifests name
	common  *descriptors
	read    map[string]*descriptors // by module
	pooled  *descriptors
}

// pool returns the descriptors of the shared modules and of those that any manifest names. The latter are newer, and outrank them.
func (l *library) pool() (*descriptors, error) {
	if l.pooled != nil {
		return l.pooled, nil
	}
	pool := &descriptors{messages: map[string]*message{}, enums: map[string]*descriptorpb.EnumDescriptorProto{}}
	named := slices.DeleteFunc(slices.Clone(l.named), func(module string) bool { return slices.Contains(sharedProtos, module) })
	for _, module := range slices.Concat(sharedProtos, named) {
		d, err := l.descriptors(module)
		if err != nil {
			return nil, err
		}
		pool.files = append(pool.files, d.files...)
		maps.Copy(pool.messages, d.messages)
		maps.Copy(pool.enums, d.enums)
	}
	l.pooled = pool
	return pool, nil
}

// descriptors returns those in a module, together with the common ones.
func (l *library) descriptors(module string) (*descriptors, error) {
	if l.read[module] != nil {
		return l.read[module], nil
	}
	if l.common == nil {
		l.read = map[string]*descriptors{}
		l.common = &descriptors{messages: map[string]*message{}, enums: map[string]*descriptorpb.EnumDescriptorProto{}}
		for _, common := range commonProtos {
			if err := l.addFolder(l.common, common.module, common.folder); err != nil {
				return nil, err
			}
		}
	}
	d := &descriptors{messages: maps.Clone(l.common.messages), enums: maps.Clone(l.common.enums)}
	l.read[module] = d
	return d, l.addFolder(d, module, ".")
}

func (l *library) addFolder(d *descriptors, module, folder string) error {
	dir, err := l.modules.dir(module)
	if err != nil {
		return err
	}
	return filepath.WalkDir(filepath.Join(dir, folder), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".pb.go") {
			return err
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		file, err := descriptorIn(source)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if file != nil {
			d.add(file)
		}
		return nil
	})
}

func (d *descriptors) add(file *descriptorpb.FileDescriptorProto) {
	d.files = append(d.files, file)
	d.addTypes(file, "."+file.GetPackage(), file.MessageType, file.EnumType)
}

func (d *descriptors) addTypes(
	file *descriptorpb.FileDescriptorProto, scope string, messages []*descriptorpb.DescriptorProto, enums []*descriptorpb.EnumDescriptorProto,
) {
	for _, enum := range enums {
		d.enums[scope+"."+enum.GetName()] = enum
	}
	for _, m := range messages {
		name := scope + "." + m.GetName()
		d.messages[name] = &message{DescriptorProto: m, file: file, fullName: name}
		d.addTypes(file, name, m.NestedType, m.EnumType)
	}
}

// mapValue returns the field that describes the values of a map, or nil for a field that is not one.
func (d *descriptors) mapValue(field *descriptorpb.FieldDescriptorProto) *descriptorpb.FieldDescriptorProto {
	entry := d.messages[field.GetTypeName()]
	if entry == nil || !entry.GetOptions().GetMapEntry() {
		return nil
	}
	return entry.field("value")
}

// descriptorIn returns the descriptor that protoc-gen-go has written into a Go file, or nil if there is none.
// It is a sum of strings or, in older files, a slice of bytes. Reading it spares compiling a hundred modules.
func descriptorIn(source []byte) (*descriptorpb.FileDescriptorProto, error) {
	_, rest, found := bytes.Cut(source, []byte("_rawDesc = "))
	if !found {
		return nil, nil
	}
	text, _, _ := bytes.Cut(rest, []byte("\n\n"))
	expression, err := parser.ParseExpr(string(text))
	if err != nil {
		return nil, err
	}
	var raw []byte
	for node := range ast.Preorder(expression) {
		literal, ok := node.(*ast.BasicLit)
		if !ok {
			continue
		}
		// The parser has checked the literal.
		if literal.Kind == token.STRING {
			part, _ := strconv.Unquote(literal.Value)
			raw = append(raw, part...)
		} else {
			number, _ := strconv.ParseUint(literal.Value, 0, 8)
			raw = append(raw, byte(number))
		}
	}
	file := new(descriptorpb.FileDescriptorProto)
	return file, proto.Unmarshal(raw, file)
}
