package review

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func (f files) edited(path, from, to string) files {
	return f.with(path, strings.Replace(f[path], from, to, 1))
}

// mirror has a function, and a caller in another folder.
var mirror = files{
	"mirror/copy.py":    "def duplicate(src, dst):\n    write(dst, read(src))\n",
	"nightly/backup.py": "from mirror.copy import duplicate\n\n\ndef back_up(live):\n    duplicate(live, live + '.bak')\n",
}

const mirrorCall = "duplicate(live, live + '.bak')"

func swapped(t *testing.T, base files) Subject {
	return changeOf(t, base, base.edited("mirror/copy.py", "(src, dst)", "(dst, src)"))
}

func TestWhatBearsOnAChangeIsAttached(t *testing.T) {
	far := strings.Repeat("def other():\n    pass\n\n", 40)
	long := "def settle():\n" + sample.Lines("    step(%d)", 70)
	for name, tc := range map[string]struct {
		base, head files
		want, not  string
	}{
		"a caller":                     {mirror, mirror.edited("mirror/copy.py", "(src, dst)", "(dst, src)"), mirrorCall, ""},
		"a caller of what was removed": {mirror, mirror.with("mirror/copy.py", "VERSION = 2\n"), mirrorCall, ""},
		"a constructor's caller": {
			files{"job.py": "class Job:\n    def __init__(self, name):\n        pass\n", "run.py": "from job import Job\nJob('nightly')\n"},
			files{"job.py": "class Job:\n    def __init__(self, name, owner):\n        pass\n"}, "Job('nightly')", ""},
		"another user of a field": {
			files{"ban.py": "def ban(b):\n    b.banned_ids.sort()\n" + far + "def admits(b):\n    return bisect(b.banned_ids)\n"},
			files{"ban.py": "def ban(b):\n    b.banned_ids.reverse()\n" + far + "def admits(b):\n    return bisect(b.banned_ids)\n"},
			"bisect(b.banned_ids)", ""},
		"a callee on an unchanged line, and its own": {
			files{
				"a.py": "from b import check\ndef pay(n):\n    check(n)\n    return 1\n",
				"b.py": "from c import limit\ndef check(n):\n    limit(n)\n", "c.py": "def limit(n):\n    assert n < 500\n",
			},
			files{"a.py": "from b import check\ndef pay(n):\n    check(n)\n    return 2\n"}, "assert n < 500", ""},
		"the changed part of a long callee": {
			files{"a.py": "from b import settle\n", "b.py": long + "    return 1\n"},
			files{"a.py": "from b import settle\nsettle()\n", "b.py": long + "    return late\n"}, "72 +     return late", "step(40)"},
		"no mock, and no test": {
			files{"a/mock_store.go": "package a\n\nfunc (m *Mock) Flush() { mocked() }\n", "a/a_test.go": "package a\n\nfunc x() { mocked(Save) }\n"},
			files{"a/a.go": "package a\n\nfunc Save() { open().Flush() }\n"}, "Flush", "mocked"},
		"no ignored file": {
			mirror.with(".grippy.yml", "ignore: [nightly/]\n"),
			mirror.edited("mirror/copy.py", "(src, dst)", "(dst, src)").with("nightly/new.py", "duplicate(1, 2)\n"), "(dst, src)", "nightly"},
		"no namesake": {
			mirror.with("other/x.py", "def duplicate(n):\n    pass\n"+far+"duplicate(namesake)\n"),
			mirror.edited("mirror/copy.py", "(src, dst)", "(dst, src)"), mirrorCall, "namesake"},
	} {
		t.Run(name, func(t *testing.T) {
			head := tc.base
			for path, text := range tc.head {
				head = head.with(path, text)
			}
			client := oneByOne(saying())
			reviewed(t, client, changeOf(t, tc.base, head), Options{})
			if p := client.asked()[0]; !p.has(tc.want) || (tc.not != "" && p.has(tc.not)) {
				t.Error(p.text())
			}
		})
	}
}

