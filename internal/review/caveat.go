package review

// Caveat tells the user what has kept the model from doing its best, if anything.
func (e *Engine) Caveat() string {
	if e.toolsRefused.Load() {
		return e.info.Host + " refused tools, so definitions were attached to the code instead"
	}
	return e.info.Caveat
}
