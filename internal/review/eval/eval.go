// Package eval measures a model on changes whose defects are known.
//
// A finding is a hit when it lies on a labelled defect, give or take a line,
// and each label is hit once at most. The paired score asks more: the right reason, and silence
// once the defect is fixed. Nothing is cached, so the time is real.
package eval

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// tolerance is how many lines beside a label still count as on it.
const tolerance = 1

// A Case is a change with its known defects.
type Case struct {
	Name    string
	Subject review.Subject
	Labels  []Label
	Fixes   []Fix
	// Unpaired says why each defect that should have a Fix has none.
	Unpaired []string
}

// A Label is a defect in a change.
type Label struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	Line      int    `json:"line"`
	// Words, where there are any, are what a true explanation would use one of.
	Words []string `json:"-"`
	// Deleted says that the lines are on the left side.
	Deleted bool `json:"-"`
	// Also are other places at which the defect may be reported.
	Also []Label `json:"-"`
}

// A Score sums up one way of reviewing over some cases.
type Score struct {
	Labels, Findings int
	Hits             int
	// Explained counts the hits that also use one of their label's words.
	Explained int
	// Anchored counts the findings on a line that exists.
	Anchored int
	// Unread counts the cases that were not read whole.
	Unread int

	Paired Paired
	// False counts the findings that explain no defect, in the cases and in their
	// fixed versions, which have Lines changed lines in all.
	False, Lines int

	Cost review.Cost
	Took time.Duration
}

// Precision is the share of findings that are hits.
func (s Score) Precision() float64 { return share(s.Hits, s.Findings) }

// Recall is the share of labels that were hit.
func (s Score) Recall() float64 { return share(s.Hits, s.Labels) }

// F1 is the harmonic mean of Precision and Recall.
func (s Score) F1() float64 { return share(2*s.Hits, s.Findings+s.Labels) }

// ValidAnchors is the share of findings that are Anchored.
func (s Score) ValidAnchors() float64 { return share(s.Anchored, s.Findings) }

// FalsePer100Lines is how many False findings come with 100 changed lines.
func (s Score) FalsePer100Lines() float64 { return 100 * share(s.False, s.Lines) }

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// A Report compares the ways of reviewing.
type Report struct {
	Cases int
	// Engine counts every finding, and Unfolded those that start unfolded.
	Engine, Unfolded Score
	// Baseline is the same model given the whole diff in one plain prompt.
	Baseline Score
	Chance   Chance
}

// An Evaluation adds up cases as they are run.
type Evaluation struct {
	Client  llm.Client
	Options review.Options

	Report Report
}

// Run adds one case to the report.
func (e *Evaluation) Run(ctx context.Context, c Case) error {
	runs, err := c.readEach(ctx, e.review)
	if err != nil {
		return err
	}
	e.Report.Cases++
	e.Report.Chance.add(c)
	e.Report.Engine.add(c, runs)
	for i := range runs {
		runs[i].found = slices.DeleteFunc(runs[i].found, func(f model.Finding) bool { return f.Folded != "" })
	}
	e.Report.Unfolded.add(c, runs)
	return nil
}

func (e *Evaluation) review(ctx context.Context, subject review.Subject) (outcome, error) {
	engine := review.New(e.Client, subject, e.Options)
	var found []model.Finding
	start := time.Now()
	coverage, err := engine.Run(ctx, review.Hooks{Found: func(more []model.Finding) error {
		found = append(found, more...)
		return nil
	}})
	return outcome{found, coverage.Complete(), engine.Cost(), time.Since(start)}, err
}

// RunBaseline adds one case to the report's baseline.
func (e *Evaluation) RunBaseline(ctx context.Context, c Case) error {
	runs, err := c.readEach(ctx, func(ctx context.Context, subject review.Subject) (outcome, error) {
		return baseline(ctx, e.Client, subject)
	})
	if err == nil {
		e.Report.Baseline.add(c, runs)
	}
	return err
}

// readEach reads the case as it is, and then with each of its fixes.
func (c Case) readEach(ctx context.Context, read func(context.Context, review.Subject) (outcome, error)) ([]outcome, error) {
	subjects := []review.Subject{c.Subject}
	for _, fix := range c.Fixes {
		subjects = append(subjects, fix.subject)
	}
	var runs []outcome
	for _, subject := range subjects {
		run, err := read(ctx, subject)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// An outcome is what one way of reviewing made of one case.
type outcome struct {
	found    []model.Finding
	complete bool
	cost     review.Cost
	took     time.Duration
}

// add takes the runs in readEach's order.
func (s *Score) add(c Case, runs []outcome) {
	s.addAsItIs(c, runs[0])
	for i, fix := range c.Fixes {
		fixed := runs[i+1]
		s.Paired.add(fix, runs[0], fixed)
		if len(c.Labels) == 1 { // or else a defect is left in it
			s.False += len(fixed.found)
			s.Lines += changedLines(fix.subject)
		}
	}
}

func changedLines(subject review.Subject) int {
	count := 0
	for _, f := range subject.Snapshot.Change.Files {
		count += f.Additions + f.Deletions
	}
	return count
}

func (s *Score) addAsItIs(c Case, o outcome) {
	s.False += len(o.found)
	s.Lines += changedLines(c.Subject)
	s.Labels += len(c.Labels)
	s.Findings += len(o.found)
	s.Cost = s.Cost.Add(o.cost)
	s.Took += o.took
	if !o.complete {
		s.Unread++
	}
	var anchored []model.Finding
	for _, f := range o.found {
		if f.Anchor.Line > 0 {
			anchored = append(anchored, f)
		}
	}
	s.Anchored += len(anchored)
	for _, label := range c.Labels {
		hit := slices.IndexFunc(anchored, func(f model.Finding) bool { return label.holds(f.Anchor) && label.explainedBy(f) })
		if hit >= 0 {
			s.Explained++
		} else {
			hit = slices.IndexFunc(anchored, func(f model.Finding) bool { return label.holds(f.Anchor) })
		}
		if hit < 0 {
			continue
		}
		s.Hits++
		if len(label.Words) == 0 || label.explainedBy(anchored[hit]) {
			s.False--
		}
		anchored = slices.Delete(anchored, hit, hit+1)
	}
}

func (l Label) holds(a model.Anchor) bool {
	overlaps := a.StartLine <= l.Line+tolerance && a.Line >= l.StartLine-tolerance
	here := a.Path == l.Path && a.Side == l.side() && overlaps
	return here || slices.ContainsFunc(l.Also, func(other Label) bool { return other.holds(a) })
}

func (l Label) side() model.Side {
	if l.Deleted {
		return model.Left
	}
	return model.Right
}

func (l Label) explainedBy(f model.Finding) bool {
	text := strings.ToLower(f.Title + " " + f.Body)
	return slices.ContainsFunc(l.Words, func(word string) bool { return strings.Contains(text, strings.ToLower(word)) })
}
