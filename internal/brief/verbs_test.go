package brief

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

func bundledPack(t testing.TB) Pack {
	t.Helper()
	pack, err := LoadPack(config.Repository{}, fstest.MapFS{})
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func TestATagInACommentNamesItsVerb(t *testing.T) {
	pack := bundledPack(t)
	for comment, want := range map[string]string{
		"#fix the leak":                 "fix",
		"needs one, #TEST.":             "test",
		"🧹 too clever":                  "simplify",
		"#include is wrong, so #remove": "remove",
		"the `#fix` tag":                "",
		"```\n#fix\n```\n#explain":      "explain",
		"see a/b#fix and #12":           "",
		"this is 🔥":                     "",
	} {
		if verb, _ := pack.Tagged(comment); verb.Tag != want {
			t.Errorf("%q has the verb %q, want %q", comment, verb.Tag, want)
		}
	}
}

func TestTheUsersPackWinsOverTheRepositorysAndBothExtendOurs(t *testing.T) {
	repository := config.Repository{
		Verbs:     []config.Verb{{Tag: "perf", Emoji: "⚡\ufe0f", Workflow: "Profile"}},
		Workflows: map[string]string{"profile": "Theirs.", "fix": "Fix it our way."},
	}
	user := fstest.MapFS{
		"verbs.yml":     {Data: []byte("\ufeffverbs:\r\n\r\n  - {tag: '#Perf', label: Speed up}\r\n")},
		"workflows.yml": {Data: []byte("profile: Mine.\r\n")},
	}
	pack, err := LoadPack(repository, user)
	if err != nil {
		t.Fatal(err)
	}
	verb, err := pack.Verb("⚡")
	if err != nil || verb.Label != "Speed up" || pack.Workflows[verb.Workflow] != "Mine." || pack.Workflows["fix"] != "Fix it our way." || len(pack.Verbs) != 8 {
		t.Errorf("%+v, %v in %+v", verb, err, pack)
	}
}

func TestABrokenPackSaysWhatIsWrong(t *testing.T) {
	for text, says := range map[string]string{
		"verbs:\n  - tag: perf\n":                     "no instruction",
		"verbs:\n  - {tag: two words, workflow: fix}": "only letters",
		"verbs:\n  - tag: a\n    emojy: x\n":          "verbs.yml",
	} {
		if _, err := LoadPack(config.Repository{}, fstest.MapFS{"verbs.yml": {Data: []byte(text)}}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: %v; want it to say %q", text, err, says)
		}
	}
}
