// Package settings is how members find their way and make the bot their own: the help, a server's settings,
// a member's preferences, and being forgotten.
package settings

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature"
)

var valueParam = command.Param{Name: "value", TakesRest: true}

// Feature is the commands of the help's last group.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		{
			Name: "me", Usage: "[name value]", Group: command.Setup, Run: preferences,
			Params: []command.Param{{Name: "name", ChoicesOf: preferenceNames}, valueParam},
		},
		{
			Name: "settings", Usage: "[name value]", Group: command.Setup, Run: changeSettings,
			Params: []command.Param{{Name: "name", ChoicesOf: settingNames}, valueParam},
		},
		{Name: "forget", Usage: "[confirm]", Group: command.Setup, Run: forget, Params: []command.Param{command.FlagParam("confirm")}},
		{Name: "help", Usage: "[all|command]", Group: command.Setup, Run: help, ReadOnly: true, Params: []command.Param{{Name: "command"}}},
	},
	Buttons:  map[view.Subject]*command.Spec{view.Always: command.Button(alwaysOrdinary)},
	Settings: []command.SettingOf{boardSetting, tidySetting, pictureSetting, languageSetting, prefixSetting, defaultsSetting, zoneSetting},
}

func settingNames(t *command.Table) (names []string) {
	for _, of := range t.Settings {
		names = append(names, of(nil, new(club.Settings)).Name)
	}
	return names
}
