package keys

import (
	"strings"
	"testing"
)

func sample(selected *bool) []Binding {
	needFinding := func() string {
		if *selected {
			return ""
		}
		return "Select a finding first."
	}
	return []Binding{
		{Name: "accept", Scope: Finding, Keys: []string{"a"}, Disabled: needFinding},
		{Name: "reject", Scope: Finding, Keys: []string{"x"}, Disabled: needFinding},
		{Name: "fold", Scope: Finding, Keys: []string{"enter"}, Disabled: needFinding},
		{Name: "expand", Scope: Diff, Keys: []string{"enter"}},
		{Name: "next-match", Scope: Diff, Keys: []string{"n"}},
		{Name: "close", Scope: Pane, Keys: []string{"esc", "q"}},
		{Name: "quit", Scope: Global, Keys: []string{"q"}},
	}
}

func TestLookup(t *testing.T) {
	inDiff, inPane := []Scope{Finding, Diff, Global}, []Scope{Pane, Global}
	for name, tc := range map[string]struct {
		user      map[string][]string
		scopes    []Scope
		selected  bool
		key, want string
	}{
		"the innermost wins":                 {nil, inPane, false, "q", "close"},
		"out of its scope a key is free":     {nil, inPane, true, "a", ""},
		"one that can run beats an inner":    {nil, inDiff, false, "enter", "expand"},
		"the inner when both can run":        {nil, inDiff, true, "enter", "fold"},
		"one that cannot run is still found": {nil, inDiff, false, "a", "accept"},
		"a new key replaces the old":         {map[string][]string{"accept": {"y"}}, inDiff, true, "a", ""},
		"a new key is taken from its owner":  {map[string][]string{"reject": {"a"}}, inDiff, true, "a", "reject"},
		"the user's key beats an inner one":  {map[string][]string{"quit": {"x"}}, inDiff, true, "x", "quit"},
		"any letter case and order":          {map[string][]string{"accept": {"Alt+Ctrl+Return"}}, inDiff, true, "ctrl+alt+enter", "accept"},
		"shift and a letter":                 {map[string][]string{"accept": {"shift+y"}}, inDiff, true, "Y", "accept"},
		"the plus key":                       {map[string][]string{"accept": {"+"}}, inDiff, true, "+", "accept"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := NewMap(sample(&tc.selected), tc.user).Lookup(tc.key, tc.scopes); got.Name != tc.want {
				t.Errorf("%s runs %q, want %q", tc.key, got.Name, tc.want)
			}
		})
	}
}

func TestAnActionWithNoKeyIsNamedByThePalette(t *testing.T) {
	if got := NewMap(sample(nil), map[string][]string{"accept": {}}).Key("accept"); got != ":accept" {
		t.Errorf("Key = %q", got)
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	for want, user := range map[string]map[string][]string{
		`the nearest is "accept"`:           {"acept": {"y"}},
		`"control-a" is not a key`:          {"accept": {"control-a"}},
		`"" is not a key`:                   {"accept": {""}},
		`accept and reject both have the k`: {"accept": {"y"}, "reject": {"y"}},
	} {
		if err := Check(sample(nil), user); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%v) = %v, want %s", user, err, want)
		}
	}
	if err := Check(sample(nil), map[string][]string{"accept": {"x"}, "reject": {"a"}}); err != nil {
		t.Errorf("swapping two keys: %v", err)
	}
}
