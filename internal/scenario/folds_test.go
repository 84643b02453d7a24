package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

func TestDiffReportsFoldsKindsAndOrderAndNeverFoldsAFinding(t *testing.T) {
	t.Parallel()
	const header = "package pay\n\n"
	body := strings.TrimPrefix(retryOnFeature, header)
	repo := gitrepo.New(t).Write("pay/a.go", header+body).Write("pay/z.go", header).Write("go.sum", "a\n")
	repo.Write("pay/names.go", header+"func fetch() {}\nfunc one() { fetch() }\n").Commit("Start")
	repo.Branch("feature").Write("pay/a.go", header).Write("pay/z.go", header+body).Write("go.sum", "b\n").Write("README.md", "Pay\n").Commit("Move")
	repo.Write("pay/names.go", header+"func obtain() {}\nfunc one() { obtain() }\n").Write("pay/b.go", header+"var retry = Retry\n").Commit("Rename")
	u := newUser(t).In(repo.Dir)
	want := func(query, want string) {
		t.Helper()
		if got := strings.TrimSpace(u.Run("diff", "--jq", query).Stdout); got != want {
			t.Errorf("%s gives %s, want %s", query, got, want)
		}
	}
	want(`.order | join(" ")`, "pay/a.go pay/z.go pay/b.go pay/names.go README.md go.sum")
	want(`[.files[] | "\(.kind) \(.to_read)"] | join(", ")`, "docs 1, generated 2, source 0, source 3, source 2, source 0")
	want(`.files[0].folds`, "[]")
	want(`.files[4].folds[1]`, `{"kind":"rename","line":4,"other":null,"side":"RIGHT","start_line":4}`)
	want(`.files[5].folds`, `[{"kind":"moved","line":8,"other":{"line":8,"path":"pay/a.go","start_line":3},"side":"RIGHT","start_line":3}]`)

	u.Run("add", "--path", "pay/z.go", "--line", "5", "--body", "resp may be nil")
	want(`.files[5] | [.to_read, (.folds[] | .start_line, .line)]`, "[1,3,4,6,8]")
}
