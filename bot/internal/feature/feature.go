// Package feature is the seam between the core and what the bot does for members. Each folder below this
// one holds one feature: its commands, buttons, tasks, tables, replies and transcripts. The core knows none
// of them. It reaches a feature only through the value that bot/features.go lists.
package feature

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
)

// A Feature is everything that one folder adds to the bot. Any field may be left out.
type Feature struct {
	// Commands are typed, and registered as slash commands.
	Commands []*command.Spec
	// Buttons handle the buttons and menus whose ids begin with their subject.
	Buttons map[view.Subject]*command.Spec
	// Intercepts may answer another feature's command in its place.
	Intercepts map[command.Name]command.Intercept
	// Settings are those of a server.
	Settings []command.SettingOf
	// Tasks do the work that the feature's commits leave.
	Tasks []worker.Kind
	// Tables are the feature's records. Checking a file, forgetting a member and the privacy text go by them.
	Tables []club.Table
	// Hooks run inside the core's transactions.
	Hooks club.Hooks
	// Views add to what the core's boards show.
	Views view.Hooks
}

// Install adds features to the core, in order.
func Install(features []Feature, commands *command.Service, w *worker.Worker) {
	var views []view.Hooks
	for _, f := range features {
		commands.Table.Add(f.Commands, f.Buttons, f.Intercepts, f.Settings)
		w.Register(f.Tasks...)
		w.Club.Tables, w.Club.Hooks = append(w.Club.Tables, f.Tables...), append(w.Club.Hooks, f.Hooks)
		views = append(views, f.Views)
	}
	commands.Defaults.Hooks, w.Defaults.Hooks = views, views
}

// Tables returns those of some features.
func Tables(features []Feature) (tables []club.Table) {
	for _, f := range features {
		tables = append(tables, f.Tables...)
	}
	return tables
}
