package text

import (
	"go/ast"
	"go/constant"
	"go/importer"
	goparser "go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chessbot/chess"
)

// A program is the bot's source, with the type of every expression.
type program struct {
	types.Info
	files *token.FileSet
	calls []*ast.CallExpr
}

func loadProgram(t *testing.T) *program {
	const format = "{{.ImportPath}}\t{{.Export}}\t{{.Dir}}\t{{join .GoFiles `\t`}}"
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", format, "chessbot/bot").Output()
	if err != nil {
		t.Fatal(err)
	}
	p := &program{files: token.NewFileSet(), Info: types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	compiled := map[string]string{}
	config := types.Config{Importer: importer.ForCompiler(p.files,
		"gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })}
	for line := range strings.Lines(string(listing)) { // each package comes after those that it imports
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		compiled[fields[0]] = fields[1]
		if !strings.HasPrefix(fields[0], "chessbot/") {
			continue
		}
		var files []*ast.File
		for _, name := range fields[3:] {
			files = append(files, p.parse(t, filepath.Join(fields[2], name)))
		}
		if _, err := config.Check(fields[0], p.files, files, &p.Info); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func (p *program) parse(t *testing.T, path string) *ast.File {
	file, err := goparser.ParseFile(p.files, path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok {
			p.calls = append(p.calls, call)
		}
	}
	return file
}

func (p *program) constant(e ast.Expr) string {
	if v := p.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v)
	}
	return ""
}

// constants returns the text of every constant of a type.
func (p *program) constants(typeName string) (all []string) {
	if strings.HasSuffix(typeName, ".rulesKey") {
		return chess.RulesNames()
	}
	for e, tv := range p.Types {
		if value := p.constant(e); value != "" && tv.Type.String() == typeName {
			all = append(all, value)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

const keyType = "chessbot/bot/internal/lang/text.Key"

// keysOf returns the keys that a call can word, and the arguments that it gives them.
func (p *program) keysOf(call *ast.CallExpr) (keys []string, args []ast.Expr) {
	signature, _ := p.TypeOf(call.Fun).(*types.Signature)
	switch {
	case signature == nil || !signature.Variadic() || len(call.Args) == 0:
		return nil, nil
	case types.ExprString(call.Fun) == "text.For":
		for _, value := range p.constants(p.TypeOf(call.Args[1]).String()) {
			keys = append(keys, p.constant(call.Args[0])+value)
		}
		if only := p.constant(call.Args[1]); only != "" {
			keys = []string{p.constant(call.Args[0]) + only}
		}
		return keys, call.Args[2:]
	case p.TypeOf(call.Args[0]).String() == keyType && p.constant(call.Args[0]) != "":
		return []string{p.constant(call.Args[0])}, call.Args[1:]
	}
	return nil, nil
}

// Every key that the code can name is in the catalogues and gets its arguments, and no other is there.
func TestTheCodeAndTheCataloguesAgree(t *testing.T) {
	p, english, used := loadProgram(t), messagesOf(t, English), map[string]bool{}
	for _, key := range p.constants(keyType) {
		used[key] = true
	}
	for _, call := range p.calls {
		keys, args := p.keysOf(call)
		given := map[string]bool{"P": true}
		for i := 0; i < len(args); i += 2 {
			given[p.constant(args[i])] = true
		}
		for _, key := range keys {
			used[key] = true
			for _, needed := range argument.FindAllStringSubmatch(english[key], -1) {
				if !given[needed[1]] {
					t.Errorf("%v: %s needs the argument %s", p.files.Position(call.Pos()), key, needed[1])
				}
			}
		}
	}
	for key := range used {
		if english[key] == "" {
			t.Errorf("the catalogues lack %s", key)
		}
	}
	for key := range english {
		if !used[key] {
			t.Errorf("nothing uses %s", key)
		}
	}
}
