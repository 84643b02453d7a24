package host

import (
	"strings"
	"testing"
)

func TestAChainIsFollowedBothWays(t *testing.T) {
	// "ab" is a pull request into branch a from branch b.
	builtOn := func(above, below string) bool { return above[0] == below[1] }
	for name, c := range map[string]struct{ others, want string }{
		"alone":           {"xy", ""},
		"in any order":    {"ef ab de xy bc", "ab bc cd de ef"},
		"at a fork":       {"dx de ef", "cd dx"},
		"around a circle": {"de ec", "ec cd de"},
	} {
		if got := strings.Join(Chain("cd", strings.Fields(c.others), builtOn), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
