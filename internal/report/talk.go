package report

import (
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// Comments is what comments prints.
type Comments struct {
	Comments []GeneralComment `json:"comments"`
	Pending  []Message        `json:"pending"`
	// Participants are the logins that an @ completes to.
	Participants []string `json:"participants"`
}

// A GeneralComment is a comment on no line, or a review's body.
type GeneralComment struct {
	ID        string               `json:"id"`
	Author    string               `json:"author"`
	Body      string               `json:"body"`
	URL       string               `json:"url"`
	CreatedAt time.Time            `json:"created_at"`
	Reactions []model.ReactionKind `json:"reactions"`
}

// A Message is a pending general comment or reaction.
type Message struct {
	ID       string  `json:"id"`
	Body     *string `json:"body"`
	Reaction *string `json:"reaction"`
	// To is the id of the comment that a reaction is on.
	To *string `json:"to"`
}

// NewMessage reports a pending message.
func NewMessage(m record.Message) Message {
	message := Message{ID: m.ID(), Body: orNull(m.Body), Reaction: orNull(string(m.Reaction))}
	if m.CommentID != "" {
		message.To = new(record.CommentID(model.Comment{ID: m.CommentID}))
	}
	return message
}

// NewComments reports the talk on a pull request's state.
func NewComments(state record.State) Comments {
	pr := state.Reading()
	return Comments{
		Comments: each(record.GeneralComments(pr), func(c model.Comment) GeneralComment {
			return GeneralComment{
				ID: record.CommentID(c), Author: c.Author, Body: post.Visible(c.Body), URL: c.URL, CreatedAt: c.CreatedAt,
				Reactions: each(pr.Reactions[c.ID], func(r model.Reaction) model.ReactionKind { return r.Kind }),
			}
		}),
		Pending:      each(state.Messages, NewMessage),
		Participants: append([]string{}, pr.Participants()...),
	}
}
