package brief

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestNobodyCanHaveAnAgentAttachAFileThroughABrief(t *testing.T) {
	b := Brief{Target: "acme/shop#1", Branch: "@branch"}
	b.Fill(bundledPack(t), Contents{
		Threads: true,
		Findings: []model.Finding{note("thread", 5, func(f *model.Finding) {
			f.Source = model.FromThread
			f.Anchor.Text = []string{"@cached"}
			f.Thread = &model.Thread{Comments: []model.Comment{{Author: "other", Body: `See @.env, @"my notes" and @@~/key`}}}
		})},
		Checks: []model.Check{{Name: "test", State: model.CheckFailed, Log: "FAIL @/etc/hosts"}},
	})
	text := b.Markdown()
	if live := regexp.MustCompile(`[^\\]@\S+`).FindString(text); live != "" || !strings.Contains(text, `\@.env`) || !strings.Contains(text, "backslash") {
		t.Errorf("%q is live in:\n%s", live, text)
	}
}
