package logs

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/machine-doctor/machine-doctor/internal/model"
)

var (
	now     = time.Date(2026, 1, 1, 0, 5, 0, 0, time.UTC)
	machine = model.Ref{Kind: "Machine", Namespace: "fleet", Name: "m-0"}
)

const (
	info  = "I0101 00:01:00.000000       1 controller.go:1] "
	fault = "E0101 00:01:00.000000       1 controller.go:1] "
)

func read(t testing.TB, lines ...string) Set {
	t.Helper()
	digest := NewDigest()
	if _, err := digest.Read(strings.NewReader(strings.Join(lines, "\n")), time.Time{}); err != nil {
		t.Fatal(err)
	}
	return Set{digest}
}

func TestAnEntryIsTiedToItsObject(t *testing.T) {
	for name, c := range map[string]struct {
		lines []string
		want  string
	}{
		"by a prefix":          {[]string{fault + "m-0: it broke"}, "m-0: it broke"},
		"by a quoted name":     {[]string{fault + `Failed to create machine "m-0": it broke`}, `Failed to create machine "m-0": it broke`},
		"by klog's keys":       {[]string{fault + `"Reconciler error" err="it \"broke\"" controllerKind="Machine" Machine="fleet/m-0"`}, `it "broke"`},
		"by the older keys":    {[]string{fault + `"msg"="Reconciler error" "error"="it broke" "name"="m-0" "namespace"="fleet" "object"={"name":"m-0"}`}, "it broke"},
		"by JSON":              {[]string{`{"level":"error","ts":1767225660.5,"msg":"Failed","controllerKind":"Machine","Machine":{"name":"m-0","namespace":"fleet"},"error":"it broke"}`}, "Failed: it broke"},
		"by zap's console":     {[]string{"2026-01-01T00:01:00Z\tERROR\tFailed\t{\"name\": \"m-0\", \"error\": \"it broke\"}"}, "Failed: it broke"},
		"by its first line":    {[]string{fault + "m-0: it broke", "\tstatus code: 400", `{"error":"denied"}`, info + "m-1: fine"}, "m-0: it broke\n\tstatus code: 400\n{\"error\":\"denied\"}"},
		"by its last line":     {[]string{fault + `"Reconciler error" err=<`, "\tit", "\tbroke", ` > name="m-0" namespace="fleet"`}, "it\nbroke"},
		"by its place":         {[]string{info + "m-0: creating", fault + "Launch refused", info + "m-0: status unchanged"}, "Launch refused"},
		"not between two":      {[]string{info + "m-0: creating", fault + "Launch refused", info + "m-1: creating"}, ""},
		"not across attempts":  {[]string{info + "m-0: done", fault + "Lease lost", info + "m-0: reconciling Machine"}, ""},
		"not a longer name":    {[]string{fault + "m-00: it broke"}, ""},
		"not another tenant's": {[]string{fault + `"Reconciler error" err="m-0: it broke" name="m-0" namespace="other"`}, ""},
		"not another kind":     {[]string{fault + `"Reconciler error" err="it broke" controllerKind="MachineSet" MachineSet="fleet/m-0"`}, ""},
		"not chatter":          {[]string{info + "m-0: reconciling Machine"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var texts []string
			for _, entry := range read(t, c.lines...).About(machine, now) {
				if texts = append(texts, entry.Text); entry.Last.Truncate(time.Second) != now.Add(-4*time.Minute) {
					t.Errorf("its time is %s", entry.Last)
				}
			}
			if got := strings.Join(texts, "|"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRepeatsAreOneEntryAcrossNewYear(t *testing.T) {
	entries := read(t, "E1231 23:59:00.000000       1 c.go:1] m-0: no room, request id: 4e0b234a-eb40-4bbe", fault+"m-0: no room, request id: 945b5d00-b408-44ff").About(machine, now)
	if len(entries) != 1 || entries[0].Count != 2 || entries[0].Last.Sub(entries[0].First) != 2*time.Minute {
		t.Errorf("got %+v", entries)
	}
}

func TestOverlappingReadsCountNothingTwice(t *testing.T) {
	first := "2026-01-01T00:01:00.100Z " + fault + "m-0: it broke\n"
	digest := NewDigest()
	until, _ := digest.Read(strings.NewReader(first), time.Time{})
	_, _ = digest.Read(strings.NewReader(first+"2026-01-01T00:01:00.200Z "+fault+"m-0: it broke\n"), until)
	if entries := (Set{digest}).About(machine, now); len(entries) != 1 || entries[0].Count != 2 {
		t.Errorf("got %+v", entries)
	}
}

func TestAnEntryWithoutAnOwnerIsFoundByWhatItNames(t *testing.T) {
	log := read(t, info+`Pool "worker" requested by address:"10.0.0.15:5479"`, "panic: nil map", "goroutine 1 [running]:")
	if len(log.Mentioning(now, "10.0.0.15")) != 1 || len(log.Mentioning(now, "10.0.0.1")) != 0 || log.Crash() != "panic: nil map" {
		t.Errorf("got %+v and %q", log.Mentioning(now, "10.0.0.15"), log.Crash())
	}
}

func TestADigestIsBounded(t *testing.T) {
	var lines []string
	for i := range 3 * maxUnowned {
		lines = append(lines, fmt.Sprintf("%sm-0: error x%d", fault, i), fmt.Sprintf("%sOdd error x%d", fault, i))
	}
	log := read(t, append(lines, fault+"m-0: "+strings.Repeat("long ", 1<<18))...)
	entries := log.About(machine, now)
	if len(entries) > maxPerOwner || len(log[0].unowned) > maxUnowned || len(entries[len(entries)-1].Text) > maxEntry {
		t.Errorf("%d entries of one owner, and %d of none", len(entries), len(log[0].unowned))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fault + `"Reconciler error" err=<` + "\n\tx\n > object={\"name\":\"m-0\"} a=b")
	f.Add(`{"msg":"error","ts":"1e999"}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, entry := range read(t, text).About(machine, now) {
			if entry.Count < 1 || len(entry.Text) > maxEntry {
				t.Errorf("got %+v", entry)
			}
		}
	})
}
