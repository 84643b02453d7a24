//go:build measure

package review

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// TestReplayRemovedNames runs the check on the latest commits that changed code
// on the main line of each clone in $GRIPPY_CLONES, and logs each finding to be judged.
func TestReplayRemovedNames(t *testing.T) {
	clones := filepath.SplitList(os.Getenv("GRIPPY_CLONES"))
	each, err := strconv.Atoi(os.Getenv("GRIPPY_COMMITS"))
	if len(clones) == 0 || err != nil {
		t.Skip("set GRIPPY_CLONES to a list of clones, and GRIPPY_COMMITS to the commits to take from each")
	}
	for _, clone := range clones {
		list := exec.CommandContext(t.Context(), "git", "-C", clone, "rev-list", "--first-parent", "--min-parents=1", "-n", strconv.Itoa(each), "HEAD",
			"--", "*.go", "*.py", "*.js", "*.ts", "*.rs", "*.java", "*.rb", "*.c")
		listed, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		repo, err := git.Open(t.Context(), clone)
		if err != nil {
			t.Fatal(err)
		}
		var tally replayTally
		for commit := range strings.FieldsSeq(string(listed)) {
			tally.replay(t, repo, commit)
		}
		repo.Close()
		t.Logf("%s: %+v", filepath.Base(clone), tally)
	}
}

type replayTally struct{ commits, unreadable, removing, names, flagged int }

func (r *replayTally) replay(t *testing.T, repo *git.Repo, commit string) {
	comparison, err := repo.Range(t.Context(), commit+"^.."+commit)
	if err != nil {
		r.unreadable++
		return
	}
	loader := source.NewLoader(t.Context(), source.Git(comparison))
	defer loader.Close()
	snapshot, err := loader.Snapshot(t.Context())
	if err != nil { // a clone may lack its largest files
		r.unreadable++
		return
	}
	result, err := CheckRemovedNames(t.Context(), snapshot, loader.Tree(model.Right))
	if err != nil {
		t.Fatal(err)
	}
	r.commits++
	r.removing += min(len(result.removals), 1)
	r.names += len(result.removals)
	r.flagged += min(len(result.Found), 1)
	for _, f := range result.Found {
		t.Logf("%.10s %s: %s %q", commit, f.Anchor.Where(), f.Title, strings.Split(f.Body, "\n")[2:])
	}
}
