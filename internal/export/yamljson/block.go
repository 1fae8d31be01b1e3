package yamljson

import (
	"bytes"
	"slices"

	"sigs.k8s.io/yaml"
)

// Beyond these bounds the library takes over, since recursion and the search for duplicate keys would cost too much.
const (
	maxDepth = 100
	maxKeys  = 256
)

// blockConverter walks block-style YAML line by line. Its methods return false on meeting what they do not know.
type blockConverter struct {
	src, out []byte
	// The current line is src[start:end], and src[at:end] is its unread part.
	start, at, end int
	// keys holds the keys of all mappings that are open.
	keys  [][]byte
	depth int
	// inMetadata is true within the object's own metadata, and inManagedFields within that field of it.
	inMetadata, inManagedFields bool
	// oddComment is true once a comment was passed that the library may refuse.
	oddComment bool
}

func convertBlock(document []byte) ([]byte, bool) {
	// YAML has more line breaks than "\n", and a byte-order mark may start any line.
	for _, odd := range []string{"\r", "\u0085", "\u2028", "\u2029", "\ufeff"} {
		if bytes.Contains(document, []byte(odd)) {
			return nil, false
		}
	}
	c := blockConverter{src: document, out: make([]byte, 0, len(document)), end: -1}
	c.nextLine()
	ok := c.column() >= 0 && c.mapping() && c.column() < 0 && !c.oddComment
	return c.out, ok
}

// nextLine moves to the next line that is neither blank nor a comment.
func (c *blockConverter) nextLine() {
	for c.start = c.end + 1; c.start < len(c.src); c.start = c.end + 1 {
		c.end = len(c.src)
		if n := bytes.IndexByte(c.src[c.start:], '\n'); n >= 0 {
			c.end = c.start + n
		}
		c.at = c.start
		c.skipSpaces()
		if c.at < c.end && c.src[c.at] != '#' {
			return
		}
		c.oddComment = c.oddComment || !printable(c.rest())
	}
	c.start, c.at, c.end = len(c.src), len(c.src), len(c.src)
}

func (c *blockConverter) skipSpaces() {
	for c.at < c.end && c.src[c.at] == ' ' {
		c.at++
	}
}

func (c *blockConverter) rest() []byte { return c.src[c.at:c.end] }

// column is where the unread part of the line starts, or -1 at the end of the document.
func (c *blockConverter) column() int {
	if c.start == len(c.src) {
		return -1
	}
	return c.at - c.start
}

func (c *blockConverter) atDash() bool {
	rest := c.rest()
	return len(rest) > 0 && rest[0] == '-' && (len(rest) == 1 || rest[1] == ' ')
}

// skipValue passes the lines that continue an entry at the given column.
func (c *blockConverter) skipValue(column int, dashesToo bool) {
	for c.column() > column || dashesToo && c.column() == column && c.atDash() {
		c.nextLine()
	}
}

func (c *blockConverter) mapping() bool {
	column, first := c.column(), len(c.keys)
	if c.depth++; c.depth > maxDepth {
		return false
	}
	c.out = append(c.out, '{')
	for c.column() == column {
		key := plainKey(c.rest())
		seen := c.keys[first:]
		if key == nil || len(seen) > maxKeys || slices.ContainsFunc(seen, func(k []byte) bool { return bytes.Equal(k, key) }) {
			return false
		}
		if c.depth == 1 {
			c.inMetadata = string(key) == "metadata"
		}
		if c.depth == 2 {
			c.inManagedFields = c.inMetadata && string(key) == "managedFields"
		}
		fieldSet := c.depth == 4 && c.inManagedFields && string(c.rest()) == "fieldsV1:"
		if len(seen) > 0 {
			c.out = append(c.out, ',')
		}
		c.keys = append(c.keys, key)
		c.out = append(appendString(c.out, key), ':')
		c.at += len(key) + 1
		if fieldSet {
			c.fieldSet(column)
		} else if !c.value(column, true) {
			return false
		}
	}
	c.out = append(c.out, '}')
	c.keys = c.keys[:first]
	c.depth--
	return c.column() < column
}

// fieldSet cuts a set of managed fields down to whether it has the spec. Those sets are half of an object's
// text, in a style that only the library reads.
func (c *blockConverter) fieldSet(column int) {
	c.nextLine()
	fields := "{}"
	for outermost := c.column(); c.column() > column; c.nextLine() {
		if c.column() == outermost && bytes.HasPrefix(bytes.TrimLeft(c.rest(), `"'`), []byte("f:spec")) {
			fields = `{"f:spec":{}}`
		}
	}
	c.out = append(c.out, fields...)
}

func (c *blockConverter) sequence() bool {
	column := c.column()
	if c.depth++; c.depth > maxDepth {
		return false
	}
	c.out = append(c.out, '[')
	for first := true; c.column() == column && c.atDash(); first = false {
		if !first {
			c.out = append(c.out, ',')
		}
		c.at++
		if plainKey(bytes.TrimLeft(c.rest(), " ")) != nil {
			c.skipSpaces()
			if !c.mapping() {
				return false
			}
		} else if !c.value(column, false) {
			return false
		}
	}
	c.out = append(c.out, ']')
	c.depth--
	return c.column() <= column
}

// value converts what follows the key or the dash at the given column.
func (c *blockConverter) value(column int, afterKey bool) bool {
	from, text := c.at, bytes.Trim(c.rest(), " ")
	c.nextLine()
	if len(text) == 0 {
		switch {
		case c.atDash() && (c.column() > column || afterKey && c.column() == column):
			return c.sequence()
		case c.column() > column:
			return c.mapping()
		}
		c.out = append(c.out, "null"...)
		return true
	}
	if c.column() <= column {
		if out, ok := appendScalar(c.out, text); ok {
			c.out = out
			return true
		}
	}
	c.skipValue(column, false)
	return c.delegate(column, afterKey, c.src[from:c.start])
}

// delegate has the library convert one value, set in a document of its own at the same column.
func (c *blockConverter) delegate(column int, afterKey bool, value []byte) bool {
	lead, opening := "-", "["
	if afterKey {
		lead, opening = "k:", `{"k":`
	}
	json, err := yaml.YAMLToJSON(slices.Concat(bytes.Repeat([]byte{' '}, column), []byte(lead), value))
	json, ok := bytes.CutPrefix(json, []byte(opening))
	if err != nil || !ok {
		return false
	}
	c.out = append(c.out, json[:len(json)-1]...)
	return true
}
