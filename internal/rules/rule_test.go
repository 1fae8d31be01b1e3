package rules

import (
	"strings"
	"testing"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
)

func TestARuleThatPanicsCostsOnlyItsOwnFinding(t *testing.T) {
	s := &subject{view: evidence.NewView(nil, time.Now())}
	run(s, []rule[*subject]{
		{Rule{Name: "Broken"}, func(*subject) *Finding { panic("out of range") }},
		{Rule{Name: "Sound"}, func(*subject) *Finding { return &Finding{Cause: api.CausePaused} }},
	}, s)
	if found := s.out.Findings; len(found) != 1 || found[0].Rule != "Sound" {
		t.Errorf("the findings are %+v", found)
	}
	if gaps := s.view.Gaps(); len(s.out.Crashes) != 1 || len(gaps) != 1 || gaps[0].Reason != api.RuleFailedReason || !strings.Contains(gaps[0].Message, "Broken") {
		t.Errorf("the crash is reported as %+v and %+v", s.out.Crashes, gaps)
	}
}
