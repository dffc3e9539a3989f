package bot

import (
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/feature/computer"
	"chessbot/bot/internal/feature/moderation"
	"chessbot/bot/internal/feature/play"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/feature/records"
	"chessbot/bot/internal/feature/settings"
	"chessbot/bot/internal/feature/study"
	"chessbot/bot/internal/feature/tournament"
)

// features is the one list of what the bot does. The help and the settings follow its order.
var features = []feature.Feature{
	play.Feature,
	computer.Feature,
	study.Feature,
	settings.Feature,
	moderation.Feature,
	puzzles.Feature,
	tournament.Feature,
	records.Feature,
}
