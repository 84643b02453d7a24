package store

import "github.com/gh-grippy/gh-grippy/model"

// InboxViews lists the views of the pull requests on a host that have one of
// some aliases, or may hold something unsent: a draft, an action, an accepted
// finding, a body or an event in the named document, or an entry in one of the named
// lists. Finished reviews are not read.
func (t *Tx) InboxViews(host string, listed []Alias, bodyDocument string, lists []string) ([]View, error) {
	names := make([]string, len(listed))
	for i, alias := range listed {
		names[i] = alias.Repository + "#" + alias.Name
	}
	return all(t, viewFields, selectViews+`WHERE views.kind = ?1 AND instr(records.repository, ?2) = 1 AND (
		records.id IN (SELECT record_id FROM aliases WHERE repository || '#' || name IN (SELECT value FROM json_each(?3)))
		OR views.id IN (SELECT view_id FROM drafts UNION SELECT view_id FROM actions WHERE data ->> 'sent' IS NOT 1)
		OR records.id IN (SELECT record_id FROM documents WHERE name = ?4 AND (data ->> 'body' != '' OR data -> 'chosen' IS NOT NULL))
		OR records.id IN (SELECT record_id FROM documents WHERE name IN (SELECT value FROM json_each(?6)) AND json_array_length(data) > 0)
		OR records.id IN (SELECT record_id FROM findings WHERE data ->> 'decision' = ?5 AND data -> 'posting' IS NULL))`,
		PullRequestView, host+"/", asJSON{&names}, bodyDocument, model.Accepted, asJSON{&lists})
}

// HostedRepositories names each repository of which any pull request is stored.
func (t *Tx) HostedRepositories() ([]string, error) {
	return all(t, scalar[string], "SELECT DISTINCT repository FROM aliases WHERE kind = ? ORDER BY repository", PullRequestAlias)
}
