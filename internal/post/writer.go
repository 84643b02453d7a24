package post

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// MaxBody is the most bytes in a body. GitHub allows 65,536 characters, so this
// holds however it counts them.
const MaxBody = 65_000

const (
	// maxText leaves room in a body for a title, a path and a marker.
	maxText = MaxBody - 5_000
	// maxLabel bounds a title or a name that a model or a tool made up.
	maxLabel = 300

	// roundLinePrefix begins what earlier versions posted in place of an empty body.
	roundLinePrefix = "<sub>Review round "
)

// A Writer composes the bodies of one submit.
type Writer struct {
	Round int
	Head  string
	// SecretFound says that a check found a secret in the change.
	SecretFound bool
	// OwnWords leaves footers and rounds off the user's own comments.
	OwnWords bool
	// Permalink, if set, gives the address of some lines, or nothing.
	Permalink func(model.Anchor) string
	// Traits are those of the host.
	Traits model.Traits
}

// A Body is text ready to send.
type Body struct {
	Text string
	// Notes say where it had to differ from what was written.
	Notes []string
}

// prose prepares a text to fit in room bytes. The user's own Markdown stays as
// typed; anyone else's is escaped.
func (w Writer) prose(text string, own bool, room int) Body {
	var body Body
	text = trimBlankLines(strings.ToValidUTF8(text, "\uFFFD"))
	if masked := w.mask(text, own); masked != text {
		text = masked
		body.Notes = append(body.Notes, "a secret in it is hidden")
	}
	if plain := w.withoutAlteredSuggestions(text); plain != text {
		text = plain
		body.Notes = append(body.Notes, plainCodeNote)
	}
	render := safetext.Markdown
	if own {
		render = safetext.CloseFence
	}
	if len(text) <= room {
		body.Text = escapeMarkers(render(text))
		if len(body.Text) <= room {
			return body
		}
	}
	body.Notes = append(body.Notes, "it is too long to post, so its end is cut off; the whole text stays in your store")
	for keep := min(room, len(text)); ; keep = keep * 19 / 20 {
		kept := safetext.Prefix(text, keep)
		note := fmt.Sprintf("*Cut short: %d more characters did not fit.*", utf8.RuneCountInString(text[len(kept):]))
		// Half a suggestion must not be one click from being applied.
		kept = suggestionFence().ReplaceAllString(kept, "$1")
		body.Text = paragraphs(escapeMarkers(render(kept)), note)
		if len(body.Text) <= room || keep == 0 {
			return body
		}
	}
}

// suggestionFence matches every way to open a suggestion.
var suggestionFence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)(```|~~~)(?:[ \t]*suggestion)+") })

// mask hides secrets. MaskSecrets errs towards hiding, so text that should
// arrive exactly goes through it only when there is a real secret about.
func (w Writer) mask(text string, exact bool) string {
	_, hasToken := safetext.FindToken(text)
	realSecret := hasToken || w.SecretFound || strings.Contains(text, "PRIVATE KEY")
	if exact && !realSecret {
		return text
	}
	return safetext.MaskSecrets(text)
}

// label prepares a short text that shares its line with others.
func label(text string) string {
	return escapeMarkers(safetext.MarkdownLine(safetext.Shorten(safetext.MaskSecrets(text), maxLabel)))
}

// Reply composes a queued reply. One that the plan proposed names its round.
func (w Writer) Reply(a model.Action) Body { return w.ReplyTo(a, "") }

// ReplyTo is Reply, and begins with a link to the comment answered, if one is given.
func (w Writer) ReplyTo(a model.Action, link string) Body {
	body := w.prose(a.Body, a.Occasion == "", maxText-3*len(link))
	body.Text = paragraphs(replyHeader(link), body.Text)
	if a.Occasion != "" && !a.IsAnswer() && !w.OwnWords {
		body.Text = paragraphs(body.Text, replyFooter(w.Round))
	}
	mark := &replyMark{Round: w.Round, Status: a.Status, Occasion: a.Occasion, To: link}
	body.Text = section{kindReply, w.inert(body.Text), marker{UID: a.UID, Reply: mark}}.String()
	return body
}

func replyHeader(link string) string {
	if link == "" {
		return ""
	}
	return "<sub>In reply to [this comment](" + link + ")</sub>"
}

func replyFooter(round int) string { return fmt.Sprintf("<sub>round %d</sub>", round) }

// Plain composes a comment that was first posted without a marker.
func (w Writer) Plain(text string) Body {
	body := w.prose(text, true, maxText)
	body.Text = w.inert(body.Text)
	return body
}

// Review composes the start of a review's body. Append adds findings to it. With no
// remarks it is a marker alone.
func (w Writer) Review(submission, remarks string, round model.Round) Body {
	body := w.prose(remarks, true, maxText)
	body.Text = section{kindReview, w.inert(body.Text), marker{UID: submission, Rounds: markRounds(round)}}.String()
	return body
}

// Append adds a finding to a review's body, and reports whether it fitted.
func Append(review, finding string) (string, bool) {
	if joined := paragraphs(review, finding); len(joined) <= MaxBody {
		return joined, true
	}
	return review, false
}

// ConfigError composes the comment that reports a wrong configuration.
func ConfigError(problem string) string {
	const maxProblem = 2_000
	problem = escapeMarkers(safetext.Block(safetext.Shorten(safetext.MaskSecrets(problem), maxProblem)))
	return section{kind: kindConfigError, text: paragraphs(
		"### gh grippy: CONFIG ERROR", "This pull request was not reviewed.", safetext.Fenced("text", defuse(problem)),
	)}.String()
}
