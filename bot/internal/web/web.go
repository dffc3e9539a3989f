// Package web downloads what members point to: files attached in Discord, and games at Lichess. It reaches
// no other host, follows no redirect, and sends no token.
package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/chess/pgn"
)

// These bound one download.
const (
	Patience = 10 * time.Second
	MaxSize  = pgn.MaxFileSize
)

// restAfterLimit is how long Lichess asks to be left alone after a 429.
const restAfterLimit = time.Minute

// These are the reasons for which a download fails, besides a [Status] and a fault of the network.
var (
	ErrForeignHost = errors.New("the address is not one of Discord's")
	ErrTooLarge    = errors.New("the download is too large")
	ErrTooSlow     = errors.New("the download took too long")
	ErrLichessOff  = errors.New("games are not fetched from Lichess")
	ErrRateLimited = errors.New("the limit on requests to Lichess is reached")
)

// A Status is an HTTP status other than 200.
type Status int

func (s Status) Error() string { return "the server answered " + strconv.Itoa(int(s)) }

// A Client is safe for concurrent use.
type Client struct {
	http      *http.Client
	apiHost   string
	lichess   string
	turn      chan struct{} // It holds a token during a request to Lichess.
	restUntil time.Time     // The holder of the turn owns it.
}

// NewClient returns a Client. The address of Lichess may be "none". A nil transport is the network.
func NewClient(apiURL, lichessURL string, transport http.RoundTripper) *Client {
	api, _ := url.Parse(apiURL) // The settings have been checked.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		http: &http.Client{Transport: transport, CheckRedirect: stay}, apiHost: api.Scheme + "://" + api.Host,
		lichess: strings.TrimRight(lichessURL, "/"), turn: make(chan struct{}, 1),
	}
}

var fileHosts = []string{"https://cdn.discordapp.com", "https://media.discordapp.net"}

// File downloads an attachment, by the address that Discord has given for it.
func (c *Client) File(ctx context.Context, address string) ([]byte, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, ErrForeignHost
	}
	if host := parsed.Scheme + "://" + parsed.Host; host != c.apiHost && !slices.Contains(fileHosts, host) {
		return nil, ErrForeignHost
	}
	ctx, cancel := context.WithTimeoutCause(ctx, Patience, ErrTooSlow)
	defer cancel()
	return c.get(ctx, address, "*/*")
}

// LichessGame downloads a game's PGN. Requests take turns, as Lichess asks, and the wait counts toward the Patience.
func (c *Client) LichessGame(ctx context.Context, id string) ([]byte, error) {
	if strings.EqualFold(c.lichess, "none") {
		return nil, ErrLichessOff
	}
	ctx, cancel := context.WithTimeoutCause(ctx, Patience, ErrTooSlow)
	defer cancel()
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if time.Now().Before(c.restUntil) {
		return nil, ErrRateLimited
	}
	game, err := c.get(ctx, c.lichess+"/game/export/"+url.PathEscape(id), "application/x-chess-pgn")
	if errors.Is(err, Status(http.StatusTooManyRequests)) {
		c.restUntil = time.Now().Add(restAfterLimit)
		return nil, ErrRateLimited
	}
	return game, err
}

func (c *Client) get(ctx context.Context, address, accept string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept", accept)
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	defer func() { _ = resp.Body.Close() }() // It was only read.
	if resp.StatusCode != http.StatusOK {
		return nil, Status(resp.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, MaxSize+1))
	switch {
	case err != nil:
		return nil, cmp.Or(context.Cause(ctx), err)
	case len(body) > MaxSize:
		return nil, ErrTooLarge
	}
	return body, nil
}
