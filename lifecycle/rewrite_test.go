package lifecycle_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A wholeRewrite is a push that edits every line of a file, with a finding on
// every second line.
type wholeRewrite struct {
	then, now lifecycle.Snapshot
	findings  []model.Finding
}

func newWholeRewrite(t testing.TB, findings int, top, before, after string) wholeRewrite {
	t.Helper()
	r := wholeRewrite{
		then: snapshot(nil, tree{"a.py": numbered(before, 2*findings)}),
		now:  snapshot(nil, tree{"a.py": top + numbered(after, 2*findings)}),
	}
	anchorAt := lifecycle.Anchorer(r.then)
	for i := range findings {
		var f model.Finding
		var err error
		f.Anchor, f.Placement, err = anchorAt("a.py", model.Right, 0, 1+2*i)
		if err != nil {
			t.Fatal(err)
		}
		r.findings = append(r.findings, lifecycle.Start(f, 1))
	}
	return r
}

func (r wholeRewrite) follow() []model.Finding {
	tracker := tracker(r.now, r.then)
	var moved []model.Finding
	for _, f := range r.findings {
		moved = append(moved, tracker.Follow(f))
	}
	return moved
}

const (
	lineBefore = "total_%[1]d = compute(order, %[1]d)\n"
	lineAfter  = "total_%[1]d = compute(order, %[1]d, strict)\n"
)

func TestEveryFindingFollowsAPushThatRewritesALongFile(t *testing.T) {
	for name, tc := range map[string]struct {
		top, before, after string
		shift              int
	}{
		"line for line":      {"", lineBefore, lineAfter, 0},
		"under a new header": {"import strict\n\n", lineBefore, lineAfter, 2},
		"with no word of its own": {
			"", "total = compute(order, %04d)\n", "total = compute(order, n%04d)\n", 0,
		},
	} {
		r := newWholeRewrite(t, 1100, tc.top, tc.before, tc.after)
		misplaced := 0
		for i, f := range r.follow() {
			if f.Placement == model.Outdated || f.Anchor.Line != r.findings[i].Anchor.Line+tc.shift {
				misplaced++
			}
		}
		if misplaced > 0 {
			t.Errorf("%s: %d findings are not on their rewritten line", name, misplaced)
		}
	}
}

func TestTenTimesTheFindingsOnARewrittenFileAllocateAboutTenTimesAsMuch(t *testing.T) {
	allocations := func(findings int) float64 {
		r := newWholeRewrite(t, findings, "", lineBefore, lineAfter)
		return testing.AllocsPerRun(1, func() { r.follow() })
	}
	if ratio := allocations(500) / allocations(50); ratio > 13 {
		t.Errorf("they allocate %.1f times as often", ratio)
	}
}

func TestAFindingStaysOpenWhenItsFunctionMovesToTwoFilesAndItsLineIsEdited(t *testing.T) {
	edited := header + swap(charge, "client.Do(req)", "client.Do(req, retries)")
	checkReanchorings(t, true, map[string]reanchoring{
		"two copies": {
			tree{"pay.go": mark(payFile, "client.Do(req)")},
			tree{"pay.go": header + refund, "card.go": edited, "bank.go": edited},
			model.Unverified,
		},
	})
}

func TestALineIsNotGoneWhileMoreLinesLikeItWereWrittenThanAreCompared(t *testing.T) {
	const line = "\treq := newChargeRequest(order)\n"
	before := tree{"pay.go": mark(payFile, "newChargeRequest(order)")}
	with := func(lines int) tree {
		return tree{"pay.go": swap(payFile, line, ""), "table.go": numbered("\trow%d := load(sheet)\n", lines)}
	}
	checkReanchorings(t, true, map[string]reanchoring{
		"all are compared": {before, with(2000), model.Obsolete},
		"one is not":       {before, with(2001), model.Unverified},
	})
}

func TestAFindingSaysWhenALimitCutItsSearchShort(t *testing.T) {
	const before = "total = compute(order, %04d)\n"
	for name, tc := range map[string]struct {
		findings int
		after    string
		limited  bool
	}{
		"a short rewrite":          {50, "total = compute(order, n%04d)\n", false},
		"a long one":               {150, "total = compute(order, n%04d)\n", true},
		"a long one, nothing like": {150, "print n%04d\n", false},
		"too many of one shape":    {1001, "sum = add(first, n%04d)\n", true},
	} {
		r := newWholeRewrite(t, tc.findings, "import strict\n", before, tc.after)
		f := lifecycle.Classify(tracker(r.now, r.then).Follow(r.findings[20]), 2)
		f = lifecycle.Classify(f, 2) // as after any decision
		if f.Status != model.Unverified || strings.Contains(f.Evidence, "reached its limit") != tc.limited {
			t.Errorf("%s: got %s (%s)", name, f.Status, f.Evidence)
		}
	}
}

// BenchmarkRewrite compares a rewritten file with one of a tenth of the lines
// and findings.
func BenchmarkRewrite(b *testing.B) {
	for _, findings := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(findings), func(b *testing.B) {
			small := newWholeRewrite(b, findings/10, "", lineBefore, lineAfter)
			large := newWholeRewrite(b, findings, "", lineBefore, lineAfter)
			var tenSmall, oneLarge time.Duration
			for b.Loop() {
				start := time.Now()
				for range 10 {
					small.follow()
				}
				tenSmall += time.Since(start)

				start = time.Now()
				large.follow()
				oneLarge += time.Since(start)
			}
			b.ReportMetric(10*float64(oneLarge)/float64(tenSmall), "×tenth")
		})
	}
}
