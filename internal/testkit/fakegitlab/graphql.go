package fakegitlab

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

type graphQLRequest struct {
	Query     string
	Variables object
}

// A resolver is a field that takes arguments, or costs something.
type resolver func(arguments object) any

func graphQLEntry(body []byte) Request {
	var request graphQLRequest
	_ = json.Unmarshal(body, &request) // serving it reports what is wrong
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if err != nil || len(document.Operations) == 0 {
		return Request{}
	}
	operation := document.Operations[0]
	return Request{Name: fmt.Sprint(operation.Operation, " ", operation.Name), Writes: operation.Operation == ast.Mutation}
}

func (c *call) graphQL() {
	var request graphQLRequest
	c.decode(&request)
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if err != nil {
		c.check(err)
		return
	}
	if c.rules.NoGraphQL {
		c.forbidden()
		return
	}
	operation := document.Operations[0]
	root := c.queryRoot()
	if operation.Operation == ast.Mutation {
		root = c.mutationRoot()
	}
	c.reply(http.StatusOK, object{"data": selection{c, document, request.Variables}.of(root, operation.SelectionSet)})
}

// A selection picks from a value what one request asks for.
type selection struct {
	*call
	document  *ast.QueryDocument
	variables object
}

func (s selection) of(value any, set ast.SelectionSet) any {
	switch value := value.(type) {
	case []object:
		return fakehost.Objects(value, func(item object) object { return s.fields(item, set, object{}) })
	case object:
		if value != nil {
			return s.fields(value, set, object{})
		}
	}
	return value
}

func (s selection) fields(from object, set ast.SelectionSet, into object) object {
	for _, item := range set {
		switch item := item.(type) {
		case *ast.FragmentSpread:
			s.fields(from, s.document.Fragments.ForName(item.Name).SelectionSet, into)
		case *ast.Field:
			value, modelled := from[item.Name]
			if !modelled {
				s.t.Errorf("fake GitLab: no GraphQL field %s", item.Name)
			}
			if resolve, ok := value.(resolver); ok {
				value = resolve(s.arguments(item))
			}
			into[item.Alias] = s.of(value, item.SelectionSet)
		}
	}
	return into
}

func (s selection) arguments(field *ast.Field) object {
	arguments := object{}
	for _, argument := range field.Arguments {
		value, err := argument.Value.Value(s.variables)
		s.check(err)
		arguments[argument.Name] = value
	}
	return arguments
}

// connection gives at most a hundred nodes, whatever is asked.
func connection[T any](all []T, node func(T) object) resolver {
	const maxSize = 100
	return func(arguments object) any {
		number := func(name string, otherwise int) int {
			if n, err := strconv.Atoi(fmt.Sprint(arguments[name])); err == nil {
				return n
			}
			return otherwise
		}
		from := min(number("after", 0), len(all))
		if last := number("last", 0); last > 0 {
			from = max(len(all)-min(last, maxSize), 0)
		}
		to := min(from+min(number("first", maxSize), maxSize), len(all))
		return object{"nodes": fakehost.Objects(all[from:to], node), "pageInfo": object{"hasNextPage": to < len(all), "endCursor": strconv.Itoa(to)}}
	}
}
