package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

func parseGo(source string) Outline {
	files := token.NewFileSet()
	// After a syntax error the tree still holds all that could be read.
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution|parser.AllErrors)
	positions := files.File(file.FileStart)

	var symbols Outline
	add := func(name *ast.Ident, kind Kind, owner string, node ast.Node, body token.Pos) {
		// Unadjusted, since a //line directive speaks of another file.
		start := positions.PositionFor(node.Pos(), false)
		end := positions.PositionFor(node.End(), false)
		head, _, _ := strings.Cut(source[start.Offset:], "\n")
		if body.IsValid() {
			head = source[start.Offset:positions.Offset(body)]
		}
		symbols = append(symbols, Symbol{
			Name: name.Name, Kind: kind, Owner: owner,
			Signature: oneLine(strings.TrimRight(head, "{ \r")),
			Start:     start.Line, End: max(start.Line, end.Line),
		})
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			body := token.NoPos
			if node.Body != nil {
				body = node.Body.Lbrace
			}
			add(node.Name, Function, receiver(node), node, body)
		case *ast.TypeSpec:
			add(node.Name, Type, "", node, token.NoPos)
			symbols[len(symbols)-1].Signature = "type " + symbols[len(symbols)-1].Signature
		case *ast.ValueSpec:
			for _, name := range node.Names {
				add(name, Value, "", node, token.NoPos)
			}
		default:
			return true
		}
		return false
	})
	return symbols
}

// receiver is the first name in a method's receiver type: T in *T[K].
func receiver(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
