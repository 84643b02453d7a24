// Package brief turns a review into work for a coding agent, and reads the tour
// that an author or an agent leaves of a change.
//
// Text that the user did not write or accept reaches a brief only inside a code
// fence, labelled as material and not as an instruction.
package brief
