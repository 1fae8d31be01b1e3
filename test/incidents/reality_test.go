package incidents

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/test/fleet"
	"github.com/machine-doctor/machine-doctor/test/testbed"
)

// awaitGap waits until EvidenceComplete is False for a reason, and its message holds a text.
func awaitGap(t *testing.T, s *Scene, subject *fleet.Object, reason, text string) (d *api.MachineDiagnosis) {
	t.Helper()
	eventually(t, func(ctx context.Context) (err error) {
		d, err = s.Diagnosis(ctx, subject)
		c := meta.FindStatusCondition(d.Status.Conditions, api.EvidenceCompleteCondition)
		if err == nil && (c == nil || c.Status != "False" || c.Reason != reason || !strings.Contains(c.Message, text)) {
			return fmt.Errorf("%s has %+v", subject.Ref(), c)
		}
		return err
	})
	return d
}

func TestADiagnosisFollowsReality(t *testing.T) {
	t.Parallel()
	policy := Hurried()
	policy.Spec.Deadlines[0].Stages[api.StageReconcile] = "3s"
	s, ctx := open(t, testbed.Options{CRDs: []testbed.CRDSet{testbed.MachineAPI}}, policy), t.Context()
	show := func(t *testing.T, build func(w *fleet.World) *fleet.Object) *fleet.Object {
		w := fleet.New(time.Now())
		subject := build(w)
		must(t, s.Show(ctx, w))
		return subject
	}

	t.Run("a deadline passes with no event, and the Node then changes it", func(t *testing.T) {
		var machine *fleet.Machine
		show(t, func(w *fleet.World) *fleet.Object {
			machine = w.MachineSet("a", api.PlatformGCP, 1).Machine("a-1", fleet.Running, 0)
			return machine.Object
		})
		await(t, s, machine.Object, api.StateHealthy, "")
		must(t, s.Kubelet.ReportReady(ctx, machine.NodeName, "Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status."))
		await(t, s, machine.Object, api.StateStuck, api.CauseNodeNotReady)
		must(t, s.Kubelet.ReportReady(ctx, machine.NodeName, "True", "KubeletReady", ""))
		await(t, s, machine.Object, api.StateHealthy, "")
		_, err := s.OC(ctx, "wait", "--for=condition=Healthy", "mdiag/machineset-a", "-n", machine.GetNamespace())
		must(t, err)

		must(t, s.Client.Delete(ctx, &machine.Unstructured))
		eventually(t, func(ctx context.Context) error {
			if _, err := s.Diagnosis(ctx, machine.Object); !apierrors.IsNotFound(err) {
				return fmt.Errorf("the diagnosis outlives its subject: %w", err)
			}
			return nil
		})
	})

	t.Run("no status, an unknown provider and a malformed providerSpec get a diagnosis", func(t *testing.T) {
		for name, value := range map[string]string{"unknown": `{kind: ToasterSpec}`, "malformed": `{kind: AWSMachineProviderConfig, placement: 7}`} {
			await(t, s, show(t, func(w *fleet.World) *fleet.Object {
				return w.MachineSet(name, api.PlatformBareMetal, 1).Machine(name+"-1", fleet.Untouched, 0).With(`spec: {providerSpec: {value: %s}}`, value)
			}), api.StateStuck, api.CauseNotReconciled)
		}
	})

	t.Run("a log that cannot be read is said to be so", func(t *testing.T) {
		machine := show(t, func(w *fleet.World) *fleet.Object {
			return w.MachineSet("b", api.PlatformGCP, 1).Machine("b-1", fleet.Provisioning, 0).Object
		})
		_, err := s.Kubectl(ctx, "delete", "deployment", evidence.MachineController.Name, "-n", machine.GetNamespace())
		must(t, err)
		awaitGap(t, s, machine, api.SourceFailedReason, "The log of the Machine API's machine controller cannot be read")
	})

	t.Run("kinds that are installed later are picked up, in the version that is stored", func(t *testing.T) {
		must(t, s.InstallCRDs(ctx, testbed.ClusterAPI("v1beta1").Only("Machine", "MachineDeployment", "KubeadmControlPlane"), testbed.ProviderAWS.Only("AWSMachine")))
		w := fleet.New(time.Now())
		template := `{clusterName: old, bootstrap: {dataSecretName: data}, infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, name: old-1}}`
		controlPlane := w.Add("controlplane.cluster.x-k8s.io/v1beta1", "KubeadmControlPlane", "fleet", "old", 0, `{spec: {replicas: 1, version: v1.31.4, kubeadmConfigSpec: {},
			machineTemplate: {infrastructureRef: {apiVersion: example.com/v1, kind: Template, name: old}}}, status: {replicas: 1}}`)
		machine := w.Add("cluster.x-k8s.io/v1beta1", "Machine", "fleet", "old-1", 0, `{spec: %s, status: {phase: Provisioning}}`, template).OwnedBy(controlPlane)
		w.Add("infrastructure.cluster.x-k8s.io/v1beta2", "AWSMachine", "fleet", "old-1", 0, `spec: {instanceType: m6i.xlarge}`).OwnedBy(machine).
			Condition("InstanceReady", "False", "InstanceProvisionFailed", "failed to run instance: VcpuLimitExceeded: You have requested more vCPU capacity than your current vCPU limit of 32 allows", 0)
		orphan := w.Add("infrastructure.cluster.x-k8s.io/v1beta2", "AWSMachine", "fleet", "orphan", 0, `spec: {instanceType: m6i.xlarge}`)
		must(t, s.Show(ctx, w))
		await(t, s, machine, api.StateStuck, api.CauseQuotaExceeded)
		await(t, s, controlPlane, api.StateStuck, api.CauseQuotaExceeded)
		await(t, s, orphan, api.StateStuck, api.CauseOrphaned)
		if names, _ := s.Kubectl(ctx, "get", "mdiag", "-n", "fleet", "-o", "name"); strings.Contains(names, "awsmachine-old-1") {
			t.Errorf("an AWSMachine that has a Machine has a diagnosis of its own:\n%s", names)
		}
	})

	t.Run("the cause of a replacement loop outlives the machines and a restart", func(t *testing.T) {
		var set *fleet.Object
		for round := range 4 {
			machine := show(t, func(w *fleet.World) *fleet.Object {
				pool := w.MachineSet("loop", api.PlatformAWS, 1)
				machine := pool.Machine(fmt.Sprint("loop-", round), fleet.Provisioning, 0)
				if set = pool.Object; round < 3 {
					machine.Failed("error launching instance: You have requested more vCPU capacity than your current vCPU limit of 32 allows", 0)
				}
				return machine.Object
			})
			if round < 3 {
				await(t, s, machine, api.StateStuck, api.CauseQuotaExceeded)
				time.Sleep(time.Second) // times are stored in seconds
				must(t, s.Client.Delete(ctx, &machine.Unstructured))
			}
		}
		looping := func(ctx context.Context) error {
			d, err := s.Diagnosis(ctx, set)
			if status := d.Status; err == nil && (status.Cause != api.CauseQuotaExceeded || len(status.RecentFailures) != 3 || len(status.Findings) != 2) {
				return fmt.Errorf("the pool has %+v", status)
			}
			return err
		}
		eventually(t, looping)
		must(t, s.Operator.Restart(ctx))
		quiet(t, s)
		must(t, looping(ctx))
	})

	t.Run("it stops cleanly", func(t *testing.T) {
		must(t, s.Operator.Probe(ctx, "/readyz"))
		must(t, s.Operator.Stop())
	})
}
