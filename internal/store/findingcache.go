package store

import (
	"errors"
	"hash/maphash"

	"github.com/gh-grippy/gh-grippy/model"
)

// A FindingCache lists one view's findings again and again, and decodes only
// those that changed in between. The lists share memory, so nothing that a
// finding points to may be altered. It is for one goroutine at a time.
type FindingCache struct {
	seed  maphash.Seed
	known map[uint64]*model.Finding // by a hash of its row, which is as large again
}

// A findingRow is a finding as it is stored.
type findingRow struct{ id, uid, data, tracking string }

// Findings is Tx.Findings.
func (c *FindingCache) Findings(t *Tx) ([]model.Finding, error) {
	if c.known == nil {
		c.seed = maphash.MakeSeed()
	}
	fields := func(r *findingRow) []any { return []any{&r.id, &r.uid, &r.data, &r.tracking} }
	rows, err := all(t, fields, selectFindings+trackedByView, t.view.ID)
	if err != nil {
		return nil, err
	}
	findings := make([]model.Finding, len(rows))
	known := make(map[uint64]*model.Finding, len(rows))
	for i, row := range rows {
		hash := maphash.Comparable(c.seed, row)
		rows[i] = findingRow{} // so that text and findings are not all held at once
		f, ok := c.known[hash]
		if !ok {
			f = &model.Finding{ID: row.id, UID: row.uid}
			if err := errors.Join(asJSON{f}.Scan(row.data), asJSON{&f.Tracking}.Scan(row.tracking)); err != nil {
				return nil, err
			}
			t.hidePrivateAcceptance(f)
		}
		findings[i] = *f
		known[hash] = f
	}
	c.known = known
	return findings, nil
}
