//go:build measure

package scenario

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

// A commentMove is where a real review comment was made, and where GitHub put it
// after later pushes. A ToLine of 0 is outdated.
type commentMove struct {
	Path       string
	FromCommit string `json:"from_commit"`
	FromLine   int    `json:"from_line"`
	ToCommit   string `json:"to_commit"`
	ToLine     int    `json:"to_line"`
}

func TestCommentsMoveAsTheyDidOnGitHub(t *testing.T) {
	source := os.Getenv("GRIPPY_TEST_SECP256K1")
	folder := os.Getenv("GRIPPY_TEST_DATA")
	if source == "" || folder == "" {
		t.Skip("needs GRIPPY_TEST_DATA, and GRIPPY_TEST_SECP256K1 set to a clone of bitcoin-core/secp256k1 with its pull requests' heads")
	}
	data, err := os.ReadFile(filepath.Join(folder, "comment-moves.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	// Sharing its objects brings the commits that no branch leads to.
	repo := gitrepo.At(t, t.TempDir())
	repo.Git("clone", "--shared", "--no-checkout", "--", source, ".")
	var tally struct{ rows, agreed, followedRewrite, followedSameText int }
	for line := range bytes.Lines(data) {
		var move commentMove
		if err := json.Unmarshal(line, &move); err != nil {
			t.Fatal(err)
		}
		tally.rows++
		if out, err := repo.Command("rev-list", "--no-walk", move.FromCommit, move.ToCommit).CombinedOutput(); err != nil {
			t.Logf("%+v is not measured: %v: %s", move, err, out)
			continue
		}
		got, sameText := replay(t, repo, move)
		switch {
		case got.Line == move.ToLine && (got.Line == 0 || got.Path == move.Path):
			tally.agreed++
		// GitHub gives up on a line that a diff touches. We follow it on purpose.
		case move.ToLine == 0 && sameText:
			tally.followedSameText++
		case move.ToLine == 0 && got.Status == "unverified":
			tally.followedRewrite++
		default:
			t.Errorf("%+v: we say %s:%d, %s", move, got.Path, got.Line, got.Status)
		}
	}
	t.Logf("%+v", tally)
	if tally.agreed == 0 {
		t.Error("nothing was measured")
	}
}

// replay comments on a branch at one commit, and syncs it at the other. The
// comment's file is put in the change by measuring from a base without it.
func replay(t *testing.T, repo *gitrepo.Repo, move commentMove) (got finding, sameText bool) {
	repo.Git("read-tree", move.FromCommit)
	repo.Git("update-index", "--force-remove", "--", move.Path)
	repo.Git("branch", "--force", "before", repo.Git("commit-tree", "-m", "Base", repo.Git("write-tree")))
	u := newUser(t).In(repo.Dir)
	repo.Git("branch", "--force", "pushed", move.FromCommit)
	u.Add(move.Path, move.FromLine, "A comment", "before..pushed")
	repo.Git("branch", "--force", "pushed", move.ToCommit)
	u.Run("sync", "before..pushed")
	got = u.List("before..pushed").One(t, "A comment")

	text := func(commit, path string, line int) string {
		return string(bytes.Split(repo.Output("show", commit+":"+path), []byte("\n"))[line-1])
	}
	return got, got.Line > 0 && text(move.FromCommit, move.Path, move.FromLine) == text(move.ToCommit, got.Path, got.Line)
}
