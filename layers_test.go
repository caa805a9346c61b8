package main

import (
	"go/ast"
	"go/build"
	"go/importer"
	goparser "go/parser"
	gotoken "go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers has the families from the bottom up. A file belongs to the first that
// names it, whole or by its prefix.
var layers = []string{
	"errors text files memory deque terminal terminal_*",
	"model tour search",
	"notation spec save packing stats plan",
	"prove prove_*",
	"search_*",
	"distance distance_*",
	"draw tour_*",
	"read read_*",
	"verify verify_* generate",
	"console console_*",
	"main flags help",
}

func layerOf(file string) int {
	return slices.IndexFunc(layers, func(layer string) bool {
		return slices.ContainsFunc(strings.Fields(layer), func(pattern string) bool {
			matches, _ := path.Match(pattern+".go", file)
			return matches
		})
	})
}

// needs returns, for each file of the program, the others whose names it uses.
func needs(t *testing.T) map[string][]string {
	sources, graph := gotoken.NewFileSet(), map[string][]string{}
	names, _ := filepath.Glob("*.go")
	var trees []*ast.File
	for _, name := range names {
		if built, _ := build.Default.MatchFile(".", name); built && !strings.HasSuffix(name, "_test.go") {
			tree, err := goparser.ParseFile(sources, name, nil, goparser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			trees, graph[name] = append(trees, tree), nil
		}
	}
	checked := types.Info{Uses: map[*ast.Ident]types.Object{}}
	program, err := (&types.Config{Importer: importer.Default()}).Check("toah", sources, trees, &checked)
	if err != nil {
		t.Fatal(err)
	}
	for use, declared := range checked.Uses {
		if declared.Pkg() != program {
			continue
		}
		if file, other := sources.File(use.Pos()).Name(), sources.File(declared.Pos()).Name(); file != other && !slices.Contains(graph[file], other) {
			graph[file] = append(graph[file], other)
		}
	}
	return graph
}

func TestFilesLeanOneWay(t *testing.T) {
	graph := needs(t)
	for file, others := range graph {
		if layerOf(file) < 0 {
			t.Errorf("%s is in no layer", file)
		}
		for _, other := range others {
			if layerOf(other) > layerOf(file) {
				t.Errorf("%s leans on %s, which is above it", file, other)
			}
		}
	}
	// Take away the files that need none of those left. Only circles remain.
	for left := -1; left != len(graph); {
		left = len(graph)
		maps.DeleteFunc(graph, func(_ string, others []string) bool {
			return !slices.ContainsFunc(others, func(other string) bool { return graph[other] != nil })
		})
	}
	if len(graph) > 0 {
		t.Errorf("a circle holds up %v", slices.Sorted(maps.Keys(graph)))
	}
}
