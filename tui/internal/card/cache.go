package card

import (
	"reflect"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A Cache keeps the insides of cards, so that Markdown is formatted only when
// it has changed. The zero Cache is empty. Replace it when the theme changes.
type Cache struct{ drawn map[string]drawing }

type drawing struct {
	of    any
	width int
	rows  []string
}

// maxCached is many screens of cards, and bounds the memory that they take.
const maxCached = 512

// Finding is Body, cached.
func (c *Cache) Finding(w *ui.Workbench, s Subject, width int) []string {
	return c.get(s.ID, s, width, func() []string { return Body(w.Theme, s, width) })
}

// Draft draws the inside of a draft's card.
func (c *Cache) Draft(w *ui.Workbench, d model.Draft, width int) []string {
	return c.get(ui.DraftCard(d), d, width, func() []string { return Wording(w.Theme, d.Wording, d.Anchor, width) })
}

func (c *Cache) get(id string, of any, width int, draw func() []string) []string {
	if old, ok := c.drawn[id]; ok && old.width == width && reflect.DeepEqual(old.of, of) {
		return old.rows
	}
	if c.drawn == nil || len(c.drawn) >= maxCached {
		c.drawn = map[string]drawing{}
	}
	c.drawn[id] = drawing{of, width, draw()}
	return c.drawn[id].rows
}
