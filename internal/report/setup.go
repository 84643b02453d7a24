package report

import (
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/doctor"
)

// A Setting is what config get prints, and one entry of config list.
type Setting = config.Setting

// A Checkup is one entry of what doctor prints.
type Checkup struct {
	Name   string        `json:"name"`
	Status doctor.Health `json:"status"`
	Detail string        `json:"detail"`
	Remedy *string       `json:"remedy"`
}

// NewCheckups reports the checks of the set-up.
func NewCheckups(checkups []doctor.Checkup) []Checkup {
	return each(checkups, func(c doctor.Checkup) Checkup {
		return Checkup{Name: c.Name, Status: c.Health, Detail: c.Detail, Remedy: orNull(c.Remedy)}
	})
}
