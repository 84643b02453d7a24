package review

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
)

const (
	// gatheredAtOnce is the tokens of code whose evidence is found together. More
	// would save searches, but hold more in memory and put off the first answer.
	gatheredAtOnce = 24_000
	// chunkHeading is what a chunk costs beside its rows.
	chunkHeading = 30
	// maxPacked is how many chunks a medium model can keep apart.
	maxPacked = 12
)

// A pack is the chunks that the model reads in one prompt. They share their rules.
type pack []chunk

func packOf(jobs []job) pack {
	p := make(pack, len(jobs))
	for i, j := range jobs {
		p[i] = j.chunk
	}
	return p
}

func (p pack) passages() []lookups.Passage {
	passages := make([]lookups.Passage, len(p))
	for i, c := range p {
		passages[i] = c.passage()
	}
	return passages
}

func (p pack) sections() string {
	var out strings.Builder
	for _, c := range p {
		out.WriteString(c.section(true))
	}
	return out.String()
}

func (p pack) tokens() int {
	sum := 0
	for _, c := range p {
		sum += c.tokens() + chunkHeading
	}
	return sum
}

// attach chooses the evidence that goes with each chunk.
func (p pack) attach(room int) [][]lookups.Lookup {
	evidence := make([]lookups.Evidence, len(p))
	for i, c := range p {
		evidence[i] = c.evidence
	}
	return lookups.Choose(p.passages(), evidence, room)
}

// packSome loads the first jobs of a queue, gathers their evidence and packs them.
func (e *Engine) packSome(ctx context.Context, queue []job) (packs [][]job, rest []job) {
	var jobs []job
	for room := max(gatheredAtOnce, e.budget.pack); len(queue) > 0; queue = queue[1:] {
		room -= queue[0].tokens() + chunkHeading
		if room < 0 && len(jobs) > 0 {
			break
		}
		if j := queue[0].loaded(); j.err != nil {
			packs = append(packs, []job{j})
		} else {
			jobs = append(jobs, j)
		}
	}
	e.gather(ctx, jobs)
	rules := map[string]string{}
	for _, j := range jobs {
		rules[j.path()] = e.rulesFor(j.path())
	}
	for len(jobs) > 0 {
		var packed []job
		packed, jobs = e.packFirst(jobs, rules)
		packs = append(packs, packed)
	}
	return packs, queue
}

func (e *Engine) gather(ctx context.Context, jobs []job) {
	var passages []lookups.Passage
	var needy []*chunk
	for i, j := range jobs {
		if !isCheap(j.path()) {
			passages = append(passages, j.chunk.passage())
			needy = append(needy, &jobs[i].chunk)
		}
	}
	for i, evidence := range e.code.Gather(ctx, passages) {
		needy[i].evidence = evidence
	}
}

// packFirst adds to the first job those most related to it, while they fit.
func (e *Engine) packFirst(jobs []job, rules map[string]string) (packed, rest []job) {
	packed = []job{jobs[0]}
	rest = slices.Clone(jobs[1:])
	ties := make([]float64, len(rest))
	used := jobs[0].tokens() + chunkHeading
	for len(packed) < maxPacked || e.size() == large {
		best := -1
		for i, j := range rest {
			ties[i] += tie(packed[len(packed)-1].chunk, j.chunk)
			fits := used+j.tokens()+chunkHeading <= e.roomFor(j, packed[0])
			isBest := best < 0 || ties[i] > ties[best]
			if fits && isBest && rules[j.path()] == rules[packed[0].path()] {
				best = i
			}
		}
		if best < 0 {
			break
		}
		packed = append(packed, rest[best])
		used += rest[best].tokens() + chunkHeading
		rest = slices.Delete(rest, best, best+1)
		ties = slices.Delete(ties, best, best+1)
	}
	order := func(j job) int {
		return slices.IndexFunc(jobs, func(other job) bool { return other.plan == j.plan && other.index == j.index })
	}
	slices.SortFunc(packed, func(a, b job) int { return order(a) - order(b) })
	return packed, rest
}

// roomFor is the most tokens that a pack may have once a job has joined its first.
func (e *Engine) roomFor(j, first job) int {
	switch {
	case len(e.tasks(j.path())) != len(e.tasks(first.path())):
		return 0
	case e.size() != medium:
		return e.budget.pack
	case isCheap(first.path()) && isCheap(j.path()): // they need no room for evidence
		return e.budget.content
	case isCheap(first.path()) || isCheap(j.path()): // and must take none from it
		return e.budget.pack * 2 / 3
	}
	return e.budget.pack
}

// tie says how much is gained by reading two chunks together.
func tie(a, b chunk) float64 {
	const sameFile, sameFolder = 0.5, 0.1
	if isCheap(b.file.Path) {
		return 0
	}
	gain := sameFolder/10 + a.evidence.Within(b.passage()) + b.evidence.Within(a.passage())
	if a.file.Path == b.file.Path {
		return gain + sameFile
	}
	if path.Dir(a.file.Path) == path.Dir(b.file.Path) {
		return gain + sameFolder
	}
	return gain
}
