package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

// A reviewRun is what the review command prints.
type reviewRun struct {
	Round, Score  int
	Head, Verdict string
	Coverage      struct {
		Files, Reviewed int
		Skipped         []struct{ Path, Reason string }
	}
	Findings findings
	Overview struct{ Text, Rating string }
	Cost     struct{ Calls int }
}

const (
	meanBefore = "def mean(values):\n    return 0\n"
	meanAfter  = "def mean(values):\n    total = sum(values)\n    return total / len(values)\n"
	meanFault  = "Divides by zero for an empty list"
)

// meanRepo has uncommitted work with one defect, on line 3 of mean.py.
func meanRepo(t *testing.T) *gitrepo.Repo {
	repo := gitrepo.New(t).Write("mean.py", meanBefore)
	repo.Commit("Start")
	return repo.Write("mean.py", meanAfter)
}

// meanModel finds that defect wherever it is shown it, but miscounts the line.
func meanModel(t *testing.T) *fakemodel.Server {
	m := fakemodel.Start(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		switch {
		case r.Wants("findings") && strings.Contains(r.Prompt(), "total / len(values)\n"):
			var found []map[string]any
			for _, part := range strings.Split(r.Prompt(), `# The change to "`)[1:] {
				if path, code, _ := strings.Cut(part, `"`); strings.Contains(code, "total / len(values)\n") {
					found = append(found, map[string]any{
						"path": path, "line": 1, "quote": "return total / len(values)", "title": meanFault, "body": "The length can be 0.",
						"category": "correctness", "severity": "high",
					})
				}
			}
			return fakemodel.JSON(map[string]any{"findings": append([]map[string]any{}, found...)})
		case r.Wants("problem"):
			return fakemodel.JSON(map[string]any{"problem": "fixed", "fix": "return total / max(len(values), 1)"})
		case r.Wants("overview"):
			return fakemodel.JSON(map[string]any{"overview": "It computes the mean.", "rating": "needs work"})
		case r.Schema == nil:
			return fakemodel.Text("Yes, callers may pass an empty list.")
		}
		return fakemodel.Nothing(r)
	})
	return m
}

func TestAReviewFindsADefectAndTheNextRoundSeesItFixed(t *testing.T) {
	t.Parallel()
	repo := meanRepo(t).Write("yarn.lock", "x\n")
	u := newUser(t).In(repo.Dir).With(meanModel(t).Env()...)

	first := decode[reviewRun](u.Run("review", "--json", "--overview").Says("on this machine", "read 1 of 2 files", `skipped: "yarn.lock": lock file`))
	f := first.Findings.One(t, meanFault)
	if f.Line != 3 || f.Placement != "inline" || first.Round != 1 || first.Score != 85 || first.Verdict != "PROVISIONAL" ||
		first.Head != repo.Head() || first.Overview.Rating != "needs work" {
		t.Fatalf("first run: %+v", first)
	}

	again := decode[reviewRun](u.Try("review", "--json", "--fail-on", "HIGH").Exits(3).Says("1 open finding at high or above"))
	if again.Cost.Calls != 0 || again.Round != 1 || len(again.Findings) != 1 {
		t.Fatalf("unchanged: %+v", again)
	}

	repo.Write("mean.py", strings.Replace(meanAfter, "len(values)", "max(len(values), 1)", 1))
	fixed := decode[reviewRun](u.Run("review", "--json", "--fail-on", "high"))
	if fixed.Round != 2 || fixed.Verdict != "PASS" || fixed.Findings.One(t, f.ID).Status != "addressed" {
		t.Errorf("after the fix: %+v", fixed)
	}
}

func TestWithNoModelTheChecksRunAndNothingPasses(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(meanRepo(t).Write("app.js", "debugger;\n").Dir)

	run := decode[reviewRun](u.Run("review", "--json").Says("No model read the code", "gh grippy doctor"))
	if run.Verdict != "INCOMPLETE" || run.Coverage.Reviewed != 0 || len(run.Coverage.Skipped) != 2 || run.Findings.One(t, "Debugger").Source != "check" {
		t.Errorf("run = %+v", run)
	}
	if said := u.Run("review", "--no-model").Prints("Debugger statement", "PASS (checks only)").Stderr; strings.Contains(said, "doctor") {
		t.Errorf("it still prompts for a model:\n%s", said)
	}
	u.Try("review", "--provider", "anthropic", "--model", "any").Exits(1).Says("ANTHROPIC_API_KEY").Prints("INCOMPLETE")
	u.Try("review", "--fail-on", "urgent").Exits(1).Says("critical, high, medium or low")
}

