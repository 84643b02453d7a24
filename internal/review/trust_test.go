package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAHugeHunkIsSplitToFitASmallContext(t *testing.T) {
	for name, bytesAllowed := range map[string]int{"our estimate holds": 3072 * 4, "the server counts more tokens than we do": 3000} {
		t.Run(name, func(t *testing.T) {
			var seen strings.Builder
			client := localModel(func(p prompt) (llm.Reply, error) {
				if len(p.System)+len(p.text()) > bytesAllowed {
					return llm.Reply{}, llm.ErrPromptTooLong
				}
				seen.WriteString(p.text())
				return nothing()
			})
			client.info.ContextTokens, client.info.MaxOutputTokens = 4096, 1024
			subject, options := changeOf(t, nil, files{"big.py": sample.Lines("step(%d)", 2000)}), Options{Cache: &memoryCache{}}

			if _, coverage := reviewed(t, client, subject, options); coverage.Reviewed != 1 {
				t.Fatalf("coverage = %+v", coverage)
			}
			for line := 1; line <= 2000; line++ {
				if count := strings.Count(seen.String(), fmt.Sprintf("\n%d + step(%d)\n", line, line)); count != 1 {
					t.Fatalf("the model read line %d %d times", line, count)
				}
			}
			client.asked()
			reviewed(t, client, subject, options)
			if len(client.asked()) > 0 {
				t.Error("a second run called the model")
			}
		})
	}
}

func TestALineLongerThanTheContextIsUnreadAndNeverSent(t *testing.T) {
	client := saying()
	_, coverage := reviewed(t, client, changeOf(t, nil, files{"a.js": "ok()\n" + strings.Repeat("x(); ", 50_000) + "\n"}), Options{})
	if coverage.Complete() || !strings.Contains(coverage.Skipped[0].Reason, "line 2 alone") {
		t.Errorf("coverage = %+v", coverage)
	}
	if slices.ContainsFunc(client.asked(), func(p prompt) bool { return p.has("x(); ") }) {
		t.Error("part of the line was sent")
	}
}

func TestAnAnswerThatIsNotWholeLeavesTheFileUnread(t *testing.T) {
	for name, answer := range map[string]func() (llm.Reply, error){
		"prose":                 func() (llm.Reply, error) { return says("Looks good to me!") },
		"broken JSON":           func() (llm.Reply, error) { return says(`{"findings": [{"title": "x"}`) },
		"no list":               func() (llm.Reply, error) { return says(`{"findings": null}`) },
		"another object":        func() (llm.Reply, error) { return says(`{"error": "overloaded"}`) },
		"an empty finding":      func() (llm.Reply, error) { return says(`{"findings": [{}]}`) },
		"an unclosed thought":   func() (llm.Reply, error) { return says(`<think>maybe {"findings": []}`) },
		"two answers":           func() (llm.Reply, error) { return says(`{"findings": []} {"findings": [{"title": "x"}]}`) },
		"an example":            func() (llm.Reply, error) { return says(`I cannot help. Example: {"findings": []}`) },
		"one, and half another": func() (llm.Reply, error) { return says("{\"findings\": []}\nBut here: {\"findings\": [") },
		"cut short":             func() (llm.Reply, error) { return llm.Reply{}, llm.ErrAnswerCut },
		"too slow":              func() (llm.Reply, error) { return llm.Reply{}, llm.ErrTimeout },
		"refused":               func() (llm.Reply, error) { return llm.Reply{}, llm.ErrRefused },
	} {
		t.Run(name, func(t *testing.T) {
			found, coverage := reviewed(t, localModel(func(prompt) (llm.Reply, error) { return answer() }), pingChange(t), Options{})
			if found != nil || coverage.Reviewed != 0 || coverage.Complete() {
				t.Errorf("found %+v with coverage %+v", found, coverage)
			}
		})
	}
}

func TestJunkIsAskedForAgainAndAFencedAnswerIsRead(t *testing.T) {
	client := localModel(func(p prompt) (llm.Reply, error) {
		if !p.has(retryNote) {
			return says("Sure!")
		}
		return says("<think>{hm}</think>\n```json\n" + `{"findings":[{"line":"8","quote":"defer resp.Body.Close()","title":"Nil","severity":"HIGH"}]}` + "\n```")
	})
	found, coverage := reviewed(t, client, pingChange(t), Options{Effort: quickEffort})
	if len(found) != 1 || found[0].Severity != model.High || !coverage.Complete() {
		t.Errorf("found %+v with coverage %+v", found, coverage)
	}
}