func TestAnAnswerIsRetiredWhenAnAttachedCallerChanges(t *testing.T) {
	for name, tc := range map[string]struct {
		from, to string
		calls    int
	}{
		"it changes":    {"'.bak'", "'.old'", 1},
		"it only moves": {"\n\n\n", "\n\n\nX = 1\n\n\n", 0},
	} {
		client, options := saying(), Options{Cache: &memoryCache{}}
		reviewed(t, client, swapped(t, mirror), options)
		client.asked()
		reviewed(t, client, swapped(t, mirror.edited("nightly/backup.py", tc.from, tc.to)), options)
		if calls := len(client.asked()); calls != tc.calls {
			t.Errorf("%s: %d calls", name, calls)
		}
	}
}

func TestAnAnswerIsRetiredWhenARelatedChunkOfItsPromptChanges(t *testing.T) {
	head := mirror.edited("mirror/copy.py", "(src, dst)", "(dst, src)").edited("nightly/backup.py", ".bak", ".old").with("z.py", "other = 1\n")
	client, options := saying(), Options{Cache: &memoryCache{}}
	reviewed(t, client, changeOf(t, mirror, head), options)
	client.asked()
	reviewed(t, client, changeOf(t, mirror, head.edited("nightly/backup.py", ".old", ".new")), options)
	if asked := client.asked(); len(asked) != 1 || !asked[0].reviews("mirror/copy.py") || asked[0].reviews("z.py") {
		t.Errorf("asked %+v", asked)
	}
}

func TestAFindingThatRestsOnOtherCodeSitsOnTheChangeAndCitesIt(t *testing.T) {
	named := at(1, "def duplicate(dst, src):", "The backup overwrites the live file")
	named.See = "backup.py:5"
	quotesCaller := at(5, mirrorCall, named.Title)
	quotesCaller.Suggestion = "duplicate(live + '.bak', live)"
	for name, raw := range map[string]rawFinding{"it names the place": named, "it quotes the place": quotesCaller} {
		client, options := saying(raw), Options{Cache: &memoryCache{}}
		for line, base := range []files{5: mirror, 6: mirror.edited("nightly/backup.py", "\n", "\n\n")}[5:] {
			found, _ := reviewed(t, client, swapped(t, base), options)
			f := found[0]
			cites := strings.HasSuffix(f.Body, fmt.Sprintf("See `nightly/backup.py:%d`.", line+5))
			if f.Anchor.Where() != "mirror/copy.py:1" || f.Anchor.Side != model.Right || !cites {
				t.Errorf("%s: found at %s: %s", name, f.Anchor.Where(), f.Body)
			}
			if f.Folded != "" || f.Suggestion != nil {
				t.Errorf("%s: found %+v", name, f)
			}
		}
		if calls := len(client.asked()); calls != 2 {
			t.Errorf("%s: %d calls", name, calls)
		}
	}
	named.See = "nightly/backup.py:1"
	if found, _ := reviewed(t, saying(named), swapped(t, mirror), Options{}); strings.Contains(found[0].Body, "See") {
		t.Errorf("it cites a line that the model never saw: %s", found[0].Body)
	}
}

func TestTheSecondPassGetsTheNamesInTheClaimAndDoubtFoldsNothing(t *testing.T) {
	base := files{"ping.go": pingBefore, "pool.go": "package health\n\nfunc drainPool() {\n\tmarker()\n}\n"}
	claim := closesEarly
	claim.Body = "Nothing calls drainPool, so the connection leaks."
	client := localModel(func(p prompt) (llm.Reply, error) {
		if p.wants("claim_is") {
			return reply(judgement{"The caller is not shown.", cannotTell})
		}
		return saying(claim).answer(p)
	})
	found, _ := reviewed(t, client, changeOf(t, base, base.with("ping.go", pingAfter)), Options{})
	if asked := client.asked(); asked[0].has("marker()") || !asked[1].has("marker()") {
		t.Errorf("first:\n%s\nsecond:\n%s", asked[0].text(), asked[1].text())
	}
	if f := found[0]; f.Folded != "" || *f.Confidence >= unjudged {
		t.Errorf("found %+v", f)
	}
}

