package discordtest

import (
	"net/http"
	"strings"
	"time"
)

// Host has the server answer a path with a file, as Discord's file host and Lichess do.
func (s *Server) Host(path string, file []byte) {
	defer s.lock()()
	s.hosted[path] = file
}

// Attach adds a file to a message. Its address is on the host that the tests' bot takes for Discord.
func (s *Server) Attach(name string, file []byte) Trait {
	s.Host("/attachments/"+name, file)
	return Trait{"attachments": []object{{"filename": name, "size": len(file), "url": "http://127.0.0.1/attachments/" + name}}}
}

// serveFile answers a download, and reports whether the request was one. It refuses one that carries the token.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) bool {
	if strings.HasPrefix(r.URL.Path, "/api/") {
		return false
	}
	time.Sleep(s.delay())
	defer s.lock()()
	s.requests = append(s.requests, "GET "+r.URL.Path)
	switch file, found := s.hosted[r.URL.Path]; {
	case r.Header.Get("Authorization") != "":
		w.WriteHeader(http.StatusBadRequest)
	case !found:
		w.WriteHeader(http.StatusNotFound)
	default:
		_, _ = w.Write(file) // The bot may have hung up.
	}
	return true
}

// UseOn has a member use a message command on a message of somebody else's.
func (s *Server) UseOn(member, channel, command, content string) {
	defer s.lock()()
	const messageCommand = 3
	target := s.nextID()
	s.interact(SlashCommand, member, channel, object{
		"type": messageCommand, "name": command, "target_id": target,
		"resolved": object{"messages": object{target: object{"id": target, "author": s.wireUser("somebody"), "content": content}}},
	})
}
