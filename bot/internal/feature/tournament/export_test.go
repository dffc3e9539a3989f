package tournament

import (
	"testing"
)

func TestNoNameBecomesAFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "a, @SUM(A1)": "a,' @SUM(A1)", "eve;=2+2;": "eve;'=2+2;", `a;"-1`: `a;'"-1`, "Jean-Luc": "Jean-Luc",
	} {
		if got := withoutFormula(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
