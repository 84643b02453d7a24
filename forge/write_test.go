package forge

import (
	"encoding/json"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestEveryWriteFitsThePublishedSchema(t *testing.T) {
	schema := fakegithub.PublishedSchema(t)
	lines := NewThread{Body: "b", Path: "p", Side: model.Left, StartLine: 1, Line: 2}
	text, vars := batch([]Write{
		StartReview("id", "commit", "b", []NewThread{lines}), AddThread("id", lines), AddThread("id", NewThread{Body: "b", Path: "p"}),
		AddReply("id", "id", "b"), SubmitReview("id", model.EventRequestChanges, "b"), DiscardReview("id"), EditReview("id", "b"),
		EditReviewComment("id", "b"), DeleteReviewComment("id"), SetResolved("id", true), SetResolved("id", false),
		AddComment("id", "b"), EditComment("id", "b"), DeleteComment("id"),
		SetReaction("id", model.ReactThumbsUp, true), SetReaction("id", model.ReactEyes, false),
	})
	parsed, problems := gqlparser.LoadQueryWithRules(schema, text, nil)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	var sent variables
	encoded, err := json.Marshal(vars)
	if err == nil {
		err = json.Unmarshal(encoded, &sent)
	}
	if err == nil {
		_, err = validator.VariableValues(schema, parsed.Operations[0], sent)
	}
	if err != nil {
		t.Error(err)
	}
}
