package discord

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func TestTheGatewayIsDialledThroughTheProxy(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Header.Get("Proxy-Authorization") != "Basic bWU6cGFzcw==" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		conn, stream, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
		_, _ = stream.ReadByte()
		_, _ = io.WriteString(conn, "tunnel to "+r.Host)
		_ = conn.Close()
	}))
	defer proxy.Close()
	through := func(user string) (net.Conn, error) {
		address, _ := url.Parse("http://" + user + proxy.Listener.Addr().String())
		return dialGateway(t.Context(), http.ProxyURL(address), "https", "127.0.0.1:443")
	}
	if _, err := through(""); err == nil || !strings.Contains(err.Error(), "407") {
		t.Errorf("without the password: %v", err)
	}
	conn, err := through("me:pass@")
	if err != nil {
		t.Fatal(err)
	}
	_, _ = conn.Write([]byte{0})
	if got, _ := io.ReadAll(conn); string(got) != "tunnel to 127.0.0.1:443" {
		t.Errorf("read %q", got)
	}
}
