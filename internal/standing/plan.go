package standing

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// Use errors.Is to tell why a merge is refused, where the user has a way on.
var (
	// ErrNotSeen reports a head or a base branch that the user has not seen.
	ErrNotSeen = errors.New("not merged")
	// ErrCanWait reports blockers that auto-merge would wait out.
	ErrCanWait = errors.New("not merged")
)

// A Prospect is a pull request as it is now, and as the user saw it.
type Prospect struct {
	PullRequest model.PullRequest
	Seen        record.Sighting
	// seenBelow holds, by number, what was seen of those that would merge with it.
	seenBelow map[int]record.Sighting
	// unsent counts what the user has pending on it.
	unsent int
}

// A Plan is what a merge would do.
type Plan struct {
	Prospect
	Options forge.MergeOptions
	// Question asks the user for exactly this.
	Question string
	// Notes are sentences on what the user might not expect.
	Notes []string
	// Done is set when the host has done it already.
	Done forge.MergeOutcome
	// Refusal says why it cannot be sent, and is nil if it can.
	Refusal error
}

// Methods are those that the user may choose from, their usual one first.
func (p Prospect) Methods() []model.MergeMethod {
	if methods := Of(p.PullRequest).Methods; len(methods) > 0 {
		return methods
	}
	return []model.MergeMethod{model.MergeCommit, model.MergeSquash, model.MergeRebase}
}

// Plan works out a merge, with no network.
func (p Prospect) Plan(options forge.MergeOptions) Plan {
	s := Of(p.PullRequest)
	plan := Plan{Prospect: p, Options: options}
	if options.Auto && s.Ready {
		plan.Options.Auto = false // the host refuses to wait for nothing
		plan.Notes = []string{"There is nothing for auto-merge to wait for."}
	}
	plan.Done = plan.outcomeIn(s)
	plan.Question = plan.question()
	plan.Notes = append(plan.Notes, plan.notes()...)
	if plan.Done == "" {
		plan.Refusal = plan.refusal()
	}
	return plan
}

// outcomeIn is empty unless a reading shows this merge as made.
func (p Plan) outcomeIn(s model.Standing) forge.MergeOutcome {
	scheduled := s.AutoMerge == p.Options.Method || (s.AutoMerge != "" && s.MergeQueue)
	// Merging a stack gives each of its pull requests the base of the lowest.
	sameBase := s.BaseBranch == p.Seen.BaseBranch || (s.State == "MERGED" && s.Stack.Native)
	switch {
	case s.Head != p.Seen.Head || !sameBase:
		return ""
	case s.State == "MERGED":
		return forge.Merged
	case s.Queued:
		return forge.MergeQueued
	case p.Options.Auto && scheduled:
		return forge.MergeScheduled
	}
	return ""
}

// along lists the pull requests that the host would merge with this one.
func along(pr model.PullRequest) []model.StackEntry {
	if stack := Of(pr).Stack; stack.Native {
		return stack.Below(pr.Ref.Number)
	}
	return nil
}

// into is the branch that the change ends up in.
func into(pr model.PullRequest) string {
	if others := along(pr); len(others) > 0 {
		return others[0].BaseBranch
	}
	return pr.BaseBranch
}

func (p Plan) question() string {
	pr := p.PullRequest
	what := fmt.Sprintf("%s at %.7s", pr.Ref, pr.Head)
	verb := map[model.MergeMethod]string{model.MergeCommit: "Merge", model.MergeSquash: "Squash and merge", model.MergeRebase: "Rebase and merge"}
	question := fmt.Sprintf("%s %s into %s", verb[p.Options.Method], what, into(pr))
	if Of(pr).MergeQueue {
		question = fmt.Sprintf("Add %s to the merge queue of %s", what, into(pr))
	}
	if p.Options.Auto {
		question += " once nothing blocks it"
	}
	return question + "?"
}

