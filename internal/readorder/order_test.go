package readorder_test

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestKindOf(t *testing.T) {
	for kind, paths := range map[readorder.Kind][]string{
		readorder.Source: {"main.go", "src/latest.py", "pay/test_helper.go", "docs/conf.py", "Contest.java", "internal/history.go", "bin/build.sh", "static/a.png"},
		readorder.Test: {
			"a_test.go", "test_a.py", "conftest.py", "src/a.spec.ts", "a.test.js", "src/test/java/A.java", "ATest.java",
			"Shop.Tests/A.cs", "spec/a_spec.rb", "spec/support/a.rb", "testdata/a.json", "tests/README.md",
		},
		readorder.Config: {"go.mod", "package.json", ".github/workflows/run-test.yml", "Makefile", "Dockerfile.dev", ".gitignore", "vite.config.ts", "requirements-dev.txt", "CMakeLists.txt"},
		readorder.Docs:   {"README.md", "LICENSE", "CHANGES.rst", "docs/a.png", "docs/how-to-test.md", "notes.TXT"},
	} {
		for _, path := range paths {
			if got := readorder.KindOf(path); got != kind {
				t.Errorf("%s is %s, want %s", path, got, kind)
			}
		}
	}
}

func added(path, text string) model.File {
	return model.File{Path: path, Status: model.Added, Hunks: diff.Hunks(nil, []byte(text), 3)}
}

func wantOrder(t *testing.T, files []model.File, want ...string) {
	t.Helper()
	order := readorder.Sort(files, func(f model.File) bool { return f.Path == "go.sum" })
	if !slices.Equal(order.Paths, want) {
		t.Errorf("order is %q, want %q", order.Paths, want)
	}
}

func TestSourceComesFirstThenTestsInTheirSubjectsOrder(t *testing.T) {
	wantOrder(t, []model.File{
		added("README.md", "Charge\n"),
		added("api.go", "func Serve() {\n\tpay.Charge()\n}\n"),
		added("api_test.go", "Serve()\n"),
		added("e2e/all_test.go", "Run()\n"),
		added("e2e/flow_test.go", "Charge()\n"),
		added("go.mod", "module a\n"),
		added("go.sum", "a\n"),
		added("pay/charge.go", "func Charge() {\n\tclient.send()\n}\n"),
		added("pay/client.go", "// Serve uses this.\nfunc (c *Client) send() {}\n"),
		added("pay/client_test.go", "Serve()\n"),
	}, "pay/client.go", "pay/charge.go", "api.go", "pay/client_test.go", "e2e/flow_test.go", "api_test.go", "e2e/all_test.go", "go.mod", "README.md", "go.sum")
}

func TestADefinitionComesBeforeItsUsers(t *testing.T) {
	for ending, definition := range map[string]string{
		".py":   "class A:\n    def charge(self):\n",
		".ts":   "export const charge = () => 1;\n",
		".java": "class A {\n  public int charge(int n) {\n",
		".c":    "static int charge(void)\n{\n",
		".rs":   "pub async fn charge() {\n",
	} {
		wantOrder(t, []model.File{added("a"+ending, "  if (charge(1)) {\n"), added("z"+ending, definition)}, "z"+ending, "a"+ending)
	}
}

func TestFilesThatUseEachOtherAreEachListedOnce(t *testing.T) {
	wantOrder(t, []model.File{
		added("a.go", "func one() { two() }\nfunc also() {}\n"),
		added("b.go", "func two() { one(); also(); three() }\n"),
		added("c.go", "func three() { four() }\n"),
		added("d.go", "func four() { two() }\n"),
	}, "a.go", "d.go", "c.go", "b.go")
}

func TestListedFilesAreSortedByKindAlone(t *testing.T) {
	wantOrder(t, []model.File{{Path: "a.md"}, {Path: "a_test.go"}, {Path: "z.go"}}, "z.go", "a_test.go", "a.md")
}
