package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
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
	room := e.budget
	c := e.chunkAt(ctx, q.Anchor)
	if len(c.rows) == 0 {
		return Answer{}, fmt.Errorf("%s has no lines to ask about", q.Anchor.Path)
	}
	preamble := e.aboutChange()
	question := lookups.Clip(c.section(true), room.code) +
		section("The lines in question", lookups.Clip(quotedCode(q.Anchor.Text), room.rules/2)) +
		section("A comment on them", lookups.Clip(quoted(q.About.Title+"\n"+q.About.Body), room.rules/2)) +
		section("The question", q.Text)

	about := c.about(q.Anchor, q.Text+"\n"+q.About.Title+"\n"+q.About.Body)
	evidence := lookups.Choose(about, e.code.Gather(ctx, about), min(room.claim, room.evidenceBeside(room.code, "")))[0]
	looking := &analysis{Engine: e}
	if e.loopsOverTools() {
		var err error
		looking.lookups, err = e.analyse(ctx, preamble+lookupSection(evidence, pack{c})+question, nil)
		if err != nil {
			return Answer{}, err
		}
	}
	text := preamble + lookupSection(slices.Concat(evidence, looking.lookups), pack{c}) + question
	reply, err := e.chat(ctx, looking.offer(llm.Request{System: askInstructions, Messages: []llm.Message{{Role: llm.User, Text: text}}}))
	if err == nil && strings.TrimSpace(reply.Text) == "" {
		err = errors.New("the model's answer was empty; ask in other words")
	}
	return Answer{cleanText(reply.Text, longestBody), describeLookups(slices.Concat(evidence, looking.lookups))}, err
}