func TestOneFailedChunkLeavesItsFileUnreadAndTheOthersRead(t *testing.T) {
	client := localModel(func(p prompt) (llm.Reply, error) {
		if p.has("step(700)") {
			return llm.Reply{}, errors.New("the runner crashed")
		}
		return nothing()
	})
	_, coverage := reviewed(t, oneByOne(client), changeOf(t, nil, files{"a.py": sample.Lines("step(%d)", 900), "b.py": "ok()\n"}), Options{Concurrency: 3})
	if want := (model.Skip{Path: "a.py", Reason: "the runner crashed", Unread: true}); coverage.Reviewed != 1 || !slices.Equal(coverage.Skipped, []model.Skip{want}) {
		t.Errorf("coverage = %+v", coverage)
	}
}

func TestARunStopsWhenTheModelIsGone(t *testing.T) {
	head := files{}
	for i := range 30 {
		head[fmt.Sprint(i, ".py")] = "ok()\n"
	}
	for failure, calls := range map[error]int{llm.ErrUnreachable: 1, llm.ErrTimeout: maxFailures} {
		client := oneByOne(localModel(func(prompt) (llm.Reply, error) { return llm.Reply{}, failure }))
		coverage, err := New(client, changeOf(t, nil, head), Options{}).Run(t.Context(), Hooks{})
		if _, stopped := errors.AsType[*StoppedError](err); !stopped || len(client.asked()) != calls || len(coverage.Skipped) != 30 {
			t.Errorf("%v: error %v, coverage %+v", failure, err, coverage)
		}
	}
}

func TestTheQuoteDecidesWhereAFindingGoes(t *testing.T) {
	filler := sample.Lines("pad(%d)", 30)
	subject := changeOf(t,
		files{"a.txt": "far(away)\n" + filler + "check(user)\nsave(user)\n"},
		files{"a.txt": "far(away)\n" + filler + "save(user)\nif  a {\n\treturn err\n}\nif b {\n\treturn err\n}\n"})
	for name, tc := range map[string]struct {
		line        int
		quote, want string
	}{
		"the number is wrong":           {32, "if b {", "inline RIGHT 36-36"},
		"the spacing differs":           {33, "if a {", "inline RIGHT 33-33"},
		"the gutter is copied":          {1, "36 + if b {", "inline RIGHT 36-36"},
		"it is in backticks":            {1, "`if b {`", "inline RIGHT 36-36"},
		"the number picks among equals": {37, "return err", "inline RIGHT 37-37"},
		"several lines":                 {1, "if b {\n  return err\n}", "inline RIGHT 36-38"},
		"part of a line":                {1, "save(us", "inline RIGHT 32-32"},
		"a removed line":                {32, "check(user)", "inline LEFT 32-32"},
		"outside the hunks":             {33, "far(away)", "off-diff RIGHT 1-1"},
		"nowhere in the file":           {33, "delete(user)", "file RIGHT 0-0"},
		"too little to tell":            {33, "err", "file RIGHT 0-0"},
		"lines that are not together":   {33, "if a {\nif b {", "file RIGHT 0-0"},
		"no quote":                      {33, " ", "file RIGHT 0-0"},
	} {
		t.Run(name, func(t *testing.T) {
			client := localModel(func(prompt) (llm.Reply, error) {
				return reply(chunkAnswer{Findings: []rawFinding{at(tc.line, tc.quote, "Wrong")}})
			})
			found, _ := reviewed(t, client, subject, Options{Effort: quickEffort})
			f := found[0]
			if got := fmt.Sprintf("%s %s %d-%d", f.Placement, f.Anchor.Side, f.Anchor.StartLine, f.Anchor.Line); got != tc.want {
				t.Errorf("it is at %s, want %s", got, tc.want)
			}
			if (f.Folded != "") != (f.Placement == model.WholeFile) {
				t.Errorf("folded = %q", f.Folded)
			}
		})
	}
}

