package discord

import (
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter here.
const (
	Administrator  Permissions = discordgo.PermissionAdministrator
	ManageServer   Permissions = discordgo.PermissionManageServer
	ManageMessages Permissions = discordgo.PermissionManageMessages
	ManageThreads  Permissions = discordgo.PermissionManageThreads
	View           Permissions = discordgo.PermissionViewChannel
	Send           Permissions = discordgo.PermissionSendMessages
	EmbedLinks     Permissions = discordgo.PermissionEmbedLinks
	Attach         Permissions = discordgo.PermissionAttachFiles
	ReadHistory    Permissions = discordgo.PermissionReadMessageHistory
	Connect        Permissions = discordgo.PermissionVoiceConnect
	CreateThreads  Permissions = discordgo.PermissionCreatePublicThreads
	SendInThreads  Permissions = discordgo.PermissionSendMessagesInThreads

	// Everything includes the bits for threads, which discordgo's PermissionAll lacks.
	Everything Permissions = 1<<64 - 1
)

// Has reports whether all the wanted permissions are granted.
func (p Permissions) Has(wanted Permissions) bool { return p&Administrator != 0 || p&wanted == wanted }

type overwrite struct {
	ID    ID          `json:"id"`
	Allow Permissions `json:"allow,string"`
	Deny  Permissions `json:"deny,string"`
}

// permissions follows Discord's order. discordgo's own function ignores a thread's parent.
func (g *guild) permissions(channel ID, user ID, m Member) Permissions {
	p := g.roles[g.id]
	for _, role := range m.Roles {
		p |= g.roles[role]
	}
	if user == g.owner || p&Administrator != 0 {
		return Everything
	}
	if parent := g.channels[channel].Parent(); parent != 0 {
		channel = parent
	}
	var everyone, roles, own overwrite
	for _, o := range g.channels[channel].Overwrites {
		switch {
		case o.ID == g.id:
			everyone = o
		case o.ID == user:
			own = o
		case slices.Contains(m.Roles, o.ID):
			roles.Allow, roles.Deny = roles.Allow|o.Allow, roles.Deny|o.Deny
		}
	}
	for _, o := range [...]overwrite{everyone, roles, own} {
		p = p&^o.Deny | o.Allow
	}
	if !m.TimedOutUntil.IsZero() && time.Now().Before(m.TimedOutUntil) {
		return p & (View | ReadHistory)
	}
	return p
}
