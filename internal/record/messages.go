package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Message is pending talk outside the review: a general comment, or a reaction.
// The JSON tags are a stored format.
type Message struct {
	// UID is random, and a comment's marker carries it.
	UID  string `json:"uid"`
	Body string `json:"body,omitempty"`
	// Reaction is empty for a comment. CommentID is the host's id of the comment
	// that it is on, and Author wrote that.
	Reaction  model.ReactionKind `json:"reaction,omitempty"`
	CommentID string             `json:"comment_id,omitempty"`
	Author    string             `json:"author,omitempty"`
}

// ID is what the user calls the message.
func (m Message) ID() string { return shortID(m.UID) }

// Text is a comment's body, or says what a reaction is, as in "👍 on ann's comment".
func (m Message) Text() string {
	if m.Reaction == "" {
		return m.Body
	}
	return m.Reaction.Emoji() + " on " + cmp.Or(m.Author, model.DeletedAccount) + "'s comment"
}

var messagesDocument = store.Document[[]Message]{Scope: store.PerRecord, Name: "messages"}

// PendingLists names the stored lists of what is pending, for queries over many records.
func PendingLists() []string { return []string{messagesDocument.Name, requestsDocument.Name} }

// MessagesIn lists the record's pending messages, oldest first.
func MessagesIn(tx *store.Tx) ([]Message, error) { return messagesDocument.Get(tx) }

// RemoveMessages takes some out of the pending review.
func RemoveMessages(tx *store.Tx, remove func(Message) bool) error {
	pending, err := messagesDocument.Get(tx)
	if err != nil || !slices.ContainsFunc(pending, remove) {
		return err
	}
	return messagesDocument.Put(tx, slices.DeleteFunc(pending, remove))
}

// Comment puts a general comment into the pending review.
func (r *Record) Comment(ctx context.Context, body string) (Message, Undo, error) {
	if strings.TrimSpace(body) == "" {
		return Message{}, nil, errors.New("a comment needs some text")
	}
	if len(body) > maxTextBytes {
		return Message{}, nil, fmt.Errorf("the comment has %d bytes, and the limit is %d; shorten it", len(body), maxTextBytes)
	}
	return r.addMessage(ctx, Message{UID: store.NewUID(), Body: body})
}

// React puts a reaction to a published comment into the pending review.
func (r *Record) React(ctx context.Context, on model.Comment, kind model.ReactionKind) (Message, Undo, error) {
	return r.addMessage(ctx, Message{UID: store.NewUID(), Reaction: kind, CommentID: on.ID, Author: on.Author})
}

// ParseReaction reads a reaction's name, with or without colons, or its emoji.
func ParseReaction(text string) (model.ReactionKind, error) {
	const asEmoji = "\ufe0f"
	name := strings.ToLower(strings.Trim(text, ": "+asEmoji))
	for _, kind := range model.ReactionKinds() {
		if name == string(kind) || name == strings.TrimSuffix(kind.Emoji(), asEmoji) {
			return kind, nil
		}
	}
	return "", fmt.Errorf("%q is not a reaction; use one of %s", text, ReactionNames())
}

// ReactionNames lists what ParseReaction takes.
func ReactionNames() string {
	var names []string
	for _, kind := range model.ReactionKinds() {
		names = append(names, string(kind))
	}
	return strings.Join(names, ", ")
}

// addMessage takes the same message twice for a retry, and gives the first.
func (r *Record) addMessage(ctx context.Context, m Message) (Message, Undo, error) {
	added := m.UID
	err := r.Update(ctx, func(tx *store.Tx) error {
		pending, err := messagesDocument.Get(tx)
		if err != nil {
			return err
		}
		for _, earlier := range pending {
			if earlier.Body == m.Body && earlier.Reaction == m.Reaction && earlier.CommentID == m.CommentID {
				m = earlier
				return nil
			}
		}
		return messagesDocument.Put(tx, append(pending, m))
	})
	return m, func(ctx context.Context) error {
		return r.Update(ctx, func(tx *store.Tx) error {
			return RemoveMessages(tx, func(other Message) bool { return other.UID == added })
		})
	}, err
}

// CancelMessage takes a message out of the pending review, by its ID.
func (r *Record) CancelMessage(ctx context.Context, id string) (Message, Undo, error) {
	var cancelled Message
	err := r.Update(ctx, func(tx *store.Tx) error {
		pending, err := messagesDocument.Get(tx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(pending, func(m Message) bool { return strings.EqualFold(m.ID(), id) })
		if i < 0 {
			return fmt.Errorf("no comment or reaction %q is pending; `gh grippy comments` shows the ids", id)
		}
		cancelled = pending[i]
		return messagesDocument.Put(tx, slices.Delete(pending, i, i+1))
	})
	return cancelled, func(ctx context.Context) error {
		_, _, err := r.addMessage(ctx, cancelled) // under its UID, in case a submit had sent it
		return err
	}, err
}
