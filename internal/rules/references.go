package rules

import (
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
