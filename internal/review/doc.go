// Package review finds things in a change, with built-in checks and a model.
//
// A file counts as reviewed only when the model gave a whole, well-formed
// answer for every changed line of it. Code, not the model, decides where a
// finding sits. The model can read the reviewed commit's tracked files and
// nothing else, and a model on another machine sees them with secrets masked.
package review
