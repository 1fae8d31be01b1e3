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

// isControllerFinalizer tells the finalizers by which upstream's own controllers guard their work.
func isControllerFinalizer(finalizer string) bool {
	return finalizer == "machine.machine.openshift.io" || finalizer == "foregroundDeletion" ||
		strings.Contains(finalizer, "cluster.x-k8s.io") || strings.HasPrefix(finalizer, "hypershift.openshift.io/") ||
		strings.HasPrefix(finalizer, "controlplanemachineset.")
}

// released reports whether the Machine's own controller has finished with it.
func (m *machine) released() bool {
	return len(m.Finalizers) > 0 && !slices.ContainsFunc(m.Finalizers, isControllerFinalizer)
}

// hooks returns those that hold the deletion now.
func (m *machine) hooks() []model.Hook {
	stage := func(preDrain bool) []model.Hook {
		return slices.DeleteFunc(slices.Clone(m.Deletion.Hooks), func(h model.Hook) bool { return h.PreDrain != preDrain })
	}
	if m.released() {
		return nil
	} else if before := stage(true); len(before) > 0 {
		return before
	} else if m.drained() && !m.volumesAwaited().Unmet() {
		return stage(false)
	}
	return nil
}

func (m *machine) deletionSummary() string {
	switch hooks := m.hooks(); {
	case len(hooks) > 0:
		return "Deleting: waiting for the hook " + hooks[0].Name + "."
	case !m.drained():
		return "Deleting: waiting for Node " + m.Node + " to drain."
	case m.volumesAwaited().Unmet():
		return "Deleting: waiting for volumes to detach."
	case m.released():
		return "Deleting: waiting for the finalizer " + m.Finalizers[0] + "."
	}
	return "Deleting: waiting for " + providerName(m.spec.Platform) + " to remove the instance."
}

func (m *machine) hookIsNotReleased() *Finding {
	hooks := m.hooks()
	if !m.Deleting() || len(hooks) == 0 {
		return nil
	}
	hook, stage, since := hooks[0], "pre-drain", m.Deleted
	if !hook.PreDrain {
		stage, since = "pre-terminate", m.drainedAt()
	}
	patience := m.deadline(api.StageHook)
	if m.ControlPlane {
		patience *= 2 // etcd moves to the replacement first, and rolls out a revision on each member
	}
	if !m.lasted(since, patience) {
		return m.hold(m.out.Summary)
	}
	f := &Finding{Cause: api.CauseLifecycleHookBlocking, Since: since}
	if f.Message = fmt.Sprintf("The %s hook %s holds the deletion.", stage, hook.Name); hook.Owner != "" {
		f.Message = fmt.Sprintf("The %s hook %s, owned by %s, holds the deletion.", stage, hook.Name, hook.Owner)
	}
	for _, h := range hooks {
		if h.Annotation != "" {
			f.Evidence = append(f.Evidence, field(m.Ref, "annotation", h.Annotation+"="+h.Owner))
		} else {
			f.Evidence = append(f.Evidence, field(m.Ref, "spec.lifecycleHooks", fmt.Sprintf("%s hook %s, owner %s", stage, h.Name, h.Owner)))
		}
	}
	switch guardsEtcd := mentionsAny(strings.ToLower(hook.Name+hook.Owner), "etcd", "kcp-cleanup"); {
	case guardsEtcd && m.cli == remedy.OC:
		f.Steps = []remedy.Step{
			{Description: "The hook protects etcd's quorum: do not remove it. Read what the etcd operator waits for.", Command: m.cli.Run("describe", "clusteroperator/etcd")},
			{Description: "It releases the hook once a replacement has joined and this member has left. Check the members.", Command: m.cli.Run("get", "pods", "-n", "openshift-etcd", "-l", "app=etcd", "-o", "wide")},
		}
		if m.ControlPlane {
			f.Steps = append(f.Steps, m.remedy().Replace(""))
		}
	case guardsEtcd:
		f.Steps = []remedy.Step{m.readLog(evidence.Provider(model.Ref{Group: model.ControlPlaneGroup, Kind: model.KindKubeadmControlPlane}), m.Ref)}
		f.Steps[0].Description = "The hook lets the control plane provider remove the etcd member: do not remove it. " + f.Steps[0].Description
	default:
		f.Steps = []remedy.Step{{Description: "Check that the hook's owner, " + cmp.Or(hook.Owner, "which the hook does not name") + ", runs, and what it waits for."}}
		if !m.ControlPlane {
			f.Steps = append(f.Steps, remedy.Step{
				Description: "If its work is done or no longer wanted, remove the hook.", Command: m.cli.RemoveHook(m.Machine, hook, 0),
				Risk: "The deletion goes on without whatever the hook's owner had to do, such as a backup.",
			})
		}
	}
	return f
}