func TestASuggestionAppliesCleanlyOrIsNoSuggestion(t *testing.T) {
	const dropped, asText = "(dropped)", "(as text)"
	for name, tc := range map[string]struct{ quote, suggestion, want string }{
		"its indentation was stripped":  {"", "defer closeBody(resp)", "\tdefer closeBody(resp)"},
		"all indentation was stripped":  {"", "if resp != nil {\n\tdefer resp.Body.Close()\n}", "\tif resp != nil {\n\t\tdefer resp.Body.Close()\n\t}"},
		"it starts with the line above": {"", "\tresp, err := get(url)\n\tdefer closeBody(resp)", "\tdefer closeBody(resp)"},
		"it ends with the line below":   {"", "\tdefer closeBody(resp)\n\tif err != nil {", "\tdefer closeBody(resp)"},
		"it is fenced and numbered":     {"", "```go\n8 + \tdefer closeBody(resp)\n```", "\tdefer closeBody(resp)"},
		"its own closing brace":         {"return 0, err", "if retry {\n\treturn 1, nil\n}", "\t\tif retry {\n\t\t\treturn 1, nil\n\t\t}"},
		"it changes nothing":            {"", "defer resp.Body.Close()", dropped},
		"it only adds the line above":   {"", "resp, err := get(url)\ndefer resp.Body.Close()", dropped},
		"it says that there is none":    {"", "None", dropped},
		"it holds a masked secret":      {"", `use("[secret]")`, dropped},
		"it moves the lines below":      {"", "if err != nil {\n\treturn 0, err\n}\ndefer resp.Body.Close()", asText},
		"it leaves a brace open":        {"", "if resp != nil {", asText},
		"it is advice":                  {"", "Move this below the check.", asText},
		"it replaces a part of a line":  {"resp.Body.Close()", "closeBody(resp)", asText},
	} {
		t.Run(name, func(t *testing.T) {
			r := closesEarly
			r.Suggestion = tc.suggestion
			if tc.quote != "" {
				r.Quote = tc.quote
			}
			found, _ := reviewed(t, saying(r), pingChange(t), Options{})
			got := dropped
			if f := found[0]; f.Suggestion != nil {
				got = *f.Suggestion
			} else if f.Body != r.Body {
				got = asText
			}
			if got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestEveryChangedLineIsInOneChunkUnderItsTrueNumber(t *testing.T) {
	line := rapid.SampledFrom([]string{"def f():", "    a()", "    b()", "    c()", "", "x = 1", "class K:"})
	text := rapid.Map(rapid.SliceOfN(line, 0, 60), func(lines []string) string { return strings.Join(lines, "\n") })
	rapid.Check(t, func(rt *rapid.T) {
		sides := map[model.Side]string{model.Left: text.Draw(rt, "before"), model.Right: text.Draw(rt, "after")}
		subject := changeOf(t, files{"a.py": sides[model.Left]}, files{"a.py": sides[model.Right]})
		for _, f := range subject.Snapshot.Change.Files {
			changed, last := 0, map[model.Side]int{}
			for _, c := range chunksOf(New(saying(), subject, Options{}).wholeChange(t.Context(), f), rapid.IntRange(1, 300).Draw(rt, "limit")) {
				for _, r := range c.rows {
					if r.Number <= last[r.Side()] || strings.Split(sides[r.Side()], "\n")[r.Number-1] != r.Text {
						rt.Fatalf("row %+v is repeated or misnumbered", r)
					}
					last[r.Side()] = r.Number
					if r.Changed() {
						changed++
					}
				}
			}
			if changed != f.Additions+f.Deletions {
				rt.Fatalf("the chunks hold %d of %d changed lines", changed, f.Additions+f.Deletions)
			}
		}
	})
}

func FuzzModelOutput(f *testing.F) {
	f.Add(`{"findings":[]}`)
	f.Add(`{"findings":[{"line":8,"quote":"defer resp.Body.Close()","title":"t","suggestion":"log(url)\nx {\n}"}]}`)
	f.Add(`{"findings":[{"line":-1e99,"row":99,"quote":"7 | resp, err\n8 + defer","body":"b","suggestion":"\n\n"}]}`)
	f.Add("<think></think>```json\n{\"findings\":[{\"quote\":\"}\",\"title\":\"\\u001b[2J\"}],\"claim_is\":\"wrong\"}\n```")
	subject := pingChange(f)
	f.Fuzz(func(t *testing.T, output string) {
		found, coverage := reviewed(t, localModel(func(prompt) (llm.Reply, error) { return says(output) }), subject, Options{})
		answer, err := decode[chunkAnswer](output)
		if coverage.Complete() != (err == nil) {
			t.Fatalf("coverage %+v, though decoding gave %v", coverage, err)
		}
		for _, finding := range found {
			if finding.Title == "" || finding.Severity.Rank() == 0 || finding.Anchor.Path != "ping.go" {
				t.Fatalf("malformed: %+v", finding)
			}
			holdsQuote := func(r rawFinding) bool {
				return slices.ContainsFunc(quoteVariants(r.Quote), func(lines []string) bool { return strings.Contains(withoutSpace(finding.Anchor.Text[0]), lines[0]) })
			}
			cites := strings.Contains(finding.Body, "See `")
			if finding.Anchor.Line > 0 && !cites && !slices.ContainsFunc(answer.Findings, holdsQuote) {
				t.Fatalf("%q holds no quote", finding.Anchor.Text)
			}
		}
	})
}

func TestOnlyOllamaIsHeldToQuotingChangedLines(t *testing.T) {
	for provider, held := range map[string]bool{"ollama": true, "anthropic": false} {
		client := saying()
		client.info.Provider = provider
		reviewed(t, client, pingChange(t), Options{})
		schema := client.asked()[0].Schema
		if !json.Valid(schema) || strings.Contains(string(schema), `"enum":["defer resp.Body.Close()"]`) != held || strings.Contains(string(schema), "maxLength") != held {
			t.Errorf("%s got %s", provider, schema)
		}
	}
}
