// Package bot is chessbot: [Run] serves Discord, and [RunConsole] a terminal.
//
// A message takes one path. handler.go makes a request of it and puts that on
// its channel's queue (queue.go). The channel's worker (serve.go) has the command
// package apply and commit it, sends the reply, and takes the next.
package bot
