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

type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data"`
}

func (i *Interaction) callback() request {
	return request{method: http.MethodPost, path: "/interactions/" + i.ID.String() + "/" + i.Token + "/callback", interaction: true}
}

func (c *Client) callBack(ctx context.Context, i *Interaction, body callback) error {
	ctx, cancel := context.WithTimeout(ctx, callbackTimeout)
	defer cancel()
	r := i.callback()
	r.body = body
	return c.do(ctx, r)
}

// Suggest answers a request for autocompletion, with as many of the values as Discord takes.
func (c *Client) Suggest(ctx context.Context, i *Interaction, values []string) error {
	choices := []Choice{}
	for _, value := range values[:min(len(values), 25)] {
		// Discord sometimes submits the label in place of the value, so they are the same.
		choices = append(choices, Choice{value, value})
	}
	return c.callBack(ctx, i, callback{discordgo.InteractionApplicationCommandAutocompleteResult, map[string]any{"choices": choices}})
}

// A Responder answers one interaction. If the answer is slow to come, it
// acknowledges the interaction by itself: privately, since the answer may be a refusal.
type Responder struct {
	*Interaction
	client   *Client
	timer    *time.Timer
	deferred chan error
}

// Respond starts the timer. Call Send or Drop once.
func (c *Client) Respond(ctx context.Context, i *Interaction) *Responder {
	r := &Responder{Interaction: i, client: c, deferred: make(chan error, 1)}
	r.timer = time.AfterFunc(deferAfter, func() {
		private := map[string]any{"flags": discordgo.MessageFlagsEphemeral}
		r.deferred <- c.callBack(ctx, i, callback{discordgo.InteractionResponseDeferredChannelMessageWithSource, private})
	})
	return r
}

func (r *Responder) response() Sent { return Sent{Channel: r.ChannelID, response: r.Interaction} }

// Send answers. A public answer that can no longer be the response goes to the channel.
func (r *Responder) Send(ctx context.Context, p Post) (Sent, error) {
	if r.timer.Stop() {
		sent, err := r.respond(ctx, p)
		if err == nil || p.Private || p.InPlace {
			return sent, err
		}
		return r.client.Send(ctx, p)
	}
	acknowledged := <-r.deferred == nil
	if p.Private {
		return r.response(), r.client.Edit(ctx, r.response(), p)
	}
	if p.InPlace {
		pressed := Sent{Channel: r.ChannelID, ID: r.Message.ID}
		defer r.client.Discard(ctx, r.response())
		return pressed, r.client.Edit(ctx, pressed, p)
	}
	sent, err := r.client.Send(ctx, p)
	switch {
	case !acknowledged:
	case err == nil:
		r.client.Discard(ctx, r.response())
	case IsRefusal(err) && r.client.Edit(ctx, r.response(), p) == nil:
		r.client.Log.Warn("answered privately, since the channel refused the answer", "channel", p.Channel, "error", err)
		return r.response(), nil
	}
	return sent, err
}

func (r *Responder) respond(ctx context.Context, p Post) (Sent, error) {
	ctx, cancel := context.WithTimeout(ctx, callbackTimeout)
	defer cancel()
	var result struct {
		Interaction struct {
			Message ID `json:"response_message_id"`
		} `json:"interaction"`
	}
	call := r.callback()
	call.path, call.result = call.path+"?with_response=true", &result
	err := r.client.post(ctx, call, p, Post.bodyOfResponse)
	if hasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged) { // An earlier attempt has acknowledged it.
		err = nil
	}
	sent := r.response()
	sent.ID = result.Interaction.Message
	return sent, err
}

// Drop leaves the interaction unanswered, as is right for one that was delivered twice.
func (r *Responder) Drop(ctx context.Context) {
	if !r.timer.Stop() && <-r.deferred == nil {
		r.client.Discard(ctx, r.response())
	}
}
