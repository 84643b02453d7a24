package scenario

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/llm"
)

// A model small enough for CI reviews badly, so this asserts the mechanics only.
func TestRealOllamaReviewsAChange(t *testing.T) {
	url, model := os.Getenv("GRIPPY_TEST_OLLAMA"), os.Getenv("GRIPPY_TEST_MODEL")
	if url == "" || model == "" {
		t.Skip("no chat model: set GRIPPY_TEST_OLLAMA to the URL of an Ollama server, and GRIPPY_TEST_MODEL to a model in it")
	}
	const code = "def average(values):\n    total = sum(values)\n    return total / (len(values) - 1)\n"
	for provider, endpoint := range map[string]string{"ollama": url, "openai": url + "/v1"} {
		t.Run(provider, func(t *testing.T) {
			repo := gitrepo.New(t)
			repo.Write("README.md", "# Statistics\n").Commit("Begin")
			repo.Write("average.py", code).Write("logo.png", "\x89PNG\x00")
			u := newUser(t).In(repo.Dir).With("GRIPPY_ENDPOINT="+endpoint, "GRIPPY_CONTEXT_TOKENS=4096", "GRIPPY_EMBEDDING_MODEL=none")

			run := u.Run("review", "--provider", provider, "--model", model, "--effort", "quick", "--json")
			t.Log(run.Stderr, run.Stdout)
			got := decode[struct {
				Verdict  string
				Coverage struct {
					Files, Reviewed int
					Skipped         []struct{ Path, Reason string }
				}
				Findings []struct {
					Path, Placement, Severity, Title string
					Line                             int
				}
			}](run)

			// The file counts as read only if the answer held to the schema. The
			// one excuse is a tiny model rambling on to the output limit.
			c := got.Coverage
			read := c.Reviewed == 1 && len(c.Skipped) == 1 && got.Verdict != "INCOMPLETE"
			rambled := c.Reviewed == 0 && strings.Contains(fmt.Sprint(c.Skipped), llm.ErrAnswerCut.Error()) && got.Verdict != "PASS"
			skippedLogo := strings.Contains(fmt.Sprint(c.Skipped), "logo.png binary")
			explained := read || rambled
			if c.Files != 2 || !skippedLogo || !explained {
				t.Errorf("%s with coverage %+v", got.Verdict, c)
			}
			for _, f := range got.Findings {
				onALine := f.Line >= 1 && f.Line <= strings.Count(code, "\n")
				if f.Path != "average.py" || onALine != (f.Placement == "inline") || f.Title == "" || f.Severity == "" {
					t.Errorf("finding %+v", f)
				}
			}
		})
	}
}
