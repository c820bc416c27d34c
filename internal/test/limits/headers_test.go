package limits

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"testing"
)

// gocritic's initClause finds calls in a header, but lets assignments through.
func TestHeadersOfIfAndSwitchOnlyDeclare(t *testing.T) {
	positions := token.NewFileSet()
	for _, names := range sources(t) {
		for _, name := range names {
			source, err := fs.ReadFile(repository, name)
			if err != nil {
				t.Fatal(err)
			}
			file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if action := headerAction(node); action != nil {
					t.Errorf("%s: put this action on a line of its own", positions.Position(action.Pos()))
				}
			}
		}
	}
}

func headerAction(node ast.Node) ast.Stmt {
	var init ast.Stmt
	switch node := node.(type) {
	case *ast.IfStmt:
		init = node.Init
	case *ast.SwitchStmt:
		init = node.Init
	}
	if assignment, ok := init.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
		return nil
	}
	return init
}
