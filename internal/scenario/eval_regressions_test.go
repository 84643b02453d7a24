package scenario

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/report"
)

func TestEvalPairsARegressionWithItsLaterFix(t *testing.T) {
	t.Parallel()
	m := meanModel(t)
	u := newUser(t).With(m.Env()...)
	repo := meanRepo(t)
	base := repo.Head()
	head := repo.Commit("Compute the mean")
	later := "# Added in between.\n" + meanAfter
	repo.Write("mean.py", later).Commit("Add a heading")
	repo.Write("mean.py", strings.Replace(later, "/ len(", "/ at_least_one(", 1)).Write("tests/test_mean.py", "GIVES_IT_AWAY\n")
	fix := repo.Commit("Guard the mean")

	change := `{"repo": "acme/%s", "base": %q, "head": %q, "cases": [{"at": {"path": "mean.py", "lines": [3, 3]}, "words": ["Zero"], "fix": %q}]}`
	with := func(fix string) string { return fmt.Sprintf(change, filepath.Base(repo.Dir), base, head, fix) }
	writeFile(t, filepath.Join(u.Dir, "regressions.json"), `{"changes": [`+with(fix)+", "+with("")+"]}")
	got := decode[report.Eval](u.Run("eval", "--json", "--regressions", "regressions.json", "--clones", filepath.Dir(repo.Dir)))

	if paired := got.Unfolded.Paired; paired.Pairs != 1 || paired.Score != 1 || len(got.Unpaired) != 1 {
		t.Errorf("%+v", got)
	}
	for _, request := range m.Requests() {
		if strings.Contains(request.Prompt(), "GIVES_IT_AWAY") || strings.Contains(request.Prompt(), "Added in between") {
			t.Errorf("the model was shown more than the fix: %s", request.Prompt())
		}
	}
}
