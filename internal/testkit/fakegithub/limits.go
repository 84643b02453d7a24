package fakegithub

import (
	"fmt"
	"net/http"

	"github.com/vektah/gqlparser/v2/ast"
)

// maxNodes is the most that GitHub lets one query ask for.
const maxNodes = 500_000

// turnedAway answers a request that GitHub would not run, or not finish.
func (c *call) turnedAway(w http.ResponseWriter, r *http.Request, operation *ast.OperationDefinition) bool {
	names := map[string]bool{}
	switch nodes := c.weigh(operation.SelectionSet, names); {
	case names[c.rules.Lacks]:
		writeProblem(w, problem{
			Message:    fmt.Sprintf("Field '%s' doesn't exist on its type", c.rules.Lacks),
			Path:       []any{string(operation.Operation) + " " + operation.Name, c.rules.Lacks},
			Extensions: object{"code": "undefinedField", "fieldName": c.rules.Lacks},
		})
	case nodes > maxNodes:
		c.check(fmt.Errorf("%s asks for %d nodes", operation.Name, nodes))
		writeProblem(w, problem{Type: "MAX_NODE_LIMIT_EXCEEDED", Message: "This query requests too many nodes."})
	case nodes > c.rules.Nodes:
		fail(w, r, BadGateway)
	default:
		return false
	}
	return true
}

// weigh counts nodes as GitHub does, by the page sizes asked for, and a file's
// text as a page. It notes the name of every field.
func (c *call) weigh(set ast.SelectionSet, names map[string]bool) (nodes int) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			nodes += c.weigh(s.SelectionSet, names)
		case *ast.FragmentSpread:
			nodes += c.weigh(s.Definition.SelectionSet, names)
		case *ast.Field:
			names[s.Name] = true
			args := arguments(s.ArgumentMap(c.variables))
			size := args.number("first") + args.number("last")
			if s.Name == "text" {
				size = pageSize
			}
			nodes += size + max(size, 1)*c.weigh(s.SelectionSet, names)
		}
	}
	return nodes
}
