package inbox

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/forge"
)

func describeHidden(hidden forge.Hidden) string {
	what := "Some pull requests may be hidden"
	if hidden.Count == 1 {
		what = "At least 1 pull request is hidden"
	} else if hidden.Count > 1 {
		what = fmt.Sprintf("At least %d pull requests are hidden", hidden.Count)
	}
	switch {
	case hidden.SignOnURL != "":
		return what + " by SAML single sign-on. Authorise your token at " + hidden.SignOnURL
	case hidden.SignOn:
		return what + " by SAML single sign-on. Authorise your token with `gh auth refresh`, or in its settings on GitHub."
	case hidden.Count > 0:
		return what + " from your token. `gh auth status` shows which token that is."
	}
	return ""
}
