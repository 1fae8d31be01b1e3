package yamljson

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
)

// maxKeyLength is well under the length at which YAML stops seeing a key.
const maxKeyLength = 512

// plainKey returns the key that starts a line, or nil unless it is an unquoted string with nothing special in it.
func plainKey(line []byte) []byte {
	if len(line) == 0 || !isLetter(line[0]) {
		return nil
	}
	for i, b := range line[:min(len(line), maxKeyLength)] {
		switch {
		case isLetter(b), isDigit(b), b == '.', b == '/', b == '-', b == '_':
		case b == ':' && (i+1 == len(line) || line[i+1] == ' ') && !isKeyword(line[:i]):
			return line[:i]
		default:
			return nil
		}
	}
	return nil
}

// appendScalar converts a value of one line, if its meaning is beyond doubt.
func appendScalar(out, text []byte) ([]byte, bool) {
	if !printable(text) {
		return nil, false
	}
	switch string(text) {
	case "true", "false", "null", "{}", "[]", "0":
		return append(out, text...), true
	}
	first, last := text[0], text[len(text)-1]
	switch {
	case first == '"' || first == '\'':
		if len(text) < 2 || last != first {
			return nil, false
		}
		inner := text[1 : len(text)-1]
		if bytes.IndexByte(inner, first) >= 0 || first == '"' && bytes.IndexByte(inner, '\\') >= 0 {
			return nil, false
		}
		return appendString(out, inner), true
	case isDecimal(text):
		return append(out, text...), true
	case last == ':' || bytes.Contains(text, []byte(": ")) || bytes.Contains(text, []byte(" #")):
		return nil, false
	case isLetter(first) && !isKeyword(text), first == '/', isDigit(first) && !mayBeNumber(text),
		bytes.HasPrefix(text, []byte("--")):
		return appendString(out, text), true
	}
	return nil, false
}

// appendString quotes printable ASCII.
func appendString(out, text []byte) []byte {
	out = append(out, '"')
	for _, b := range text {
		if b == '"' || b == '\\' {
			out = append(out, '\\')
		}
		out = append(out, b)
	}
	return append(out, '"')
}

// isKeyword reports whether YAML 1.1 may read the word as a Boolean or as null.
func isKeyword(word []byte) bool {
	if len(word) > len("false") {
		return false
	}
	switch strings.ToLower(string(word)) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return true
	}
	return false
}

// isDecimal reports whether the text is a positive integer that YAML and JSON spell alike.
func isDecimal(text []byte) bool {
	const digitsOfInt64 = 18
	return len(text) <= digitsOfInt64 && text[0] != '0' && !bytes.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// mayBeNumber tells 0x1f and 1e3 from UIDs, addresses and quantities.
func mayBeNumber(text []byte) bool {
	plain := strings.ReplaceAll(string(text), "_", "")
	_, asInt := strconv.ParseUint(plain, 0, 64)
	_, asFloat := strconv.ParseFloat(plain, 64)
	return !errors.Is(asInt, strconv.ErrSyntax) || !errors.Is(asFloat, strconv.ErrSyntax) ||
		strings.HasPrefix(plain, "0b-") || strings.HasPrefix(plain, "0b+")
}

func printable(text []byte) bool {
	for _, b := range text {
		if b < ' ' || b > '~' {
			return false
		}
	}
	return true
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
