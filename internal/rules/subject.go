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
	"github.com/machine-doctor/machine-doctor/internal/remedy"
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

// MayBeSubject reports whether objects of this kind can have a diagnosis.
func MayBeSubject(ref model.Ref) bool { return Depth(ref) >= 0 }

// Depth orders kinds so that each comes after those that it rolls up. It is -1 for a kind that is only evidence.
func Depth(ref model.Ref) int {
	switch ref.Group + "/" + ref.Kind {
	case model.MachineAPIGroup + "/" + model.KindMachine, model.ClusterAPIGroup + "/" + model.KindMachine:
		return 0
	case model.MachineAPIGroup + "/" + model.KindMachineSet, model.ClusterAPIGroup + "/" + model.KindMachineSet,
		model.MachineAPIGroup + "/" + model.KindControlPlaneMachineSet, model.ControlPlaneGroup + "/" + model.KindKubeadmControlPlane:
		return 1
	case model.ClusterAPIGroup + "/" + model.KindMachineDeployment:
		return 2
	case model.HyperShiftGroup + "/" + model.KindNodePool:
		return 3
	case model.HyperShiftGroup + "/" + model.KindHostedCluster:
		return 4
	}
	if model.IsInfraMachine(ref) {
		return 0
	}
	return -1
}

// subject is one diagnosis in the making.
type subject struct {
	view     *evidence.View
	policy   *policy.Policy
	previous *api.MachineDiagnosisStatus
	memory   Memory
	object   model.Object
	meta     *model.Meta

	// outermost is the pool at the top of the subject's lineage, which may be the subject. Any of these may be nil.
	outermost *model.PoolOutline
	cluster   *model.Cluster
	hosted    *model.HostedCluster
	api       api.API
	cli       remedy.CLI

	// work is what is outstanding, as in "so it cannot …". It is empty for a subject that is what was asked for.
	work      string
	workSince time.Time
	// held is set once a rule has found that waiting is right.
	held bool
	// repaired is set once the rule that gave the last diagnosis its cause has run, and found no fault.
	repaired bool

	rule  string
	below *family
	out   Outcome
}

func (s *subject) deadline(stage api.Stage) time.Duration {
	return s.policy.Deadline(stage, s.out.Lineage.Selectable(s.meta))
}

// overdue reports whether a stage has lasted too long.
func (s *subject) overdue(since time.Time, stage api.Stage) bool {
	return s.lasted(since, s.deadline(stage))
}

// lasted is false where the start is unknown.
func (s *subject) lasted(since time.Time, duration time.Duration) bool {
	return !since.IsZero() && s.view.Passed(since.Add(duration))
}

func (s *subject) settle(state api.State, summary string, since time.Time) {
	s.out.State, s.out.Summary, s.out.Since = state, summary, cmp.Or(since, s.meta.Created)
}

func (s *subject) progressing(summary string, since time.Time) {
	s.settle(api.StateProgressing, summary, since)
}

// hold ends the pipeline: the subject waits for something that is itself within its deadline.
func (s *subject) hold(summary string) *Finding {
	s.held = true
	s.progressing(summary, s.out.Since)
	return nil
}

func (s *subject) target(spec model.ProviderSpec) remedy.Target {
	return remedy.Target{CLI: s.cli, API: s.api, Namespace: s.meta.Namespace, Spec: spec, Pool: s.outermost, Hosted: s.hosted}
}
