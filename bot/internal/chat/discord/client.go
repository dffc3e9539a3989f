package discord

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
)

// ErrBadToken means that no request can ever succeed.
//
//nolint:staticcheck // Discord is a name, and so has its capital.
var ErrBadToken = errors.New("Discord refused the token; reset it on the Bot page of the Developer Portal " +
	"and set DISCORD_TOKEN again")

const (
	attemptTimeout = 20 * time.Second
	// retryPeriod is within the few minutes for which Discord remembers a nonce.
	retryPeriod = 2 * time.Minute
)

// Options configure a Client.
type Options struct {
	// URL is a scheme and a host.
	URL   string
	Token string
	// RequestsPerSecond is zero for no limit.
	RequestsPerSecond int
	// Transport is nil for the network.
	Transport http.RoundTripper
	// Authorities is nil for the system's own.
	Authorities *x509.CertPool
	// OnResponse is told each status, and zero where no response came.
	OnResponse func(status int)
	OnBadToken func()
	Log        *slog.Logger
}

// A Client makes REST requests. It goes past discordgo's own, whose waits ignore
// the context, whose buckets are never freed and whose errors hold tokens.
type Client struct {
	Options
	http  *http.Client
	pacer *pacer
}

// NewClient returns a Client.
func NewClient(o Options) *Client {
	o.URL = strings.TrimRight(o.URL, "/") + "/api/v" + discordgo.APIVersion
	if o.Transport == nil {
		o.Transport = &http.Transport{
			Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: o.Authorities}, ForceAttemptHTTP2: true,
			// Without idle connections, every reply of a burst would open its own.
			MaxIdleConnsPerHost: 1024, IdleConnTimeout: 90 * time.Second,
			// Without pings, retries would go into a dead connection until TCP gave up on it.
			HTTP2: &http.HTTP2Config{SendPingTimeout: timing.heartbeatAck, PingTimeout: timing.heartbeatAck},
		}
	}
	return &Client{o, &http.Client{Transport: o.Transport}, newPacer(o.RequestsPerSecond, o.Log)}
}

// An Error is Discord's refusal of a request.
type Error struct {
	Status  int    `json:"-"`
	Code    int    `json:"code"`
	Message string `json:"message"`
	// Detail says which fields Discord refused, and why.
	Detail json.RawMessage `json:"errors"`
}

func (e *Error) Error() string {
	summary := fmt.Sprintf("Discord answered %d: %s (code %d)", e.Status, cmp.Or(e.Message, http.StatusText(e.Status)), e.Code)
	return strings.TrimSpace(fmt.Sprintf("%s %.1000s", summary, e.Detail))
}

func hasCode(err error, code int) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Code == code
}

// IsUnknownChannel reports whether a request failed because its channel is deleted.
func IsUnknownChannel(err error) bool { return hasCode(err, discordgo.ErrCodeUnknownChannel) }

// IsMissingAccess reports whether a request failed because the bot may not see its channel.
func IsMissingAccess(err error) bool { return hasCode(err, discordgo.ErrCodeMissingAccess) }

// IsRefusal reports whether Discord has said no to a request, and would again.
func IsRefusal(err error) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Status < 500
}

// IsTemporary reports whether a request that failed might succeed later.
func IsTemporary(err error) bool {
	return err != nil && !errors.Is(err, ErrBadToken) && !IsRefusal(err)
}

type request struct {
	method, path string
	body         any
	files        []File
	// patient has the request retried until the context ends.
	patient bool
	// failsIfLimited makes a request fail with HeldUp where its route is rate limited.
	failsIfLimited bool
	// result is where to decode the answer, if it is wanted.
	result any
	// interaction is set for a request that its path authorises. The global limit does not count it.
	interaction bool
}

// do retries a 5xx or a network fault for the retry period, and waits out any 429.
func (c *Client) do(ctx context.Context, r request) error {
	contentType, body, err := r.encode()
	if err != nil {
		return err
	}
	pauses := &backoff.ExponentialBackOff{InitialInterval: 200 * time.Millisecond, RandomizationFactor: 0.3, Multiplier: 2,
		MaxInterval: 10 * time.Second}
	period := retryPeriod
	if r.patient {
		period = 0
	}
	_, err = backoff.Retry(ctx, func() (none struct{}, err error) {
		for err = errRateLimited; errors.Is(err, errRateLimited); {
			if wait := c.pacer.routePause(r); r.failsIfLimited && wait > 0 {
				return none, backoff.Permanent(HeldUp(wait))
			}
			if err = c.pacer.wait(ctx, r); err == nil {
				err = c.attempt(ctx, r, contentType, body)
			}
		}
		if err != nil && !IsTemporary(err) {
			return none, backoff.Permanent(err)
		}
		return none, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(period))
	return err
}

func (r request) encode() (contentType string, body []byte, err error) {
	switch {
	case len(r.files) > 0:
		var files []*discordgo.File
		for _, f := range r.files {
			files = append(files, &discordgo.File{Name: f.Name, Reader: bytes.NewReader(f.Data)})
		}
		return discordgo.MultipartBodyWithJSON(r.body, files)
	case r.body != nil:
		body, err = json.Marshal(r.body)
		return "application/json", body, err
	}
	return "", nil, nil
}

var errRateLimited = errors.New("rate limited")

func (c *Client) attempt(ctx context.Context, r request, contentType string, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, r.method, c.URL+r.path, bytes.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	req.Header.Set("User-Agent", "DiscordBot (https://github.com/bwmarrin/discordgo, v"+discordgo.VERSION+")")
	if contentType != "" {
		req.Header.Set("Content-Type", contentType)
	}
	if !r.interaction {
		req.Header.Set("Authorization", "Bot "+c.Token)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		c.OnResponse(0)
		return withoutURL(err)
	}
	defer func() {
		_, _ = io.Copy(io.Discard, resp.Body) // Reading to the end lets the connection be used again.
		_ = resp.Body.Close()
	}()
	c.OnResponse(resp.StatusCode)
	c.pacer.learn(r, resp)
	return c.outcome(r, resp)
}

func (c *Client) outcome(r request, resp *http.Response) error {
	switch status := resp.StatusCode; {
	case status == http.StatusTooManyRequests:
		return errRateLimited
	case status == http.StatusUnauthorized && !r.interaction:
		c.OnBadToken()
		return ErrBadToken
	case status >= 300:
		refused := &Error{Status: status}
		_ = json.NewDecoder(resp.Body).Decode(refused) // A proxy's error page is not JSON.
		return refused
	case r.result != nil && status != http.StatusNoContent:
		return json.NewDecoder(resp.Body).Decode(r.result)
	}
	return nil
}

// withoutURL keeps an interaction's token, which is part of the path, out of errors and logs.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

// HeldUp says for how long Discord takes no more requests of a kind.
type HeldUp time.Duration

func (h HeldUp) Error() string { return "Discord asks for a wait of " + time.Duration(h).String() }

// IsThreadCap reports whether a request failed because the server has as many active threads as it may.
func IsThreadCap(err error) bool {
	return hasCode(err, discordgo.ErrCodeMaximumNumberOfActiveThreadsReached)
}
