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

func (m *machine) referenceIsMissing() *Finding {
	if m.api == api.MachineAPI || m.Deleting() {
		return nil
	}
	for _, ref := range []struct {
		model.Ref
		path   string
		said   model.Condition
		needed bool
	}{
		{m.ClusterRef(), "spec.clusterName", model.Condition{}, m.cluster == nil && !m.Reconciled},
		{m.Infra, "spec.infrastructureRef", m.Conditions.Get("InfrastructureReady"), m.infra == nil},
		{m.Bootstrap, "spec.bootstrap.configRef", m.Conditions.Get("BootstrapConfigReady", "BootstrapReady"), !m.BootstrapReady},
	} {
		if !ref.needed || ref.said.True() {
			continue
		}
		said := ref.said.Reason == "DoesNotExist" || ref.said.Reason == "Deleted"
		logged := m.loggedAsMissing(ref.Ref)
		if since := model.Latest(m.Created, ref.said.Since); (said || len(logged) > 0 || m.work != "" && m.view.Absent(ref.Ref, m.ClusterName)) && m.overdue(since, api.StageError) {
			f := m.missing(ref.Ref, ref.path, since)
			if f.Evidence = append(f.Evidence, logged.quotes()...); said {
				f.Evidence = append(f.Evidence, condition(m.Ref, ref.said))
			}
			f.Steps = append(f.Steps, m.remedy().Replace("Or delete the Machine. A pool makes a new one with all its parts."))
			return f
		}
	}
	return nil
}

// loggedAsMissing is for saved files that lack a whole kind, in a version whose conditions do not tell.
func (m *machine) loggedAsMissing(ref model.Ref) grievance {
	if ref.IsZero() || m.work == "" || evidence.Get[model.Object](m.view, ref) != nil {
		return nil
	}
	core := m.coreController()
	return slices.DeleteFunc(fromLog(core, m.view.LogAtHand(core).About(m.Ref, m.view.Now)), func(c complaint) bool {
		return c.count < 2 || m.lasted(c.last, retryHorizon) || !strings.Contains(c.text, ref.Kind) || !mentionsAny(c.text, ref.Name+`" not found`, "could not find")
	})
}

// missing is the finding for a reference that leads nowhere.
func (s *subject) missing(ref model.Ref, path string, since time.Time) *Finding {
	return &Finding{
		Cause: api.CauseReferenceMissing, Message: fmt.Sprintf("%s, which the %s refers to, does not exist.", ref, s.meta.Kind), Since: since,
		Evidence: []api.Evidence{field(s.meta.Ref, path, ref.String())},
		Steps: []remedy.Step{{
			Description: "See which ones exist: the name may be misspelt, or the object pruned.",
			Command:     s.cli.Run("get", remedy.Resource(ref), "-n", ref.Namespace),
		}, {
			Description: "Create " + ref.String() + " again. Set MANIFEST to the file that defines it.",
			Command:     s.cli.Run("apply", "-n", ref.Namespace, "-f") + " " + remedy.Ask("MANIFEST"),
			Risk:        "Creates or changes whatever the file holds.",
		}},
	}
}

func (m *machine) clusterInfrastructureIsNotReady() *Finding {
	if !m.creating() {
		return nil
	}
	if said := m.Conditions.Get("InfrastructureReady"); m.cluster == nil && said.Reason == "WaitingForClusterInfrastructure" {
		m.view.Coverage(m.ClusterRef(), m.ClusterName)
		if !m.overdue(said.Since, api.StageControlPlane) {
			return m.hold("Waiting for the cluster's infrastructure.")
		}
		return &Finding{
			Cause: api.CauseClusterInfrastructureNotReady, Message: "The cluster's infrastructure is not ready.", Since: said.Since,
			SharedFault: m.ClusterRef().String(), Evidence: []api.Evidence{condition(m.Ref, said)},
			Steps: []remedy.Step{m.cli.Describe("Read the Cluster's conditions.", m.ClusterRef())},
		}
	}
	return m.clusterInfrastructure()
}

func (p *pool) clusterInfrastructureIsNotReady() *Finding {
	if !p.short {
		return nil
	}
	return p.clusterInfrastructure()
}

