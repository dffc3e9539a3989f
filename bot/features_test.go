package bot

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/feature"
)

// layers lists the packages from the top down. One may import only those of its own layer or a later one.
var layers = []string{
	`^cmd/`, `^bot$|/lab$`, `/chat/doctor$`, `/chat/outbox$`, `/feature/`, `/feature$`, `/core/`,
	`^bot/internal/`, `^storage`, `^chess`,
}

// mayImport names the only features that another may import.
var mayImport = map[string]string{"study": "puzzles", "records": "puzzles"}

func TestImportsPointOneWay(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.ImportPath}} {{join .Imports ` `}}", "chessbot/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(layer string) bool { return regexp.MustCompile(layer).MatchString(path) })
	}
	featureOf := func(path string) string {
		_, below, _ := strings.Cut(path, "/feature/")
		name, _, _ := strings.Cut(below, "/")
		return name
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], "chessbot/")
		for _, path := range paths[1:] {
			to, own := strings.CutPrefix(path, "chessbot/")
			a, b := featureOf(from), featureOf(to)
			if own && (layerOf(to) < layerOf(from) || a != "" && b != "" && a != b && mayImport[a] != b) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}

// A table that is not listed would be neither checked nor reached by forgetting.
func TestEveryTableIsListed(t *testing.T) {
	listed, declared := club.TableNames(feature.Tables(features)), []string{}
	paths, _ := filepath.Glob("internal/*/*/*.go")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range regexp.MustCompile(`storage\.Table\[.+\]\{Name: "(.+)"\}`).FindAllSubmatch(source, -1) {
			declared = append(declared, string(found[1]))
		}
	}
	if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(slices.Values(declared))) {
		t.Errorf("declared are %q, and listed %q", declared, listed)
	}
}

// A table that is added after a release needs a sample of its own, since no released one is made again.
func TestTheSampleHasARecordOfEveryTable(t *testing.T) {
	db, err := bbolt.Open("../storage/testdata/format-3.db", 0, &bbolt.Options{ReadOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	err = db.View(func(tx *bbolt.Tx) error {
		for _, name := range club.TableNames(feature.Tables(features)) {
			if b := tx.Bucket([]byte("table " + name)); b == nil || b.Stats().KeyN == 0 {
				t.Errorf("the sample has no record of %s", name)
			}
		}
		return nil
	})
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}

// commandTable returns the commands of all features.
func commandTable() *command.Table {
	table := new(command.Table)
	for _, f := range features {
		table.Add(f.Commands, f.Buttons, f.Intercepts, f.Settings)
	}
	return table
}
