package model

// Unread says why a changed file's lines cannot be read, and is empty when they
// can. Such a file is no evidence: nothing in it is gone, clean or passed.
func (f File) Unread() string {
	if f.Binary {
		return "it is binary"
	}
	return f.Unavailable
}

// Readable reports whether the file is there at the head, with lines to read.
func (f File) Readable() bool { return f.Exists(Right) && f.Unread() == "" }
