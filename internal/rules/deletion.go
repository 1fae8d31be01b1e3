package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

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
