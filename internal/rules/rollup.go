package rules

import (
	"cmp"
	"fmt"
	"slices"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// member is a subject below another, with its diagnosis.
type member struct {
	model.Object
	status *api.MachineDiagnosisStatus
}

func (m member) is(state api.State) bool { return m.status != nil && m.status.State == state }

// family is all that is below a subject.
type family struct {
	children []member
	// pools and machines are at any depth, the outer pools first.
	pools, machines []member
}

func (s *subject) family() *family {
	if s.below == nil {
		s.below = &family{}
		s.below.children = s.descend(s.object)
	}
	return s.below
}

func (s *subject) descend(parent model.Object) (children []member) {
	ref := parent.Metadata().Ref
	s.view.Read(model.Key{Index: model.ChildVerdictsOf, Ref: ref})
	for _, object := range evidence.List[model.Object](s.view, model.Key{Index: model.ChildrenOf, Ref: ref}) {
		meta := object.Metadata()
		if pool, ok := parent.(*model.Pool); Depth(meta.Ref) >= Depth(ref) || ok && pool.Kind == model.KindNodePool && !Adopts(&pool.PoolOutline, meta) {
			continue
		}
		child := member{object, s.memory.Status(meta)}
		s.out.Incomplete = s.out.Incomplete || child.status == nil
		children = append(children, child)
		if meta.Kind == model.KindMachine {
			s.below.machines = append(s.below.machines, child)
		} else {
			s.below.pools = append(s.below.pools, child)
			s.descend(object)
		}
	}
	return children
}

// fault is one cause, and the subjects below that show it.
type fault struct {
	members []member
	api.Finding
}

// faults groups what is wrong below a subject: pools' own faults first, then the widest among the machines'.
func (f *family) faults() (found []*fault) {
	byCause := map[[2]string]*fault{}
	for _, m := range slices.Concat(f.pools, f.machines) {
		if m.status == nil || !m.status.State.Troubled() || len(m.status.Findings) == 0 {
			continue
		}
		own := m.status.Findings[0]
		if own.Rule == ChildrenInTrouble || own.Cause == api.CauseStatusNotMirrored {
			continue
		}
		key := [2]string{string(own.Cause), own.SharedFault}
		known := byCause[key]
		if known == nil {
			known = &fault{Finding: own}
			byCause[key], found = known, append(found, known)
		}
		switch {
		case len(known.members) > 0 && isMachine(m) != isMachine(known.members[0]): // its pool has told it
		case own.Severity == api.SeverityCritical && known.Severity != api.SeverityCritical:
			known.Finding, known.members = own, slices.Insert(known.members, 0, m)
		default:
			known.members = append(known.members, m)
		}
	}
	slices.SortStableFunc(found, func(a, b *fault) int {
		return cmp.Or(compareFlags(a.Severity != api.SeverityCritical, b.Severity != api.SeverityCritical), compareFlags(isMachine(a.members[0]), isMachine(b.members[0])),
			compareFlags(a.Confidence == api.ConfidenceLow, b.Confidence == api.ConfidenceLow), cmp.Compare(len(b.members), len(a.members)))
	})
	return found
}

func isMachine(m member) bool { return m.Metadata().Kind == model.KindMachine }

func childrenInTrouble(s *subject) (first *Finding) {
	for _, fault := range s.family().faults() {
		if f := s.rolledUp(fault); first == nil {
			first = f
		} else {
			first.besides = append(first.besides, f)
		}
	}
	return first
}

func (s *subject) rolledUp(fault *fault) *Finding {
	f, example := restore(fault.Finding), fault.members[0]
	ref := example.Metadata().Ref
	var affected []string
	alike := true
	for _, m := range fault.members {
		if affected, alike = append(affected, m.Metadata().Name), alike && m.status.Findings[0].Message == f.Message; m.status.Since != nil {
			f.Since = model.Earliest(f.Since, m.status.Since.UTC())
		}
	}
	if f.CausedBy = model.RefTo(example.status.CausedBy); f.CausedBy.IsZero() && !isMachine(example) {
		f.CausedBy = ref
	}
	if f.CausedBy == s.meta.Ref {
		f.CausedBy = model.Ref{}
	}
	if !isMachine(example) {
		if pool, ok := example.Object.(*model.Pool); ok && s.meta.Kind == model.KindHostedCluster {
			f.Message = cmp.Or(pool.NodePool, ref).String() + ": " + continued(f.Message)
		}
		return f
	}
	share := fmt.Sprintf("%d of %s", len(affected), count(len(s.family().machines), "machine"))
	if !alike {
		share += ", such as " + ref.Name
	}
	f.Message = share + ": " + continued(f.Message)
	f.Evidence = append([]api.Evidence{{Source: "Diagnoses of its machines", Excerpt: names(affected)}}, f.Evidence...)
	if len(affected) > 1 {
		f.Steps = append(f.Steps[:min(len(f.Steps), api.MaxSteps-1)], remedy.Step{
			Description: "The steps above name Machine " + ref.Name + ". The diagnoses of the others have their own.",
			Command:     s.cli.Run("get", "machinediagnosis", "-n", ref.Namespace, "--field-selector=spec.subject.kind=Machine,status.cause="+string(f.Cause)),
		})
	}
	return f
}
