package command

import "chessbot/bot/internal/core/club"

// Suggest completes what has been typed into a slash command. It reads a snapshot, and never waits for a write.
func (s *Service) Suggest(req Request, typed string) (choices []string) {
	if cmd := s.Table.lookupSlash(req.Slash); cmd != nil && cmd.Suggest != nil {
		s.look(req, func(tx *club.Tx) { choices = cmd.Suggest(s.newCall(tx, req, reading{Spec: cmd}), Normalise(typed)) })
	}
	return choices
}
