package github

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestEveryWriteFitsThePublishedSchema(t *testing.T) {
	schema := fakegithub.PublishedSchema(t)
	lines := host.NewThread{Body: "b", Path: "p", Side: model.Left, StartLine: 1, Line: 2}
	mutations := []mutation{mutationFor(host.Write{Op: host.AddThread, Target: "id", Threads: []host.NewThread{{Body: "b", Path: "p"}}})}
	for op := host.StartReview; op <= host.SetResolved; op++ {
		for _, on := range []bool{true, false} {
			if op != host.PublishReview && op != host.SetVerdict {
				mutations = append(mutations, mutationFor(host.Write{
					Op: op, Target: "id", Body: "b", Commit: "commit", Event: model.EventRequestChanges,
					Threads: []host.NewThread{lines}, Thread: "id", On: on, Reaction: model.ReactThumbsUp, Reviewer: "id",
				}))
			}
		}
	}
	text, vars := batch(mutations)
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

func TestARateLimitWithNoHeaderWaitsAMinute(t *testing.T) {
	if got := rateLimit(nil).Wait; got != time.Minute {
		t.Errorf("the wait is %s", got)
	}
}
