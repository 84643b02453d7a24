package git

import (
	"cmp"
	"context"
	"strings"
)

// An Upstream is where a branch is pulled from and pushed to. A remote is a name
// or a URL, and whatever is not set is empty.
type Upstream struct {
	Remote string
	// Ref is the full name of what is pulled, such as refs/pull/7/head.
	Ref        string
	PushRemote string
}

// Upstream reads a branch's settings.
func (r *Repo) Upstream(ctx context.Context, branch string) (Upstream, error) {
	records, err := r.records(ctx, "config", "--null", "--get-regexp", `^(branch\..*\.(remote|merge|pushremote)|remote\.pushdefault)$`)
	if err != nil && !exitedWithOne(err) {
		return Upstream{}, err
	}
	settings := map[string]string{}
	for _, record := range records {
		key, value, _ := strings.Cut(record, "\n")
		settings[key] = value
	}
	own := "branch." + branch + "."
	return Upstream{
		Remote: settings[own+"remote"], Ref: settings[own+"merge"],
		PushRemote: cmp.Or(settings[own+"pushremote"], settings["remote.pushdefault"], settings[own+"remote"]),
	}, nil
}
