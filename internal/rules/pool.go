package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// pool is a pool with what is below it.
type pool struct {
	*subject
	*model.Pool
	// short and surplus say that the pool's own controller has yet to add or remove something below it.
	short, surplus bool
	// changed is when the pool was last asked for something, or last added or removed something.
	changed time.Time
	errors  *[]complaint
}

func newPool(s *subject, object *model.Pool) *pool { return &pool{subject: s, Pool: object} }

// childKind names the kind of what the pool's controller makes, in the namespace where it does.
func (p *pool) childKind() model.Ref {
	ref := model.Ref{Group: model.ClusterAPIGroup, Kind: model.KindMachineSet, Namespace: p.Namespace}
	switch {
	case p.Kind == model.KindNodePool:
		if ref.Namespace = model.ControlPlaneNamespace(p.Parent); !p.InPlace {
			ref.Kind = model.KindMachineDeployment
		}
	case p.Group == model.MachineAPIGroup:
		ref.Group, ref.Kind = p.Group, model.KindMachine
	case p.OwnsMachines():
		ref.Kind = model.KindMachine
	}
	return ref
}

func (p *pool) childCoverage() (evidence.Coverage, *evidence.Gap) {
	cluster := p.ClusterName
	if p.Kind == model.KindNodePool {
		cluster = "" // the namespace is the cluster's own
	}
	return p.view.Covered(p.childKind(), cluster)
}

func (p *pool) seesChildren() bool {
	coverage, _ := p.childCoverage()
	return coverage != evidence.Unseen
}

// compare sets short and surplus. Where not all is in sight, the pool's own counters have to agree.
func (p *pool) compare() {
	have := 0
	for _, child := range p.family().children {
		if below, ok := child.Object.(*model.Pool); ok {
			have += below.Desired
		} else if !child.Metadata().Deleting() || p.api != api.MachineAPI { // only the Machine API replaces at once
			have++
		}
	}
	coverage, _ := p.childCoverage()
	none := len(p.family().children) == 0
	switch {
	case p.Inactive || p.Deleting():
	case p.Kind == model.KindNodePool && none:
		// Its own counter is of Nodes. The Cluster beside the missing pool shows that the namespace was collected.
		cluster, _ := p.view.Covered(model.Ref{Group: model.ClusterAPIGroup, Kind: model.KindCluster, Namespace: p.childKind().Namespace}, "")
		made := p.Conditions.Get("AllMachinesReady")
		p.short = p.Replicas < p.Desired && (coverage == evidence.Complete || made.Reason == "NotFound" || made.Type == "" && (cluster != evidence.Unseen || !p.Conditions.Get("Ready").Unmet()))
	case coverage == evidence.Complete || p.Kind == model.KindNodePool:
		p.short = have < p.Desired
	default:
		p.short = have < p.Desired && p.Replicas < p.Desired
	}
	if p.OwnsMachines() && !p.Inactive {
		living := slices.DeleteFunc(slices.Clone(p.family().children), func(m member) bool { return m.Metadata().Deleting() })
		p.surplus = len(living) > p.Desired && !p.Passive
	} else if !none && p.PausedBy != "" {
		p.surplus = have > p.Desired && p.Outdated == 0
	}
}

// assess says where the pool stands, if nothing is wrong.
func (p *pool) assess() {
	p.compare()
	below := p.family()
	p.changed = model.Latest(p.Created, p.Edited, p.clusterUpSince())
	ready, moving := 0, false
	for _, m := range slices.Concat(below.pools, below.machines) {
		p.changed = model.Latest(p.changed, m.Metadata().Created, m.Metadata().Deleted)
		moving = moving || m.is(api.StateProgressing)
		if isMachine(m) && (m.is(api.StateHealthy) || m.is(api.StatePaused) || m.is(api.StateDegraded)) {
			ready++
		}
	}
	p.out.RecentFailures = p.recentFailures()

	switch {
	case p.Deleting():
		p.work, p.workSince = "be deleted", p.Deleted
		p.progressing("Waiting for the pool and its machines to be deleted.", p.Deleted)
		return
	case p.short:
		p.work = "grow to " + count(p.Desired, "machine")
	case p.surplus:
		p.work = "shrink to " + count(p.Desired, "machine")
	case p.updating().Type != "" && p.PausedBy != model.PausedField:
		p.work = "finish its update"
	}
	if p.work != "" {
		p.workSince = p.memory.Noticed("work", model.Latest(p.changed, p.scaling().Since, p.updating().Since))
	}
	if len(below.machines) == 0 && !p.short {
		ready = p.Ready
	}
	_, gap := p.childCoverage()
	switch {
	case p.updating().Type != "" && p.work != "":
		p.progressing("Waiting for the update of the pool's machines.", p.workSince)
	case p.work != "" || moving:
		p.progressing(fmt.Sprintf("Scaling to %s; %d ready.", count(p.Desired, "machine"), ready), cmp.Or(p.workSince, p.changed))
		if len(below.machines) == p.Desired && p.work == "" {
			p.out.Summary = fmt.Sprintf("Waiting for machines; %d of %d ready.", ready, p.Desired)
		}
	case ready < p.Desired && len(below.machines) == 0 && !p.Inactive:
		p.view.Miss(gap)
		p.settle(api.StateUnknown, fmt.Sprintf("%d of %s ready, and the machines cannot be seen.", ready, count(p.Desired, "machine")), p.changed)
	case p.Desired == 0:
		p.settle(api.StateHealthy, "Scaled to zero.", p.changed)
	default:
		p.settle(api.StateHealthy, fmt.Sprintf("%s ready.", count(max(ready, min(p.Ready, p.Desired)), "machine")), p.changed)
	}
}

