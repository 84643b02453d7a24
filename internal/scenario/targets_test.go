package scenario

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

const retryOnMain = "package pay\n\nfunc Retry() error {\n\treturn nil\n}\n"

const retryOnFeature = `package pay

func Retry() error {
	resp, err := send()
	defer resp.Body.Close()
	log("retrying")
	return err
}
`

// shopBranch is a repository whose checked-out branch "feature" changes pay/retry.go.
func shopBranch(t testing.TB) *gitrepo.Repo {
	t.Helper()
	repo := gitrepo.New(t).Write("pay/retry.go", retryOnMain).Write("README.md", "Shop\n")
	repo.Commit("Start")
	repo.Branch("feature").Write("pay/retry.go", retryOnFeature).Commit("Retry payments")
	return repo
}

// wantChanged requires the files of a target, as in "modified a.go +1 -0".
func wantChanged(u user, want string, target ...string) {
	u.t.Helper()
	const each = `[.files[] | "\(.status) \(.path) +\(.additions) -\(.deletions)"] | join(", ")`
	if got := strings.TrimSpace(u.Run(append([]string{"diff", "--jq", each}, target...)...).Stdout); got != want {
		u.t.Errorf("diff %q = %q, want %q", target, got, want)
	}
}

func TestEachLocalTargetShowsItsOwnChangeAndLeavesTheCloneAlone(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	repo.Checkout("main").Write("README.md", "Shop\nMoved on\n").Commit("Move main")
	repo.Checkout("feature").Write("staged.txt", "1\n").Git("add", "staged.txt")
	repo.Write("untracked.txt", "1\n2\n")
	clone := func() string { return repo.Read(".git/index") + repo.Git("for-each-ref") + repo.Read(".git/HEAD") }
	before := clone()

	u := newUser(t).In(repo.Path("pay"))
	wantChanged(u, "modified pay/retry.go +4 -1, added staged.txt +1 -0, added untracked.txt +2 -0")
	wantChanged(u, "added staged.txt +1 -0, added untracked.txt +2 -0", "--base", "HEAD")
	wantChanged(u, "added staged.txt +1 -0", "--staged")
	wantChanged(u, "modified pay/retry.go +4 -1", "main...feature")
	wantChanged(u, "modified README.md +0 -1, modified pay/retry.go +4 -1", "main..feature")
	wantChanged(u.Piping(u.Run("diff", "main...feature").Stdout), "modified pay/retry.go +4 -1", "--patch", "-")

	if clone() != before {
		t.Error("the index, a ref or HEAD changed")
	}
}

func TestAnUnusualCheckoutStillHasAChangeToReview(t *testing.T) {
	t.Parallel()
	u, repo := newUser(t), shopBranch(t)
	const edit = "modified pay/retry.go +4 -1"

	linked := filepath.Join(t.TempDir(), "linked")
	repo.Git("worktree", "add", "--detach", linked, "feature")
	wantChanged(u.In(linked), edit)
	wantChanged(u.In(repo.Clone("--depth=2").Dir), edit)

	fresh := gitrepo.New(t).Write("first.txt", "1\n")
	wantChanged(u.In(fresh.Dir), "added first.txt +1 -0")
	fresh.Commit("First")
	wantChanged(u.In(fresh.Dir), "added first.txt +1 -0")
	u.In(fresh.Dir).Run("diff").Says("last commit")
}

func TestEveryPatchOfTheCorpusGivesItsExpectedFiles(t *testing.T) {
	t.Parallel()
	dir, err := filepath.Abs(filepath.Join(root, "testdata", "patches"))
	text, readErr := os.ReadFile(filepath.Join(dir, "expected.json"))
	var expected map[string][]map[string]any
	if err != nil || readErr != nil || json.Unmarshal(text, &expected) != nil {
		t.Fatal(err, readErr)
	}
	u := newUser(t).In(dir)
	for name, want := range expected {
		result := u.Try("diff", "--json", "--patch", name)
		if want == nil {
			result.Exits(1).Says(name, "line ")
			continue
		}
		got := decode[struct{ Files []map[string]any }](result).Files
		for _, file := range got { // how a file is read is not in its patch
			delete(file, "kind")
			delete(file, "to_read")
			delete(file, "folds")
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestAMistypedTargetOrCommandSaysWhatToDo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Try("diff").Exits(1).Says("repository")
	u.Try("diff", "482").Exits(1).Says("-R OWNER/REPO")
	u = u.In(shopBranch(t).Dir)
	u.Try("reviw").Exits(1).Says(`did you mean "review"`)
	u.Try("diff", "feature").Exits(1).Says("main...feature")
	u.Try("diff", "main..nowhere").Exits(1).Says("nowhere")
	u.Try("diff", "--patch", "missing.diff").Exits(1).Says("missing.diff")
	u.Try("list", "--colour").Exits(1).Says("gh grippy list --help")
	u.Run("--version").Prints("gh grippy version")
}

func TestNotesSurviveTheFirstRemote(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	u := newUser(t).In(repo.Dir)
	note := u.Add("pay/retry.go", 5, "resp may be nil")
	repo.Git("remote", "add", "origin", "https://github.com/acme/shop.git")
	u.List().One(t, note.ID)
}

func TestGitIsSetToWorkBeforeTheSlowLibrariesInitialise(t *testing.T) {
	t.Parallel()
	trace := newUser(t).With("GODEBUG=inittrace=1").Run("--version").Stderr
	if ours, theirs := strings.Index(trace, "/internal/headstart @"), strings.Index(trace, "/chroma/v2/lexers @"); ours < 0 || ours > theirs {
		t.Error("package headstart is initialised after Chroma; has it, or package git, gained an import?")
	}
}
