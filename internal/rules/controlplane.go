package rules

import (
	"cmp"
	"slices"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// clusterUpSince is when the subject's cluster last became able to take machines.
func (s *subject) clusterUpSince() (since time.Time) {
	if s.hosted != nil {
		since = model.Latest(s.hosted.Conditions.Get("Available").TrueSince(), s.hosted.Conditions.Get("IgnitionEndpointAvailable").TrueSince())
	}
	if s.cluster != nil {
		for _, c := range s.cluster.Conditions {
			if c.True() != (c.Type == "Paused") {
				since = model.Latest(since, c.Since)
			}
		}
	}
	return since
}

func (m *machine) controlPlaneIsDown() *Finding {
	unwell := m.work != "" && !m.terminal() || m.Node != "" && !m.ready.True()
	if !unwell || m.api == api.MachineAPI {
		return nil
	}
	// An instance is created and deleted without the control plane, so an error in that is a fault of its own.
	if m.hosted != nil && (m.creating() || m.Deleting() && m.drained()) && slices.ContainsFunc(m.current(), func(c complaint) bool { return c.standing }) {
		return nil
	}
	if m.hosted != nil && (!m.hosted.Conditions.Get("Available").True() || m.hosted.Deleting()) {
		return m.hostedControlPlane()
	}
	cluster := m.cluster
	if cluster == nil || !cluster.InfraReady {
		return nil
	}
	f := &Finding{Cause: api.CauseControlPlaneUnavailable, SharedFault: "the control plane"}
	if cluster.ControlPlane.Kind == model.KindKubeadmControlPlane && !m.ControlPlane {
		f.CausedBy = cluster.ControlPlane
	}
	const unreachable = "Cluster API cannot reach the workload cluster's API server."
	probe, initialised := cluster.Conditions.Get("RemoteConnectionProbe"), cluster.Conditions.Get("ControlPlaneInitialized")
	patience := m.deadline(api.StageControlPlane)
	switch seen := m.Conditions.Get("NodeReady", "NodeHealthy"); {
	case m.hosted == nil && !cluster.ControlPlaneInit && !m.ControlPlane && !m.Deleting() && (m.joining() && initialised.False() || !m.BootstrapReady && !m.Bootstrap.IsZero()):
		f.Message, f.Since = "The cluster's control plane has never come up, so its workers wait.", model.Latest(m.clusterUpSince(), cluster.Created)
		f.Evidence = []api.Evidence{field(cluster.Ref, "control plane", cmp.Or(initialised.Text(), "not initialised"))}
	case cluster.ControlPlaneInit && probe.False() && !m.creating():
		f.Message, f.Since, patience = unreachable, probe.Since, patience/3
		f.Evidence = []api.Evidence{condition(cluster.Ref, probe)}
	case seen.Reason == "ConnectionDown":
		f.Message, f.Since, patience = unreachable, seen.Since, patience/3
		f.Evidence = []api.Evidence{condition(m.Ref, seen)}
	case seen.Reason == "NodeInspectionFailed" && probe.Type == "" && m.serves() && m.node == nil:
		f.Message, f.Since, patience = "Cluster API cannot read the Node from the workload cluster's API server.", seen.Since, patience/3
		f.Evidence, f.Confidence = append([]api.Evidence{condition(m.Ref, seen)}, m.connectionErrors().quotes()...), api.ConfidenceMedium
	case cluster.ControlPlaneInit && probe.Type == "" && (m.joining() && m.joinOverdue() || m.Deleting() && !m.drained() && m.overdue(m.Deleted, api.StageDrain)):
		// Older releases have no probe, and tell only the log.
		g := m.connectionErrors()
		first, last, _, _ := g.span()
		if patience /= 3; g == nil || last.Sub(first) < patience/2 || !m.lasted(first, patience) {
			return nil
		}
		f.Message, f.Since, f.Evidence = unreachable, first, g.quotes()
	default:
		return nil
	}
	// A dead control-plane instance is the cause of the outage, not its symptom.
	if state, _, _ := m.fate(); state != powerUnknown {
		return nil
	}
	if !m.lasted(f.Since, patience) {
		return m.hold("Waiting for the cluster's control plane.")
	}
	f.Steps = []remedy.Step{{
		Description: "Start with the control plane and its machines.",
		Command:     m.cli.Run("get", "machinediagnosis", "-n", m.Namespace, "-l", api.ClusterLabel+"="+m.out.Lineage.Labels[api.ClusterLabel]),
	}, m.cli.Describe("If they are healthy, check the endpoint and the load balancer in front of it.", cluster.Ref)}
	return f
}

// connectionErrors are the manager's failures to reach the machine's cluster, while they go on.
func (m *machine) connectionErrors() grievance {
	const longestBackOff = 17 * time.Minute
	core := m.coreController()
	logged := m.weigh(marked(m.loggedAbout(core, m.Ref), asIndirect), m.progress())
	return slices.DeleteFunc(logged, func(c complaint) bool {
		return c.cause() != api.CauseControlPlaneUnavailable || m.lasted(c.last, longestBackOff)
	})
}

func (p *pool) controlPlaneIsDown() *Finding {
	if p.hosted == nil || p.work == "" || p.Deleting() {
		return nil
	}
	return p.hostedControlPlane()
}
