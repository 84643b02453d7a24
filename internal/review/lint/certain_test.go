package lint

import (
	"fmt"
	"strings"
	"testing"
)

// sarifOf wraps some members of a run.
func sarifOf(tool, members string) string {
	return fmt.Sprintf(`{"version":"2.1.0","runs":[{"tool":{"driver":{"name":%q,"rules":[{"id":"R"}]}},%s}]}`, tool, members)
}

func locationOf(path, region string) string {
	return fmt.Sprintf(`"physicalLocation":{"artifactLocation":{"uri":%q},"region":{%s}}`, path, region)
}

func fixedResult(path, at, deleted string) string {
	return fmt.Sprintf(`"results":[{"ruleId":"R","message":{"text":"m"},"locations":[{%s}],"fixes":[{"description":{"text":"Drop the f"},
		"artifactChanges":[{"artifactLocation":{"uri":%q},"replacements":[{"deletedRegion":{%s},"insertedContent":{"text":"'y'"}}]}]}]}]`,
		locationOf(path, at), path, deleted)
}

func TestAFixIsASuggestionOnlyWhereItsPlaceIsCertain(t *testing.T) {
	const first, second = `"startLine":1,"startColumn":5,"endColumn":9`, `"startLine":2,"startColumn":5,"endColumn":9`
	const chars, bytes = `"charOffset":9,"charLength":4`, `"byteOffset":11,"byteLength":4`
	for name, tc := range map[string]struct{ path, content, at, deleted, want string }{
		"after a byte-order mark": {"a.py", "\ufeffb = f'y'\n", first, first, "1-1 => \ufeffb = 'y'"},
		"by character offset":     {"a.py", "# 😀\nb = f'y'\n", chars, chars, "2-2 => b = 'y'"},
		"by byte offset":          {"a.py", "# 😀\nb = f'y'\n", bytes, bytes, "2-2 => b = 'y'"},
		"by offset, with CRLF":    {"a.py", "# é\r\nb = f'y'\r\n", chars, chars, "2-2 => b = 'y'"},
		"offsets of other ends":   {"a.py", "# é\nb = f'y' \n", second + "," + chars, chars, "2-2"},
		"in a notebook":           {"a.ipynb", "{\n \"cell_type\": 1\n}\n", second, second, "0-0"},
		"after a lone return":     {"a.py", "a\rb = f'y'\nc = 12345\n", second, second, "2-2"},
		"not UTF-8":               {"a.py", "\xe9 = f'y'\n", first, first, "1-1"},
		"another snippet":         {"a.py", "b = 1234\n", first, first + `,"snippet":{"text":"f'y'"}`, "1-1"},
	} {
		t.Run(name, func(t *testing.T) {
			found := place(t, sarifOf("t", fixedResult(tc.path, tc.at, tc.deleted)), nil, tree{tc.path: tc.content}, Project{}, false).Inside
			same(t, strings.Replace(strings.Join(describe(found), ""), " t R medium", "", 1), tc.path+":"+tc.want)
			described := strings.Contains(found[0].Body, "Drop the f") && strings.Contains(found[0].Body, "'y'")
			same(t, described, found[0].Suggestion == nil)
		})
	}
}

func TestSilenceOnAFileThatWasNotReadIsNoEvidence(t *testing.T) {
	files := tree{"a.py": "a\n", "b.py": "b\n"}
	at := locationOf("a.py", `"startLine":1`)
	for name, members := range map[string]string{
		"ruff's E902":    `"results":[{"ruleId":"E902","message":{"text":"stream did not contain valid UTF-8"},"locations":[{` + at + `}]}]`,
		"a notification": `"results":[],"invocations":[{"executionSuccessful":true,"toolExecutionNotifications":[{"level":"error","locations":[{` + at + `}]}]}]`,
	} {
		t.Run(name, func(t *testing.T) {
			placed := place(t, sarifOf("ruff", members), nil, files, Project{}, false)
			same(t, []bool{placed.Read("a.py"), placed.Read("b.py"), placed.Read("gone.py")}, []bool{false, true, false})
		})
	}
}

func TestOverridesLinksAndRelatedLocationsAreRead(t *testing.T) {
	report := sarifOf("t", `"invocations":[{"ruleConfigurationOverrides":[{"descriptor":{"index":0},"configuration":{"level":"error"}}]}],
		"results":[{"ruleId":"R","message":{"text":"This runs [the \\[raw\\] input](1) in calls[name](7)."},
		"locations":[{`+locationOf("a.py", `"startLine":1`)+`}],
		"relatedLocations":[{"id":1,`+locationOf("b.py", `"charOffset":2`)+`},{"message":{"text":"declared"},`+locationOf("/home/me/lib/c.py", `"startLine":9`)+`}]}]`)
	found := place(t, report, nil, tree{"a.py": "a\n", "b.py": "b\nc\n"}, Project{}, false).Inside
	same(t, describe(found), []string{"a.py:1-1 t R high"})
	same(t, found[0].Title, "This runs the [raw] input in calls[name](7).")
	same(t, found[0].Body, "- `b.py:2` the [raw] input\n- `c.py:9` declared\n\nt R")
}
