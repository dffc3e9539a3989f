package club

import (
	"slices"
	"time"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/picture"
	"chessbot/storage"
)

var (
	serverSettings = storage.Table[Settings]{Name: "settings"}
	// preferences is keyed by member.
	preferences = storage.Table[Preferences]{Name: "preferences"}
)

// Settings are a server's: those that storage keeps by itself, and the rest.
type Settings struct {
	storage.Settings `json:"-"`

	NoLetters bool `json:"no_letters,omitzero"`
	Tidy      bool `json:"tidy,omitzero"`

	// Channels are where things may be started. With none, all are.
	Channels  []storage.ChannelID `json:"channels,omitempty"`
	Results   storage.ChannelID   `json:"results,omitzero"`
	Daily     storage.ChannelID   `json:"daily,omitzero"`
	DailyAt   time.Duration       `json:"daily_at,omitzero"` // This is the time since midnight in the DailyZone.
	DailyZone phrase.Zone         `json:"daily_zone,omitzero"`
	// Zone is that of the times which are typed from now on.
	Zone phrase.Zone `json:"zone,omitzero"`
}

// ServerSettings returns this server's settings.
func (tx *Tx) ServerSettings() Settings {
	s, _ := serverSettings.Get(tx.Tx, tx.Place.Server)
	s.Settings = tx.Settings(tx.Place.Server)
	return s
}

// PutServerSettings replaces them.
func (tx *Tx) PutServerSettings(s Settings) {
	serverSettings.Put(tx.Tx, s, tx.Place.Server)
	tx.PutSettings(tx.Place.Server, s.Settings)
}

// Preferences are a member's in one server. The first two are kept in their storage.Member.
type Preferences struct {
	NoPings bool `json:"-"`
	OwnView bool `json:"-"`

	// WhiteView keeps White at the bottom against the computer too.
	WhiteView bool `json:"white_view,omitzero"`
	NoMenus   bool `json:"no_menus,omitzero"`

	NoChallenges bool           `json:"no_challenges,omitzero"`
	Letters      phrase.Letters `json:"letters,omitzero"`
	// BoardInWords is for a screen reader.
	BoardInWords bool             `json:"board_in_words,omitzero"`
	Theme        picture.Theme    `json:"theme,omitzero"`
	Blocked      []storage.UserID `json:"blocked,omitempty"`
	// BlockedInPublic are those of the Blocked whom the member named where others could read it.
	BlockedInPublic []storage.UserID `json:"blocked_in_public,omitempty"`
}

// Preferences returns a member's.
func (tx *Tx) Preferences(member storage.UserID) Preferences {
	p, _ := preferences.Get(tx.Tx, tx.Place.Server, uint64(member))
	record := tx.Member(tx.Place.Server, member)
	p.NoPings, p.OwnView = record.NoPings, record.OwnView
	return p
}

// PutPreferences replaces them.
func (tx *Tx) PutPreferences(member storage.UserID, p Preferences) {
	record := tx.Member(tx.Place.Server, member)
	record.NoPings, record.OwnView = p.NoPings, p.OwnView
	tx.PutMember(tx.Place.Server, member, record)
	preferences.Put(tx.Tx, p, tx.Place.Server, uint64(member))
}

// Clone lets storage spare the decoding of the settings, which every command and every board reads.
func (s Settings) Clone() Settings {
	s.Channels = slices.Clone(s.Channels)
	return s
}

// LettersOf returns the one preference that every typed move needs.
func (tx *Tx) LettersOf(member storage.UserID) phrase.Letters {
	p, _ := preferences.Get(tx.Tx, tx.Place.Server, uint64(member))
	return p.Letters
}
