// Package storage keeps chessbot's data in one bbolt file.
//
// Everything is read in a [Store.View] and written in a [Store.Update], which
// returns once the change is on disk. Updates that wait at the same time share
// one commit, yet each succeeds or fails alone.
//
// The methods of [Tx] return no errors. After a failure they return zero
// values, and the View or Update that they ran in fails and changes nothing.
//
// All data belongs to a server, so a server can be deleted or moved as a whole.
// Only one process can have the file open.
package storage
