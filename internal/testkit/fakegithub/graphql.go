package fakegithub

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

//go:embed schema.graphql
var schemaText string

var served = sync.OnceValue(func() *ast.Schema {
	return gqlparser.MustLoadSchema(&ast.Source{Name: "schema.graphql", Input: schemaText})
})

// An object holds a value or a resolver for each field, and its "__typename"
// where the schema leaves the type open.
type object map[string]any

// A resolver gives a field's value: a scalar, an object, a list of objects,
// nil or a problem.
type resolver func(arguments) any

type arguments map[string]any

func (a arguments) text(name string) string {
	text, _ := a[name].(string)
	return text
}

func (a arguments) number(name string) int {
	number, _ := strconv.Atoi(fmt.Sprint(a[name]))
	return number
}

func (a arguments) list(name string) []any {
	list, _ := a[name].([]any)
	return list
}

// allows reports whether a filter is absent or lists the value.
func (a arguments) allows(name, value string) bool {
	return a[name] == nil || a[name] == any(value) || slices.Contains(a.list(name), any(value))
}

type problem struct {
	Type       string `json:"type,omitempty"`
	Message    string `json:"message"`
	Path       []any  `json:"path,omitempty"`
	Extensions object `json:"extensions,omitempty"`
}

// A call is one GraphQL request being answered for one viewer.
type call struct {
	*Server
	viewer
	variables map[string]any
	problems  []problem
	mutations int
	// needsSignOn is set once SAML has kept something from the reply.
	needsSignOn bool
}

func (s *Server) routeGraphQL(r *http.Request) (Request, responder) {
	var body struct {
		Query     string
		Variables map[string]any
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		// A client that is killed can leave half a request.
		return Request{}, func(w http.ResponseWriter, _ viewer) { writeMessage(w, http.StatusBadRequest, "Problems parsing JSON") }
	}
	operation, variables, err := parseOperation(body.Query, body.Variables)
	if err != nil {
		s.check(fmt.Errorf("invalid document: %w\n%s", err, body.Query))
		return Request{}, func(w http.ResponseWriter, _ viewer) { writeProblem(w, problem{Message: err.Error()}) }
	}
	entry := Request{Name: operation.Name, Variables: body.Variables}
	c := &call{Server: s, variables: variables}
	root := c.queryRoot
	typeName := "Query"
	if operation.Operation == ast.Mutation {
		root = c.mutationRoot
		typeName = "Mutation"
		for _, field := range c.collect(nil, operation.SelectionSet, typeName) {
			entry.Mutations = append(entry.Mutations, field.Name)
		}
	}
	return entry, func(w http.ResponseWriter, who viewer) {
		c.viewer = who
		if c.turnedAway(w, r, operation) {
			return
		}
		reply := object{"data": c.complete(root(), ast.NamedType(typeName, nil), operation.SelectionSet, nil)}
		if len(c.problems) > 0 {
			reply["errors"] = c.problems
		}
		if c.needsSignOn {
			w.Header().Set("X-GitHub-SSO", "required; url="+c.signOnURL())
		}
		writeJSON(w, http.StatusOK, reply)
	}
}

func parseOperation(text string, given map[string]any) (*ast.OperationDefinition, map[string]any, error) {
	document, problems := gqlparser.LoadQueryWithRules(served(), text, nil)
	if len(problems) > 0 {
		return nil, nil, problems
	}
	if len(document.Operations) != 1 {
		return nil, nil, fmt.Errorf("%d operations", len(document.Operations))
	}
	variables, err := validator.VariableValues(served(), document.Operations[0], given)
	return document.Operations[0], variables, err
}

// collect flattens the fragments that apply to a type, and merges fields that
// share an alias.
func (c *call) collect(fields []*ast.Field, set ast.SelectionSet, typeName string) []*ast.Field {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			if !c.included(s.Directives) {
				continue
			}
			if i := slices.IndexFunc(fields, func(f *ast.Field) bool { return f.Alias == s.Alias }); i >= 0 {
				fields[i].SelectionSet = slices.Concat(fields[i].SelectionSet, s.SelectionSet)
			} else {
				fields = append(fields, new(*s))
			}
		case *ast.InlineFragment:
			if c.included(s.Directives) && fits(typeName, s.TypeCondition) {
				fields = c.collect(fields, s.SelectionSet, typeName)
			}
		case *ast.FragmentSpread:
			if c.included(s.Directives) && fits(typeName, s.Definition.TypeCondition) {
				fields = c.collect(fields, s.Definition.SelectionSet, typeName)
			}
		}
	}
	return fields
}

func (c *call) included(directives ast.DirectiveList) bool {
	return !slices.ContainsFunc(directives, func(d *ast.Directive) bool {
		return d.ArgumentMap(c.variables)["if"] == any(d.Name == "skip")
	})
}

func fits(typeName, condition string) bool {
	return condition == "" || slices.ContainsFunc(served().PossibleTypes[condition],
		func(possible *ast.Definition) bool { return possible.Name == typeName })
}

// complete cuts a resolved value down to what was selected.
func (c *call) complete(value any, kind *ast.Type, set ast.SelectionSet, path []any) any {
	switch value := value.(type) {
	case problem:
		value.Path = slices.Clone(path)
		c.problems = append(c.problems, value)
		return nil
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = c.complete(item, kind.Elem, set, append(path, i))
		}
		return list
	case object:
		return c.completeObject(value, kind.Name(), set, path)
	}
	return value
}

func (c *call) completeObject(source object, typeName string, set ast.SelectionSet, path []any) any {
	if named, ok := source["__typename"].(string); ok {
		typeName = named
	}
	source["__typename"] = typeName
	result := object{}
	for _, field := range c.collect(nil, set, typeName) {
		value, ok := source[field.Name]
		if !ok {
			c.check(fmt.Errorf("%s.%s is not modelled", typeName, field.Name))
		}
		if slices.Contains(c.rules.Hidden, typeName+"."+field.Name) {
			value = c.forbidden()
		} else if resolve, ok := value.(resolver); ok {
			value = resolve(field.ArgumentMap(c.variables))
		}
		value = c.complete(value, field.Definition.Type, field.SelectionSet, append(path, field.Alias))
		if value == nil && field.Definition.Type.NonNull {
			return nil
		}
		result[field.Alias] = value
	}
	return result
}

// lazy puts off a value until it is selected, which lets objects form cycles.
func lazy[T any](value func() T) resolver { return func(arguments) any { return value() } }

// connection pages through a list as GitHub does: never more than a hundred.
func connection[T, N any](items []T, node func(T) N) resolver {
	return func(args arguments) any {
		first := args.number("first")
		last := args.number("last")
		if (first == 0) == (last == 0) {
			return problem{Type: "MISSING_PAGINATION_BOUNDARIES", Message: "You must provide a `first` or `last` value."}
		}
		if max(first, last) > pageSize {
			return problem{Type: "EXCESSIVE_PAGINATION", Message: "Requesting more than 100 records on the connection."}
		}
		start := min(args.number("after"), len(items))
		end := min(start+first, len(items))
		if last > 0 {
			start, end = max(start, len(items)-last), len(items)
		}
		nodes := []any{}
		for _, item := range items[start:end] {
			nodes = append(nodes, node(item))
		}
		return object{
			"nodes": nodes, "totalCount": len(items), "issueCount": len(items),
			"pageInfo": object{"hasNextPage": end < len(items), "endCursor": strconv.Itoa(end)},
		}
	}
}

// orNull is null for a zero value.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
