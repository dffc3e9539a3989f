package discord

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
)

// dialGateway connects to a host and port, through the proxy that the environment names for them, if any.
// The websocket library could do that too, but would then put TLS above the link, which must see plain text.
func dialGateway(ctx context.Context, proxyFor proxyFunc, scheme, address string) (net.Conn, error) {
	proxy, err := proxyFor(&http.Request{URL: &url.URL{Scheme: scheme, Host: address}})
	if err != nil {
		return nil, err
	}
	if proxy == nil {
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	defaultPort, supported := map[string]string{"http": "80", "https": "443"}[proxy.Scheme]
	if !supported {
		return nil, fmt.Errorf("the gateway needs an http or https proxy, not a %s one", proxy.Scheme)
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), defaultPort)))
	if err != nil {
		return nil, err
	}
	raw := conn
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()
	if proxy.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: proxy.Hostname()})
	}
	if err := openTunnel(conn, proxy.User, address); err != nil {
		return nil, errors.Join(fmt.Errorf("proxy %s: %w", proxy.Host, err), conn.Close())
	}
	return conn, nil
}

type proxyFunc func(*http.Request) (*url.URL, error)

func openTunnel(conn net.Conn, user *url.Userinfo, address string) error {
	connect := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		connect.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := connect.Write(conn); err != nil {
		return err
	}
	// The gateway speaks only when it is spoken to, so the buffer holds nothing but the proxy's answer.
	answer, err := http.ReadResponse(bufio.NewReader(conn), connect) //nolint:bodyclose // The body is the tunnel.
	if err == nil && answer.StatusCode != http.StatusOK {
		return errors.New(answer.Status)
	}
	return err
}
