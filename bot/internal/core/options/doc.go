// Package options reads what a game is started with: the opponent, the rules, the clock and the rest. They
// may come in any order, typed or from a slash command, and a server's defaults fill in what is left out.
package options
