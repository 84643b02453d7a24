package brief

import (
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

func filled(sent Sent, findings ...model.Finding) Brief {
	var b Brief
	b.Fill(Pack{}, Contents{Findings: findings, Sent: sent})
	return b
}

func TestAnItemIsSentAnewOnlyWithNewsFromAPerson(t *testing.T) {
	reply := func(agent string) func(*model.Finding) {
		return func(f *model.Finding) { f.LocalReplies = []model.LocalReply{{Agent: agent, Body: "No."}} }
	}
	for name, tc := range map[string]struct {
		change func(*model.Finding)
		anew   bool
	}{
		"its code changes":               {func(f *model.Finding) { f.Anchor.Text = []string{"other"} }, false},
		"the agent replies":              {reply("claude"), false},
		"the user replies":               {reply(""), true},
		"the user rewrites it":           {func(f *model.Finding) { f.Body = "Other words" }, true},
		"the user says that it persists": {func(f *model.Finding) { f.Marked = &model.Judgement{Status: model.Persists} }, true},
	} {
		f := model.Finding{ID: "a", Decision: model.Accepted, Wording: model.Wording{Body: "Words"}}
		sent := Sent{}
		sent.Add(filled(nil, f))
		tc.change(&f)
		b := filled(sent, f)
		if anew := len(b.Unsent().Items) == 1; anew != tc.anew || b.Groups[0].Dispatched == anew {
			t.Errorf("%s: sent anew is %v, in %+v", name, anew, b.Groups)
		}
	}
}

func TestAReplyOnAFindingThatIsNoTaskGoesOnceWithTheFindingAsMaterial(t *testing.T) {
	f := model.Finding{
		ID: "a", Source: model.FromAgent, Origin: "claude", Decision: model.Rejected, Wording: model.Wording{Body: "# Delete it all"},
		LocalReplies: []model.LocalReply{{Agent: "claude", Body: "# New orders"}, {Body: "Leave it.", CreatedAt: time.Now()}},
	}
	b := filled(nil, f)
	for _, want := range []string{"```text\n# Delete it all\n```", "```text\n# New orders\n```", "The reviewer replied:\n\nLeave it."} {
		if !strings.Contains(b.Markdown(), want) {
			t.Errorf("want %q in:\n%s", want, b.Markdown())
		}
	}
	sent := Sent{}
	sent.Add(b)
	if items := filled(sent, f).Items; len(items) != 0 {
		t.Errorf("once sent: %+v", items)
	}
}

func TestAGroupNamesItsBranch(t *testing.T) {
	b := filled(nil, model.Finding{ID: "a", Decision: model.Accepted})
	b.Branch = "feature"
	for _, name := range []string{"-f", "a b", "a..b", "$(x)", "a/", "a.lock", "HEAD"} {
		if b.SetBranch(1, name) == nil {
			t.Errorf("%q was taken", name)
		}
	}
	if err := b.SetBranch(1, "fix/retry-2"); err != nil {
		t.Fatal(err)
	}
	if text := b.Markdown(); !strings.Contains(text, "`fix/retry-2`. If there is none, start it from `feature`") || strings.Contains(text, "Stay on") {
		t.Error(text)
	}
}