func TestAModelThatAnswersJunkPassesNothing(t *testing.T) {
	t.Parallel()
	m := fakemodel.Start(t)
	m.Answer(func(fakemodel.Request) fakemodel.Reply { return fakemodel.Text("LGTM {") })
	run := decode[reviewRun](newUser(t).In(meanRepo(t).Dir).With(m.Env()...).Run("review", "--json").Says(`not read: "mean.py"`))
	if run.Verdict != "INCOMPLETE" || len(run.Findings) > 0 || len(m.Requests()) != 2 {
		t.Errorf("%d requests, run = %+v", len(m.Requests()), run)
	}
}

func TestOllamaNeverCutsAPromptForASmallModel(t *testing.T) {
	t.Parallel()
	m := fakemodel.Start(t)
	m.Install(fakemodel.Model{Name: "small", ContextTokens: 4096})
	var long strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&long, "row_%d = 1\n", i)
	}
	u := newUser(t).In(meanRepo(t).Write("long.py", long.String()).Dir).With(m.Env()...)
	if run := decode[reviewRun](u.Run("review", "--json", "--model", "small")); run.Verdict != "PASS" {
		t.Errorf("run = %+v", run)
	}
	for _, r := range m.Requests() {
		if r.Truncated || len(r.Prompt())/4+r.MaxOutputTokens > r.ContextTokens {
			t.Fatalf("a prompt of %d bytes does not fit", len(r.Prompt()))
		}
	}
}

func TestTheModelsToolsReadNothingOutsideTheCommit(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("making a symbolic link needs a privilege")
	}
	outside := filepath.Join(t.TempDir(), "diary.txt")
	writeFile(t, outside, "dear diary\n")
	repo := gitrepo.New(t).Write(".gitignore", ".env\n").Write(".env", "dear diary\n").Write("notes.txt", "tracked words\n")
	if err := os.Symlink(outside, repo.Path("link")); err != nil {
		t.Fatal(err)
	}
	repo.Commit("Start")
	repo.Write("mean.py", meanAfter)

	m := fakemodel.Start(t)
	calls := []fakemodel.Call{{Name: "search", Arguments: `{"word": "dear"}`}}
	for _, path := range []string{"notes.txt", outside, "link", ".env", ".git/HEAD", "../" + filepath.Base(filepath.Dir(outside)) + "/diary.txt"} {
		calls = append(calls, fakemodel.Call{Name: "read_file", Arguments: fmt.Sprintf(`{"path": %q}`, path)})
	}
	m.Script(fakemodel.Reply{Calls: calls})
	newUser(t).In(repo.Dir).With(m.Env()...).With("GRIPPY_TOOLS=on").Run("review")

	if read := m.Requests()[1].Prompt(); !strings.Contains(read, "tracked words") || strings.Contains(read, "dear diary") || strings.Contains(read, "refs/heads") {
		t.Errorf("the model read:\n%s", read)
	}
}

func TestAFindingLikeOnesRejectedInThisRepositoryStartsFolded(t *testing.T) {
	t.Parallel()
	repo := meanRepo(t).Write("other.py", meanAfter)
	u := newUser(t).In(repo.Dir).With(meanModel(t).Env()...)
	for _, f := range decode[reviewRun](u.Run("review", "--json")).Findings {
		u.Run("reject", f.ID)
	}
	repo.Commit("Compute the mean")

	repo.Branch("next").Write("third.py", meanAfter)
	wantText(t, decode[reviewRun](u.Run("review", "--json")).Findings.One(t, meanFault).Folded, "You rejected 2 like it")
}

func TestReviewSubmitPostsTheModelsFindingOnce(t *testing.T) {
	t.Parallel()
	gh := fakegithub.New(t)
	pr := gh.Repository("acme/shop", fakegithub.Files{"mean.py": meanBefore}).Open("Compute the mean", fakegithub.Files{"mean.py": meanAfter})
	m := meanModel(t)
	for range 2 {
		u := newUser(t).With(gh.Env("reviewer")...).With(m.Env()...)
		if run := decode[reviewRun](u.Run("review", pr.String(), "--submit", "--json")); !run.Findings.One(t, meanFault).Posted {
			t.Errorf("run = %+v", run)
		}
	}
	if len(pr.Threads()) != 1 || !strings.Contains(m.Requests()[0].Prompt(), "> Compute the mean") {
		t.Errorf("threads %+v, from:\n%s", pr.Threads(), m.Requests()[0].Prompt())
	}

	newUser(t).With(gh.Env("reviewer")...).With(m.Env()...).Try("review", pr.String(), "--submit", "--model", "absent").Exits(1)
	wantText(t, fmt.Sprint(pr.Comments()), "CONFIG ERROR")
}

