package puzzle

import "testing"

func TestNumbersAsASpreadsheetSavesThem(t *testing.T) {
	for text, want := range map[string]int32{
		"1533": 1533, "1,533": 1533, "1.533": 1533, "1\u00a0533": 1533, "1533.0": 1533, "1533,00": 1533, "1,533.0": 1533,
		"850.0": 850, "-4.0": -4, "95,0": 95, "1533.5": 0, "hard": 0, "": 0,
	} {
		if got := wholeNumber(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
