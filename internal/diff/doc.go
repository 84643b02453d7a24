// Package diff reads, writes, computes and applies line differences.
//
// Content is bytes: a carriage return, a missing final newline and invalid
// UTF-8 all survive every function here. The lines that one call returns share
// one string, so a large file costs one copy. Nothing here runs a program.
package diff