// scaling is the condition that says that the pool is not at its size, if there is one.
func (p *pool) scaling() model.Condition {
	for _, c := range p.Conditions {
		if c.True() && (c.Type == "ScalingUp" || c.Type == "ScalingDown") || c.False() && (c.Type == "MachinesCreated" || c.Type == "Resized") {
			return c
		}
	}
	return model.Condition{}
}

func (p *pool) templateIsMissing() *Finding {
	if p.api == api.MachineAPI || p.Kind == model.KindNodePool || p.work == "" || p.surplus || p.Deleting() {
		return nil
	}
	said := p.scaling()
	for _, ref := range []struct {
		model.Ref
		path string
	}{{p.Template, "infrastructureRef"}, {p.BootstrapTemplate, "bootstrap.configRef"}, {p.ClusterRef(), "spec.clusterName"}} {
		if ref.IsZero() || evidence.Get[model.Object](p.view, ref.Ref) != nil {
			continue
		}
		told := strings.Contains(said.Message, ref.Kind) && mentionsAny(said.Message, "does not exist", "do not exist") && ref.Kind != model.KindCluster
		coverage, _ := p.view.Covered(ref.Ref, "")
		if !told && (coverage == evidence.Unseen || ref.Kind == model.KindCluster && p.Reconciled) || !p.overdue(p.workSince, api.StageError) {
			continue
		}
		f := p.missing(ref.Ref, ref.path, p.workSince)
		if f.Message = ref.String() + " does not exist, so the pool cannot make machines."; told {
			f.Evidence = append(f.Evidence, condition(p.Ref, said))
		}
		f.Steps = append(f.Steps, p.target(p.Spec).Retry(p.Ref))
		if p.api == api.HyperShift {
			f.Steps = []remedy.Step{p.readLog(evidence.HyperShiftOperator, p.NodePool)}
		}
		return f
	}
	return nil
}

// current returns the errors of the pool's own controller since the pool last changed.
func (p *pool) current() []complaint {
	if p.errors != nil {
		return *p.errors
	}
	controller := p.coreController()
	said := slices.Concat(fromEvents(p.view.Events(p.meta)), fromLog(controller, p.view.Log(controller).About(p.Ref, p.view.Now)))
	if p.Failure != "" {
		said = append(said, standing(field(p.Ref, "status error", "").Source, p.Failure, p.workSince))
	}
	if made := p.Conditions.Get("MachinesCreated"); made.False() {
		said = append(said, fromConditions(p.Ref, model.Conditions{made})...)
	}
	weighed := p.weigh(marked(said, asIndirect), p.changed)
	p.errors = &weighed
	return weighed
}

func (p *pool) knownError() *Finding {
	var current []complaint
	switch summary := p.Conditions.Get("AllMachinesReady"); {
	case p.short, p.Deleting() && len(p.family().machines) == 0:
		current = p.current()
	case p.out.State == api.StateUnknown && summary.False():
		// With no Machine in sight, a NodePool's summary of them is all there is.
		current = p.weigh(marked(fromConditions(p.Ref, model.Conditions{summary}), asHearsay), p.Created)
	default:
		return nil
	}
	var f *Finding
	if g := leading(current); g != nil && g[0].clarity() == specific {
		f = p.explain(g, p.target(p.Spec), p.facts(p.Spec))
		f.due, f.Steps = f.Since.Add(p.patience(g)), append(f.Steps, p.target(p.Spec).Retry(p.Ref))
	}
	return p.steady(f, current, p.changed)
}

