//go:build !unix

package realgitea

import "testing"

func accountFor(t testing.TB, _, program string) account { return ownAccount(t, program) }
