package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

func TestFindReadsTheReviewedCommitOnEitherSide(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).Write("rates.py", "def rate():\n    pass\nrate()\n").Write("bill.py", "from rates import rate\n# rate\n")
	repo.Write("a.py", "def rate():\n    pass\n").Commit("Start")
	repo.Branch("feature").Write("rates.py", "\ndef rate(cart):\n    pass\nrate(1)\n").Commit("Take a cart")
	repo.Git("checkout", "-q", "main")
	repo.Write("bill.py", "")
	u := newUser(t).In(repo.Dir)
	find := func(flags string) outcome { return u.Try(strings.Fields("find main..feature " + flags)...) }

	find("--name rate --path bill.py --line 1 --jq tojson").Exits(0).Prints(
		`{"definitions":[{"line":2,"path":"rates.py","text":"def rate(cart):"},{"line":1,"path":"a.py","text":"def rate():"}],"partial":false,` +
			`"uses":[{"changed":false,"line":1,"path":"bill.py","text":"from rates import rate"},{"changed":true,"line":4,"path":"rates.py","text":"rate(1)"}]}`)
	find("--name rate --path bill.py --side left").Exits(0).Prints("Definitions (2)\n  rates.py:1: def rate():", "rates.py:3: rate()  (changed)").Says("by name")
	find("--name unheard --jq tojson").Exits(0).Prints(`{"definitions":[],"partial":false,"uses":[]}`)
	find("--name rate --path bill.py --line 9").Exits(1).Says("bill.py has 2 lines")
	find("--name rate --path till.py").Exits(1).Says("no file till.py")

	u.Piping(repo.Git("diff", "main", "feature")+"\n").In(u.Home).Run("find", "--patch", "-", "--name", "rate").Prints("rates.py:2").Says("Partial")
}
