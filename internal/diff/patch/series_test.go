package patch

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestASeriesGivesTheSameAsItsSquashedCommits(t *testing.T) {
	repo := gitrepo.New(t)
	for _, name := range []string{"twice", "moved", "undone", "doomed", "reborn"} {
		repo.Write(name, sample.Lines(name+" %d", 40))
	}
	base := repo.Commit("Begin")
	edit := func(name, from, to string) { repo.Write(name, strings.Replace(repo.Read(name), from+"\n", to+"\n", 1)) }

	edit("twice", "twice 20", "first try\nand more")
	edit("undone", "undone 3", "oops")
	edit("moved", "moved 2", "before the move")
	repo.Git("mv", "doomed", "renamed first")
	repo.Write("scratch", "x\n").Write("new", "one\n").Remove("reborn").Commit("First")

	edit("twice", "first try", "second try")
	edit("twice", "twice 38", "far away")
	edit("undone", "oops", "undone 3")
	repo.Git("mv", "moved", "there")
	repo.Remove("scratch").Remove("renamed first").Write("new", "one\ntwo").Commit("Second")

	edit("twice", "twice 1", "at\nthe\ntop")
	edit("there", "moved 30", "after the move")
	repo.Write("reborn", sample.Lines("reborn %d", 41)).Commit("Third")

	want := mustParse(t, string(repo.Output("diff", base, "HEAD")))
	for _, command := range []string{"format-patch --stdout", "format-patch --stdout --no-stat", "log -p", "log -p --reverse", "log -p --oneline --color"} {
		t.Run(command, func(t *testing.T) {
			got := mustParse(t, string(repo.Output(append(strings.Fields(command), base+"..HEAD")...)))
			slices.SortFunc(got, func(a, b model.File) int { return strings.Compare(a.Path, b.Path) })
			if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(model.Hunk{}, "Section")); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestComposedHunksLeadFromTheFirstVersionToTheLast(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	edit := func(content []byte) []byte {
		lines := slices.Collect(strings.Lines(string(content)))
		for range random.IntN(4) {
			at := random.IntN(len(lines) + 1)
			added := slices.Collect(strings.Lines(string(sample.RandomFile(random, random.IntN(3)))))
			lines = slices.Replace(lines, at, min(at+random.IntN(3), len(lines)), added...)
		}
		return []byte(strings.Join(lines, ""))
	}
	for range 2000 {
		first := sample.RandomFile(random, random.IntN(40))
		middle := edit(first)
		last, context := edit(middle), random.IntN(4)
		hunks, fits := compose(diff.Hunks(first, middle, context), diff.Hunks(middle, last, context))
		forwards, _ := diff.Apply(first, hunks)
		backwards, _ := diff.Revert(last, hunks)
		if !fits || string(forwards) != string(last) || string(backwards) != string(first) {
			t.Fatalf("%q to %q to %q gave\n%s", first, middle, last, diff.FormatHunks(hunks))
		}
	}
}
