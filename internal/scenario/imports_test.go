package scenario

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/gh-grippy/gh-grippy/"

// layers lists the packages from the top down, as docs/architecture.md does. A
// package may import only those in lower layers, and its own sub-packages.
var layers = [][]string{
	{"."},
	{"internal/cli", "tui", "internal/headstart"},
	{"internal/mcp"},
	{"internal/report"},
	{"internal/inbox", "internal/prepush", "internal/agent", "internal/doctor", "internal/standing"},
	{"internal/analysis"},
	{"internal/app"},
	{"internal/submission"},
	{"internal/record"},
	{"internal/review", "internal/brief", "internal/hosts"},
	{"internal/lookups", "internal/pane", "internal/launch"},
	{"internal/folds", "internal/notebook"},
	{"internal/codenav"},
	{"internal/source", "internal/readorder"},
	{"internal/watch", "forge", "internal/store"},
	{"lifecycle", "llm", "internal/git", "internal/post"},
	{"internal/diff", "internal/config"},
	{"internal/safetext"},
	{"model"},
}

// owners names the one package that may import each library.
var owners = map[string]string{
	"charm.land/":                     "tui",
	"github.com/cli/go-gh/v2/pkg/api": "forge",
	"database/sql":                    "internal/store",
	"modernc.org/sqlite":              "internal/store",
	"github.com/ollama/":              "llm",
	"github.com/sashabaranov/":        "llm",
	"github.com/anthropics/":          "llm",
}

var (
	pure   = []string{"model", "lifecycle", "internal/watch", "internal/post", "internal/codenav", "internal/folds", "internal/readorder", "internal/notebook"}
	impure = []string{"os", "os/exec", "net", "net/http"}
)

func TestImportsPointOneWay(t *testing.T) {
	eachSourceFile(t, func(name string, file *ast.File) {
		family, layer := familyOf(path.Dir(name))
		if layer < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if ours, ok := strings.CutPrefix(imported, module); ok {
				if other, otherLayer := familyOf(ours); other != family && otherLayer <= layer {
					t.Errorf("%s imports %s, which is not below it", name, ours)
				}
			}
			for library, owner := range owners {
				if strings.HasPrefix(imported, library) && family != owner {
					t.Errorf("%s imports %s, which only %s may", name, imported, owner)
				}
			}
			if slices.Contains(pure, family) && slices.Contains(impure, imported) {
				t.Errorf("%s must do no I/O, and imports %s", name, imported)
			}
		}
	})
}

func TestOnlyPackageGitRunsGit(t *testing.T) {
	runners := map[string]bool{}
	eachSourceFile(t, func(name string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok && startsGit(call) {
				runners[path.Dir(name)] = true
			}
			return true
		})
	})
	if len(runners) != 1 || !runners["internal/git"] {
		t.Errorf("git is run from %v", runners)
	}
}

func startsGit(call *ast.CallExpr) bool {
	function, ok := call.Fun.(*ast.SelectorExpr)
	return ok && strings.HasPrefix(function.Sel.Name, "Command") && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		literal, ok := arg.(*ast.BasicLit)
		return ok && literal.Value == `"git"`
	})
}

// familyOf finds the listed package that a folder is, or lies in. The test kit
// is in none, so the product cannot import it.
func familyOf(dir string) (family string, layer int) {
	for layer, families := range layers {
		for _, family := range families {
			if dir == family || strings.HasPrefix(dir, family+"/") {
				return family, layer
			}
		}
	}
	return "", -1
}

// eachSourceFile visits the files of the product, for every system.
func eachSourceFile(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	notProduct := []string{".git", "testdata", "testkit", "scenario"}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(notProduct, entry.Name()):
			return filepath.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.SkipObjectResolution)
		if err == nil {
			visit(name, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
