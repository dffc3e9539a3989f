package main

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite expected output, and add new names to testdata/api.list")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"chessbot": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", UpdateScripts: *update, Setup: func(env *testscript.Env) error {
		env.Setenv("CHESSBOT_API_URL", "http://127.0.0.1:1") // nothing here may reach Discord
		sample, err := os.ReadFile("../../storage/testdata/format-1.db")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(env.WorkDir, "sample.db"), sample, 0o600)
	}})
}
