package reading

// ColumnAt gives the byte of the cursor's line, counted from 1, that is drawn in
// a cell, or else 0.
func (r *Reader) ColumnAt(x, y int) int {
	if r.excerpt != nil {
		y-- // the banner
	}
	if r.treeWidth > 0 {
		x -= r.treeWidth + 1
	}
	return r.diff.ColumnAt(x, y)
}
