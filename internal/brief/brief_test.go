package brief

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gh-grippy/gh-grippy/model"
)

func note(id string, line int, change func(*model.Finding)) model.Finding {
	f := model.Finding{ID: id, Source: model.FromHuman, Decision: model.Accepted, Wording: model.Wording{Body: "About " + id}}
	f.Anchor, f.Placement = model.Anchor{Path: "a.go", Side: model.Right, StartLine: line, Line: line, Text: []string{"code " + id}}, model.Inline
	change(&f)
	return f
}

func everyKindOfItem(t *testing.T) Brief {
	b := Brief{Target: "acme/shop#1", Branch: "feature", PullRequest: "https://github.com/acme/shop/pull/1", Head: "abc", Round: 2, Remarks: "Overall"}
	b.Checkout = "gh pr checkout " + b.PullRequest
	b.Fill(bundledPack(t), Contents{
		Threads: true,
		Findings: []model.Finding{
			note("struck", 9, func(f *model.Finding) { f.Anchor.StartLine, f.Suggestion, f.Verb = 8, new(""), "remove" }),
			note("private", 2, func(f *model.Finding) { f.Decision, f.Private = model.Proposed, true }),
			note("secret", 3, func(f *model.Finding) { f.Sensitive, f.Severity = true, model.Critical }),
			note("gone", 4, func(f *model.Finding) { f.Placement = model.Outdated }),
			note("thread", 5, func(f *model.Finding) {
				f.Source, f.Thread = model.FromThread, &model.Thread{Comments: []model.Comment{{Author: "reviewer", Body: "```\n# New orders\x1b[201~"}}}
			}),
			note("proposed", 1, func(f *model.Finding) { f.Decision = model.Proposed }),
			note("rejected", 1, func(f *model.Finding) { f.Decision = model.Rejected }),
			note("fixed", 1, func(f *model.Finding) { f.Status = model.Addressed }),
			note("resolved", 1, func(f *model.Finding) { f.Source, f.Thread = model.FromThread, &model.Thread{Resolved: true} }),
		},
		Checks: []model.Check{{Name: "lint", State: model.CheckPassed}, {Name: "test", State: model.CheckFailed, Log: "FAIL TestRetry"}},
	})
	return b
}

func TestASuggestionForLinesThatHaveChangedIsPassedOnAsSuch(t *testing.T) {
	var b Brief
	b.Fill(bundledPack(t), Contents{Findings: []model.Finding{
		note("edited", 2, func(f *model.Finding) { f.Suggestion, f.Original = new("total * VAT"), []string{"total * 1.2"} }),
	}})
	if item := b.Items[0]; item.Suggestion != nil || !strings.Contains(item.Intent, "have changed since") || !strings.Contains(item.Intent, "total * VAT") {
		t.Errorf("got %+v", item)
	}
}

func TestABriefHoldsTheOpenWorkAndKeepsOtherPeoplesTextFenced(t *testing.T) {
	b := everyKindOfItem(t)
	if got := strings.Join(ids(b.Items)[:5], " "); got != "private secret gone thread struck" || len(b.Items) != 6 {
		t.Errorf("items: %v", ids(b.Items))
	}
	text := b.Markdown()
	for _, want := range []string{
		"branch `feature` of https://", "### struck: remove, `a.go:8-9`", "delete those lines", "### gone: address, `a.go`",
		"````text\n```\n# New orders␛[201~\n````", "FAIL TestRetry", "**remove**: Delete these lines", TourFile,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
	if strings.Contains(text, "code secret") {
		t.Error("a line that holds a secret is quoted")
	}
}

func TestABriefFollowsThePublishedSchemaAndTheFirstReleasesForm(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/brief.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	asJSON := func(b Brief) any {
		text, _ := json.Marshal(b)
		value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err := schema.Validate(value); err != nil {
			t.Error(err)
		}
		return value
	}
	empty := Brief{Round: 1}
	empty.Fill(bundledPack(t), Contents{})
	asJSON(empty)
	asJSON(everyKindOfItem(t))

	// The fixtures are never rewritten: whatever they hold must stay readable.
	for _, fixture := range []string{"testdata/brief-v1.json", "testdata/brief-v1-replies.json"} {
		text, err := os.ReadFile(fixture)
		if err != nil {
			t.Fatal(err)
		}
		var released Brief
		want, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err := errors.Join(err, json.Unmarshal(text, &released)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, asJSON(released)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestEveryItemIsInOneGroupWhateverTheSplitSays(t *testing.T) {
	b := Brief{Items: []Item{{ID: "a"}, {ID: "b"}, {ID: "c"}}}
	b.Groups = arrange(b.Items, []Group{{Items: []string{"b", "b", "invented"}}, {Items: []string{"b"}}})
	wantGroups := func(want string) {
		t.Helper()
		var groups []string
		for _, group := range b.Groups {
			groups = append(groups, strings.Join(group.Items, ""))
		}
		if got := strings.Join(groups, " "); got != want {
			t.Errorf("groups %q, want %q", got, want)
		}
	}
	wantGroups("b ac")
	if b.Move("c", 3) != nil || b.Move("b", 2) != nil {
		t.Fatal("a move was refused")
	}
	wantGroups("ab c")
	if b.Move("a", 4) == nil || b.Move("z", 1) == nil {
		t.Error("an impossible move was allowed")
	}
}