func TestAskingAboutAFindingAndUsingTheAnswers(t *testing.T) {
	t.Parallel()
	m := meanModel(t)
	u := newUser(t).In(meanRepo(t).Dir).With(m.Env()...)
	screen := u.Open().Sees(meanFault).Press("}", "E").Sees("What the model looked at", "Confidence 95%").Press("esc")

	screen.Press("K").Sees("Ask about mean.py:3").Type("Can it be empty?").Press("enter").Sees("callers may pass")
	screen.Press("e").Type(" Please guard it.").Press("ctrl+s").Sees("pending 1")
	screen.Press("U").Sees("It computes the mean.", "needs work").Press("e").Sees("The review's body", "**Rating:** needs work")
	screen.Press("ctrl+s").Loses("The review's body").Quit()

	if f := u.List().One(t, "an empty list. Please guard it."); f.Line != 3 || f.Source != "human" {
		t.Errorf("comment = %+v", f)
	}
	wantText(t, m.Requests()[2].Prompt(), meanFault, "Can it be empty?", "3 + ")
}

func TestEvalOnTheBuiltInCasesAndOnAClone(t *testing.T) {
	t.Parallel()
	u := newUser(t).With(meanModel(t).Env()...)
	type scores struct {
		Cases   int
		LeftOut []string `json:"left_out"`
		Engine  struct{ Precision, Recall float64 }
	}
	if got := decode[scores](u.Run("eval", "--json", "--only", "java/")); got.Cases != 16 || got.Engine.Recall != 0 {
		t.Errorf("built in: %+v", got)
	}

	repo := meanRepo(t)
	base, head := repo.Head(), repo.Commit("Compute the mean")
	line := `{"repo": "acme/%s", "pr": 1, "base": %q, "head": %q, "labels": [{"path": "mean.py", "start_line": 3, "line": 3}]}` + "\n"
	writeFile(t, filepath.Join(u.Dir, "labels.jsonl"), fmt.Sprintf(line+line, filepath.Base(repo.Dir), base, head, "absent", base, head))
	got := decode[scores](u.Run("eval", "--json", "--labels", "labels.jsonl", "--clones", filepath.Dir(repo.Dir)))
	if got.Cases != 1 || got.Engine.Precision != 1 || got.Engine.Recall != 1 || len(got.LeftOut) != 1 {
		t.Errorf("on a clone: %+v", got)
	}
}

func TestAReviewOfAnEmptyPatchSaysSo(t *testing.T) {
	newUser(t).Piping("\n").Run("review", "--no-model", "--patch", "-").Says("The change is empty")
}

func TestCodeThatGitTakesForBinaryIsNamedEvenWithNoModel(t *testing.T) {
	repo := meanRepo(t).Write("keys.ps1", "$\x00k\x00").Write("logo.png", "\x89PNG\x00")
	newUser(t).In(repo.Dir).Run("review", "--no-model").Says(`no check read 1 file, such as "keys.ps1"`)
}

func TestAFindingCitesTheCallerThatItBreaksAndAKeyOpensIt(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).
		Write("copy.py", "def duplicate(src, dst):\n    write(dst, read(src))\n").
		Write("nightly/backup.py", "from copy import duplicate\n\n\ndef back_up(live):\n    duplicate(live, live + '.bak')\n")
	repo.Commit("Start")
	repo.Write("copy.py", "def duplicate(dst, src):\n    write(dst, read(src))\n")
	m := fakemodel.Start(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		if !r.Wants("findings") || !strings.Contains(r.Prompt(), "live + '.bak'") {
			return fakemodel.Nothing(r)
		}
		return fakemodel.JSON(map[string]any{"findings": []map[string]any{{
			"quote": "duplicate(live, live + '.bak')", "title": "The backup overwrites the live file", "body": "A caller has the old order.",
		}}})
	})
	term := newUser(t).In(repo.Dir).With(m.Env()...).Open().Sees("The backup overwrites the live file", "See nightly/backup.py:5")
	term.Press("}").Sees("cited code").Press("m").Sees("def back_up(live):", "not part of this change")
	term.Press("esc").Sees("A caller has the old order.").Quit()
}
