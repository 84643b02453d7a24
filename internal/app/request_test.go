package app

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

var pullRequestsAsTyped = map[string]string{
	"482":                                   "///#482",
	"#482":                                  "///#482",
	"acme/shop#482":                         "github.com/acme/shop/#482",
	"git.example.com/acme/shop#482":         "git.example.com/acme/shop/#482",
	"https://github.com/acme/shop/pull/482": "github.com/acme/shop/#482",
	"github.com/acme/shop/pull/482/":        "github.com/acme/shop/#482",
	"https://www.GitHub.com/acme/shop/pull/482/files#diff-abcR12": "github.com/acme/shop/#482",
	"https://github.com/acme/shop/pull/482?w=1#12":                "github.com/acme/shop/#482",
	"https://github.com/acme/shop/pull/482/files/abc..def":        "github.com/acme/shop/#482",
	"https://github.com/acme/shop/pull/482.diff":                  "github.com/acme/shop/#482",
}

func TestAPullRequestIsRecognisedAsPeopleTypeOrPasteIt(t *testing.T) {
	t.Setenv("GH_HOST", "github.com")
	for typed, want := range pullRequestsAsTyped {
		kind, ref, err := Request{Target: " " + typed + "\n"}.parse(nil)
		r := ref.Repository
		if got := r.Host + "/" + r.Owner + "/" + r.Name + "/#482"; kind != PullRequest || err != nil || got != want || ref.Number != 482 {
			t.Errorf("%q is %s %+v, %v", typed, kind, ref, err)
		}
	}
}

func TestWhatIsNoTargetIsRefusedWithTheFormsThatAre(t *testing.T) {
	for _, typed := range []string{"0", "-1", "99999999999", "feature", "acme/shop", "acme/shop#x", "https://github.com/acme/shop/issues/3"} {
		if _, _, err := (Request{Target: typed}).parse(nil); err == nil || !strings.Contains(err.Error(), "main...feature") {
			t.Errorf("%q: %v", typed, err)
		}
	}
	if _, _, err := (Request{Target: "1", Staged: true}).parse(nil); err == nil || !strings.Contains(err.Error(), `"1" and --staged`) {
		t.Errorf("two targets: %v", err)
	}
}

func FuzzTarget(f *testing.F) {
	for typed := range pullRequestsAsTyped {
		f.Add(typed)
	}
	f.Add("fix#12..main")
	f.Fuzz(func(t *testing.T, typed string) {
		kind, ref, err := Request{Target: typed}.parse(nil)
		if err != nil || kind != PullRequest || ref.Repository == (model.Repository{}) {
			return
		}
		if _, again, err := PullRequestTarget(ref).Request().parse(nil); err != nil || again.Number != ref.Number || again.Repository.Owner != ref.Repository.Owner {
			t.Errorf("%q is %+v, which reads back as %+v, %v", typed, ref, again, err)
		}
	})
}
