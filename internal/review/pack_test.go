package review

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestPromptsAreSizedByTheModel(t *testing.T) {
	for name, tc := range map[string]struct {
		alter func(*llm.Info)
		calls int
	}{
		"small by its server":        {func(i *llm.Info) { i.Parameters = 3e9 }, 30},
		"small by its name":          {func(i *llm.Info) { i.Model = "HuggingFaceTB/SmolLM2-135M-Instruct" }, 30},
		"small, whatever it holds":   {func(i *llm.Info) { i.Model, i.ContextTokens = "coder:1.5b", 128_000 }, 30},
		"few of many weights in use": {func(i *llm.Info) { i.Model = "qwen3-30b-a3b" }, 3},
		"a large context":            {func(i *llm.Info) { i.ContextTokens = 128_000 }, 1},
	} {
		client := saying()
		tc.alter(&client.info)
		_, coverage := reviewed(t, client, changeOf(t, nil, manyFiles(30)), Options{})
		if calls := len(client.asked()); calls != tc.calls || coverage.Reviewed != 30 {
			t.Errorf("%s: %d calls, coverage %+v", name, calls, coverage)
		}
	}
}

func TestRelatedChunksGoTogetherAndTestsLastByTheirHunks(t *testing.T) {
	bulk := func(name string) string { return sample.Lines(name+"%d = 0", 80) }
	test := "def test_it():\n    far_above()\n" + sample.Lines("    step(%d)", 20)
	base := files{"a_test.py": test}
	head := files{
		"a_test.py": test + "    one_more()\n" + bulk("t"),
		"b.py":      bulk("b") + "def settle_account():\n    pass\n",
		"c.py":      bulk("c"),
		"d.py":      "from b import settle_account\n" + bulk("d") + "settle_account()\n",
	}
	client := saying()
	reviewed(t, client, changeOf(t, base, head), Options{})
	asked := client.asked()
	if len(asked) != 3 || !asked[0].reviews("b.py") || !asked[0].reviews("d.py") {
		t.Fatalf("asked %+v", asked)
	}
	wantInOrder(t, asked[1].text(), "All changed files", `"a_test.py"`, `"d.py"`, `The change to "c.py"`)
	if !asked[2].has("one_more") || asked[2].has("far_above") {
		t.Error(asked[2].text())
	}
}

func TestAFindingGoesToItsOwnFileOfAPack(t *testing.T) {
	raw := at(1, "close(handle)", "Closed twice")
	raw.Path = "b.py"
	found, _ := reviewed(t, saying(raw, at(1, "third()", "Wrong")), changeOf(t, nil, files{"a.py": "close(handle)\n", "b.py": "close(handle)\n", "c.py": "third()\n"}), Options{})
	if len(found) != 2 || found[0].Anchor.Path != "b.py" || found[1].Anchor.Path != "c.py" {
		t.Errorf("found %+v", found)
	}
}

func TestAFileThatTheModelRefusesLeavesTheRestOfItsPackRead(t *testing.T) {
	client := localModel(func(p prompt) (llm.Reply, error) {
		if p.reviews("f02.py") {
			return llm.Reply{}, llm.ErrRefused
		}
		return nothing()
	})
	if _, coverage := reviewed(t, client, changeOf(t, nil, manyFiles(4)), Options{}); coverage.Reviewed != 3 || coverage.Skipped[0].Path != "f02.py" {
		t.Errorf("coverage %+v", coverage)
	}
}

func TestAFullAnswerIsFollowedByAnotherCall(t *testing.T) {
	titles := []string{"Overflow", "Deadlock", "Leak", "Injection", "Race"}
	client := localModel(func(p prompt) (llm.Reply, error) {
		answer := chunkAnswer{Findings: []rawFinding{}}
		for i, title := range titles {
			if !p.has(title) && len(answer.Findings) < 3 {
				answer.Findings = append(answer.Findings, at(i+1, fmt.Sprintf("step(%d)", i+1), title))
			}
		}
		return reply(answer)
	})
	found, _ := reviewed(t, client, changeOf(t, nil, files{"a.py": sample.Lines("step(%d)", 5)}), Options{Effort: quickEffort})
	if asked := client.asked(); len(found) != 5 || len(asked) != 2 || !strings.Contains(string(asked[0].Schema), `"maxItems":3`) {
		t.Errorf("%d calls found %+v", len(asked), found)
	}
}

func TestASuggestionMayCoverARange(t *testing.T) {
	const moved = "if err != nil {\n\treturn 0, err\n}\ndefer resp.Body.Close()"
	for name, tc := range map[string]struct {
		line, last int
		where      string
	}{
		"its lines are right":      {8, 11, "ping.go:8-11"},
		"the first is miscounted":  {7, 10, "ping.go:8"},
		"it ends within the block": {8, 10, "ping.go:8"},
		"it ends past the file":    {8, 20, "ping.go:8"},
	} {
		raw := at(tc.line, closesEarly.Quote, closesEarly.Title)
		raw.Suggestion, raw.LastLine = moved, json.Number(fmt.Sprint(tc.last))
		found, _ := reviewed(t, saying(raw), pingChange(t), Options{})
		f := found[0]
		kept := tc.where != "ping.go:8"
		if f.Anchor.Where() != tc.where || (f.Suggestion != nil) != kept || strings.Contains(f.Body, "Perhaps") == kept {
			t.Errorf("%s: at %s, %+v", name, f.Anchor.Where(), f.Wording)
		}
	}
}

