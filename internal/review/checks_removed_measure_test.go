//go:build measure

package review

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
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

type replayTally struct {
	commits, removing, names, flagged int
	// planted counts the files that were left out of a commit, and caught those that got a finding.
	planted, caught int
}

func (r *replayTally) replay(t *testing.T, repo *git.Repo, commit string) {
	comparison, err := repo.Range(t.Context(), commit+"^.."+commit)
	if err != nil {
		t.Fatal(err)
	}
	loader := source.NewLoader(t.Context(), source.Git(comparison))
	defer loader.Close()
	snapshot, err := loader.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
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
	r.plant(t, snapshot, loader.Tree(model.Left), result)
}

// plant makes the mistake that the check is for: of a commit that removed a name
// with all its uses, it leaves out one other file that called it.
func (r *replayTally) plant(t *testing.T, s lifecycle.Snapshot, base source.Tree, real RemovedNames) {
	for _, removal := range real.removals {
		caller := slices.IndexFunc(s.Change.Files, func(f model.File) bool {
			before, _ := s.Content(f.Path, model.Left)
			other := f.Status == model.Modified && f.Path != removal.Path && filepath.Ext(f.Path) == filepath.Ext(removal.Path)
			return other && strings.Contains(string(before), removal.Name+"(")
		})
		if caller < 0 || !removal.Unused {
			continue
		}
		s.Change.Files = slices.Delete(slices.Clone(s.Change.Files), caller, caller+1)
		result, err := CheckRemovedNames(t.Context(), s, base)
		if err != nil {
			t.Fatal(err)
		}
		r.planted++
		if slices.ContainsFunc(result.Found, func(f model.Finding) bool { return strings.HasPrefix(f.Title, removal.Name+" ") }) {
			r.caught++
		} else {
			t.Logf("missed %s.%s of %s at %.10s", removal.Owner, removal.Name, removal.Path, s.Change.Head)
		}
		return
	}
}
