package storage

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	bolt "go.etcd.io/bbolt"

	"chessbot/chess"
)

// sample returns a copy of the sample database of format 1.
func sample(t *testing.T) string {
	const name = "format-1.db"
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, fileMode))
	return path
}

func tamper(t *testing.T, path string, change func(*Tx)) {
	db, err := bolt.Open(path, fileMode, nil)
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { change(&Tx{bolt: tx}); return nil }))
	must(t, db.Close())
}

func zeroPages(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	must(t, err)
	clear(data[2*4096:])
	must(t, os.WriteFile(path, data, fileMode))
}

func TestUnusableFilesAreRefusedAndLeftAlone(t *testing.T) {
	for want, spoil := range map[string]func(*testing.T, string){
		"truncated":    func(t *testing.T, path string) { must(t, os.Truncate(path, 3*4096)) },
		"is damaged (": zeroPages,
		"beginning":    func(t *testing.T, path string) { must(t, os.Truncate(path, 100)) },
		"not a chessbot": func(t *testing.T, path string) {
			tamper(t, path, func(tx *Tx) { must(t, tx.bolt.DeleteBucket([]byte(metaBucket))) })
		},
		"has format 4": func(t *testing.T, path string) {
			tamper(t, path, func(tx *Tx) { tx.put(metaBucket, formatKey, key{}.number(formatVersion+1)) })
		},
		"locked": func(t *testing.T, path string) {
			s, err := Open(path)
			must(t, err)
			t.Cleanup(func() { must(t, s.Close()) })
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			path := sample(t)
			spoil(t, path)
			before, _ := os.ReadFile(path)
			_, openErr := Open(path)
			_, checkErr := Check(path)
			for _, err := range []error{openErr, checkErr} {
				if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
					t.Errorf("got %v, want %q and the path", err, want)
				}
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Errorf("%s: the file was changed", want)
			}
		})
	}
}

func TestAnEmptyFileIsANewDatabase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.db")
	must(t, os.WriteFile(path, nil, 0o644))
	s, err := Open(path)
	must(t, err)
	update(t, s, func(tx *Tx) { tx.PutGame(newGame(here, 7, 8, false)) })
	must(t, s.Close())
	if games, err := Check(path); games != 1 || err != nil {
		t.Errorf("%d games (%v), want 1", games, err)
	}
}

