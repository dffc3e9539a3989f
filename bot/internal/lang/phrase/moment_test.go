package phrase

import (
	"errors"
	"strings"
	"testing"
	"time"

	"chessbot/bot/internal/lang/text"
)

func TestReadMoment(t *testing.T) {
	now := time.Date(2027, time.March, 3, 17, 0, 0, 0, time.UTC) // It is a Wednesday, and 18:00 in Berlin.
	for typed, want := range map[string]string{
		"19:00": "2027-03-03 18:00", "7pm": "2027-03-03 18:00", "7:30 PM rated": "2027-03-03 18:30 rated", "12am": "2027-03-03 23:00",
		"17:59": "2027-03-04 16:59", "19.00": "2027-03-03 18:00", "19:00 UTC": "2027-03-03 19:00", "7pm utc-3:30 5+3": "2027-03-03 22:30 5+3",
		"Friday 7pm": "2027-03-05 18:00", "fri at 7pm": "2027-03-05 18:00", "7pm on fridays": "2027-03-05 18:00", "wednesday 9:00": "2027-03-10 08:00",
		"tomorrow 19:00 asia/tokyo": "2027-03-05 10:00", "5th March, 19:00": "2027-03-05 18:00", "march 2 19:00": "2028-03-02 18:00",
		"2027-07-01 19:00": "2027-07-01 17:00", "<t:1804096800:f> weekly": "2027-03-03 18:00 weekly", "7pm sat": "2027-03-06 18:00",

		// The clocks go forward and back, in both hemispheres. Of an hour that comes twice, the first is meant.
		"2027-03-28 01:30": "2027-03-28 00:30", "2027-03-28 02:30": "when.skipped", "2027-10-31 02:30": "2027-10-31 00:30",
		"2027-10-03 02:30 Australia/Sydney": "when.skipped", "2027-04-04 02:30 Australia/Sydney": "2027-04-03 15:30",

		"03/05": "when.bad_time", "03/05 19:00": "when.bad_time", "13pm": "when.bad_time", "19": "when.bad_time", "friday": "when.bad_time",
		"30 february 19:00": "when.bad_time", "": "when.bad_time", "19:00 CET": "when.bad_zone", "19:00 Mars/Olympus": "when.bad_zone",
		"2027-03-02 19:00": "when.out_of_reach", "today 9:00": "when.out_of_reach", "2029-01-01 9:00": "when.out_of_reach",
	} {
		at, _, rest, err := ReadMoment(strings.Fields(typed), "Europe/Berlin", now)
		got := strings.Join(append([]string{at.Format("2006-01-02 15:04")}, rest...), " ")
		if refusal, refused := errors.AsType[text.Refusal](err); refused {
			got = string(refusal.Key())
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestReadZone(t *testing.T) {
	for typed, want := range map[string]string{
		"utc": "UTC", "GMT+02:00": "UTC+2", "UTC−3:30": "UTC-3:30", "UTC+25": "", "CET": "", "Local": "", "Europe": "", "../UTC": "",
		"america/ARGENTINA/buenos_aires": "America/Argentina/Buenos_Aires", "america/port-au-prince": "America/Port-au-Prince",
		"us/eastern": "US/Eastern", "antarctica/mcmurdo": "Antarctica/McMurdo", "africa/dar_es_salaam": "Africa/Dar_es_Salaam",
	} {
		if zone, known := ReadZone(typed); known != (want != "") || known && zone.String() != want {
			t.Errorf("%s: got %v (%v), want %q", typed, zone, known, want)
		}
	}
}

func TestADailyHourComesOnceADayAllYear(t *testing.T) {
	for _, zone := range []Zone{"Europe/Berlin", "Australia/Sydney", "America/Santiago", "UTC-3:30"} {
		for _, hour := range []time.Duration{30 * time.Minute, 150 * time.Minute, 19 * time.Hour} {
			at, shifted := zone.Next(hour, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)), 0
			for range 365 {
				next := zone.Next(hour, at)
				if gap := next.Sub(at); gap < 23*time.Hour || gap > 25*time.Hour {
					t.Fatalf("%v in %v: after %v comes %v", hour, zone, at, next)
				}
				if at = next; TimeOfDay(at.In(zone.Location())) != hour {
					shifted++
				}
			}
			if shifted > 1 {
				t.Errorf("%v in %v: %d days have another hour", hour, zone, shifted)
			}
		}
	}
}