// volumesAwaited is Unmet while Cluster API waits for volumes to detach.
func (m *machine) volumesAwaited() model.Condition {
	if deleting := m.Conditions.Get("Deleting"); deleting.True() {
		if deleting.Reason != "WaitingForVolumeDetach" {
			return model.Condition{}
		}
		deleting.Status = "False"
		return deleting
	}
	return m.Conditions.Get("VolumeDetachSucceeded")
}

func (m *machine) volumesStayAttached() *Finding {
	if !m.Deleting() || !m.drained() || m.released() {
		return nil
	}
	said := m.volumesAwaited()
	f := &Finding{Cause: api.CauseVolumeDetachBlocked, Message: "The deletion waits for volumes that stay attached to the Node.", Since: m.drainedAt()}
	switch {
	case said.Unmet():
		f.Since, f.Evidence = model.Latest(m.Deletion.VolumesWaited, said.Since), []api.Evidence{field(m.Ref, "condition "+said.Type, said.Text())}
	// vSphere's controller waits too, since deleting a virtual machine would delete its disks.
	case m.api == api.MachineAPI && m.spec.Platform == api.PlatformVSphere && m.node != nil && len(m.node.Volumes) > 0 &&
		!slices.ContainsFunc(m.current(), func(c complaint) bool { return c.clarity() == specific && c.cause() != api.CauseVolumeDetachBlocked }):
		f.Confidence = api.ConfidenceMedium
	default:
		return nil
	}
	if !m.lasted(f.Since, m.Deletion.VolumeTimeout+m.deadline(api.StageDelete)) {
		return m.hold(m.out.Summary)
	}
	if m.node != nil && len(m.node.Volumes) > 0 {
		f.Evidence = append(f.Evidence, field(m.node.Ref, "status.volumesAttached", names(m.node.Volumes)))
	}
	f.Steps = []remedy.Step{
		m.inCluster(remedy.Step{Description: "Find the attachments of Node " + m.Node + ", and describe them for the CSI driver's error.", Command: m.cli.Run("get", "volumeattachments")}),
		m.inCluster(remedy.Step{
			Description: "A Pod that a drain leaves, such as a DaemonSet's, may still mount one.",
			Command:     m.cli.Run("get", "pods", "--all-namespaces", "--field-selector=spec.nodeName="+m.Node),
		}),
	}
	return f
}

func (m *machine) finalizerStays() *Finding {
	if !m.Deleting() || !m.drained() {
		return nil
	}
	if m.infra != nil && m.infra.Deleting() {
		return m.finalizer(&m.infra.Meta, m.infra.Deleted)
	}
	// The release of a pre-terminate hook is progress, and so is the deletion of the infrastructure machine.
	since := model.Latest(m.drainedAt(), m.Conditions.Get("Terminable", "PreTerminateDeleteHookSucceeded").TrueSince())
	if infra := m.Conditions.Get("InfrastructureReady"); m.infra == nil && infra.Unmet() {
		since = model.Latest(since, infra.Since)
	}
	return m.finalizer(m.meta, since)
}

func (p *pool) finalizerStays() *Finding {
	if !p.Deleting() || len(p.family().children) > 0 || p.Replicas > 0 && !p.seesChildren() {
		return nil
	}
	return p.finalizer(p.meta, p.memory.Noticed("only finalizers left", p.Deleted))
}

// finalizer is the finding for a deleted object that nothing else explains.
func (s *subject) finalizer(object *model.Meta, since time.Time) *Finding {
	if len(object.Finalizers) == 0 || !s.overdue(since, api.StageDelete) {
		return nil
	}
	f := &Finding{
		Cause: api.CauseFinalizerBlocking, Since: since, Evidence: []api.Evidence{field(object.Ref, "metadata.finalizers", strings.Join(object.Finalizers, ", "))},
	}
	if own := slices.IndexFunc(object.Finalizers, isControllerFinalizer); own >= 0 {
		controller := s.coreController()
		if m, ok := s.object.(*model.Machine); ok && object != s.meta {
			controller, _ = newMachine(s, m).provider()
		}
		f.Confidence = api.ConfidenceLow
		f.Message = sentence(fmt.Sprintf("%s keeps the finalizer %s on the %s, and gives no reason.", controller.Role, object.Finalizers[own], object.Kind))
		f.Steps = []remedy.Step{s.readLog(controller, object.Ref), {Description: "Do not remove the finalizer: whatever it guards would be left running."}}
		return s.unlessControllerIsMissing(controller, f)
	}
	finalizer := object.Finalizers[0]
	f.Message = fmt.Sprintf("The finalizer %s keeps the deleted %s.", finalizer, object.Kind)
	f.Steps = []remedy.Step{{Description: "Check that the controller that owns " + finalizer + " runs, and what it waits for."}}
	if !s.out.Lineage.ControlPlane {
		f.Steps = append(f.Steps, remedy.Step{
			Description: "If it is gone, or has nothing left to do, remove the finalizer.", Command: s.cli.RemoveFinalizer(object, 0),
			Risk: "The " + object.Kind + " goes without the clean-up that the finalizer stands for.",
		})
	}
	return f
}