func TestAMoveIsToldInOneLine(t *testing.T) {
	moved := "func Sum(all []int) int {\n\ttotal := 0\n\tfor _, one := range all {\n\t\ttotal += one * weightOf(one)\n\t}\n\treturn total\n}\n"
	stays := "package p\n\nfunc Limit() int {\n\treturn 1\n}\n\n" + sample.Lines("var pad%d = 0", 30) + "\n"
	base := files{"a.go": stays + moved, "b.go": "package p\n\nvar B = 1\n\n"}
	subject := changeOf(t, base, files{"a.go": strings.Replace(stays, "return 1", "return 2", 1), "b.go": base["b.go"] + moved})
	content := func(_ context.Context, f model.File, side model.Side) ([]byte, error) {
		text, _ := subject.Snapshot.Content(f.Path, side)
		return text, nil
	}
	subject.Folds, _ = folds.Find(t.Context(), subject.Snapshot.Change, folds.Code{Content: content})
	client := saying()
	_, coverage := reviewed(t, client, subject, Options{})
	p := client.asked()[0]
	wantInOrder(t, p.text(), `"b.go" +7 -0 (only moved or reformatted)`, "return 2", `~ (7 lines moved, unchanged, to "b.go")`)
	if p.has("weightOf") || !coverage.Complete() || coverage.Skipped[0].Reason != onlyFolded {
		t.Errorf("coverage %+v, from:\n%s", coverage, p.text())
	}
}

func TestCodeThatMovesOutOfAFileThatNobodyReadsIsRead(t *testing.T) {
	moved := "func Sum(all []int) int {\n\ttotal := 0\n\tfor _, one := range all {\n\t\ttotal += one * weightOf(one)\n\t}\n\treturn total\n}\n"
	const top = "package p\n\nvar B = 1\n\n"
	subject := changeOf(t, files{"vendor/a.go": top + moved, "b.go": top}, files{"vendor/a.go": top, "b.go": top + moved})
	subject.Folds, _ = folds.Find(t.Context(), subject.Snapshot.Change, folds.Code{})
	if len(subject.Folds["b.go"].Folds) == 0 {
		t.Fatal("it is not found to have moved")
	}
	client := saying()
	_, coverage := reviewed(t, client, subject, Options{})
	if asked := client.asked(); len(asked) == 0 || !asked[0].has("weightOf") {
		t.Errorf("it passed unread, with the coverage %+v", coverage)
	}
}

// A countingTree counts its searches.
type countingTree struct {
	files
	searches int
}

func (c *countingTree) Search(ctx context.Context, pattern source.Pattern, found func(string) error) error {
	c.searches++
	return c.files.Search(ctx, pattern, found)
}

func TestTheTreeIsSearchedOnceForEachRoundOfLookups(t *testing.T) {
	base, head := files{}, files{}
	for i := range 20 {
		base[fmt.Sprintf("lib%d.py", i)] = fmt.Sprintf("def helper%d():\n    inner%d()\n", i, i)
		head[fmt.Sprintf("lib%d.py", i)] = base[fmt.Sprintf("lib%d.py", i)]
		head[fmt.Sprintf("use%d.py", i)] = fmt.Sprintf("from lib%d import helper%d\nhelper%d()\n", i, i, i)
	}
	subject, options := changeOf(t, base, head), Options{Cache: &memoryCache{}}
	for _, want := range []int{2, 0} {
		tree := &countingTree{files: head}
		subject.Tree = tree
		reviewed(t, saying(), subject, options)
		if tree.searches != want {
			t.Errorf("%d searches, want %d", tree.searches, want)
		}
	}
}
