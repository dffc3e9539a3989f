package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// TestThePublicSurfaceIsKept pins what other programs may rely on: exported Go
// names, commands, flags and settings. -update adds lines, and never removes one.
func TestThePublicSurfaceIsKept(t *testing.T) {
	const file = "testdata/api.list"
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	current := commandLine(kong.Must(new(cli), kong.Name("chessbot")).Model.Node)
	for _, pkg := range []string{"bot", "chess", "storage"} {
		current = append(current, exported(t, pkg)...)
	}
	for _, line := range pinned {
		if !slices.Contains(current, line) {
			t.Errorf("removed or changed: %s", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(pinned, current))))
	if *update {
		err = os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o644)
	} else if added := slices.DeleteFunc(all, func(line string) bool { return slices.Contains(pinned, line) }); len(added) > 0 {
		err = fmt.Errorf("these would be kept for good; if they must be public, run with -update:\n%s", strings.Join(added, "\n"))
	}
	if err != nil {
		t.Error(err)
	}
}

func commandLine(node *kong.Node) []string {
	lines := []string{node.FullPath()}
	for _, f := range node.Flags {
		lines = append(lines, strings.TrimSpace(node.FullPath()+" --"+f.Name+" "+f.Default))
	}
	for _, argument := range node.Positional {
		lines = append(lines, node.FullPath()+" <"+argument.Name+">")
	}
	for _, child := range node.Children {
		lines = append(lines, commandLine(child)...)
	}
	return lines
}

func exported(t *testing.T, pkg string) (lines []string) {
	add := func(name string, details ...string) {
		lines = append(lines, strings.Join(strings.Fields(pkg+"."+name+" "+strings.Join(details, " ")), " "))
	}
	paths, _ := filepath.Glob("../../" + pkg + "/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") && ast.FileExports(file) {
			ast.Inspect(file, func(node ast.Node) bool { return describe(node, add) })
		}
	}
	return lines
}

// describe adds a declaration, and reports whether to look inside the node for more.
func describe(node ast.Node, add func(string, ...string)) bool {
	switch n := node.(type) {
	case *ast.FuncDecl:
		receiver := strings.TrimPrefix(typesOf(n.Recv), "*")
		if n.Recv == nil || token.IsExported(receiver) {
			add(strings.TrimPrefix(receiver+"."+n.Name.Name, "."), "func("+typesOf(n.Type.Params)+")", typesOf(n.Type.Results))
		}
	case *ast.ValueSpec:
		for i, name := range n.Names {
			if i < len(n.Values) && n.Type != nil {
				add(name.Name, types.ExprString(n.Type), "=", types.ExprString(n.Values[i]))
			} else {
				add(name.Name)
			}
		}
	case *ast.TypeSpec:
		record, isStruct := n.Type.(*ast.StructType)
		if !isStruct {
			add(n.Name.Name, types.ExprString(n.Type))
			break
		}
		add(n.Name.Name, "struct")
		for _, field := range record.Fields.List {
			details := []string{types.ExprString(field.Type)}
			if field.Tag != nil {
				details = append(details, field.Tag.Value)
			}
			if len(field.Names) == 0 {
				add(n.Name.Name+" embeds", details...)
			}
			for _, name := range field.Names {
				add(n.Name.Name+"."+name.Name, details...)
			}
		}
	default:
		return true
	}
	return false
}

func typesOf(fields *ast.FieldList) string {
	var all []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		for range max(len(fields.List[i].Names), 1) {
			all = append(all, types.ExprString(fields.List[i].Type))
		}
	}
	return strings.Join(all, ", ")
}
