package logs

import (
	"strings"
	"time"
)

type format uint8

const (
	plainFormat format = iota
	klogFormat
	jsonFormat
)

// header is what the start of an entry says about it.
type header struct {
	format format
	time   time.Time
	// fault is set for warnings and errors, and fatal where the program ends.
	fault, fatal bool
	// echo marks the copy of an Event.
	echo bool
}

// undatedYear stands in for the year that klog leaves out. It is a leap year.
const undatedYear = 4

// dated gives a time without a year the one that puts it last before now.
func dated(t, now time.Time) time.Time {
	if t.Year() != undatedYear {
		return t
	}
	if inYear := t.AddDate(now.Year()-undatedYear, 0, 0); inYear.Before(now.AddDate(0, 0, 2)) {
		return inYear
	}
	return t.AddDate(now.Year()-undatedYear-1, 0, 0)
}

// cutStamp removes the time that the container runtime puts before each line.
func cutStamp(line string) (time.Time, string) {
	if len(line) < 20 || line[4] != '-' || line[10] != 'T' {
		return time.Time{}, line
	}
	word, rest, _ := strings.Cut(line, " ")
	stamp, err := time.Parse(time.RFC3339Nano, word)
	if err != nil {
		return time.Time{}, line
	}
	return stamp.UTC(), rest
}

// parseHeader reports whether a line starts an entry, and returns the line without the header.
func parseHeader(line string) (h header, body string, starts bool) {
	const klogTime, goTime = "0102 15:04:05.000000", "2006/01/02 15:04:05"
	if len(line) > len(klogTime)+1 && strings.IndexByte("IWEF", line[0]) >= 0 && line[5] == ' ' {
		origin, body, found := strings.Cut(line, "] ")
		if t, err := time.Parse(klogTime, line[1:1+len(klogTime)]); err == nil && found {
			return header{
				format: klogFormat, time: t.AddDate(undatedYear, 0, 0), fault: line[0] != 'I', fatal: line[0] == 'F',
				echo: strings.Contains(origin, " recorder.go:") || strings.Contains(origin, " event.go:"),
			}, body, true
		}
	}
	if len(line) > len(goTime) && line[4] == '/' {
		if t, err := time.Parse(goTime, line[:len(goTime)]); err == nil {
			return header{time: t}, strings.TrimSpace(line[len(goTime):]), true
		}
	}
	// A cloud's answer inside a longer entry can be JSON too, but it has no msg.
	if strings.HasPrefix(line, `{"`) && strings.Contains(line, `"msg":`) {
		return header{format: jsonFormat}, line, true
	}
	if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
		return header{fault: true, fatal: true}, line, true
	}
	// zap's console format: time, level and message, parted by tabs.
	if fields := strings.SplitN(line, "\t", 3); len(fields) == 3 && fields[0] != "" {
		if t, err := time.Parse(time.RFC3339Nano, fields[0]); err == nil {
			return header{time: t.UTC(), fault: fields[1] == "ERROR" || fields[1] == "WARN"}, fields[2], true
		}
	}
	return header{}, line, false
}
