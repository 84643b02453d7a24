package brief

import (
	"context"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/llm"
)

const splitTask = `Split the items of a code review into groups, each for one run of a coding agent.
Items that touch the same code or depend on each other belong together. Put groups that others
build on first. Use few groups, and one if nothing is gained by more. Give each a short title and
one sentence on why its items belong together.`

const splitSchema = `{"type":"object","additionalProperties":false,"required":["groups"],"properties":{"groups":{"type":"array","items":
{"type":"object","additionalProperties":false,"required":["title","reason","items"],"properties":
{"title":{"type":"string"},"reason":{"type":"string"},"items":{"type":"array","items":{"type":"string"}}}}}}}`

// Split has the model regroup the items. Whatever it answers, each item ends up
// in exactly one group.
func (b *Brief) Split(ctx context.Context, client llm.Client) error {
	var items strings.Builder
	for _, item := range b.Items {
		summary := item.Intent
		if len(item.Quotes) > 0 {
			summary += " " + item.Quotes[0].Text
		}
		fmt.Fprintf(&items, "id %s, %s, %s: %.400q\n", item.ID, item.Workflow, item.Where(), safetext.MaskSecrets(summary))
	}
	var answer struct {
		Groups []struct {
			Title, Reason string
			Items         []string
		}
	}
	if err := ask(ctx, client, splitTask, splitSchema, items.String(), &answer); err != nil {
		return fmt.Errorf("the brief was not split: %w", err)
	}
	var split []Group
	for _, group := range answer.Groups {
		split = append(split, Group{Title: group.Title, Reason: group.Reason, Items: group.Items})
	}
	b.Groups = arrange(b.Items, split)
	return nil
}