// clusterInfrastructure judges the infrastructure cluster, for a subject that waits for it.
func (s *subject) clusterInfrastructure() *Finding {
	cluster := s.cluster
	if cluster == nil || cluster.InfraReady || cluster.Infra.IsZero() || !cluster.Reconciled {
		return nil
	}
	mirrored := cluster.Conditions.Get("InfrastructureReady")
	meta, said := &model.Meta{Ref: cluster.Infra}, fromConditions(cluster.Ref, model.Conditions{mirrored})
	progress, spec := cluster.Created, model.ProviderSpec{Platform: s.out.Lineage.Platform}
	if infra := evidence.Get[*model.ProviderObject](s.view, cluster.Infra); infra != nil {
		if infra.Ready {
			return nil
		}
		meta, spec, said = &infra.Meta, infra.Spec, fromConditions(infra.Ref, infra.Conditions)
		if infra.Failure != "" {
			said = append(said, standing(field(infra.Ref, "status.failureMessage", "").Source, infra.Failure, mirrored.Since))
		}
		for _, c := range infra.Conditions {
			progress = model.Latest(progress, c.TrueSince())
		}
	} else if (mirrored.Reason == "DoesNotExist" || s.view.Absent(cluster.Infra, cluster.Name)) && s.overdue(cluster.Created, api.StageError) {
		f := s.missing(cluster.Infra, "its Cluster's spec.infrastructureRef", cluster.Created)
		f.Message, f.SharedFault = cluster.Infra.String()+", which the Cluster refers to, does not exist.", cluster.Infra.String()
		return f
	}
	controller := evidence.Provider(cluster.Infra)
	if s.api == api.HyperShift {
		controller = evidence.HostedProvider(cluster.Namespace)
	}
	said = slices.Concat(said, fromEvents(s.view.Events(meta)), fromLog(controller, s.view.Log(controller).About(cluster.Infra, s.view.Now)))
	current := s.weigh(said, progress)

	var f *Finding
	if g := leading(current); g != nil && g[0].clarity() == specific {
		target := s.target(spec)
		target.Failing = meta
		f = s.explain(g, target, s.facts(spec))
		f.Message, f.due = "The cluster's infrastructure is not ready: "+continued(f.Message), f.Since.Add(s.patience(g))
	} else if s.overdue(progress, api.StageControlPlane) {
		f = &Finding{
			Cause: api.CauseClusterInfrastructureNotReady, Message: cluster.Infra.String() + " is not ready, so the cluster's machines wait.",
			Since: progress, Evidence: append(g.quotes(), field(cluster.Ref, "infrastructure", cmp.Or(mirrored.Text(), "not ready"))),
			Steps: []remedy.Step{s.cli.Describe("Read its conditions and Events.", cluster.Infra), s.readLog(controller, cluster.Infra)},
		}
		if g != nil {
			f.Message = because(cluster.Infra.String()+" is not ready", g[0].text)
		}
	}
	if f = s.steady(f, current, progress); f != nil {
		f.SharedFault = cluster.Infra.String()
	}
	s.hold("Waiting for the cluster's infrastructure.")
	return f
}

func (m *machine) bootstrapIsNotReady() *Finding {
	if !m.creating() || m.BootstrapReady || m.Bootstrap.IsZero() || !m.Reconciled {
		return nil
	}
	on, said := m.Ref, m.Conditions.Get("BootstrapConfigReady", "BootstrapReady")
	config := evidence.Get[*model.ProviderObject](m.view, m.Bootstrap)
	if config != nil && config.Ready || said.True() {
		return nil
	} else if config != nil && len(config.Conditions) > 0 {
		on, said = config.Ref, config.Conditions.Get("CertificatesAvailable")
		if !said.False() {
			said = config.Conditions.Get("DataSecretAvailable", "Ready")
		}
	}
	since, stage := model.Latest(m.waitingSince(), said.Since), api.StageReconcile
	if text := strings.ToLower(said.Text()); strings.Contains(text, "fail") || strings.Contains(text, "not found") {
		stage = api.StageError
	} else if m.ControlPlane {
		stage = api.StageControlPlane // it waits for the first one to initialise the cluster
	}
	if !m.overdue(since, stage) {
		return m.hold("Waiting for the bootstrap data.")
	}
	controller := evidence.Provider(m.Bootstrap)
	f := &Finding{
		Cause: api.CauseBootstrapDataMissing, Message: because("The bootstrap data cannot be generated", said.Message), Since: since,
		Evidence: []api.Evidence{field(m.Ref, "spec.bootstrap.dataSecretName", "not set")},
		Steps: []remedy.Step{
			m.cli.Describe("Read what the bootstrap config needs, and create or correct that. It is then generated by itself.", m.Bootstrap),
			m.readLog(controller, m.Bootstrap),
		},
	}
	if said.Type != "" {
		f.Evidence = []api.Evidence{condition(on, said)}
	}
	logged := slices.DeleteFunc(fromLog(controller, m.view.Log(controller).About(m.Bootstrap, m.view.Now)), func(c complaint) bool { return c.weak })
	if len(logged) > 0 {
		last := logged[len(logged)-1]
		if f.Evidence = append(f.Evidence, last.evidence()); stage != api.StageError {
			f.Message = because("The bootstrap data cannot be generated", last.text)
		}
	}
	return f
}

// waitingSince is when the last of a machine's prerequisites was met.
func (m *machine) waitingSince() time.Time {
	return model.Latest(m.clusterUpSince(), m.Created, m.Conditions.Get("BootstrapConfigReady", "BootstrapReady").TrueSince())
}

func (m *machine) addressIsUnbound() *Finding {
	if !m.creating() {
		return nil
	}
	for _, claim := range evidence.List[*model.AddressClaim](m.view, model.Key{Index: model.ChildrenOf, Ref: m.Ref}) {
		if claim.Bound {
			continue
		}
		f := &Finding{
			Cause: api.CauseAddressesExhausted, Confidence: api.ConfidenceMedium, Since: claim.Created,
			Message:  because("The claim for an address from "+claim.Pool.String()+" stays unbound", claim.Ready.Message),
			Evidence: []api.Evidence{field(claim.Ref, "status.addressRef", "not set")},
			Steps: []remedy.Step{
				m.cli.Describe("Check that the pool exists, that its IPAM controller runs, and which addresses are free.", claim.Pool),
				{Description: "Widen the pool's range or release addresses. The claim is then bound by itself."},
			},
		}
		stage := api.StageTransientError
		if claim.Ready.False() {
			f.Evidence = []api.Evidence{condition(claim.Ref, claim.Ready)}
		}
		if strings.Contains(strings.ToLower(claim.Ready.Text()), "exhausted") {
			f.Message, f.Confidence, stage = claim.Pool.String()+" has no free address.", api.ConfidenceHigh, api.StageError
		}
		if m.overdue(claim.Created, stage) {
			return f
		}
		return m.hold("Waiting for an address from " + claim.Pool.String() + ".")
	}
	return nil
}
