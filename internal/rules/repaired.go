package rules

import (
	"slices"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// A repair is progress that leaves no timestamp. While a fault lasts, the deadlines of the steps after it run out
// too, and without this file the moment of its repair would raise the next alarm.

// afterRepair marks a rule that judges by time alone. Right after a repair, its finding waits.
func afterRepair[S interface{ postpone(*Finding) *Finding }](find func(S) *Finding) func(S) *Finding {
	return func(on S) *Finding { return on.postpone(find(on)) }
}

func (s *subject) noteRepair() {
	if p := s.previous; p != nil && p.State.Troubled() && len(p.Findings) > 0 && p.Findings[0].Rule == s.rule {
		s.repaired = !slices.ContainsFunc(s.out.Findings, func(f Finding) bool { return f.Severity != api.SeverityInfo })
	}
}

// postpone gives the controllers the TransientError deadline to go on. The stored finding, whose severity is Info
// until then, remembers when that began.
func (s *subject) postpone(f *Finding) *Finding {
	if s.previous == nil {
		return f
	}
	waiting := slices.IndexFunc(s.previous.Findings, func(before api.Finding) bool {
		return before.Rule == s.rule && before.Severity == api.SeverityInfo && before.Since != nil
	})
	switch {
	case f == nil:
		s.repaired = s.repaired || waiting >= 0 // this step has ended, and the next is as late
		return nil
	case waiting >= 0:
		f.Since = s.previous.Findings[waiting].Since.UTC()
	case s.repaired:
		f.Since = s.view.Now
	default:
		return f
	}
	f.due = f.Since.Add(s.deadline(api.StageTransientError))
	if !s.view.Passed(f.due) {
		s.held = true // the rules after this one have run out of time for the same reason
	}
	return f
}
