package github

import (
	"cmp"
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxStackSteps is how far a chain of branches is followed each way.
const maxStackSteps = 20

type stackEntryNode struct {
	Number                               int
	Title, State                         string
	BaseRefName, HeadRefName, HeadRefOid string
	IsCrossRepository                    bool
}

func (n stackEntryNode) entry() model.StackEntry {
	return model.StackEntry{Number: n.Number, Title: n.Title, Head: n.HeadRefOid, BaseBranch: n.BaseRefName}
}

// A stackNode is a stack that GitHub itself keeps.
type stackNode struct{ Entries page[stackPlace] }

type stackPlace struct {
	Position    int
	PullRequest stackEntryNode
}

// stack holds one pull request and the others that are still open.
func (n stackNode) stack(number int) model.Stack {
	slices.SortFunc(n.Entries.Nodes, func(a, b stackPlace) int { return cmp.Compare(a.Position, b.Position) })
	stack := model.Stack{Native: len(n.Entries.Nodes) > 0}
	for _, place := range n.Entries.Nodes {
		if place.PullRequest.State == "OPEN" || place.PullRequest.Number == number {
			stack.Entries = append(stack.Entries, place.PullRequest.entry())
		}
	}
	return stack
}

// A neighboursNode holds the pull requests from one branch, and those into another.
type neighboursNode struct {
	DefaultBranchRef struct{ Name string }
	Below, Above     page[stackEntryNode]
}

// parent is the pull request of a base branch. A fork's branch may have the same
// name, and a pull request from the default branch makes no stack of all the others.
func (n neighboursNode) parent(base string) (stackEntryNode, bool) {
	for _, below := range n.Below.Nodes {
		isBase := below.HeadRefName == base && !below.IsCrossRepository
		if isBase && base != n.DefaultBranchRef.Name {
			return below, true
		}
	}
	return stackEntryNode{}, false
}

// child is the oldest pull request into the branch of another.
func (n neighboursNode) child(of stackEntryNode) (stackEntryNode, bool) {
	if len(n.Above.Nodes) == 0 || of.IsCrossRepository || of.HeadRefName == n.DefaultBranchRef.Name {
		return stackEntryNode{}, false
	}
	return n.Above.Nodes[0], n.Above.Nodes[0].BaseRefName == of.HeadRefName
}

func stackVariables(ref model.PullRequestRef, base, head string) variables {
	return variables{"owner": ref.Repository.Owner, "name": ref.Repository.Name, "number": ref.Number, "base": base, "head": head}
}

// stack follows the branches one step each way with every request, unless GitHub
// keeps the stack.
func (c *Client) stack(ctx context.Context, ref model.PullRequestRef, n standingNode, near neighboursNode) (model.Stack, error) {
	native := n.Stack.stack(ref.Number)
	chain := []stackEntryNode{n.stackEntryNode}
	isNew := func(other stackEntryNode) bool {
		return !slices.ContainsFunc(chain, func(known stackEntryNode) bool { return known.Number == other.Number })
	}
	for step := 0; step < maxStackSteps && !native.Native; step++ {
		known := len(chain)
		if parent, ok := near.parent(chain[0].BaseRefName); ok && isNew(parent) {
			chain = slices.Insert(chain, 0, parent)
		}
		if child, ok := near.child(chain[len(chain)-1]); ok && isNew(child) {
			chain = append(chain, child)
		}
		if len(chain) == known {
			break
		}
		var reply struct {
			Repository struct {
				neighboursNode
				PullRequest struct{ Stack stackNode }
			}
		}
		vars := stackVariables(ref, chain[0].BaseRefName, chain[len(chain)-1].HeadRefName)
		_, err := c.queryWhatItHas(ctx, document("stack"), vars, &reply)
		if err := unlessHidden(err, "repository"); err != nil {
			return model.Stack{}, err
		}
		near = reply.Repository.neighboursNode
		native = reply.Repository.PullRequest.Stack.stack(ref.Number)
	}
	if native.Native || len(chain) == 1 {
		return native, nil
	}
	return model.Stack{Entries: host.Convert(chain, stackEntryNode.entry)}, nil
}

// stack is all of one that GitHub keeps, and else only the step below.
func (n listingNode) stack() model.Stack {
	if native := n.Stack.stack(n.Number); native.Native {
		return native
	}
	near := neighboursNode{DefaultBranchRef: n.BaseRef.Repository.DefaultBranchRef, Below: n.BaseRef.AssociatedPullRequests}
	parent, ok := near.parent(n.BaseRefName)
	if !ok {
		return model.Stack{}
	}
	self := model.StackEntry{Number: n.Number, Title: n.Title, Head: n.HeadRefOid, BaseBranch: n.BaseRefName}
	return model.Stack{Entries: []model.StackEntry{parent.entry(), self}}
}
