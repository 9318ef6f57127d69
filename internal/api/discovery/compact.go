package discovery

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The parts of a Discovery document that matter here.
type (
	sourceDocument struct {
		sourceResource
		Name, Version, Revision, ServicePath string
		Schemas                              map[string]*sourceSchema
	}
	sourceResource struct {
		Methods   map[string]sourceMethod
		Resources map[string]sourceResource
	}
	sourceMethod struct {
		ID, HTTPMethod, Path, FlatPath string
		Parameters                     map[string]sourceParameter
		Request, Response              sourceSchema
	}
	sourceParameter struct {
		Location, Description, Pattern string
		Enum                           []string
	}
	sourceSchema struct {
		Ref                                string `json:"$ref"`
		Type, Format, Description, Default string
		Properties                         map[string]*sourceSchema
		Items, AdditionalProperties        *sourceSchema
		Enum                               []string
		ReadOnly, Deprecated               bool
	}
)

// Compute marks many fields only in their prose. The words count where a
// description opens with them, not where it mentions them.
var (
	saysOutputOnly = regexp.MustCompile(`(?i)^(\[?(optional|required|deprecated)[.\]] ?)*\[?output[ -]only[.\]]`)
	saysRequired   = regexp.MustCompile(`^(Immutable\. |Input only\. )*Required\. `)
	saysImmutable  = regexp.MustCompile(`^(Required\. |Optional\. |Input only\. )*Immutable\. `)
	saysInputOnly  = regexp.MustCompile(`(?i)^(\[?(optional|required|deprecated|immutable)[.\]] ?)*\[?input[ -]only[.\]]`)
)

// qualifiesRequired finds, anywhere in a description, a sign that a required field can be left out after all.
var qualifiesRequired = regexp.MustCompile(
	`(?i)\b(if|when|unless|except|either|otherwise|defaults?|deprecated|optional|ignored|one of the (following )?fields|` +
		`(at least|exactly|only) one of|(only|required) (for|in|on)|only (required|used)|not required|(can|may) be (empty|omitted))\b`)

var typesByFormat = map[string]Type{
	"int32": Int32, "uint32": Uint32, "int64": Int64, "uint64": Uint64, "float": Float, "double": Float,
	"byte": Bytes, "google-datetime": Timestamp, "google-duration": Duration,
}

// Compact turns a Discovery document into an API that is not yet linked. Every
// field keeps its zero value, since Discovery does not say which drop it.
func Compact(data []byte) (*API, error) {
	var source sourceDocument
	if err := json.Unmarshal(data, &source); err != nil {
		return nil, fmt.Errorf("not a Discovery document: %w", err)
	}
	if source.Name == "" || source.Version == "" || len(source.Schemas) == 0 {
		return nil, errors.New("not a Discovery document: it needs a name, a version and schemas")
	}
	api := &API{
		Name: source.Name, Version: source.Version, Revision: source.Revision,
		Proto3:  source.ServicePath == "", // the older APIs have their name in the path
		schemas: map[string]*Schema{},
	}
	for name, schema := range source.Schemas {
		api.schemas[name] = api.compactSchema(schema)
	}
	api.addMethods(source.sourceResource)
	slices.SortFunc(api.Methods, func(a, b *Method) int { return cmp.Compare(a.ID, b.ID) })
	return api, nil
}

func (api *API) addMethods(resource sourceResource) {
	for _, source := range resource.Methods {
		method := &Method{
			ID: source.ID, HTTP: source.HTTPMethod,
			Path:    api.pathOf(source),
			Request: source.Request.Ref, Response: source.Response.Ref,
			Enums: map[string]*Schema{},
		}
		for _, name := range slices.Sorted(maps.Keys(source.Parameters)) {
			parameter := source.Parameters[name]
			if parameter.Location != "query" {
				continue
			}
			method.Query = append(method.Query, name)
			if api.Proto3 && len(parameter.Enum) > 0 {
				method.Enums[name] = &Schema{Type: String, Enum: parameter.Enum}
			}
			if saysRequired.MatchString(parameter.Description) {
				method.Required = append(method.Required, name)
			}
		}
		api.Methods = append(api.Methods, method)
	}
	for _, nested := range resource.Resources {
		api.addMethods(nested)
	}
}

// pathOf returns a method's path below the version, with a parameter for each segment that varies.
func (api *API) pathOf(source sourceMethod) string {
	path := cmp.Or(source.FlatPath, source.Path)
	for name, parameter := range source.Parameters {
		// The flat path has one segment for a parameter that ends in any number of them.
		if strings.HasSuffix(parameter.Pattern, ".*$") {
			_, after, _ := strings.Cut(source.Path, "{+"+name+"}")
			start, isFlat := strings.CutSuffix(path, "}"+after)
			if isFlat {
				path = start + wildcard + after
			}
		}
	}
	return regexp.MustCompile(`^(\w+/)?`+regexp.QuoteMeta(api.Version)+`/`).ReplaceAllStringFunc(path, func(start string) string {
		if strings.HasPrefix(start, "api/") { // Kubernetes' own prefix, which Cloud Run has beside the usual one
			return start
		}
		return ""
	})
}

func (api *API) compactSchema(source *sourceSchema) *Schema {
	switch {
	case source == nil:
		return &Schema{Type: "any"}
	case source.Ref != "":
		return &Schema{Ref: source.Ref}
	case source.Type == "array":
		return &Schema{Type: List, Elem: api.compactSchema(source.Items)}
	case source.AdditionalProperties != nil:
		return &Schema{Type: Map, Elem: api.compactSchema(source.AdditionalProperties)}
	case source.Type == "object":
		message := &Schema{Type: Message, Fields: map[string]*Schema{}}
		for name, field := range source.Properties {
			if field != nil {
				message.Fields[name] = api.compactField(name, field)
			}
		}
		return message
	case source.Type == "boolean":
		return &Schema{Type: Bool}
	}
	return &Schema{Type: cmp.Or(typesByFormat[source.Format], Type(source.Type)), Enum: source.Enum}
}

func (api *API) compactField(name string, source *sourceSchema) *Schema {
	field := api.compactSchema(source)
	if source.ReadOnly || saysOutputOnly.MatchString(source.Description) {
		field.Marks |= OutputOnly
	}
	if saysInputOnly.MatchString(source.Description) {
		field.Marks |= InputOnly
	}
	if api.Proto3 && isRequired(source) {
		field.Marks |= Required
	}
	if api.Proto3 && saysImmutable.MatchString(source.Description) {
		field.Marks |= Immutable
	}
	if name == "kind" {
		field.Default = source.Default
	}
	return field
}

// isRequired errs towards false, because a wrong refusal is worse than a missing one.
func isRequired(field *sourceSchema) bool {
	return saysRequired.MatchString(field.Description) && !qualifiesRequired.MatchString(field.Description) &&
		!field.Deprecated && field.Default == ""
}
