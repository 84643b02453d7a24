package store

// PullRequestViews lists the view of every stored pull request on a host.
func (t *Tx) PullRequestViews(host string) ([]View, error) {
	return all(t, viewFields, selectViews+"WHERE views.kind = ? AND instr(records.repository, ?) = 1", PullRequestView, host+"/")
}
