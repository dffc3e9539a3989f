package study

import (
	"errors"
	"testing"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/clubtest"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

func TestTheLimitsOnReportsAreExact(t *testing.T) {
	c := clubtest.New(t)
	order := func(member storage.UserID, then error) error {
		return c.Update(c.At, func(tx *club.Tx) error {
			return errors.Join(orderReport(tx, report{Kind: reviewReport, Game: 1}, member), then)
		})
	}
	_ = order(1, errors.ErrUnsupported) // A failed commit frees its place.
	for member := range storage.UserID(maxReports) {
		if err := order(member+1, nil); err != nil {
			t.Fatal(err)
		}
		if err := order(member+1, nil); !errors.Is(err, text.Refuse("fault.one_report")) {
			t.Errorf("a second report got %v", err)
		}
	}
	if err := order(99, nil); !errors.Is(err, text.Refuse("fault.busy")) {
		t.Errorf("one too many got %v", err)
	}
}
