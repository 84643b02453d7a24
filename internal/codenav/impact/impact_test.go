package impact_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/impact"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

type files map[string]string

// changing gives a repository in which some files are rewritten.
func changing(base, edits files) (*codenav.Codebase, model.Change) {
	var change model.Change
	tree := source.MemoryTree{}
	for path, text := range base {
		tree[path] = []byte(text)
	}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		tree[path] = []byte(edits[path])
		change.Files = append(change.Files, model.File{Path: path, Status: model.Modified, Hunks: diff.Hunks([]byte(base[path]), tree[path], 3)})
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		if side == model.Left {
			return []byte(base[path]), true
		}
		return tree[path], true
	}
	return codenav.New(lifecycle.Snapshot{Change: change, Content: content}, tree, codenav.Filter{}), change
}

func TestARemovedNameIsUsedOnlyWhereItCanMeanNothingElse(t *testing.T) {
	const (
		goPackage = "package pay\n"
		goSend    = goPackage + "\nfunc Send() {}\n"
		pyRate    = "def tax_rate():\n    return 1\n"
		pyCaller  = "from rates import tax_rate\n\ntax_rate()\n"
	)
	goCaller := func(call string) string { return goPackage + "\nfunc run() {\n\t" + call + "\n}\n" }
	for name, tc := range map[string]struct {
		// home holds the definition before the change, and after it only left.
		home, before, left string
		user, using        string
		want               int
	}{
		"Go, in its package":       {"pay/a.go", goSend, goPackage, "pay/b.go", goCaller("Send()"), 1},
		"Go, through its package":  {"pay/a.go", goSend, goPackage, "api/b.go", "package api\nimport \"shop/pay\"\nvar _ = pay.Send()\n", 1},
		"Go, a library's":          {"pay/a.go", goSend, goPackage, "api/b.go", goCaller("smtp.Send()"), 0},
		"Go, a comment and string": {"pay/a.go", goSend, goPackage, "pay/b.go", goCaller(`log("Send()") // Send()`), 0},
		"Go, defined elsewhere":    {"pay/a.go", goSend, goPackage, "pay/b.go", goCaller("Send()") + "\nfunc Send() {}\n", 0},
		"Go, now built in":         {"pay/a.go", goPackage + "\nfunc min() {}\n", goPackage, "pay/b.go", goCaller("min(1, 2)"), 0},
		"Go, a common method":      {"pay/a.go", goPackage + "\nfunc (c Conn) Close() {}\n", goPackage, "pay/b.go", goCaller("file.Close()"), 0},
		"Go, a particular method":  {"pay/a.go", goPackage + "\nfunc (c Conn) DropAll() {}\n", goPackage, "pay/b.go", goCaller("conn := pool.Get()\n\tconn.DropAll()"), 1},
		"Go, a declared receiver": {
			"pay/a.go", goPackage + "type Conn struct{}\nfunc (c Conn) Close() {}\n", goPackage + "type Conn struct{}\n",
			"pay/b.go", goPackage + "import \"os\"\nfunc run(c *Conn, f *os.File) {\n\tc.Close()\n\tf.Close()\n}\n", 1,
		},
		"Go, a library's receiver": {
			"pay/a.go", goPackage + "\nfunc (c Conn) DropAll() {}\n", goPackage,
			"pay/b.go", goPackage + "import \"x.org/kv\"\nfunc run(db *kv.DB) {\n\tdb.DropAll()\n}\n", 0,
		},
		"Python, an alias in a signature": {"kinds.py", "Url = str\n", "", "api.py", "from kinds import Url\ndef get(at: Url):\n    pass\n", 2},
		"Python, a keyword argument":      {"rates.py", "rate = 1\nbill(rate=2)\n", "bill(rate=2)\n", "bill.py", "", 0},
		"Python, newly called":            {"rates.py", pyRate, "print(tax_rate())\n", "bill.py", "", 1},
		"Python, in a condition":          {"rates.py", "STRICT = 1\n", "", "bill.py", "from rates import STRICT\nif STRICT:\n    pass\n", 2},
		"Python, imported":                {"rates.py", pyRate, "", "bill.py", pyCaller, 2},
		"Python, from a library":          {"rates.py", pyRate, "", "bill.py", "import rates\nfrom vat import tax_rate\n\ntax_rate()\n", 0},
		"Python, now re-exported":         {"rates.py", pyRate, "from vat import tax_rate\n", "bill.py", pyCaller, 0},
		"Python, a parameter":             {"rates.py", pyRate, "", "bill.py", "import rates\ndef f(tax_rate):\n    tax_rate()\n", 0},
		"Python, a local":                 {"rates.py", pyRate, "", "bill.py", "import rates\ndef f():\n    tax_rate = g()\n    tax_rate()\n", 0},
		"Python, inherited": {
			"req.py", "class Req(Base):\n    x = 1\n    def get_json(self):\n        pass\n", "class Req(Base):\n    x = 1\n", "view.py", "req.get_json()\n", 0,
		},
		"Ruby, a stand-in for a built-in": {"old.rb", "RUBY_ENGINE = 'ruby' unless defined? RUBY_ENGINE\n", "", "app.rb", "puts RUBY_ENGINE\n", 0},
		"another language":                {"rates.py", pyRate, "", "bill.js", "import rates from 'rates'\ntax_rate()\n", 0},
		"JavaScript":                      {"cart.js", "export function total() {\n}\n", "", "pay.ts", "import { total } from './cart'\ntotal()\n", 2},
		"Java, static": {
			"a/Tax.java", "class Tax {\n  static int rate() {\n    return 1;\n  }\n}\n", "class Tax {\n}\n",
			"b/Bill.java", "class Bill {\n  int f() {\n    return Tax.rate();\n  }\n}\n", 1,
		},
		"Rust": {"src/tax.rs", "pub fn rate() {\n}\n", "", "src/bill.rs", "fn f() {\n    tax::rate();\n}\n", 1},
		"C":    {"tax.c", "int tax_rate(void)\n{\n}\n", "", "bill.c", "int f(void)\n{\n\treturn tax_rate();\n}\n", 1},
	} {
		t.Run(name, func(t *testing.T) {
			code, change := changing(files{tc.home: tc.before, tc.user: tc.using}, files{tc.home: tc.left})
			removals, err := impact.Removals(t.Context(), code, change)
			if err != nil || len(removals) != 1 || len(removals[0].Uses) != tc.want {
				t.Errorf("got %+v, %v; want one removal with %d uses", removals, err, tc.want)
			}
		})
	}
}

