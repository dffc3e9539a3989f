// Package chess holds the rules of FIDE chess, Chess960, king capture, three-check,
// king of the hill and antichess. It knows colours and nothing of people or time.
//
// A [Position] is an immutable value that lists its legal moves. A [Game] adds
// the moves so far, and with them repetition and the [Outcome].
//
// A typed move is read in two steps. [ParseMove] checks the spelling, and
// [Game.Resolve] finds the one legal move that fits. Either fails with a
// [*MoveError], which gives the cause as data so that the caller can word it.
package chess
