package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The values in a record, and the paths to them. A field keeps its text as the file has it, so that a
// list keeps its lines and need not be decoded. An object is decoded, for a chat to be walked.

// A field is a cell under its heading, or a member of a JSON object or list.
type field struct {
	name    string // in lower case
	spelled string // the name as the file has it
	text    string
	json    json.RawMessage // nil in CSV
}

func textField(name, text string) field {
	return field{name: fieldName(name), spelled: strings.TrimSpace(name), text: text}
}

func (f field) isNull() bool   { return string(f.json) == "null" }
func (f field) isString() bool { return f.json != nil && f.json[0] == '"' }

// isNested reports whether a field is a JSON list or object.
func (f field) isNested() bool { return f.json != nil && (f.json[0] == '[' || f.json[0] == '{') }

func fieldName(heading string) string { return strings.ToLower(strings.TrimSpace(heading)) }

// An object is decoded JSON, with its keys in lower case.
type object map[string]any

// decode returns a text as it is, unless it is JSON.
func decode(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil || !isBlankText(text[decoder.InputOffset():]) {
		return text
	}
	return value
}

// objectOf returns an empty object for any other kind of value. Of keys that differ only in
// case, it keeps the last in byte order, which is the one in lower case if there is one.
func objectOf(value any) object {
	members, _ := value.(map[string]any)
	if members == nil {
		return nil
	}
	o := make(object, len(members))
	for _, key := range slices.Sorted(maps.Keys(members)) {
		o[strings.ToLower(key)] = members[key]
	}
	return o
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

// at returns the text at a path of keys like error.message.
func (o object) at(path string) string {
	key, rest, isDeeper := strings.Cut(path, ".")
	if _, isKey := o[path]; isDeeper && !isKey {
		return objectOf(o[key]).at(rest)
	}
	return strings.TrimSpace(asText(o[path]))
}

// asText spells any other value than a string as JSON.
func asText(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}

// jsonFields returns the members of an object, or of a list, named by their places.
func jsonFields(text string) (fields []field, err error) {
	add := func(name string, value json.RawMessage) {
		f := field{name: strings.ToLower(name), spelled: name, json: value}
		if !f.isNull() {
			f.text = unquote(string(value))
		}
		fields = append(fields, f)
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		var list []json.RawMessage
		err = json.Unmarshal([]byte(text), &list)
		for i, value := range list {
			add(strconv.Itoa(i), value)
		}
		return fields, err
	}
	var object map[string]json.RawMessage
	err = json.Unmarshal([]byte(text), &object)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		add(name, object[name])
	}
	return fields, err
}

// findAll returns the values at a path like a.b.0.c. A sheet may have several.
func findAll(fields []field, path string) []field {
	var exact, loose []field
	for _, f := range fields {
		if f.spelled == path {
			exact = append(exact, f)
		} else if strings.EqualFold(f.name, path) {
			loose = append(loose, f)
		}
	}
	if exact != nil {
		return exact
	}
	if loose != nil || !strings.Contains(path, ".") {
		return loose
	}
	value, _, _ := valueAt(fields, path)
	if f, found := value.(field); found {
		return []field{f}
	}
	return nil
}

// find returns the first value at a path.
func find(fields []field, path string) (_ field, found bool) {
	if all := findAll(fields, path); all != nil {
		return all[0], true
	}
	return field{}, false
}

// valueAt follows a path like a.b.0.c. It returns the objects that it has passed, even if it finds
// nothing. A name may have dots in it, and the longest wins. Of two as long, the exact spelling does.
func valueAt(value any, path string) (_ any, way []object, found bool) {
	members := membersOf(value)
	way = []object{objectOf(members)}
	names := slices.Sorted(maps.Keys(members))
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		i := slices.Index(names, path[:end])
		if i < 0 {
			i = indexFold(names, path[:end])
		}
		if i >= 0 && end == len(path) {
			return members[names[i]], way, true
		}
		if i >= 0 {
			value, inner, found := valueAt(members[names[i]], path[end+1:])
			return value, append(way, inner...), found
		}
	}
	return nil, way, false
}

// membersOf names those of a list by their places. The members of fields are fields.
func membersOf(value any) map[string]any {
	if text, isText := value.(string); isText {
		value = decode(text)
	} else if f, isField := value.(field); isField {
		value, _ = jsonFields(f.text)
	}
	members := map[string]any{}
	switch value := value.(type) {
	case map[string]any:
		return value
	case []any:
		for i, member := range value {
			members[strconv.Itoa(i)] = member
		}
	case []field:
		for _, f := range slices.Backward(value) {
			members[f.spelled] = f
		}
	}
	return members
}
