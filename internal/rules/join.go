package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence/bootlog"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// joinSince is when the instance had all that it needs to become a Node.
func (m *machine) joinSince() time.Time { return model.Latest(m.provisionedAt(), m.clusterUpSince()) }

func (m *machine) joinOverdue() bool {
	patience := m.deadline(api.StageJoin)
	if m.Spec.Windows {
		patience = patience * 9 / 4 // an operator configures it over SSH, with several reboots
	} else if m.metal() {
		patience *= 3
	}
	return m.lasted(m.joinSince(), patience)
}

// worthALook reports whether a joining machine has had time to fail, so that its slow evidence is fetched.
func (m *machine) worthALook() bool {
	return m.joining() && m.overdue(m.provisionedAt(), api.StageError)
}

// hasNotJoined says how far the machine got, and how to see further.
func (m *machine) hasNotJoined() *Finding {
	if !m.joining() || !m.joinOverdue() {
		return nil
	}
	f := &Finding{
		Cause: api.CauseNodeNotJoined, Confidence: api.ConfidenceLow, Since: m.joinSince(),
		Message:  "The instance runs and no Node has appeared; its console will show how far it got.",
		Evidence: []api.Evidence{field(m.Ref, "status", strings.TrimSpace(fmt.Sprintf("phase %s, no nodeRef; %s", m.Phase, m.instance.ProviderID)))},
	}
	if m.instance.IP() == "" && m.spec.Platform == api.PlatformVSphere {
		f.Message = "The instance runs but reports no IP address, and no Node has appeared."
		f.Steps = append(f.Steps, remedy.Step{Description: "Check DHCP, or the static addresses, on the network " + m.spec.Network + "."})
	}
	m.addIgnitionServer(f)
	transcripts := m.transcripts()
	if len(transcripts) > 0 {
		m.addTranscripts(f, transcripts)
	} else if before := m.remembered(m.provisionedAt()); before != nil && len(before.Evidence) > len(f.Evidence) {
		return before
	}
	if checks := m.look().FailedChecks; len(checks) > 0 {
		f.Evidence = append(f.Evidence, api.Evidence{Source: ec2Source + ", status checks", Excerpt: strings.Join(checks, "; ")})
	}
	f.Steps = append(f.Steps, m.remedy().LookInside(len(transcripts) > 0)...)
	return f
}

func (m *machine) addTranscripts(f *Finding, transcripts []transcript) {
	furthest := slices.MaxFunc(transcripts, func(a, b transcript) int { return cmp.Compare(a.Reached, b.Reached) })
	far := map[bootlog.Stage]string{
		bootlog.Booted: "booted", bootlog.Ignited: "got its configuration", bootlog.KubeletStarted: "started its kubelet", bootlog.Registered: "registered a Node",
	}[m.bootReached()]
	f.Message = "The instance " + far + ", and the Machine has no Node."
	if furthest.Milestone != "" {
		f.Evidence = append(f.Evidence, api.Evidence{Source: furthest.source, Excerpt: furthest.Milestone})
	}
	if said := m.bootComplaints(); len(said) > 0 {
		if f.Evidence = append(f.Evidence, said[0].evidence()); said[0].count > 1 {
			f.Message = because("The instance "+far+", has no Node, and keeps printing", said[0].text)
		}
	}
}
