package logs

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// fields are the keys of a structured entry that matter.
type fields struct {
	level, msg, err, detail string
	time                    time.Time
	kind, namespace, name   string
	// objects holds the values of keys that are kinds, as namespace/name.
	objects map[string]string
}

func (f *fields) set(key, value string) {
	switch key {
	case "level":
		f.level = value
	case "ts", "time":
		f.time = parseTime(value)
	case "msg":
		f.msg = value
	case "err", "error":
		f.err = value
	case "failures", "reason", "message", "details":
		f.detail = value
	case "controllerKind", "reconciler kind":
		f.kind = value
	case "namespace":
		f.namespace = value
	case "name":
		f.name = value
	default:
		if f.objects == nil {
			f.objects = map[string]string{}
		}
		f.objects[strings.ToLower(key)] = value
	}
}

func parseTime(value string) time.Time {
	if t, err := time.Parse(time.RFC3339Nano, value); err == nil {
		return t.UTC()
	}
	number, err := strconv.ParseFloat(value, 64)
	const firstMillisecond = 1e11 // klog counts milliseconds, and zap seconds
	if err != nil {
		return time.Time{}
	} else if number < firstMillisecond {
		number *= 1000
	}
	return time.UnixMilli(int64(number)).UTC()
}

func (f *fields) text() string {
	cause := cmp.Or(f.err, f.detail)
	if cause == "" || f.msg == "" {
		return f.msg + cause
	} else if f.msg == "Reconciler error" {
		return cause
	}
	return f.msg + ": " + cause
}

func (f *fields) owner() owner {
	path := f.objects[strings.ToLower(f.kind)]
	if path == "" && f.name == "" {
		path = cmp.Or(f.objects["object"], f.objects["request"], f.objects["awsmachine"], f.objects["machine"], f.objects["machineset"])
	}
	if namespace, name, found := strings.Cut(path, "/"); found {
		return owner{f.kind, namespace, name}
	}
	return owner{f.kind, f.namespace, cmp.Or(f.name, path)}
}

func jsonFields(body string) (f fields) {
	var values map[string]json.RawMessage
	if json.Unmarshal([]byte(body), &values) != nil {
		return f
	}
	for key, raw := range values {
		f.set(key, jsonValue(raw))
	}
	return f
}

// jsonValue gives a string as it is, and a reference to an object as namespace/name.
func jsonValue(raw []byte) string {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return text
	}
	var ref struct{ Namespace, Name string }
	if json.Unmarshal(raw, &ref) == nil && ref.Name != "" {
		return strings.TrimPrefix(ref.Namespace+"/"+ref.Name, "/")
	}
	return string(raw)
}

// klogFields reads `"message" key="value"`, the older `"msg"="message" "key"="value"`, and values in <…> that span lines.
func klogFields(body string) (f fields) {
	for rest := body; rest != ""; rest = strings.TrimLeft(rest, " \n") {
		var key, value string
		quoted := rest[0] == '"'
		if key, rest = token(rest, " ="); !strings.HasPrefix(rest, "=") {
			if quoted && f.msg == "" {
				f.msg = key
			} else if f.msg != "" && f.objects == nil && f.err == "" {
				return fields{} // prose that merely starts with a quotation
			}
			continue
		}
		switch rest = rest[1:]; {
		case strings.HasPrefix(rest, "<\n"):
			value, rest, _ = strings.Cut(rest[2:], "\n >")
			value = strings.TrimSpace(strings.ReplaceAll(value, "\n\t", "\n"))
		case strings.HasPrefix(rest, "{"):
			var raw json.RawMessage
			if json.NewDecoder(strings.NewReader(rest)).Decode(&raw) != nil {
				return f
			}
			value, rest = jsonValue(raw), rest[len(raw):]
		default:
			value, rest = token(rest, " ")
		}
		f.set(key, value)
	}
	return f
}

// token cuts a quoted string, or a word that ends before one of the given bytes.
func token(text, ends string) (value, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		value, _ = strconv.Unquote(quoted)
		return value, text[len(quoted):]
	}
	if end := strings.IndexAny(text, ends); end >= 0 && !strings.HasPrefix(text, `"`) {
		return text[:end], text[end:]
	}
	return strings.TrimPrefix(text, `"`), "" // a quotation that was cut short
}