func (p *pool) machinesAreMissing() *Finding {
	if !p.short || !p.Reconciled || p.waitsByDesign() {
		return nil
	}
	said := leading(p.current())
	if !p.Observed && p.Edited.IsZero() && p.previous == nil && said == nil {
		return nil // it may have been scaled a moment before it was saved
	}
	if !p.overdue(p.workSince, api.StageReconcile) {
		return nil
	}
	controller, made := p.coreController(), p.childKind().Kind
	f := &Finding{
		Cause: api.CauseMachinesNotCreated, Confidence: api.ConfidenceLow, Since: p.workSince,
		Message:  sentence(fmt.Sprintf("%s has not made the %ss for %s, and gives no reason.", controller.Role, made, count(p.Desired, "replica"))),
		Evidence: append(said.quotes(), field(p.Ref, "replicas", fmt.Sprintf("%d wanted, with %s below it", p.Desired, count(len(p.family().children), made)))),
		Steps:    []remedy.Step{p.readLog(controller, p.Ref), p.cli.Describe("Read the pool's conditions and Events.", p.Ref)},
	}
	if said != nil {
		f.Message, f.Confidence = because(sentence(fmt.Sprintf("%s cannot make the pool's %ss", controller.Role, made)), said[0].text), api.ConfidenceMedium
	} else if before := p.remembered(p.changed); before != nil && before.Confidence != api.ConfidenceLow {
		return before
	}
	return p.unlessControllerIsMissing(controller, f)
}

// waitsByDesign reports whether a pool adds machines one at a time, and one is on its way, or a check holds it.
func (p *pool) waitsByDesign() bool {
	return p.preflight() != nil || (p.ControlPlane || !p.OwnsMachines()) && slices.ContainsFunc(p.family().machines, func(m member) bool { return m.is(api.StateProgressing) })
}

func (p *pool) isInvalid() *Finding {
	if p.Deleting() {
		return nil
	}
	for _, c := range p.Invalid {
		if f := p.invalid(&p.PoolOutline, c); f != nil {
			f.Severity = degradedIf(p.work == "" && p.Ready >= p.Desired)
			return f
		}
	}
	if len(p.Invalid) > 0 && p.short {
		return p.hold("Waiting for the NodePool's validations to pass.")
	}
	return nil
}

// invalid is the finding for a failed validation of a NodePool, once it is due.
func (s *subject) invalid(nodePool *model.PoolOutline, c model.Condition) *Finding {
	cause, lead, fix, patience := api.CauseInvalidConfiguration, "The NodePool's configuration is invalid", "Correct what the condition names.", api.StageError
	switch c.Type {
	case "ValidReleaseImage":
		cause, lead = api.CauseReleaseImageInvalid, "The NodePool's release image is refused"
		fix = "Set spec.release.image to a release that the pull secret can read, no newer than the control plane's."
	case "ValidMachineConfig", "ValidTuningConfig":
		cause, lead, fix = api.CauseNodeConfigInvalid, "The node configuration is invalid", "Correct the ConfigMap that the condition names, or the NodePool's reference to it."
	case "ValidGeneratedPayload":
		cause, lead, fix = api.CauseNodeConfigInvalid, "The ignition payload cannot be rendered", "If the error names a configuration, correct it or the NodePool's reference to it."
		if c.Reason != "InvalidConfig" {
			patience = api.StageTransientError // it has not been asked for yet
		}
	case "ValidPlatformImage":
		cause, lead, fix = api.CauseImageUnavailable, "The release has no boot image for this platform", "Name an image in spec.platform, or another release."
	case "AWSSecurityGroupAvailable":
		cause, lead, patience = api.CauseNetworkMisconfigured, "The pool's security group does not exist yet", api.StageControlPlane
		fix = "Read the HostedCluster's condition AWSDefaultSecurityGroupCreated, or name a group in spec.platform.aws."
	}
	if !s.overdue(model.Latest(c.Since, s.clusterUpSince()), patience) {
		return nil
	}
	f := &Finding{
		Cause: cause, Message: because(lead, c.Message), Since: c.Since, Evidence: []api.Evidence{condition(nodePool.Ref, c)},
		Steps: []remedy.Step{s.cli.Edit(fix, &nodePool.Meta, "A change of release, platform or configuration updates every machine of the pool.")},
	}
	if c.Type == "ValidGeneratedPayload" {
		f.Steps = slices.Insert(f.Steps, 0, s.readLog(evidence.HostedIgnitionServer(model.ControlPlaneNamespace(nodePool.Parent)), model.Ref{}))
	}
	return f
}
