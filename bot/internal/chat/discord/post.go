package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"
)

// A Post is a message to send.
type Post struct {
	Content string
	// Pings are the only members whom a mention pings.
	Pings   []ID
	Menus   []Menu
	Buttons []Button
	Files   []File
	// WithoutFiles gives the content for a second try, if Discord refuses a post that has files.
	WithoutFiles func() string

	Channel ID
	ReplyTo ID
	// Nonce makes a second send of the same post do nothing.
	Nonce string

	// Private shows the post only to the member who asked, where that is possible.
	Private bool
	// InPlace makes a button's answer replace the message that the button is on.
	InPlace bool
	// Owed has the post tried for as long as it takes, and not just for two minutes.
	Owed bool
}

// A Button sends its ID back when it is pressed.
type Button struct {
	ID, Label string
	Primary   bool
}

// A Menu sends its ID back, with the Value of the option that is chosen.
type Menu struct {
	ID          string       `json:"custom_id"`
	Placeholder string       `json:"placeholder"`
	Options     []MenuOption `json:"options"`
}

// A MenuOption is a line of a Menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description"`
}

// These are plain structs: discordgo's have a MarshalJSON each, whose output is then parsed again.
type (
	row struct {
		Type       discordgo.ComponentType `json:"type"`
		Components []any                   `json:"components"`
	}
	wireMenu struct {
		Type discordgo.ComponentType `json:"type"`
		Menu
	}
	wireButton struct {
		Type  discordgo.ComponentType `json:"type"`
		Style discordgo.ButtonStyle   `json:"style"`
		ID    string                  `json:"custom_id"`
		Label string                  `json:"label"`
	}
)

func (p Post) rows() (rows []row) {
	for _, menu := range p.Menus {
		rows = append(rows, row{discordgo.ActionsRowComponent, []any{wireMenu{discordgo.SelectMenuComponent, menu}}})
	}
	const perRow = 5
	for buttons := range slices.Chunk(p.Buttons, perRow) {
		r := row{Type: discordgo.ActionsRowComponent}
		for _, button := range buttons {
			style := discordgo.SecondaryButton
			if button.Primary {
				style = discordgo.PrimaryButton
			}
			r.Components = append(r.Components, wireButton{discordgo.ButtonComponent, style, button.ID, button.Label})
		}
		rows = append(rows, r)
	}
	return rows
}

// A File is an attachment.
type File struct {
	Name, Alt string
	Data      []byte
}

// messageBody has the fields that discordgo's MessageSend lacks: the nonce, and alt text.
type messageBody struct {
	Content         string                 `json:"content"`
	AllowedMentions allowedMentions        `json:"allowed_mentions"`
	Components      []row                  `json:"components,omitzero"`
	Attachments     []attachment           `json:"attachments,omitzero"`
	Reference       reference              `json:"message_reference,omitzero"`
	Nonce           string                 `json:"nonce,omitzero"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitzero"`
	Flags           discordgo.MessageFlags `json:"flags,omitzero"`
}

type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []ID      `json:"users,omitempty"`
}

type attachment struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitzero"`
}

type reference struct {
	Message         ID   `json:"message_id"`
	FailIfNotExists bool `json:"fail_if_not_exists"`
}

func (p Post) body() messageBody {
	b := messageBody{Content: p.Content, AllowedMentions: allowedMentions{Users: p.Pings}, Components: p.rows()}
	for i, f := range p.Files {
		b.Attachments = append(b.Attachments, attachment{ID(i), f.Name, f.Alt})
	}
	return b
}

func (p Post) bodyInChannel() any {
	b := p.body()
	b.Reference.Message, b.Nonce, b.EnforceNonce = p.ReplyTo, p.Nonce, p.Nonce != ""
	return b
}

func (p Post) bodyOfResponse() any {
	if p.InPlace {
		return callback{discordgo.InteractionResponseUpdateMessage, p.bodyOfEdit()}
	}
	b := p.body()
	if p.Private {
		b.Flags = discordgo.MessageFlagsEphemeral
	}
	return callback{discordgo.InteractionResponseChannelMessageWithSource, b}
}

// bodyOfEdit has empty lists where there is nothing, since an edit keeps what it leaves out.
func (p Post) bodyOfEdit() any {
	b := p.body()
	b.AllowedMentions.Users, b.Components = nil, append([]row{}, b.Components...)
	b.Attachments = append([]attachment{}, b.Attachments...)
	return b
}
