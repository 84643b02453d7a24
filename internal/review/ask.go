package review

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

const askInstructions = `You help a reviewer to understand a code change. Answer the question in a few sentences of Markdown, from the code shown. If it does not show enough, say so.
` + gutterNote + "\n" + untrustedNote

// A Question is about some lines of the change.
type Question struct {
	Text   string
	Anchor model.Anchor
	// About is the finding on those lines, when the question concerns one.
	About model.Wording
}

// An Answer is what the model said, and what it read to say it.
type Answer struct {
	Text    string
	Lookups []model.Lookup
}

// Ask answers the user's question.
func (e *Engine) Ask(ctx context.Context, q Question) (Answer, error) {
	if e.subject.Rules.Ignores(q.Anchor.Path) {
		return Answer{}, fmt.Errorf("the repository's rules keep %s from the model", q.Anchor.Path)
	}
	room := e.budget()
	c := e.chunkAt(ctx, q.Anchor)
	if len(c.rows) == 0 {
		return Answer{}, fmt.Errorf("%s has no lines to ask about", q.Anchor.Path)
	}
	preamble := e.aboutChange()
	question := lookups.Clip(c.section(true), room.code) +
		section("The lines in question", lookups.Clip(quotedCode(q.Anchor.Text), room.rules/2)) +
		section("A comment on them", lookups.Clip(quoted(q.About.Title+"\n"+q.About.Body), room.rules/2)) +
		section("The question", q.Text)

	var lookedUp []lookups.Lookup
	if e.usesTools() {
		var err error
		lookedUp, err = e.analyse(ctx, c, preamble+question, nil)
		if err != nil {
			return Answer{}, err
		}
	} else {
		lookedUp = e.definitionsFor(ctx, c)
	}
	reply, err := e.chat(ctx, llm.Request{
		System:   askInstructions,
		Messages: []llm.Message{{Role: llm.User, Text: preamble + lookupSection(lookedUp) + question}},
	})
	if err == nil && strings.TrimSpace(reply.Text) == "" {
		err = errors.New("the model's answer was empty; ask in other words")
	}
	return Answer{cleanText(reply.Text, longestBody), describeLookups(lookedUp)}, err
}
