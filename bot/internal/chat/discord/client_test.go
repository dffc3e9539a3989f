package discord

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func respond(status int, body string, header ...string) transport {
	return func(*http.Request) (*http.Response, error) {
		resp := &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
		for i := 0; i < len(header); i += 2 {
			resp.Header.Set(header[i], header[i+1])
		}
		return resp, nil
	}
}

func TestWaitsAfterAnAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		first     transport
		same, all time.Duration // the wait in that channel, and in another
		logged    string
	}{
		"allowance used up": {respond(200, "{}", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset-After", "2.5"),
			2500 * time.Millisecond, 0, ""},
		"a long 429":        {respond(429, `{"retry_after":600}`), 10 * time.Minute, 0, "long wait"},
		"a 429 of the edge": {respond(429, "error code: 1015", "Retry-After", "7"), 7 * time.Second, 7 * time.Second, "banned"},
		"a ban in JSON":     {respond(429, `{"code":0}`, "Retry-After", "7"), 7 * time.Second, 7 * time.Second, "banned"},
	} {
		synctest.Test(t, func(t *testing.T) {
			next := make(chan transport, 1)
			next <- c.first
			var log strings.Builder
			client := newClient("http://127.0.0.1",
				Options{Log: slog.New(slog.NewTextHandler(&log, nil)), Transport: transport(func(r *http.Request) (*http.Response, error) {
					select {
					case first := <-next:
						return first(r)
					default:
						return respond(200, "{}")(r)
					}
				})})
			began := time.Now()
			send := func(channel ID, times int, want time.Duration) {
				for range times {
					if _, err := client.Send(t.Context(), Post{Channel: channel}); err != nil {
						t.Error(err)
					}
				}
				if took := time.Since(began); took != want {
					t.Errorf("%s: channel %d took %v, want %v", name, channel, took, want)
				}
			}
			go send(1, 2, c.same)
			synctest.Wait()
			send(2, 1, c.all)
			time.Sleep(time.Hour)
			synctest.Wait()
			if !strings.Contains(log.String(), c.logged) || c.logged == "" && log.Len() > 0 {
				t.Errorf("%s: logged %q", name, &log)
			}
			if len(client.pacer.blocked) > 0 {
				t.Errorf("%s: still remembers %v", name, client.pacer.blocked)
			}
		})
	}
}

func TestErrorsHoldNoInteractionToken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := newClient("http://127.0.0.1", Options{Transport: transport(func(*http.Request) (*http.Response, error) {
			return nil, errors.New("connection refused")
		})})
		_, err := client.Respond(t.Context(), &Interaction{Token: "secret"}).Send(t.Context(), Post{Private: true})
		if err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v", err)
		}
	})
}

// A lossyListener's first connection loses all that the server writes, once it is dead.
type lossyListener struct {
	net.Listener
	accepted atomic.Int32
	dead     atomic.Bool
}

type lossyConn struct {
	net.Conn
	dead *atomic.Bool
}

func (l *lossyListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil && l.accepted.Add(1) == 1 {
		conn = lossyConn{conn, &l.dead}
	}
	return conn, err
}

func (c lossyConn) Write(p []byte) (int, error) {
	if c.dead.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func TestADeadConnectionIsReplaced(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor != 2 {
			t.Errorf("got a request in %s", r.Proto)
		}
		_, _ = io.WriteString(w, "{}")
	}))
	listener := &lossyListener{Listener: server.Listener}
	server.Listener = listener
	client := startTLS(server)
	defer server.Close()
	for range 2 {
		if _, err := client.Send(t.Context(), Post{Channel: 1}); err != nil {
			t.Fatal(err)
		}
		listener.dead.Store(true)
	}
	if n := listener.accepted.Load(); n != 2 {
		t.Errorf("got %d connections, want the dead one and another", n)
	}
}

func TestPermissions(t *testing.T) {
	const guildID, owner, member, staff, channel, thread = 1, 2, 3, 4, 5, 6
	for name, c := range map[string]struct {
		user       ID
		role       Permissions
		overwrites []overwrite
		want       bool
	}{
		"by role":               {member, Attach, nil, true},
		"not at all":            {member, 0, nil, false},
		"owner":                 {owner, 0, []overwrite{{owner, 0, Attach}}, true},
		"administrator":         {member, Administrator, []overwrite{{member, 0, Attach}}, true},
		"denied to everyone":    {member, Attach, []overwrite{{guildID, 0, Attach}}, false},
		"role beats everyone":   {member, 0, []overwrite{{staff, Attach, 0}, {guildID, 0, Attach}}, true},
		"member beats the role": {member, 0, []overwrite{{member, 0, Attach}, {staff, Attach, 0}}, false},
	} {
		var cache Cache
		cache.describe(guildEvent{
			guildStub: guildStub{ID: guildID}, Owner: owner, Roles: []role{{ID: staff, Permissions: c.role}},
			Channels: []Channel{{ID: channel, Overwrites: c.overwrites}}, Threads: []Channel{{ID: thread, Type: 11, ParentID: channel}},
		})
		for _, id := range []ID{channel, thread} {
			if got := cache.Permissions(guildID, id, c.user, Member{Roles: []ID{staff}}).Has(Attach); got != c.want {
				t.Errorf("%s, in channel %d: got %v", name, id, got)
			}
		}
	}
}

