// Package ask puts questions to the model, and shows what it looked at.
package ask

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

type feature struct{ w *ui.Workbench }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding { return nil }

func (f *feature) Update(tea.Msg) {}
