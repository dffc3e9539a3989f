package picture

import "testing"

func TestLegible(t *testing.T) {
	for name, want := range map[string]string{
		"Émile": "Émile", "Жанна": "Жанна", "Ann 🦊": "Ann 🦊", "호랑이": "user", "Wei 王": "user", "محمد": "user", "🦊": "user",
	} {
		if got := Legible(name, "user"); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
