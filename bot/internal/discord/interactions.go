package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	// Discord allows three seconds for the first response.
	deferAfter      = 1500 * time.Millisecond
	callbackTimeout = 5 * time.Second
)

func (c *Client) callback(ctx context.Context, i *Interaction, kind discordgo.InteractionResponseType, data any, file *File) error {
	ctx, cancel := context.WithTimeout(ctx, callbackTimeout)
	defer cancel()
	return c.do(ctx, request{
		method: http.MethodPost, path: "/interactions/" + i.ID.String() + "/" + i.Token + "/callback",
		body: map[string]any{"type": kind, "data": data}, file: file, interaction: true,
	})
}

// Suggest answers a request for autocompletion, with as many of the values as Discord takes.
func (c *Client) Suggest(ctx context.Context, i *Interaction, values []string) error {
	choices := []discordgo.ApplicationCommandOptionChoice{}
	for _, value := range values[:min(len(values), 25)] {
		// Discord sometimes submits the label in place of the value, so they are the same.
		choices = append(choices, discordgo.ApplicationCommandOptionChoice{Name: value, Value: value})
	}
	return c.callback(ctx, i, discordgo.InteractionApplicationCommandAutocompleteResult, map[string]any{"choices": choices}, nil)
}

// A Responder answers one interaction. If the answer is slow to come, it
// acknowledges the interaction by itself: privately, since the answer may be a refusal.
type Responder struct {
	client      *Client
	interaction *Interaction
	timer       *time.Timer
	deferred    chan error
}

// Respond starts the timer. Call Send or Drop once.
func (c *Client) Respond(ctx context.Context, i *Interaction) *Responder {
	r := &Responder{client: c, interaction: i, deferred: make(chan error, 1)}
	r.timer = time.AfterFunc(deferAfter, func() {
		private := map[string]any{"flags": discordgo.MessageFlagsEphemeral}
		r.deferred <- c.callback(ctx, i, discordgo.InteractionResponseDeferredChannelMessageWithSource, private, nil)
	})
	return r
}

func (r *Responder) original() request {
	return request{path: "/webhooks/" + r.interaction.Application.String() + "/" + r.interaction.Token + "/messages/@original", interaction: true}
}

// Send answers. A public answer that can no longer be the response goes to the channel.
func (r *Responder) Send(ctx context.Context, p Post) (Editor, error) {
	edit := r.client.editor(r.original())
	if r.timer.Stop() {
		body := p.body()
		if p.Private {
			body.Flags = discordgo.MessageFlagsEphemeral
		}
		err := r.client.callback(ctx, r.interaction, discordgo.InteractionResponseChannelMessageWithSource, body, p.File)
		switch {
		case err == nil || hasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged): // by an earlier attempt
			return edit, nil
		case p.Private:
			return nil, err
		}
		return r.client.Send(ctx, p)
	}
	deferErr := <-r.deferred
	if p.Private {
		return edit, edit(ctx, p)
	}
	inChannel, err := r.client.Send(ctx, p)
	if err != nil && deferErr == nil {
		_ = edit(ctx, p) // at least the member who asked may see it; err is what counts
	} else if deferErr == nil {
		r.deletePlaceholder(ctx)
	}
	return inChannel, err
}

// Drop leaves the interaction unanswered, as is right for one that was delivered twice.
func (r *Responder) Drop(ctx context.Context) {
	if !r.timer.Stop() && <-r.deferred == nil {
		r.deletePlaceholder(ctx)
	}
}

func (r *Responder) deletePlaceholder(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, callbackTimeout)
	defer cancel()
	placeholder := r.original()
	placeholder.method = http.MethodDelete
	_ = r.client.do(ctx, placeholder) // it is private, and lapses by itself
}

// Register replaces the application's slash commands.
func (c *Client) Register(ctx context.Context, application ID, commands []*discordgo.ApplicationCommand) error {
	return c.do(ctx, request{method: http.MethodPut, path: "/applications/" + application.String() + "/commands", body: commands})
}

// InviteLink returns where a server's manager adds the bot.
func InviteLink(application ID) string {
	const wanted = View | Send | EmbedLinks | Attach | ReadHistory | CreateThreads | SendInThreads
	return "https://discord.com/oauth2/authorize?client_id=" + application.String() + "&scope=bot+applications.commands&permissions=" + ID(wanted).String()
}
