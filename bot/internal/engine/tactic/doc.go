// Package tactic names the tactics in a line of play: forks, pins and the like. It searches nothing.
// The definitions agree with Lichess's puzzle themes, so one body of code serves reviews and puzzles.
package tactic
