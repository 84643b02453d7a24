package review

import (
	"errors"
	"fmt"
	"sync"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// Caveat tells the user what has kept the model from doing its best, if anything.
func (e *Engine) Caveat() string {
	weakness := e.tally.weakness()
	switch {
	case e.info.Caveat != "": // which may be why it seems weak
		return e.info.Caveat
	case weakness != "":
		return fmt.Sprintf("%s seems too weak to review code: %s; %s", e.info.Model, weakness, e.stronger())
	case e.toolsRefused.Load():
		return e.info.Host + " refused tools, so it saw only the code that was attached"
	}
	return ""
}

func (e *Engine) stronger() string {
	const agent = "your coding agent, with `gh grippy config set provider agent`"
	switch {
	case e.info.RunsTools:
		return "try another `model`"
	case e.size() == small:
		return "try " + provider.SuggestedModel + ", or " + agent
	}
	return "try a larger model, or " + agent
}

// A modelTally counts how a model's work turned out.
type modelTally struct {
	mu               sync.Mutex
	chunks, failed   int
	findings, folded int
}

func (t *modelTally) add(read reading) {
	if errors.Is(read.err, errNotCached) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.chunks++
	if errors.Is(read.err, errMalformed) || errors.Is(read.err, llm.ErrAnswerCut) {
		t.failed++
	}
	for _, f := range read.found {
		t.findings++
		if f.Folded != "" {
			t.folded++
		}
	}
}

// weakness says what the model got wrong, if that is nearly everything of enough
// to judge by.
func (t *modelTally) weakness() string {
	const enoughChunks, enoughFindings = 3, 5
	nearlyAll := func(part, whole int) bool { return 5*part >= 4*whole }
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.chunks >= enoughChunks && nearlyAll(t.failed, t.chunks):
		return fmt.Sprintf("it gave no usable answer for %d of %d parts", t.failed, t.chunks)
	case t.findings >= enoughFindings && nearlyAll(t.folded, t.findings):
		return fmt.Sprintf("%d of its %d findings were folded", t.folded, t.findings)
	}
	return ""
}
