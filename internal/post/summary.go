package post

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// These shares of a body add up to less than MaxBody. The checklists get what
// is left over.
const (
	maxFullText  = 36_000
	maxHistory   = 40
	maxStandings = 120
	maxOverview  = 2_000
)

// overdueAfter is how many rounds a finding may go unaddressed before it moves
// to the top.
const overdueAfter = 2

// A Summary is what the summary comment reports.
type Summary struct {
	// Rounds is the history, oldest first. The last is the current round.
	Rounds []model.Round
	// Findings are those that readers can see. Each has a Posting.
	Findings []model.Finding
	Coverage model.Coverage
	// Overview is a model's account and rating of the change, or empty.
	Overview string
}

// Summary composes the summary. Findings whose Posting is InSummary appear in
// full, in the order given; omitted lists those for which there was no room.
func (w Writer) Summary(s Summary) (text string, omitted []model.Finding) {
	fullText, omitted := w.fullText(s.Findings)
	s.Findings = slices.DeleteFunc(slices.Clone(s.Findings), func(f model.Finding) bool {
		return slices.ContainsFunc(omitted, func(o model.Finding) bool { return o.UID == f.UID })
	})
	s.Rounds = s.Rounds[max(0, len(s.Rounds)-maxHistory):]

	mark := marker{Rounds: markRounds(s.Rounds...), Standings: Standings(s.Findings)}
	overview := w.prose(s.Overview, false, maxOverview).Text
	compose := func(checklists string) string {
		text := w.inert(paragraphs(s.headline(), overview, s.counts(), s.coverage(), checklists, s.history()))
		if fullText == "" {
			return section{kindSummary, text, mark}.String()
		}
		text = paragraphs(text, "<details open><summary>Findings with no thread</summary>")
		return paragraphs(section{kindSummary, text, mark}.String(), fullText, section{kind: kindEnd, text: "</details>"}.String())
	}
	return compose(s.checklists(MaxBody - len(compose("")))), omitted
}

func (w Writer) fullText(findings []model.Finding) (text string, omitted []model.Finding) {
	for _, f := range findings {
		if !f.Posting.InSummary {
			continue
		}
		asPosted := w
		asPosted.Round = f.Posting.Round
		if more := paragraphs(text, asPosted.Finding(f, false).Text); len(more) <= maxFullText {
			text = more
		} else {
			omitted = append(omitted, f)
		}
	}
	return text, omitted
}

// Standings lists the statuses that a summary's marker keeps. When there are too
// many, the last are left out: closed findings whose own badge says so.
func Standings(findings []model.Finding) []Standing {
	var first, last []Standing
	for _, f := range slices.SortedFunc(slices.Values(findings), func(a, b model.Finding) int { return cmp.Compare(a.UID, b.UID) }) {
		standing := Standing{f.UID, f.Status, f.ClosedRound, ""}
		switch {
		case f.Waiver != nil:
			standing.WaivedBy = f.Waiver.By
			first = append(first, standing)
		case f.Status == model.New || f.Status == model.Persists || !knownStatus(f.Status):
		case f.Status == model.Addressed && f.Severity != "" && f.Posting.CommentID != "":
			last = append(last, standing)
		default:
			first = append(first, standing)
		}
	}
	all := slices.Concat(first, last)
	return all[:min(len(all), maxStandings)]
}

func (s Summary) current() model.Round { return s.Rounds[len(s.Rounds)-1] }

func (s Summary) headline() string {
	now := s.current()
	verdict := string(now.Verdict)
	if s.Coverage.ChecksOnly {
		verdict += " (checks only)"
	}
	score := fmt.Sprintf("score %d", now.Score)
	if len(s.Rounds) > 1 {
		score += " (" + change(s.Rounds[len(s.Rounds)-2].Score, now.Score) + ")"
	}
	return "## " + joinNonEmpty(separator, "Review: "+verdict, score, fmt.Sprintf("round %d", now.Number))
}

func change(from, to int) string {
	if from == to {
		return "no change"
	}
	return fmt.Sprintf("%+d", to-from)
}

func (s Summary) count(match func(model.Finding) bool) int {
	n := 0
	for _, f := range s.Findings {
		if f.Severity != "" && match(f) {
			n++
		}
	}
	return n
}

func (s Summary) counts() string {
	var open []string
	for _, severity := range []model.Severity{model.Critical, model.High, model.Medium, model.Low} {
		if n := s.count(func(f model.Finding) bool { return f.Open() && f.Severity == severity }); n > 0 {
			open = append(open, fmt.Sprintf("%d %s", n, severity))
		}
	}
	now := s.current()
	text := fmt.Sprintf("**Open at %s:** %s.", shortCommit(now.Head), cmp.Or(strings.Join(open, ", "), "nothing"))
	if len(s.Rounds) == 1 {
		return text
	}
	last := s.Rounds[len(s.Rounds)-2].Number
	text += fmt.Sprintf(" **Since round %d:** %d resolved, %d new, %d still open.", last,
		s.count(func(f model.Finding) bool { return f.Status.Closed() && f.ClosedRound > last }),
		s.count(func(f model.Finding) bool { return f.Open() && f.Posting.Round > last }),
		s.count(func(f model.Finding) bool { return f.Open() && f.Posting.Round <= last }))
	if now.Rewritten {
		text += " The branch's history was rewritten."
	}
	return text
}