func TestCheckFindsWhatOpenDoesNot(t *testing.T) {
	for want, spoil := range map[string]func(*Tx){
		"invalid character": func(tx *Tx) { tx.put(archiveBucket, gameKey(1, 1), []byte("rot")) },
		"disagrees":         func(tx *Tx) { tx.put(runningBucket, placeKey(here), played) },
		"index entry":       func(tx *Tx) { tx.putRecord(archiveBucket, gameKey(1, 1), newGame(here, 7, 8, true)) },
		"ply 1": func(tx *Tx) {
			g, start := newGame(here, 7, 8, false), chess.Standard.Start(0).FEN()
			must(t, g.Play.UnmarshalText([]byte("standard;"+start+";"+start+";0;CQw"))) // e2 to e5
			tx.PutGame(g)
		},
	} {
		path := sample(t)
		tamper(t, path, spoil)
		if _, err := Check(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Every record of a sample must come out of today's structs as it went in, so
// that a renamed or dropped field cannot lose data unnoticed. The transcript
// bot/testdata/format-1.txtar plays on from the same file.
func TestFormat1OpensWhole(t *testing.T) {
	path := sample(t)
	if games, err := Check(path); games != 9 || err != nil {
		t.Fatalf("%d games (%v), want 9", games, err)
	}
	tamper(t, path, func(tx *Tx) {
		records := 0
		for _, b := range serverBuckets {
			for k, stored := range tx.scan(b, nil) {
				if record := recordFor(b, k); record != nil && tx.getRecord(b, k, record) {
					records++
					if again, _ := json.Marshal(record); !bytes.Equal(again, stored) {
						t.Errorf("%s\nbecame\n%s", stored, again)
					}
				}
			}
		}
		if records < 15 || tx.err != nil {
			t.Errorf("compared only %d records (%v)", records, tx.err)
		}
	})
}

func recordFor(b bucket, k key) any {
	if b == serverBucket || b == channelBucket {
		return map[byte]any{'s': new(Settings), 'p': new(Presence), 'g': new(Game)}[k[len(k)-1]]
	}
	return map[bucket]any{archiveBucket: new(Game), memberBucket: new(Member), unansweredBucket: new(Unanswered)}[b]
}

func TestAnUpgradeKeepsTheOldFile(t *testing.T) {
	path := sample(t)
	before, _ := os.ReadFile(path)
	for range 2 {
		s, err := Open(path)
		must(t, err)
		update(t, s, func(tx *Tx) { words.Put(tx, "new", 1) })
		view(t, s, func(tx *Tx) {
			if got := formatOf(tx.bolt); got != formatVersion {
				t.Errorf("format %d", got)
			}
		})
		must(t, s.Close())
	}
	kept, _ := os.ReadFile(path + ".format-1")
	info, err := os.Stat(path + ".format-1")
	must(t, err)
	if !bytes.Equal(kept, before) || info.Mode().Perm() != fileMode {
		t.Errorf("the copy differs, or has mode %v", info.Mode())
	}
	if games, err := Check(path); games != 9 || err != nil {
		t.Errorf("%d games (%v), want 9", games, err)
	}
}

func TestNoUpgradeWithoutItsCopy(t *testing.T) {
	path := sample(t)
	before, _ := os.ReadFile(path)
	must(t, os.Mkdir(path+".format-1.partial", 0o700))
	_, err := Open(path)
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "cannot keep a copy") || !bytes.Equal(before, after) {
		t.Errorf("got %v, or the file was changed", err)
	}
}

func TestCheckRefusesAnEmptyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.db")
	must(t, os.WriteFile(path, nil, fileMode))
	if _, err := Check(path); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("got %v", err)
	}
}

// A panic in one of bbolt's goroutines, or a loop, would end or hang this test.
func TestRandomDamageGetsAMessage(t *testing.T) {
	path := sample(t)
	sound, _ := os.ReadFile(path)
	dice, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		spoilt := bytes.Clone(sound)
		for range 4 { // near the beginnings of pages, where their structure is
			spoilt[4096*dice.IntN(len(spoilt)/4096)+dice.IntN(64)] = byte(dice.IntN(16))
		}
		must(t, os.WriteFile(path, spoilt, fileMode))
		_, err := Check(path)
		if err != nil && strings.Contains(err.Error(), "goroutine") {
			t.Fatal(err)
		}
		if s, err := Open(path); err == nil {
			must(t, s.Close())
		} else {
			refused++
		}
	}
	if refused < 50 {
		t.Errorf("only %d files were refused", refused)
	}
}

func TestDamageUnderAnOpenStoreIsReported(t *testing.T) {
	for name, spoil := range map[string]func(*os.File) error{
		"zeroed":    func(f *os.File) error { _, err := f.WriteAt(make([]byte, 1<<20), 2*4096); return err },
		"truncated": func(f *os.File) error { return f.Truncate(2 * 4096) },
		"emptied":   func(f *os.File) error { return f.Truncate(0) },
	} {
		path := sample(t)
		s, err := Open(path)
		must(t, err)
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		must(t, err)
		must(t, spoil(file))
		must(t, file.Close())
		write := func(tx *Tx) error { tx.PutGame(newGame(here, 7, 8, false)); return nil }
		for _, err := range []error{s.Update(write), s.View(write), s.Err(), s.Close()} {
			if err == nil || !strings.Contains(err.Error(), "restore a backup") || strings.Contains(err.Error(), "goroutine") {
				t.Errorf("%s: got %v", name, err)
			}
		}
		<-s.Damaged()
	}
}
