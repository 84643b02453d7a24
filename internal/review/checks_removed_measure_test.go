//go:build measure

package review

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// TestReplayRemovedNames runs the check on the latest commits that changed code
// on the main line of each clone in $GRIPPY_CLONES, and logs each finding to be judged.
// Then it takes back a commit's edit of one caller, which the check should notice.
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

type replayTally struct{ commits, unreadable, removing, names, flagged, planted, caught int }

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
	name, caller := mendedCaller(t, snapshot, loader.Tree(model.Right), result)
	if name == "" {
		return
	}
	r.planted++
	old, _ := snapshot.Content(caller, model.Left)
	snapshot.Change.Files = slices.DeleteFunc(slices.Clone(snapshot.Change.Files), func(f model.File) bool { return f.Path == caller })
	result, _ = CheckRemovedNames(t.Context(), snapshot, withOldFile{loader.Tree(model.Right), caller, old})
	if slices.ContainsFunc(result.Found, func(f model.Finding) bool { return strings.HasPrefix(f.Title, name+" ") }) {
		r.caught++
	} else {
		t.Logf("%.10s missed %s in %s", commit, name, caller)
	}
}

// mendedCaller finds a name that is gone at the head, and another file that used it.
func mendedCaller(t *testing.T, s lifecycle.Snapshot, tree source.Tree, checked RemovedNames) (name, path string) {
	base := codenav.New(s, tree, codenav.Filter{}).On(model.Left)
	for _, removal := range checked.removals {
		if !removal.Unused || removal.Redefined {
			continue
		}
		found, _ := base.Lookup(t.Context(), codenav.Query{Name: removal.Name}, nil)
		for _, use := range found.Uses {
			file, _ := base.Changed(use.Path)
			if len(found.Definitions) == 1 && file.Status == model.Modified && file.Path != removal.Path {
				return removal.Name, file.Path
			}
		}
	}
	return "", ""
}

// withOldFile is a tree in which one file has other content.
type withOldFile struct {
	source.Tree
	path    string
	content []byte
}

func (w withOldFile) Read(ctx context.Context, path string) ([]byte, error) {
	if path == w.path {
		return w.content, nil
	}
	return w.Tree.Read(ctx, path)
}

func (w withOldFile) Search(ctx context.Context, pattern source.Pattern, found func(string) error) error {
	return errors.Join(found(w.path), w.Tree.Search(ctx, pattern, found))
}
