package doctor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/outbox"
)

const (
	restPatience = 5 * time.Second
	// gatewayPatience allows for two logins, in case the first is refused Message Content.
	gatewayPatience = 13 * time.Second
	guildPatience   = 3 * time.Second
)

// A Visit is one short session on Discord. It answers nobody, so it can run beside the bot.
type Visit struct {
	*Report
	URL, Token string
	// Channel is where a trial is made, unless it is zero.
	Channel discord.ID
	Shards  func(advised int) (count, first int)

	client *discord.Client
	cache  discord.Cache
}

// Run reports on the token, the gateway, Message Content, the servers and the channel.
func (v *Visit) Run(ctx context.Context) {
	silent := slog.New(slog.DiscardHandler)
	v.client = discord.NewClient(discord.Options{URL: v.URL, Token: v.Token, OnResponse: func(int) {}, OnBadToken: func() {}, Log: silent})
	heard := &listener{ready: make(chan struct{}), joined: make(chan struct{})}
	gateway := &discord.Gateway{Client: v.client, Events: &discord.Events{Cache: &v.cache, Handler: heard, Log: silent}, Log: silent}

	advice, channel, err := v.ask(ctx, gateway)
	if !v.Step("token", "Discord accepts it", err) {
		return
	}
	count, shard := v.Shards(advice.Shards)
	if channel.Guild != 0 {
		heard.wanted, shard = channel.Guild, outbox.PlaceOf(channel.Guild, 0).Server.Shard(count)
	}

	session, end := context.WithCancelCause(ctx)
	var connection sync.WaitGroup
	connection.Go(func() { end(gateway.Run(session, []int{shard}, count, 1)) })
	defer connection.Wait()
	defer end(nil)
	err = await(session, heard.ready, gatewayPatience)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no session began at %s, with %d logins left for today; see that a firewall or proxy lets websockets through",
			advice.URL, advice.Limit.Remaining)
	}
	if !v.Step("gateway", "connected as "+v.cache.Self().Username, err) {
		return
	}
	v.content(gateway.ContentOff())
	v.servers(heard, shard, count)

	switch {
	case v.Channel == 0:
	case channel.Guild == 0 || await(session, heard.joined, guildPatience) != nil:
		v.fail("channel", "the bot sees no server's channel with that id; copy it again with Copy Channel ID, "+
			"and give the bot View Channel there")
	default:
		v.cache.Add(channel)
		v.trial(ctx, &outbox.Outbox{Client: v.client, Cache: &v.cache}, channel)
	}
}

// ask leaves the channel zero if Discord does not show it.
func (v *Visit) ask(ctx context.Context, gateway *discord.Gateway) (advice discord.Advice, channel discord.Channel, err error) {
	ctx, cancel := context.WithTimeout(ctx, restPatience)
	defer cancel()
	advice, err = gateway.Advice(ctx)
	switch {
	case errors.Is(err, discord.ErrBadToken):
	case err != nil:
		err = fmt.Errorf("cannot try it at %s (%w); check the network, and api_url", v.URL, err)
	case v.Channel != 0:
		channel, _ = v.client.Channel(ctx, v.Channel)
	}
	return advice, channel, err
}

func await(ctx context.Context, event <-chan struct{}, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case <-event:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (v *Visit) content(off bool) {
	if off {
		v.warn("Message Content", "it is off, so only mentions and slash commands work; "+
			"switch it on in the Developer Portal (Bot, Privileged Gateway Intents)")
	} else {
		v.ok("Message Content", "it is on")
	}
}

func (v *Visit) servers(heard *listener, shard, count int) {
	step := "servers"
	if count > 1 {
		step = fmt.Sprint("servers of shard ", shard)
	}
	if heard.servers == 0 {
		v.warn(step, "the bot is in none; invite it with "+discord.InviteLink(heard.application))
	} else {
		v.ok(step, fmt.Sprint("the bot is in ", heard.servers))
	}
}

// A listener is a discord.Handler that waits for the session, and for one guild.
type listener struct {
	wanted        discord.ID
	ready, joined chan struct{}
	once          [2]sync.Once

	// These are set when ready is closed.
	servers     int
	application discord.ID
}

func (l *listener) Ready(_ int, guilds []discord.ID, application discord.ID) {
	l.once[0].Do(func() {
		l.servers, l.application = len(guilds), application
		close(l.ready)
	})
}

func (l *listener) GuildAvailable(guild discord.ID) {
	if guild == l.wanted {
		l.once[1].Do(func() { close(l.joined) })
	}
}

func (*listener) Resumed(int)                        {}
func (*listener) Disconnected(int)                   {}
func (*listener) GuildUnavailable(discord.ID, bool)  {}
func (*listener) ChannelDeleted(_, _ discord.ID)     {}
func (*listener) PermissionsChanged(_, _ discord.ID) {}
func (*listener) Message(*discord.Message)           {}
func (*listener) Interaction(*discord.Interaction)   {}
