package foreign

import "strings"

var volatile = []rewrite{
	rewriting(`^\(combined from similar events\): `, "", "(combined"),
	rewriting(`(?i)[,;]? ?\(?\\?"?(?:x-[a-z-]+-)?(?:request|correlation|trace|reconcile|activity|tracking|operation)[ _-]?id\\?"? ?[:=] ?\\?"?[\w-]{8,}\\?"?\)?`,
		"", "id:", "id=", `id"`, `id\`, "id :"),
	rewriting(` ?Encoded authorization failure message: [\w-]+`, "", "encoded authorization"),
	rewriting(`(assumed-role/[\w+=,.@-]+)/[\w+=.@-]+`, "$1", "assumed-role/"),
	rewriting(`\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d| [+-]\d{4} [A-Z]+)?`, "<time>", "-"),
	rewriting(`([\d\]]):\d{4,5}->`, "$1->", "->"),
	rewriting(`\breq-[0-9a-f-]{36}\b|\boperation-\d{10,}[\w-]*`, "<id>", "req-", "operation-"),
	rewriting(`(?i)(attempt #|task task-|back-off )\w+`, "${1}N", "attempt #", "task task-", "back-off "),
}

func stabilise(text string) string { return apply(volatile, text) }

// Fingerprint is equal for two occurrences of one message. It folds numbers, times and random IDs but keeps
// names and addresses, and is cheap enough for every line of a large log.
func Fingerprint(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
		switch word := text[start:end]; {
		case word == "":
			folded.WriteByte(text[start])
			end++
		case isVolatile(word):
			folded.WriteByte('#')
		default:
			folded.WriteString(word)
		}
		start = end
	}
	return folded.String()
}

// isVolatile reports whether a word is a number, a duration, a time or a random ID, rather than a name.
func isVolatile(word string) bool {
	const longestName, shortestID = 253, 12
	if len(word) > longestName {
		return true
	}
	if strings.Count(word, ".") == 3 && strings.Trim(word, "0123456789.") == "" {
		return false // an address
	}
	if word[0] >= '0' && word[0] <= '9' && strings.Trim(word, "0123456789.-TZhmsn") == "" {
		return true
	}
	word = strings.TrimPrefix(word, "req-")
	return len(word) >= shortestID && strings.Trim(word, "0123456789abcdefABCDEF-.") == ""
}

// Steady returns a message of bounded length without what differs between two occurrences of one error.
// Unlike Quote it keeps lines and secrets, so it is for recognition, not for display.
func Steady(text string) string {
	if len(text) > MaxRaw {
		text = strings.Clone(Clip(text, MaxRaw))
	}
	return stabilise(text)
}