func TestTheModelReasonsAndDecidesBeforeItQuotes(t *testing.T) {
	client := saying()
	reviewed(t, client, pingChange(t), Options{})
	wantInOrder(t, string(client.asked()[0].Schema), `"reasoning"`, `"sound"`, `"findings"`, `"body"`, `"quote"`)
}

func TestAnAgentGetsTheWholeChangeAndItsToolsInOneCall(t *testing.T) {
	base := files{"notes.txt": "the marker " + sampleToken + "\n"}
	head := manyFiles(40).with("notes.txt", base["notes.txt"])
	var read string
	agent := localModel(func(p prompt) (llm.Reply, error) {
		if p.wants("verdicts") {
			return says(`{"verdicts": [{"claim": 2, "claim_is": "wrong"}, {"claim": 1, "claim_is": "certain"}]}`)
		}
		read = p.Serve(t.Context(), llm.ToolCall{Name: lookups.ReadTool, Arguments: json.RawMessage(`{"path":"notes.txt"}`)})
		return saying(at(1, "value = 17", "Too low"), at(1, "value = 33", "Too high")).answer(p)
	})
	agent.info = llm.Info{Provider: "agent", Tools: true, RunsTools: true, ContextTokens: 116_000, MaxOutputTokens: 16_000}
	options := Options{Cache: &memoryCache{}}
	found, _ := reviewed(t, agent, changeOf(t, base, head), options)
	if calls := len(agent.asked()); calls != 2 || !strings.Contains(read, "the marker [secret]") {
		t.Fatalf("%d calls, and it read %q", calls, read)
	}
	if found[0].Folded != "" || found[1].Folded == "" || !slices.Contains(found[0].Lookups, model.Lookup{What: "notes.txt from line 1"}) {
		t.Errorf("found %+v", found)
	}
	reviewed(t, agent, changeOf(t, base, head), options)
	if len(agent.asked()) > 0 {
		t.Error("a second run called the agent")
	}
}

func TestAModelThatFoldsOrFailsNearlyEverythingIsCalledTooWeak(t *testing.T) {
	judging := func(verdict string) func(prompt) (llm.Reply, error) {
		return func(p prompt) (llm.Reply, error) {
			if p.wants("claim_is") {
				return reply(judgement{ClaimIs: verdict})
			}
			return saying(at(1, "value = ", "Wrong")).answer(p)
		}
	}
	for name, tc := range map[string]struct {
		answer func(prompt) (llm.Reply, error)
		files  int
		want   string
	}{
		"all folded":         {judging(wrong), 6, "coder seems too weak to review code: 6 of its 6 findings were folded; try qwen"},
		"all junk":           {func(prompt) (llm.Reply, error) { return says("Sure!") }, 3, "no usable answer for 3 of 3 parts"},
		"too few to tell":    {judging(wrong), 2, ""},
		"they stand":         {judging("likely"), 6, ""},
		"the server's fault": {func(prompt) (llm.Reply, error) { return llm.Reply{}, llm.ErrTimeout }, 6, ""},
	} {
		engine := New(oneByOne(localModel(tc.answer)), changeOf(t, nil, manyFiles(tc.files)), Options{})
		if _, err := engine.Run(t.Context(), Hooks{}); err != nil {
			t.Fatal(err)
		}
		if got := engine.Caveat(); !strings.Contains(got, tc.want) || (got == "") != (tc.want == "") {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestTheModelJudgesADoubtfulPairUnlessItIsSmall(t *testing.T) {
	known, _ := reviewed(t, saying(closesEarly), pingChange(t), Options{})
	found, _ := reviewed(t, saying(at(8, closesEarly.Quote, "Panics on a network error")), pingChange(t), Options{})
	same := func(prompt) (llm.Reply, error) { return reply(comparison{sameProblem}) }
	for name, tc := range map[string]struct {
		client *scripted
		want   int
	}{
		"it says that they are one": {localModel(same), 0},
		"it cannot tell":            {localModel(func(prompt) (llm.Reply, error) { return reply(comparison{cannotTell}) }), -1},
		"it is small":               {oneByOne(localModel(same)), -1},
	} {
		matcher := New(tc.client, pingChange(t), Options{}).Arbitrate(t.Context(), lifecycle.Matcher{}, found, known)
		if got := matcher.Match(found, known)[0]; got != tc.want {
			t.Errorf("%s: got %d", name, got)
		}
	}
}