func shortCommit(id string) string { return safetext.CodeSpan(fmt.Sprintf("%.7s", id)) }

func (s Summary) coverage() string {
	c := s.Coverage
	if c.Model == "" && c.Viewed {
		return "No model read this change; the reviewer viewed all that needed reading."
	}
	if c.Model == "" || c.ChecksOnly {
		return "No model read this change."
	}
	text := fmt.Sprintf("%s read %d of %d files", escapeMarkers(safetext.CodeSpan(safetext.Shorten(c.Model, maxLabel))), c.Reviewed, c.Files)
	if c.Viewed {
		return text + "; the reviewer viewed the others that needed reading."
	}
	if !c.Complete() {
		return text + "; **some that needed reading were not read**."
	}
	return text + "."
}

// checklists lists the findings in room bytes, the most pressing first.
func (s Summary) checklists(room int) string {
	const headings = 500
	room -= headings
	findings := slices.Clone(s.Findings)
	slices.SortStableFunc(findings, func(a, b model.Finding) int {
		return cmp.Or(cmp.Compare(s.group(a), s.group(b)), cmp.Compare(s.age(b), s.age(a)),
			cmp.Compare(b.Severity.Rank(), a.Severity.Rank()), cmp.Compare(a.Anchor.Path, b.Anchor.Path),
			cmp.Compare(a.Anchor.Line, b.Anchor.Line), cmp.Compare(a.UID, b.UID))
	})
	var lists [groups][]string
	omitted := 0
	for _, f := range findings {
		if f.Severity == "" {
			continue
		}
		item := s.item(f)
		room -= len(item) + 1
		if room < 0 {
			omitted++
			continue
		}
		lists[s.group(f)] = append(lists[s.group(f)], item)
	}
	text := paragraphs(
		titled("### Unaddressed for two rounds or more", lists[overdue]),
		titled("### Findings", slices.Concat(lists[threaded], lists[closed])),
		folded(fmt.Sprintf("Outside the diff (%d)", len(lists[offDiff])), strings.Join(lists[offDiff], "\n")))
	if omitted > 0 {
		text = paragraphs(text, fmt.Sprintf("*%d more did not fit in this list.*", omitted))
	}
	return text
}

// The checklists, in the order in which they claim room.
const (
	overdue = iota
	threaded
	offDiff
	closed
	groups
)

func (s Summary) group(f model.Finding) int {
	switch {
	case !f.Open():
		return closed
	case s.age(f) >= overdueAfter:
		return overdue
	case f.Placement == model.OffDiff:
		return offDiff
	}
	return threaded
}

// age is the number of rounds for which an overdue finding has been open, or 0.
func (s Summary) age(f model.Finding) int {
	if age := s.current().Number - f.Posting.Round; f.Open() && age >= overdueAfter {
		return age
	}
	return 0
}

func (s Summary) item(f model.Finding) string {
	place := locate(f.Anchor, f.Placement)
	if url := f.Posting.URL; url != "" {
		place = "[" + place + "](" + url + ")"
	}
	box := "- [ ] "
	var state string
	switch {
	case f.Status.Closed():
		box = "- [x] "
		state = string(f.Status)
	case f.Waiver != nil:
		box = "- [x] "
		state = "waived by " + label(f.Waiver.By) + ": " + label(f.Waiver.Reason)
	case f.Status == model.Disputed || f.Status == model.Unverified:
		state = fmt.Sprintf("%s, since round %d", f.Status, f.Posting.Round)
	case f.Posting.Round < s.current().Number:
		state = fmt.Sprintf("since round %d", f.Posting.Round)
	}
	return box + joinNonEmpty(separator, severityBadge(f.Severity), label(f.Headline()), place, state)
}

func (s Summary) history() string {
	if len(s.Rounds) == 1 {
		return ""
	}
	rows := []string{"| Round | Commit | Score | Verdict |", "|--:|---|--:|---|"}
	for _, r := range s.Rounds {
		rows = append(rows, fmt.Sprintf("| %d | %s | %d | %s |", r.Number, shortCommit(r.Head), r.Score, label(string(r.Verdict))))
	}
	return folded("Score history", strings.Join(rows, "\n"))
}

func titled(heading string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return paragraphs(heading, strings.Join(items, "\n"))
}

func folded(title, content string) string {
	if content == "" {
		return ""
	}
	return paragraphs("<details><summary>"+title+"</summary>", content, "</details>")
}
