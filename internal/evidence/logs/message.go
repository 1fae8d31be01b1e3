package logs

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// message is one entry of a log.
type message struct {
	time  time.Time
	text  string
	owner owner
	// keep is set where a rule may want the entry, and weak where it was not logged as a fault.
	keep, weak bool
	// attempt marks the start of a reconcile.
	attempt bool
	// structured is set where keys name the owner.
	structured bool
}

// telling are the words for which an entry is kept although it was not logged as a fault.
var telling = []string{
	"rror", "ailed", "nable to", "annot ", "ould not", "not found", "not authorized", "denied", "preflight", "requested by address",
}

func tells(text string) bool {
	for _, word := range telling {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

func parse(h header, body string) message {
	m := message{time: h.time, text: body, weak: !h.fault}
	var f fields
	switch {
	case h.format == jsonFormat && !tells(body):
		return m
	case h.format == jsonFormat:
		f = jsonFields(body)
		if m.weak = f.level != "error" && f.level != "warn" && f.err == ""; m.time.IsZero() {
			m.time = f.time
		}
	case !h.fault && !tells(body):
		// Most of a log is of this kind, and all that matters about it is whose it is.
		m.owner.name = prefixName(body)
		m.attempt = m.owner.name != "" && strings.HasSuffix(body, ": reconciling Machine")
		return m
	case strings.HasSuffix(body, "}") && strings.Contains(body, "\t{\""):
		text, object, _ := strings.Cut(body, "\t{")
		f = jsonFields("{" + object)
		f.msg = text
	case strings.Contains(body, `"=`), strings.HasPrefix(body, `"`) && strings.Contains(body, "="):
		f = klogFields(body)
	}
	if text := f.text(); text != "" {
		m.text, m.owner, m.structured = text, f.owner(), f.owner().name != ""
	}
	if m.owner.name == "" {
		m.owner.name = cmp.Or(prefixName(m.text), quotedName(m.text))
	}
	m.keep = !m.weak || tells(m.text)
	return m
}

// notNames begin messages as a name would.
var notNames = []string{"error", "panic", "googleapi", "http", "http2", "tls", "x509"}

// prefixName reads the name in "name: message", as the Machine API writes. An entry about a certificate request has
// no owner, so that it can be found by the Node that it names too.
func prefixName(text string) string {
	word, rest, _ := strings.Cut(text, " ")
	name, colon := strings.CutSuffix(word, ":")
	if !colon && !strings.HasPrefix(rest, "error: ") {
		return ""
	}
	name = strings.Trim(name, `"`)
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "" || slices.Contains(notNames, name) || strings.HasPrefix(name, "csr-") {
		return ""
	}
	return name
}

var quotedMachine = regexp.MustCompile(`\b[Mm]achine(?:[Ss]et)? "(?:openshift-machine-api/)?([a-z0-9][a-z0-9.-]*)"`)

func quotedName(text string) string {
	if !strings.Contains(text, "achine") {
		return ""
	}
	if match := quotedMachine.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
