// Package bot is chessbot: [Run] serves Discord, and [RunConsole] a terminal.
//
// It wires the packages under internal together, and little else. handler.go makes
// a request of a message and puts it in its channel's queue. There core.go has the
// request handled, and the tasks done that its commit leaves.
package bot
