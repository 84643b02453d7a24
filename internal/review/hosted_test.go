package review

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/llm"
)

func TestWhenToolsAreRefusedDefinitionsAreAttachedAndTheUserIsTold(t *testing.T) {
	base := files{"get.go": "package health\n\nfunc get(url string) (*Response, error) {\n\treturn fetchOnce(url)\n}\n"}
	subject := changeOf(t, base, base.with("ping.go", pingAfter))
	hosted := localModel(func(p prompt) (llm.Reply, error) {
		if len(p.Tools) > 0 {
			return llm.Reply{}, llm.ErrNoTools
		}
		return nothing()
	})
	hosted.info.Local = false
	engine := New(hosted, subject, Options{})
	coverage, err := engine.Run(t.Context(), Hooks{})
	if err != nil || !coverage.Complete() || !strings.Contains(engine.Caveat(), "refused tools") {
		t.Fatalf("got %+v, %v, and the caveat %q", coverage, err, engine.Caveat())
	}
	if asked := hosted.asked(); len(asked) != 2 || !asked[1].has("fetchOnce") || engine.Cost().Calls != 1 {
		t.Errorf("%d calls were counted of %+v", engine.Cost().Calls, asked)
	}
}

func TestAHostedModelIsToldOfTheMaskAndAComplaintAboutItIsFolded(t *testing.T) {
	for name, tc := range map[string]struct {
		line, quote, title, category string
		masked, folded               bool
	}{
		"a name taken for a secret": {"password = password2_field", "password = [secret]", "The list [secret] is no string", "correctness", true, true},
		"called a leak":             {"password = password2_field", "password = [secret]", "A placeholder is the password", "security", true, true},
		"another fault on the line": {"password = password2_field", "password = [secret]", "The first field is ignored", "correctness", true, false},
		"a real password":           {`password = "hunter2-for-real"`, `password = "[secret]"`, "[secret] is hard-coded", "security", true, false},
		"the author's own words":    {"names = [secret]", "names = [secret]", "[secret] is not defined", "correctness", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			finding := at(1, tc.quote, tc.title)
			finding.Category = tc.category
			hosted := saying(finding)
			hosted.info.Local = false
			found, _ := reviewed(t, hosted, changeOf(t, files{}, files{"form.py": tc.line + "\n"}), Options{Tools: toolsOff})
			if len(found) != 1 || (found[0].Folded != "") != tc.folded {
				t.Errorf("got %+v", found)
			}
			if told := strings.Contains(hosted.asked()[0].System, "[secret]"); told != tc.masked {
				t.Errorf("the model was told of the mask: %v", told)
			}
		})
	}
}
