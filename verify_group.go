package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// A Grouping finds each record's values of -by.
type Grouping struct {
	By   string          // the fields, in lower case, or "" for the disks
	seen map[string]bool // the names of the records' fields, and the paths of By that they have
}

// A label is a record's value of one field of -by.
type label struct {
	name, value string
	isNumber    bool // in JSON
	found       bool // the record has the field, if only as null
}

func labelOf(name string, f field, found bool) label {
	value := strings.Clone(strings.TrimSpace(f.inUTF8().text)) // a cell holds on to its whole row
	return label{name, value, f.json != nil && opensWith(string(f.json), "-0123456789"), found}
}

func (l label) String() string { return printable(cmp.Or(l.value, "(none)")) }

// byFields splits By, unless a record has had a field of that very name.
func (g *Grouping) byFields() []string {
	if g.seen[g.By] {
		return []string{g.By}
	}
	return columnNames(strings.Split(cmp.Or(g.By, "disks"), ","))
}

// groupOf takes the path to the record's list, if there is one. An API may put a value,
// such as the model's name, on the way there.
func (g *Grouping) groupOf(r record, path string) (group []label) {
	const mostSeen = 1000
	for _, f := range r.fields {
		if len(g.seen) < mostSeen {
			g.seen[f.name] = true
		}
	}
	for _, name := range g.byFields() {
		f, found := find(r.fields, name)
		if !found && (path != "" || !slices.Contains(verdictKeys, name)) {
			for _, fields := range slices.Backward(layers(r.fields, path, 0)) {
				if f, found = find(fields, name); found {
					break
				}
			}
		}
		if found {
			g.seen[name] = true
		}
		group = append(group, labelOf(name, f, found))
	}
	return group
}

// fillGroup lets a verdict's own keys serve where its record has no such field.
func (v Verdict) fillGroup(group []label) {
	for i, l := range group {
		if !l.found && slices.Contains(verdictKeys, l.name) {
			encoded, _ := json.Marshal(v)
			keys, _ := jsonFields(string(encoded))
			f, found := find(keys, l.name)
			group[i] = labelOf(l.name, f, found)
		}
	}
}

// requireBy refuses a field that none of the records has had.
func (g *Grouping) requireBy() error {
	for _, name := range g.byFields() {
		if len(g.seen) > 0 && !g.seen[name] && !slices.Contains(verdictKeys, name) {
			names := strings.Join(slices.Sorted(maps.Keys(g.seen)), ", ")
			return usagef("-by: no record has the field %s; they have %s", excerpt(name), names)
		}
	}
	return nil
}

func valuesOf(group []label) (values []string) {
	for _, l := range group {
		values = append(values, l.value)
	}
	return values
}

// keyOf is the same for two groups only if their values are.
func keyOf(group []label) string {
	key, _ := json.Marshal(valuesOf(group))
	return string(key)
}