func TestTheCacheFollowsEvents(t *testing.T) {
	var cache Cache
	cache.begin(ready{User: User{ID: 9}})
	cache.describe(guildEvent{guildStub: guildStub{ID: 1}})
	for _, c := range []struct {
		event, data string
		want        bool
	}{
		{"GUILD_ROLE_CREATE", `{"guild_id":"1","role":{"id":"4","permissions":"2048"}}`, false},
		{"GUILD_MEMBER_UPDATE", `{"guild_id":"1","user":{"id":"9"},"roles":["4"]}`, true},
		{"GUILD_MEMBER_UPDATE", `{"guild_id":"1","user":{"id":"9"},"roles":["4"],"communication_disabled_until":"2999-01-01T00:00:00+00:00"}`, false},
		{"GUILD_MEMBER_UPDATE", `{"guild_id":"1","user":{"id":"9"},"roles":["4"],"communication_disabled_until":null}`, true},
		{"GUILD_ROLE_DELETE", `{"guild_id":"1","role_id":"4"}`, false},
		{"GUILD_UPDATE", `{"id":"1","owner_id":"9"}`, true},
	} {
		if err := (&Events{Cache: &cache, Handler: new(recorder)}).update(c.event, []byte(c.data)); err != nil ||
			cache.OwnPermissions(1, 5).Has(Send) != c.want {
			t.Errorf("after %s %s: want sending allowed: %v (%v)", c.event, c.data, c.want, err)
		}
	}
}

func TestARefusedFileIsLeftOutAndTheDetailLogged(t *testing.T) {
	var bodies []string
	var log strings.Builder
	client := newClient("http://127.0.0.1", Options{Log: slog.New(slog.NewTextHandler(&log, nil)),
		Transport: transport(func(r *http.Request) (*http.Response, error) {
			body, _ := io.ReadAll(r.Body)
			bodies = append(bodies, string(body))
			if strings.Contains(string(body), "board.png") {
				return respond(400, `{"code":400001,"errors":{"attachments":"too shiny"}}`)(r)
			}
			return respond(200, `{"id":"7"}`)(r)
		})})
	sent, err := client.Send(t.Context(), Post{Files: []File{{Name: "board.png"}}, WithoutFiles: func() string { return "letters" }})
	if err != nil || sent.ID != 7 || len(bodies) != 2 || !strings.Contains(bodies[1], "letters") ||
		!strings.Contains(log.String(), "too shiny") {
		t.Errorf("got %v and %v after %q, with the log %s", sent, err, bodies, &log)
	}
}

func TestOnlyAnOwedPostOutlastsAnOutage(t *testing.T) {
	for _, owed := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			over := time.Now().Add(time.Hour)
			client := newClient("http://127.0.0.1", Options{Transport: transport(func(r *http.Request) (*http.Response, error) {
				if time.Now().Before(over) {
					return respond(503, "")(r)
				}
				return respond(200, "{}")(r)
			})})
			if _, err := client.Send(t.Context(), Post{Owed: owed}); (err == nil) != owed {
				t.Errorf("owed %t: got %v", owed, err)
			}
		})
	}
}

func TestALateRoleAddressesTheBot(t *testing.T) {
	cache := new(Cache)
	cache.begin(ready{User: User{ID: 9}})
	cache.describe(guildEvent{guildStub: guildStub{ID: 1}})
	err := (&Events{Cache: cache, Handler: new(recorder)}).update("GUILD_ROLE_CREATE", []byte(`{"guild_id":"1","role":{"id":"5","permissions":"2048","tags":{"bot_id":"9"}}}`))
	got := cache.WithOwnMention(1, "<@&5> start <@!9> <@&6>")
	if err != nil || got != "<@9> start <@9> <@&6>" || !cache.OwnPermissions(1, 2).Has(Send) {
		t.Errorf("got %q (%v), or not the role's permissions", got, err)
	}
}
