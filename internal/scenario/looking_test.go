package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

const (
	copyBefore = "def duplicate(src, dst):\n    write(dst, read(src))\n"
	copyAfter  = "def duplicate(dst, src):\n    write(dst, read(src))\n"
	backupCode = "from copier import duplicate\n\ndef backup(disk):\n    duplicate(disk.live, disk.spare)\n"
)

const mendedCall = "duplicate(disk.spare, disk.live)"

// citingModel blames the swapped parameters for their caller, until that is mended.
func citingModel(t *testing.T) *fakemodel.Server {
	m := fakemodel.Start(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		switch isMended := strings.Contains(r.Prompt(), mendedCall); {
		case r.Wants("findings") && !isMended:
			return fakemodel.JSON(map[string]any{"findings": []any{map[string]any{
				"path": "copier.py", "line": 1, "quote": "def duplicate(dst, src):", "see": "backup.py:4",
				"title": "The backup overwrites the live disk", "body": "Its caller has the old order.", "severity": "high",
			}}})
		case r.Wants("problem") && isMended:
			return fakemodel.JSON(map[string]any{"problem": "fixed", "fix": mendedCall, "reply": "none"})
		}
		return fakemodel.Nothing(r)
	})
	return m
}

func TestMendingOnlyTheCitedCallerClosesAFinding(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).Write("copier.py", copyBefore).Write("backup.py", backupCode)
	repo.Commit("Start")
	repo.Branch("feature").Write("copier.py", copyAfter).Commit("Put the destination first")
	u := newUser(t).In(repo.Dir).With(citingModel(t).Env()...)
	want := func(command, status, place string) {
		t.Helper()
		f := decode[reviewRun](u.Run(command, "--json")).Findings.One(t, "overwrites")
		if f.Status != status || !strings.HasSuffix(f.Body, "See `"+place+"`.") {
			t.Fatalf("after %s it is %s (%s) and says %q, want %s and %s", command, f.Status, f.Evidence, f.Body, status, place)
		}
	}
	want("review", "new", "backup.py:4")
	repo.Write("backup.py", "import os\n"+backupCode)
	want("sync", "persists", "backup.py:5")
	repo.Write("backup.py", strings.Replace(backupCode, "duplicate(disk.live, disk.spare)", mendedCall, 1))
	want("sync", "unverified", "backup.py:4")
	want("review", "addressed", "backup.py:4")
}

func TestAMachineThatKnowsNothingFollowsACitationToo(t *testing.T) {
	t.Parallel()
	github := fakegithub.New(t)
	pr := github.Repository("acme/shop", fakegithub.Files{"copier.py": copyBefore, "backup.py": backupCode}).
		Open("Swap", fakegithub.Files{"copier.py": copyAfter})
	m := citingModel(t)
	want := func(status string) {
		t.Helper()
		runner := newUser(t).In(pr.Repo.Clone()).With(github.Env(fakegithub.ActionsBot)...).With(m.Env()...)
		if f := decode[reviewRun](runner.Run("review", pr.String(), "--submit", "--json")).Findings.One(t, "overwrites"); f.Status != status {
			t.Fatalf("it is %s (%s), want %s", f.Status, f.Evidence, status)
		}
	}
	want("new")
	pr.Push("Mend the caller", fakegithub.Files{"backup.py": strings.Replace(backupCode, "duplicate(disk.live, disk.spare)", mendedCall, 1)})
	want("addressed")
	pr.Push("Document", fakegithub.Files{"README": "A shop.\n"})
	want("addressed")
	pr.Push("Revert the caller", fakegithub.Files{"backup.py": backupCode})
	want("persists")
}

func TestLookingAroundAPullRequestOutsideAClone(t *testing.T) {
	t.Parallel()
	github := fakegithub.New(t)
	pr := github.Repository("acme/shop", fakegithub.Files{"copier.py": copyBefore, "backup.py": backupCode}).
		Open("Swap", fakegithub.Files{"copier.py": copyAfter + "\ndef twice(a, b):\n    duplicate(b, a)\n"})
	u := newUser(t).With(github.Env("reviewer")...)
	u.Run("find", pr.String(), "--name", "duplicate").Prints("copier.py:1", "copier.py:5").Says("Partial")
	u.Run("sync", pr.String()) // so that the workbench opens from the store

	screen := u.Open(pr.String(), "--no-model").Sees("def twice").Press("G", "*").Sees("1 use", "partial", "definition").Press("q")
	screen.Loses("partial").Press("@").Sees("signature changed").Press("esc").Loses("signature changed")
	screen.Press("ctrl+o").Type("backup").Press("enter").Sees("disk.spare")
	screen.Press("G", "c").Sees("Comment on").Type("This caller was missed.").Press("ctrl+s").Sees("pending 1").Press("q").Quit()
	u.Run("submit", pr.String(), "--yes")
	wantText(t, pr.Reviews()[0].Body, "This caller was missed.", "backup.py#L4")
}

func TestADeletedLineOfOneCommitCanBeLookedUp(t *testing.T) {
	t.Parallel()
	const start = "from copier import duplicate\n\ndef backup(disk):\n"
	repo := gitrepo.New(t).Write("copier.py", copyBefore+"\ndef mirror(disk):\n    pass\n").Write("backup.py", backupCode)
	repo.Commit("Start")
	repo.Branch("feature").Write("backup.py", start+"    mirror(disk)\n").Commit("Use a mirror")
	repo.Write("backup.py", start+"    return None\n").Commit("Give up")
	screen := newUser(t).In(repo.Dir).Open("--no-model").Sees("return None", "checks only").Press(">").Sees("Use a mirror", "mirror(disk)")
	screen.Press("G", "k", "*").Sees("def duplicate(src, dst)", "in the base").Press("q").Loses("in the base")
	screen.Press(">").Sees("Give up", "return None").Press("G", "k").Click(terminal.Left, "mirror(disk)")
	screen.Sees("mirror ·", "def mirror(disk)").Press("q").Quit()
}
