package app

// On is a session with nothing open yet, for a test that will open one through it.
func On(a *App) *Session { return &Session{opening: &opening{App: a}} }