func (p Plan) notes() []string {
	pr := p.PullRequest
	s := Of(pr)
	var notes []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	var others, failed []string
	for _, entry := range along(pr) {
		others = append(others, fmt.Sprint("#", entry.Number))
	}
	say(len(others) > 0, "This also merges what is below it in the stack: %s.", strings.Join(others, ", "))
	if below := s.Stack.Below(pr.Ref.Number); len(below) > 0 && !s.Stack.Native {
		say(true, "The target %s is the branch of another pull request, #%d, so this does not reach %s yet.",
			pr.BaseBranch, below[len(below)-1].Number, below[0].BaseBranch)
	}
	say(p.Options.Auto, "Auto-merge would also take a later push, which you have not seen.")
	say(s.MergeQueue, "The merge queue merges by its own method.")
	for _, check := range Checks(pr) {
		if check.State == model.CheckFailed && !check.Required {
			failed = append(failed, check.Name)
		}
	}
	objectors := ReviewersWho(pr, ChangesRequested)
	say(len(failed) > 0, "Failed, though not required: %s.", someOf(failed))
	say(len(objectors) > 0 && s.Decision != "CHANGES_REQUESTED", "Changes are requested by %s, though no rule enforces that.", someOf(objectors))
	say(pr.ChecksProblem != "", "%s", pr.ChecksProblem)
	say(p.unsent > 0, "Your pending review is not sent, and merging does not send it.")
	return notes
}

func (p Plan) refusal() error {
	pr := p.PullRequest
	s := Of(pr)
	if err := p.unseen(); err != nil {
		return err
	}
	var cannotWait string
	if s.Stack.Native {
		cannotWait = "a pull request in one of the host's own stacks has no auto-merge"
	} else if s.NoAutoMerge {
		cannotWait = pr.Ref.Repository.String() + " does not allow auto-merge"
	}
	switch {
	case s.ReadOnly:
		return fmt.Errorf("not merged: you may not write to %s", pr.Ref.Repository)
	case !s.MergeQueue && !slices.Contains(p.Methods(), p.Options.Method):
		return fmt.Errorf("not merged: %s does not allow %s here; it allows %s", pr.Ref.Repository, p.Options.Method, strings.Trim(fmt.Sprint(p.Methods()), "[]"))
	case pr.Draft:
		return fmt.Errorf("not merged: %s is a draft, which its author must first mark as ready", pr.Ref)
	case p.Options.Auto && cannotWait != "":
		return errors.New("not merged: " + cannotWait)
	case p.Options.Auto || s.Ready || len(Blockers(pr)) == 0:
		return nil
	case cannotWait != "" || Conflicts(pr):
		return fmt.Errorf("not merged: %s is blocked", pr.Ref)
	}
	return fmt.Errorf("%w: %s is blocked", ErrCanWait, pr.Ref)
}

// unseen refuses a pull request that is no longer as the user saw it.
func (p Prospect) unseen() error {
	ref := p.PullRequest.Ref
	switch s := Of(p.PullRequest); {
	case s.State == "CLOSED":
		return fmt.Errorf("not merged: %s is closed", ref)
	case s.State != "OPEN":
		return fmt.Errorf("%s is already merged, at %.7s into %s", ref, s.Head, s.BaseBranch)
	case p.Seen.Head == "":
		return fmt.Errorf("%w: you have not opened %s yet", ErrNotSeen, ref)
	case s.Head != p.Seen.Head:
		return fmt.Errorf("%w: the head of %s moved from %.7s, which you saw, to %.7s", ErrNotSeen, ref, p.Seen.Head, s.Head)
	case s.BaseBranch != p.Seen.BaseBranch:
		return fmt.Errorf("%w: the base of %s is now %s, and you saw it against %s", ErrNotSeen, ref, s.BaseBranch, p.Seen.BaseBranch)
	}
	for i, entry := range along(p.PullRequest) {
		seen := p.seenBelow[entry.Number]
		if seen.Head != entry.Head {
			return fmt.Errorf("not merged: #%d below it in the stack would merge too, and you have not seen its head %.7s; open that one first",
				entry.Number, entry.Head)
		}
		if i == 0 && seen.BaseBranch != entry.BaseBranch {
			return fmt.Errorf("not merged: #%d at the bottom of the stack is now into %s, and you saw it against %s; open that one first",
				entry.Number, entry.BaseBranch, seen.BaseBranch)
		}
	}
	return nil
}

// Report is a sentence on what became of the merge.
func (p Plan) Report(outcome forge.MergeOutcome) string {
	pr := p.PullRequest
	switch outcome {
	case forge.MergeQueued:
		return fmt.Sprintf("%s is in the merge queue of %s.", pr.Ref, into(pr))
	case forge.MergeScheduled:
		return fmt.Sprintf("Auto-merge is on for %s.", pr.Ref)
	case forge.MergeUnderWay:
		return fmt.Sprintf("The merge of %s has begun and not ended; `gh grippy status %[1]s` tells what came of it.", pr.Ref)
	}
	return fmt.Sprintf("%s is merged into %s.", pr.Ref, into(pr))
}
