package store

// ViewsIn lists the views of a repository's records, or of every record if the
// name is empty. Pull requests come first, and then the last used.
func (t *Tx) ViewsIn(repository string) ([]View, error) {
	return all(t, viewFields, selectViews+`WHERE ?1 IN ('', records.repository)
		ORDER BY views.kind = ?2 DESC, views.used_at DESC`, repository, PullRequestView)
}
