package ui

import "slices"

// CardsChanged says that Workbench.Cards has changed.
type CardsChanged struct{}

// cards is all that is drawn between the lines of code.
type cards struct {
	findings, notes, annotations []Card
	// Intro, if set, draws rows of exactly width cells above a diff of that size.
	Intro func(width, height int) []string
}

// Cards lists the notes and annotations, and then the cards of findings and drafts.
func (c *cards) Cards() []Card { return slices.Concat(c.notes, c.annotations, c.findings) }

// SetCards replaces the cards of findings and drafts.
func (w *Workbench) SetCards(findings []Card) {
	w.cards.findings = findings
	w.showCards()
}

// SetNotes replaces the cards that only state a fact about their line.
func (w *Workbench) SetNotes(notes []Card) {
	w.notes = notes
	w.showCards()
}

// SetAnnotations replaces the cards that say what a check found on their line.
func (w *Workbench) SetAnnotations(annotations []Card) {
	w.annotations = annotations
	w.showCards()
}

func (w *Workbench) showCards() {
	w.Reader.SetCards(w.Cards())
	w.Send(CardsChanged{})
}