func TestATypeThatALibraryReplacesKeepsItsMethods(t *testing.T) {
	code, change := changing(files{
		"cache.py": "class Cache:\n    def drop_all(self):\n        pass\n",
		"app.py":   "from cache import Cache\nCache().drop_all()\n",
	}, files{"cache.py": "from diskcache import Cache\n"})
	removals, err := impact.Removals(t.Context(), code, change)
	if err != nil || len(removals) != 2 || len(removals[0].Uses)+len(removals[1].Uses) > 0 {
		t.Errorf("got %+v, %v; want two removals without uses", removals, err)
	}
}

func TestAnImplementationThatWasLeftBehindIsCounted(t *testing.T) {
	code, change := changing(files{
		"store.py": "class Store:\n    def put(self):\n        pass\n",
		"disk.py":  "from store import Store\nclass Disk(Store):\n    def put(self):\n        pass\n",
		"golf.py":  "class Golfer:\n    def put(self):\n        pass\n",
	}, files{"store.py": "class Store:\n    def put(self, key):\n        pass\n"})
	counts, err := impact.Counts(t.Context(), code, change)
	if err != nil || len(counts) != 1 || counts[0].Implementations != 1 {
		t.Errorf("got %+v, %v; want one implementation", counts, err)
	}
}

func TestAMethodThatNoLongerFitsItsInterfaceIsCounted(t *testing.T) {
	code, change := changing(files{
		"store.go": "package p\ntype Store interface {\n\tPut()\n}\n",
		"disk.go":  "package p\ntype Disk struct{}\nfunc (Disk) Put() {}\n",
	}, files{"store.go": "package p\ntype Store interface {\n\tPut(key int)\n}\n"})
	counts, err := impact.Counts(t.Context(), code, change)
	if err != nil || len(counts) != 1 || counts[0].Implementations != 1 {
		t.Errorf("got %+v, %v; want one implementation", counts, err)
	}
}

func TestUsesOutsideTheChangeAreCounted(t *testing.T) {
	code, change := changing(files{
		"a.go": "package p\n\nfunc send() {}\n\nfunc drop() {}\n\nfunc moved() {}\n\nfunc body() { one() }\n",
		"b.go": "package p\n\nfunc b() {\n\tsend()\n}\n",
		"c.go": "package p\n\nfunc c() {\n\tsend()\n\tsend()\n\tdrop()\n\tmoved()\n\tbody()\n}\n",
	}, files{
		"a.go": "package p\n\nfunc send(n int) {}\n\nfunc body() { two() }\n",
		"b.go": "package p\n\nfunc b() {\n\tsend(1)\n}\n\nfunc moved() {}\n",
	})
	counts, err := impact.Counts(t.Context(), code, change)
	var got []string
	for _, c := range counts {
		got = append(got, fmt.Sprint(c.Name, " ", c.Outside))
	}
	if want := []string{"send 2", "drop 1"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAMethodThatWentUpIntoABaseClassIsNotRemoved(t *testing.T) {
	const methods = "    def up(self):\n        pass\n    def wider(self):\n        pass\n    def lost(self):\n        pass\n"
	code, change := changing(files{
		"app.py":  "from base import App\nclass Flask(App):\n    name = 1\n" + methods,
		"base.py": "class App:\n    name = 0\n",
	}, files{
		"app.py": "from base import App\nclass Flask(App):\n    name = 1\n",
		"base.py": "class App:\n    name = 0\n    def up(self):\n        pass\n    def wider(self, n):\n        pass\n" +
			"class Stranger:\n    def lost(self):\n        pass\n",
	})
	counts, _ := impact.Counts(t.Context(), code, change)
	var got []string
	for _, c := range counts {
		got = append(got, fmt.Sprint(c.Name, " ", c.Moved))
	}
	symbols, err := code.ChangedSymbols(t.Context())
	for _, s := range impact.JoinMoves(t.Context(), code, symbols) {
		if s.Owner != "" {
			got = append(got, fmt.Sprintf("%s.%s %s", s.Owner, s.Name, s.Edit))
		}
	}
	want := []string{"wider true", "lost false", "Flask.lost removed", "App.up moved", "App.wider moved, signature changed", "Stranger.lost added"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
