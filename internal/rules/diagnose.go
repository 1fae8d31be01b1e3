package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/policy"
)

// Input is all that a diagnosis is made from.
type Input struct {
	Subject model.Object
	View    *evidence.View
	Policy  *policy.Policy
	// Previous is the subject's last diagnosis, or nil.
	Previous *api.MachineDiagnosisStatus
	Memory   Memory
}

// Memory is what the engine knows beyond the evidence.
type Memory interface {
	// Status returns the diagnosis of another subject, or nil where it has none yet.
	Status(subject *model.Meta) *api.MachineDiagnosisStatus
	// Departed returns the machines of a pool that were seen to go without having become Nodes.
	Departed(pool model.Ref) []api.MachineFailure
	// Noticed returns when a state that leaves no timestamp began: when the engine saw it begin, or else atLeast.
	// It forgets a state that a diagnosis does not ask about.
	Noticed(state string, atLeast time.Time) time.Time
}

// Outcome is what the rules make of a subject.
type Outcome struct {
	Lineage Lineage
	// Findings are the gravest first, and among equals the most fundamental.
	Findings []Finding
	// State, Summary and Since hold where no finding makes the subject Stuck or Degraded.
	State   api.State
	Summary string
	Since   time.Time
	// Stages are a machine's.
	Stages         []Stage
	RecentFailures []api.MachineFailure
	Crashes        []Crash
	// Incomplete is set where a subject on which this one depends has no diagnosis yet.
	Incomplete bool
}

// Diagnose runs the rules. It returns nil for an object that is no subject.
func Diagnose(in Input) *Outcome {
	s := &subject{view: in.View, policy: in.Policy, previous: in.Previous, memory: in.Memory, object: in.Subject, meta: in.Subject.Metadata()}
	if infra, ok := in.Subject.(*model.ProviderObject); ok && !s.hasNoMachine(infra) {
		return nil
	}
	s.out.State, s.out.Summary, s.rule = api.StateUnknown, "Too little could be read to say.", "Lineage"
	s.guarded(func() {
		s.trace()
		switch object := in.Subject.(type) {
		case *model.Machine:
			m := newMachine(s, object)
			s.mirrored(func() { m.assess(); run(s, machineRules, m); m.stages() })
		case *model.Pool:
			s.mirrored(func() {
				p := newPool(s, object)
				p.assess()
				run(s, poolRules, p)
			})
		case *model.HostedCluster:
			assessHostedCluster(s)
			run(s, hostedClusterRules, s)
		case *model.ProviderObject:
			s.progressing("Waiting for a Machine to own it.", object.Created)
			run(s, infraMachineRules, s)
		}
	})
	weights := map[api.Severity]int{api.SeverityCritical: 0, api.SeverityWarning: 1, api.SeverityInfo: 2}
	slices.SortStableFunc(s.out.Findings, func(a, b Finding) int { return cmp.Compare(weights[a.Severity], weights[b.Severity]) })
	if found := s.out.Findings; len(found) > 0 && found[0].Severity == api.SeverityInfo && s.out.State == api.StateProgressing {
		s.out.Summary = strings.TrimSuffix(s.out.Summary, ".") + "; for now, " + continued(found[0].Message)
	}
	return &s.out
}
