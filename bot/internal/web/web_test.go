package web

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestADownloadStaysOnItsHost(t *testing.T) {
	var strays atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer elsewhere.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, elsewhere.URL, http.StatusFound)
		case "/large":
			_, _ = w.Write(make([]byte, MaxSize+1))
		case "/game/export/limited0":
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	defer server.Close()
	c := NewClient(server.URL, server.URL, nil)
	for address, want := range map[string]error{
		server.URL + "/fine": nil, server.URL + "/moved": Status(http.StatusFound), server.URL + "/large": ErrTooLarge,
		elsewhere.URL: ErrForeignHost,
	} {
		if _, err := c.File(t.Context(), address); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", address, err, want)
		}
	}
	for _, id := range []string{"limited0", "afterIt0"} {
		if _, err := c.LichessGame(t.Context(), id); !errors.Is(err, ErrRateLimited) {
			t.Errorf("%s: got %v", id, err)
		}
	}
	if strays.Load() > 0 {
		t.Error("another host was asked")
	}
}
