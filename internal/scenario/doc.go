// Package scenario tells users' stories against the real binary, with real git,
// a fake GitHub and a fake model. It holds tests only.
package scenario
