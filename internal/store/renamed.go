package store

import "context"

// PullRequestViews lists the pull request views on a host whose record has an
// "id" in the named document, the last used first.
func (t *Tx) PullRequestViews(host, document, id string) ([]View, error) {
	return all(t, viewFields, selectViews+`WHERE views.kind = ? AND instr(records.repository, ?) = 1
		AND records.id IN (SELECT record_id FROM documents WHERE name = ? AND data ->> 'id' = ?)
		ORDER BY views.used_at DESC`, PullRequestView, host+"/", document, id)
}

// AddRepositoryName makes a repository's records and settings go by a new name,
// as after it was renamed on its host. The old name still finds the records, since
// the host redirects it. Names already taken stay.
func (s *Store) AddRepositoryName(ctx context.Context, old, name string) error {
	return s.Update(ctx, View{}, func(tx *Tx) error {
		err := tx.exec(`INSERT OR IGNORE INTO aliases (repository, kind, name, record_id)
			SELECT ?, kind, name, record_id FROM aliases WHERE repository = ?`, name, old)
		if err != nil {
			return err
		}
		err = tx.exec(`INSERT OR IGNORE INTO documents (scope, name, record_id, data)
			SELECT ?, name, record_id, data FROM documents WHERE scope = ?`, repositoryScope(name), repositoryScope(old))
		if err != nil {
			return err
		}
		return tx.exec(`UPDATE records SET repository = ?1 WHERE repository = ?2
			AND id IN (SELECT record_id FROM aliases WHERE repository = ?1)`, name, old)
	})
}

// ShareLocalRecords lets another repository's name find the records that have no
// pull request, as when a clone's remote has changed. Names already taken stay.
func (t *Tx) ShareLocalRecords(from, to string) error {
	return t.exec(`INSERT OR IGNORE INTO aliases (repository, kind, name, record_id)
		SELECT ?, kind, name, record_id FROM aliases WHERE repository = ?
		AND record_id NOT IN (SELECT record_id FROM aliases WHERE kind = ?)`, to, from, PullRequestAlias)
}
