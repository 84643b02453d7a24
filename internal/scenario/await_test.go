package scenario

import "testing"

func TestAwaitNamesTheSameChangeForTheUser(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Dir)
	u.Try("await", "--commit", "HEAD", "--timeout", "100ms").Exits(2).Says("`gh grippy --commit=HEAD`")
}
