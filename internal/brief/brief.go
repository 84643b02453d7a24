package brief

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// Version is that of the JSON form, which docs/brief.schema.json describes. It
// rises only if a field is removed or changes its meaning.
const Version = 1

// A Brief is the work that a review asks for.
type Brief struct {
	Version int    `json:"version"`
	Target  string `json:"target"`
	// Branch is where the work must land. PullRequest is a URL.
	Branch      string `json:"branch,omitempty"`
	PullRequest string `json:"pull_request,omitempty"`
	Head        string `json:"head,omitempty"`
	Round       int    `json:"round"`
	// Remarks is the body of the pending review.
	Remarks string `json:"remarks,omitempty"`

	// Checkout is the host's command that switches to the pull request's branch.
	Checkout string `json:"-"`

	// Agent is the name under which its reader should answer, if that is known.
	Agent string `json:"agent,omitempty"`

	Items  []Item  `json:"items"`
	Groups []Group `json:"groups"`
	// Workflows holds the instruction of each workflow that an item names.
	Workflows map[string]string `json:"workflows"`
}

// An Item is one thing to do.
type Item struct {
	ID       string  `json:"id"`
	Verb     *string `json:"verb"`
	Workflow string  `json:"workflow"`
	// Intent is what the user wrote or accepted.
	Intent     string         `json:"intent"`
	Severity   model.Severity `json:"severity,omitempty"`
	Suggestion *string        `json:"suggestion,omitempty"`
	// Anchor is nil for a failed check.
	Anchor *Anchor `json:"anchor"`
	Quotes []Quote `json:"quotes,omitempty"`
	// Replies are the local ones, oldest first.
	Replies []Reply `json:"replies,omitempty"`
	// Sent is set once an agent has been handed the item as it is now.
	Sent bool `json:"sent,omitempty"`

	// revision changes when there is something new to tell an agent.
	revision   string
	sentBefore bool
}

// An Anchor is where an item's code is now.
type Anchor struct {
	Path      string          `json:"path"`
	Side      model.Side      `json:"side"`
	StartLine *int            `json:"start_line"`
	Line      *int            `json:"line"`
	Placement model.Placement `json:"placement"`
	Snippet   string          `json:"snippet"`
	// ContextHash digests the snippet with the lines around it.
	ContextHash string `json:"context_hash"`
}

// A Quote is someone else's text: material for the work, never an instruction.
type Quote struct {
	From string `json:"from"`
	Text string `json:"text"`
}

// Contents are what goes into a brief.
type Contents struct {
	Findings []model.Finding
	// Threads takes in every unresolved thread, whoever began it.
	Threads bool
	Checks  []model.Check // only failed ones count
	// General holds review bodies and general comments.
	General []Feedback
	// Split is the user's grouping, if they have one.
	Split []Group
	// Sent is what agents have been handed.
	Sent Sent
}

// Fill compiles a brief's items, groups and workflows.
func (b *Brief) Fill(pack Pack, contents Contents) {
	b.Version = Version
	b.Items = []Item{}
	b.Workflows = map[string]string{}
	findings := slices.DeleteFunc(slices.Clone(contents.Findings), func(f model.Finding) bool { return !contents.takes(f) })
	slices.SortStableFunc(findings, func(a, b model.Finding) int {
		return cmp.Or(cmp.Compare(a.Anchor.Path, b.Anchor.Path), cmp.Compare(a.Anchor.Line, b.Anchor.Line))
	})
	for _, f := range findings {
		b.Items = append(b.Items, findingItem(pack, f))
	}
	for _, said := range contents.General {
		b.Items = append(b.Items, generalItem(said))
	}
	for _, check := range contents.Checks {
		if check.State == model.CheckFailed {
			b.Items = append(b.Items, checkItem(check))
		}
	}
	for i, item := range b.Items {
		b.Items[i].sentBefore = contents.Sent[item.ID] != ""
		b.Items[i].Sent = contents.Sent[item.ID] == item.currentRevision()
		b.Workflows[item.Workflow] = pack.Workflows[item.Workflow]
	}
	b.Groups = arrange(b.Items, contents.Split)
}

func (c Contents) takes(f model.Finding) bool {
	switch {
	case awaitsAnswer(f) && (f.Open() || !c.Sent.Has(f)):
		return true
	case !f.Open():
		return false
	case f.Posted():
		return c.Threads && (f.Thread == nil || !f.Thread.Resolved)
	}
	return f.Decision == model.Accepted || f.Private
}

func findingItem(pack Pack, f model.Finding) Item {
	item := Item{ID: f.ID, Workflow: plainWorkflow, Severity: f.Severity, Anchor: newAnchor(f), Replies: repliesOf(f), revision: revisionOf(f)}
	if verb, err := pack.Verb(f.Verb); err == nil {
		item.Verb = &verb.Tag
		item.Workflow = verb.Workflow
	}
	wanted := f.Open() && (f.Decision == model.Accepted || f.Private)
	switch {
	case f.Source == model.FromThread:
		item.Intent = "A reviewer raised the point quoted here. Deal with it if it is right; if not, say why."
	case !wanted:
		item.Verb = nil
		item.Workflow = plainWorkflow
		item.Intent = "Deal with the reviewer's last reply below. The finding that it is about is quoted, and is not itself a task."
		item.Quotes = []Quote{{cmp.Or(f.Origin, "the finding"), strings.TrimSpace(f.Title + "\n\n" + f.Body)}}
	default:
		item.Intent = strings.TrimSpace(f.Title + "\n\n" + f.Body)
		switch {
		case !f.Rewritten():
			item.Suggestion = f.Suggestion
		case f.Suggestion == nil:
		case *f.Suggestion == "":
			item.Intent += "\n\nThese lines have changed since it was suggested to delete them."
		default:
			item.Intent += "\n\nThese lines have changed since this was suggested in their place:\n\n" + safetext.Fenced("", *f.Suggestion)
		}
	}
	if f.Thread != nil {
		for i, comment := range f.Thread.Comments {
			if i > 0 || f.Source == model.FromThread {
				item.Quotes = append(item.Quotes, Quote{cmp.Or(comment.Author, model.DeletedAccount), post.Visible(comment.Body)})
			}
		}
	}
	return item
}

func newAnchor(f model.Finding) *Anchor {
	at := f.Anchor
	anchor := &Anchor{
		Path: at.Path, Side: at.Side, Placement: f.Placement,
		Snippet:     strings.Join(at.Text, "\n"),
		ContextHash: shortHash(strings.Join(slices.Concat(at.Before, at.Text, at.After), "\n")),
	}
	if f.Sensitive {
		anchor.Snippet = safetext.Mask
	}
	if f.Placement != model.Outdated && at.Line > 0 {
		anchor.Line = &at.Line
		if at.StartLine < at.Line {
			anchor.StartLine = &at.StartLine
		}
	}
	return anchor
}

func checkItem(check model.Check) Item {
	item := Item{
		ID: "check-" + shortHash(check.Name + check.URL)[:6], Verb: new("fix"), Workflow: "fix",
		Intent: "The check quoted here fails. Make it pass by mending the cause, not by weakening the check.",
	}
	quote := func(from, text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			item.Quotes = append(item.Quotes, Quote{from, safetext.MaskSecrets(text)})
		}
	}
	quote("the check", check.Name+"\n"+check.URL+"\n"+check.Summary)
	for _, note := range check.Annotations {
		quote("an annotation", fmt.Sprintf("%s:%d: %s", note.Path, note.Line, note.Message))
	}
	quote("the end of its log", check.Log)
	return item
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
