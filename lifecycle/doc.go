// Package lifecycle follows findings from one push to the next: where each is
// now, whether a new remark repeats it, what became of it, and what to do about
// its thread.
//
// It does no I/O and calls no model. Callers can rely on two things: an anchor
// that cannot be placed with confidence becomes outdated rather than land on
// unrelated code, and a finding is closed only on evidence.
//
// After a push, [Tracker.Follow] re-anchors a finding, [Tracker.Recheck] and
// [Mark] add what a model or the user says of it, [Classify] derives its status
// from that evidence, and [Plan] lists the actions for its thread.
//
// # Re-anchoring
//
// An anchor stores its lines, five lines of context on each side, and the first
// line and a digest of the function around them. Lines are compared without
// their white space. A line that occurs once in its file is called unique, and
// unique lines count most: "return err" says nothing about where it is.
//
// A [Tracker] pairs each file of the earlier snapshot with a current one, by
// name, name in the base, blob or shared lines, and diffs the two. Then it takes
// the first of these steps that gives an answer:
//
//  1. The diff keeps the lines, in their function and beside unique context.
//     They are kept, at their new numbers.
//  2. The exact lines are found in their own file, or in another that the push
//     touched, and the function and the context single out one copy. They are
//     kept there. A copy that neither the diff nor unique context points to
//     yields to step 3, and copies that nothing tells apart give no place.
//  3. The diff shows new lines that resemble them, in the same function. They
//     were edited. A small edit that puts other code there replaced them.
//  4. Their context is found elsewhere, so they changed as they moved. Step 3 is
//     tried there. An edit found this way beats a replacement found in step 3.
//  5. Nothing took their place, and the line with the most letters, the key
//     line, is nowhere in the change, even with a name changed. They were deleted.
//
// Otherwise they are not found. An anchor that is deleted or not found stays as
// it was, is outdated, and is tried again at the next push. Only a deleted one
// makes its finding obsolete. When the earlier snapshot is gone there is no diff,
// and steps 2, 4 and 5 work from the anchor's stored lines.
//
// # A worked example
//
// A finding is on line 5 of pay.go:
//
//	3  func Charge(order Order) error {
//	4      resp, err := gateway.Post(order)
//	5      defer resp.Body.Close()
//	6      return record(resp, err)
//	7  }
//
// A push moves Charge to charge.go, and rewrites the line as
// "defer closeIfAny(resp.Body)". The diff of pay.go does not keep the line (1),
// no file has a copy (2), and nothing new in pay.go resembles it (3). But lines
// 3, 4 and 6 are unique, and charge.go has them. Between them stands a new line
// that shares "defer", "resp" and "Body" with the old one (4). The finding moves
// there and is unverified: its code changed, which does not show that it is
// fixed. It is addressed once a re-check quotes that line as the fix. The
// package's Example runs this.
package lifecycle
