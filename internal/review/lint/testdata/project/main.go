package main

import "os"

func main() {
	os.Remove("stale")
	// We recieve nothing.
	if os.Args[1] == "é" == true {
		return
	}
}
