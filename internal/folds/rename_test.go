package folds_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/folds"
)

func (files tree) renamed(from, to string) tree {
	after := tree{}
	for path, text := range files {
		after[path] = replace(text, from, to)
	}
	return after
}

func TestARenameFoldsAllButItsFirstPlace(t *testing.T) {
	for _, c := range []struct{ name, first, rest string }{
		{"function.go", "func fetch() {}", "// g calls fetch.\nfunc g() { fetch() }\n"},
		{"method.go", "func (c *C) fetch() {}", "func g(c *C) { c.fetch() }\n"},
		{"parameter.go", "func g(fetch int) {", "\tuse(fetch)\n}\n"},
		{"function.py", "def fetch():", "    pass\nx = fetch()\n"},
		{"constant.ts", "export const fetch = 1;", "use(fetch);\n"},
		{"function.c", "static int fetch(void) {", "  return fetch();\n}\n"},
		{"type.rs", "pub struct fetch;", "fn g(a: fetch) {}\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := tree{c.name: c.first + "\n" + c.rest}
			file := wantShown(t, before, before.renamed("fetch", "obtain"), "-"+c.first, "+"+replace(c.first, "fetch", "obtain"))[c.name]
			if fold := file.Folds[0]; fold.Kind != folds.Rename || fold.From != "fetch" || fold.To != "obtain" {
				t.Errorf("folded %+v", fold)
			}
		})
	}
}

func TestARenamedFieldFoldsWithItsRealignedNeighbours(t *testing.T) {
	wantShown(t,
		tree{"a.go": "type A struct {\n\tmax      int\n\tattempts []Attempt\n}\n", "b.go": "var n = a.max\n"},
		tree{"a.go": "type A struct {\n\tmostAttempts int\n\tattempts     []Attempt\n}\n", "b.go": "var n = a.mostAttempts\n"},
		"-max      int", "+mostAttempts int")
}

func TestARenameHidesNothingElse(t *testing.T) {
	before := tree{
		"pay/a.go": "func fetch() {}\n",
		"b.go":     "var a = pay.fetch(1)\nvar b = pay.fetch(2)\nvar c = \"fetch\"\nvar d = web.fetch()\n",
	}
	after := before.renamed("fetch", "obtain")
	after["b.go"] = replace(after["b.go"], "(2)", "(3)")
	after["c.go"], before["c.go"] = "var e = pay.obtain(4)\n", "var e = pay.fetch(4)\n"
	wantShown(t, before, after,
		"-var a = pay.fetch(1)", "-var b = pay.fetch(2)", `-var c = "fetch"`, "-var d = web.fetch()",
		"+var a = pay.obtain(1)", "+var b = pay.obtain(3)", `+var c = "obtain"`, "+var d = web.obtain()")
}

func TestARenamedVariableDoesNotHideARenamedLabel(t *testing.T) {
	for _, c := range []struct{ name, head, label, tail string }{
		{"argument.py", "def f(limit=3):", "get(url, limit=limit)", ""},
		{"argument.kt", "fun f(limit: Int) {", "get(limit = limit)", "}\n"},
		{"key.js", "function f(limit) {", "send({ limit: limit });", "}\n"},
		{"shorthand.ts", "function f(limit: number) {", "send({ id, limit });", "}\n"},
		{"field.go", "func f(limit int) {", "send(Page{limit: limit})", "}\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := tree{c.name: c.head + "\n  check(a, limit, b)\n  " + c.label + "\n  log(limit)\n" + c.tail}
			wantShown(t, before, before.renamed("limit", "most"),
				"-"+c.head, "-"+c.label, "+"+replace(c.head, "limit", "most"), "+"+replace(c.label, "limit", "most"))
		})
	}
}

func TestAnotherNameIsNoRename(t *testing.T) {
	const uses = "func f() {\n\ts.mu.Lock()\n}\nfunc g() {\n\ts.mu.Lock()\n}\n"
	for name, text := range map[string]string{
		"no definition changed":       uses,
		"a wrapper changed with them": "func (s *S) Lock() {\n\ts.mu.Lock()\n}\n" + uses,
		"a local has the same name":   "func h() {\n\tLock := 1\n}\n" + uses,
	} {
		t.Run(name, func(t *testing.T) { wantNoFolds(t, tree{"a.go": text}, tree{"a.go": replace(text, "Lock", "RLock")}) })
	}
	const defined = "func Lock() {}\nfunc f() { Lock() }\n"
	t.Run("the base had the name", func(t *testing.T) {
		const other = "func RLock() {}\n"
		wantNoFolds(t, tree{"a.go": defined, "b.go": other}, tree{"a.go": replace(defined, "Lock", "RLock"), "b.go": other})
	})
	t.Run("two names became one", func(t *testing.T) {
		both := defined + "func Hold() {}\nfunc g() { Hold() }\n"
		wantNoFolds(t, tree{"a.go": both}, tree{"a.go": both}.renamed("Lock", "Take").renamed("Hold", "Take"))
	})
	t.Run("the base cannot be searched", func(t *testing.T) {
		change := changeOf(tree{"a.go": defined}, tree{"a.go": replace(defined, "Lock", "RLock")})
		if found := find(t, change, folds.Code{}); found.ToRead() != 4 {
			t.Errorf("folded %+v", found)
		}
	})
}
