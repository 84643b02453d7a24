package forge

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func numbered(lines int) string {
	var text strings.Builder
	for n := range lines {
		fmt.Fprintf(&text, "this is line number %d\n", n+1)
	}
	return text.String()
}

func manyFiles(count int) fakegithub.Files {
	files := fakegithub.Files{}
	for i := range count {
		files[fmt.Sprintf("src/%04d.txt", i)] = fmt.Sprintln("file", i)
	}
	return files
}

func mustLoad(t *testing.T, github *fakegithub.Server, pr *fakegithub.PullRequest) (*Comparison, model.Change) {
	t.Helper()
	comparison, err := signedIn(t, github).Changes(t.Context(), mustRead(t, github, pr))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(comparison.Close)
	change := comparison.Change()
	change.Files = nil
	err = comparison.Stream(t.Context(), func(f model.File) error {
		change.Files = append(change.Files, f)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return comparison, change
}

func TestCodeArrivesByteForByte(t *testing.T) {
	before := fakegithub.Files{
		"escapes.go": "a := \"\\u001b\"\n", "controls": "\x1b[2J\a\u0085\n", "crlf": "one\r\ntwo\r\n", "latin1": "caf\xe9\n",
		"unended": "end", "gone": "bye \xff\n", "a.txt": numbered(20), "long": numbered(30_000), "image": "\x00\x01",
	}
	after := fakegithub.Files{
		"escapes.go": "b := \"\\u001b\"\n", "controls": "\x1b[3J\a\u0085\n", "crlf": "one\r\n2\r\n", "latin1": "th\xe9\n",
		"unended": "the end", "gone": fakegithub.Deleted, "a.txt": fakegithub.Deleted, "日本 語.txt": numbered(21),
		"long": numbered(60_000), "image": "\x00\x02", "empty": "",
	}
	github := fakegithub.New(t)
	comparison, change := mustLoad(t, github, github.Repository("acme/shop", before).Open("All kinds", after))
	if renamed, _ := change.File("日本 語.txt"); len(change.Files) != 10 || renamed.OldPath != "a.txt" || renamed.Additions != 1 {
		t.Fatalf("%d files, renamed = %+v", len(change.Files), renamed)
	}
	before["日本 語.txt"], after["gone"] = before["a.txt"], ""
	for _, f := range change.Files {
		old, _ := comparison.Content(t.Context(), f, model.Left)
		current, err := comparison.Content(t.Context(), f, model.Right)
		if f.Path == "image" {
			if !f.Binary || !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("image = %+v, %v", f, err)
			}
			continue
		}
		applied, _ := diff.Apply(old, f.Hunks)
		if string(old) != before[f.Path] || string(current) != after[f.Path] || string(applied) != after[f.Path] {
			t.Errorf("%s: %.40q became %.40q, and by its hunks %.40q", f.Path, old, current, applied)
		}
	}
}

func TestFiftyOrdinaryFilesTakeThreeRequests(t *testing.T) {
	github := fakegithub.New(t)
	edited := manyFiles(50)
	for path := range edited {
		edited[path] += "more\n"
	}
	mustLoad(t, github, github.Repository("acme/shop", manyFiles(50)).Open("Edit", edited))
	if got := len(github.Requests()); got != 3 {
		t.Errorf("%d requests", got)
	}
}

func TestTheChangeIsMeasuredFromTheMergeBase(t *testing.T) {
	github, pr := smallPullRequest(t)
	pr.Repo.Commit("main", "Elsewhere", fakegithub.Files{"other.txt": "main moved on\n"})
	pr.Push("More", fakegithub.Files{"b.txt": "b\n"})
	if _, change := mustLoad(t, github, pr); len(change.Files) != 2 || change.Files[1].Path != "b.txt" {
		t.Errorf("files = %+v", change.Files)
	}
}

func TestFilesBeyondEachOfGitHubsListsAreAllRead(t *testing.T) {
	github := fakegithub.New(t)
	files := manyFiles(1000)
	files["z-gone"], files["z-edited"] = fakegithub.Deleted, "new\n"
	pr := github.Repository("acme/shop", fakegithub.Files{"z-gone": "bye\n", "z-edited": "old\n", "z-same": "x\n"}).Open("Many", files)
	_, paged := mustLoad(t, github, pr)
	github.Configure(func(r *fakegithub.Rules) { r.ListedFiles = 400 })
	_, cut := mustLoad(t, github, pr)
	if len(paged.Files) != 1002 || cut.Key() != paged.Key() || cut.Files[1000].Deletions != 1 {
		t.Errorf("%d files from pages and %d from trees, the last being %+v", len(paged.Files), len(cut.Files), cut.Files[len(cut.Files)-1])
	}
}

func TestAPushBetweenPagesIsNoticed(t *testing.T) {
	github := fakegithub.New(t)
	pr := github.Repository("acme/shop", nil).Open("Many", manyFiles(301))
	read := mustRead(t, github, pr)
	pr.Push("One more", fakegithub.Files{"a": "a\n"})
	if _, err := signedIn(t, github).Changes(t.Context(), read); !errors.Is(err, ErrHeadMoved) {
		t.Errorf("error = %v", err)
	}
}

func TestAPullRequestThatGitHubCountsAsTooLargeIsRefusedAtOnce(t *testing.T) {
	github, pr := smallPullRequest(t)
	long, wide := mustRead(t, github, pr), mustRead(t, github, pr)
	long.Additions, wide.ChangedFiles = diff.MaxPatchLines, diff.MaxPatchFiles+1
	before := len(github.Requests())
	for _, large := range []model.PullRequest{long, wide} {
		if _, err := signedIn(t, github).Changes(t.Context(), large); err == nil || !strings.Contains(err.Error(), "inside a clone") {
			t.Errorf("error = %v, want a refusal with the next step", err)
		}
	}
	if asked := github.Requests()[before:]; len(asked) > 0 {
		t.Errorf("it still asked for %+v", asked)
	}
}

func TestFilesThatTogetherPassTheLimitAreRefused(t *testing.T) {
	github := fakegithub.New(t)
	latin1 := strings.Repeat("caf\xe9\n", 10) // which must be downloaded
	pr := github.Repository("acme/shop", nil).Open("Two", fakegithub.Files{"a": latin1, "b": latin1 + latin1, "image": strings.Repeat("\x00", 999)})
	for name, tc := range map[string]struct {
		limit              diff.Size
		refused, downloads bool
	}{
		"at the limit":    {diff.Size{Bytes: 150, Lines: 30}, false, true},
		"a byte too many": {diff.Size{Bytes: 149, Lines: 30}, true, false},
		"a line too many": {diff.Size{Bytes: 150, Lines: 29}, true, true},
	} {
		t.Run(name, func(t *testing.T) {
			client, before := signedIn(t, github), len(github.Requests())
			client.largestChange = tc.limit
			comparison, err := client.Compare(t.Context(), pr.Ref().Repository, "main", pr.Head())
			if err != nil {
				t.Fatal(err)
			}
			defer comparison.Close()

			err = comparison.Stream(t.Context(), func(model.File) error { return nil })
			downloaded := slices.ContainsFunc(github.Requests()[before:], func(r fakegithub.Request) bool { return strings.Contains(r.Name, "/git/blobs/") })
			otherError := err != nil && !errors.Is(err, errTooLarge)
			if (err != nil) != tc.refused || otherError || downloaded != tc.downloads {
				t.Errorf("error = %v, downloaded = %v", err, downloaded)
			}
		})
	}
}
