package scenario

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// What the check says of a dense line. golangci-lint has no rule for these.
const (
	changeInHeader = "move this assignment out of the header"
	mixedOperators = "bracket or name the && within this ||"
	longCondition  = "name the parts of this condition"
	manyValues     = "give each of these values a line of its own"
)

const maxTerms = 3

func TestCodeIsPlain(t *testing.T) {
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go"):
			return nil
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, filepath.Join(root, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		findDense(file, strings.HasSuffix(name, "_test.go"), func(at token.Pos, advice string) {
			t.Errorf("%s:%d: %s", name, positions.Position(at).Line, advice)
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatCountsAsDense(t *testing.T) {
	for code, want := range map[string]string{
		"switch r.sent = true; {}":          changeInHeader,
		"if r.state, err = f(); ok {}":      changeInHeader,
		"switch x = f(); x.(type) {}":       changeInHeader,
		"if err = f(); err != nil {}":       "",
		"if x, ok := f(); ok {}":            "",
		"_ = a && b || c":                   mixedOperators,
		"_ = a || b && c":                   mixedOperators,
		"_ = (a && b) || c":                 "",
		"_ = a || b || c || d || e":         longCondition,
		"_ = (a && b) || !(c && d)":         longCondition,
		"a, b, c := 1, 2, 3":                manyValues,
		"failures, begun = 0, true":         manyValues,
		"x.score, rows = f(), g()":          manyValues,
		"x.score, y.rows = f(), g()":        manyValues,
		"out, flags := addOutput(), make()": manyValues,
		"start, end := a, b":                "",
		"x.start, x.end = min(a), max(b)":   "",
		"old, new := read(a), read(b)":      "",
		"a[i], b.c = b.c, a[i]":             "",
		"a, b, c = b, c, a":                 "",
		"for p, ok := a, true; ok; {}":      "",
		"for { p, ok := a, true }":          manyValues,
		"a, b, c := f()":                    "",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", fmt.Sprintf("package p; func _() { %s }", code), 0)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		findDense(file, false, func(_ token.Pos, advice string) { got += advice })
		if got != want {
			t.Errorf("%s: %q, want %q", code, got, want)
		}
	}
}

// findDense reports each dense line. A test may check or set many things at once.
func findDense(file *ast.File, isTest bool, report func(at token.Pos, advice string)) {
	var conditionEnd, loopHeaderEnd token.Pos
	ast.Inspect(file, func(node ast.Node) bool {
		if changesState(headerOf(node)) {
			report(node.Pos(), changeInHeader)
		}
		switch node := node.(type) {
		case *ast.BinaryExpr:
			if mixesOperators(node) {
				report(node.Pos(), mixedOperators)
			}
			if !isTest && node.Pos() >= conditionEnd && countTerms(node) > maxTerms {
				report(node.Pos(), longCondition)
				conditionEnd = node.End()
			}
		case *ast.ForStmt:
			loopHeaderEnd = node.Body.Pos() // it has room for only one statement at each end
		case *ast.AssignStmt:
			if !isTest && node.Pos() >= loopHeaderEnd && assignsUnrelated(node) {
				report(node.Pos(), manyValues)
			}
		}
		return true
	})
}

func headerOf(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

// changesState allows Go's usual "if err = f(); err != nil". A header that is no
// assignment is left to gocritic's initClause.
func changesState(header ast.Stmt) bool {
	assignment, ok := header.(*ast.AssignStmt)
	if !ok || assignment.Tok == token.DEFINE {
		return false
	}
	return slices.ContainsFunc(spell(assignment.Lhs), func(target string) bool { return target != "err" && target != "_" })
}

func mixesOperators(e *ast.BinaryExpr) bool {
	isAnd := func(side ast.Expr) bool {
		binary, ok := side.(*ast.BinaryExpr)
		return ok && binary.Op == token.LAND
	}
	return e.Op == token.LOR && (isAnd(e.X) || isAnd(e.Y))
}

func countTerms(e ast.Expr) int {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return countTerms(e.X)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return countTerms(e.X) + countTerms(e.Y)
		}
	}
	return 1
}

// assignsUnrelated allows a swap, and a pair whose two halves look alike.
func assignsUnrelated(a *ast.AssignStmt) bool {
	isSwap := slices.Equal(slices.Sorted(slices.Values(spell(a.Lhs))), slices.Sorted(slices.Values(spell(a.Rhs))))
	switch {
	case len(a.Rhs) == 1 || isSwap:
		return false
	case len(a.Rhs) > 2:
		return true
	}
	return ownerOf(a.Lhs[0]) != ownerOf(a.Lhs[1]) || !alike(a.Rhs[0], a.Rhs[1])
}

// ownerOf is what a field belongs to, and is empty for a variable.
func ownerOf(target ast.Expr) string {
	if field, ok := target.(*ast.SelectorExpr); ok {
		return types.ExprString(field.X)
	}
	return ""
}

// alike is false for a flag beside something else, and for the results of two
// different functions.
func alike(a, b ast.Expr) bool {
	isFlag := func(e ast.Expr) bool { return slices.Contains([]string{"true", "false"}, types.ExprString(e)) }
	if isFlag(a) != isFlag(b) {
		return false
	}
	first, second := functionOf(a), functionOf(b)
	return first == "" || second == "" || first == second
}

// functionOf names the plain function that e calls, unless that gives a bound.
func functionOf(e ast.Expr) string {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return ""
	}
	if name, ok := call.Fun.(*ast.Ident); ok && !slices.Contains([]string{"min", "max", "len"}, name.Name) {
		return name.Name
	}
	return ""
}

func spell(list []ast.Expr) []string {
	var texts []string
	for _, e := range list {
		texts = append(texts, types.ExprString(e))
	}
	return texts
}
