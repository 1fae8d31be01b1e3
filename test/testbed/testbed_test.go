package testbed_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/machine-doctor/machine-doctor/test/testbed"
)

const fixture = `
apiVersion: v1
kind: Event
metadata: {name: a.1, namespace: demo}
involvedObject: {apiVersion: machine.openshift.io/v1beta1, kind: Machine, namespace: demo, name: a, uid: old-machine}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: a
  namespace: demo
  uid: old-machine
  deletionTimestamp: "2026-03-01T12:00:00Z"
  ownerReferences: [{apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, name: pool, uid: old-pool}]
spec: {}
status: {phase: Deleting}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {name: pool, namespace: demo, uid: old-pool, generation: 7}
spec: {replicas: 1}
status: {replicas: 1, observedGeneration: 7}
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata: {name: host, namespace: demo}
status: {errorType: provisioning error}
`

func TestCluster(t *testing.T) {
	ctx := t.Context()
	cluster, err := testbed.Start(ctx, testbed.Options{
		CRDs: []testbed.CRDSet{
			testbed.MachineAPITechPreview, testbed.OpenShiftConfig, testbed.ClusterAPI("v1beta1").Only("Machine"),
			testbed.ProviderAWS.Only("AWSMachine"), testbed.HyperShift.Only("NodePool"),
			testbed.StandIn("metal3.io/v1alpha1", "BareMetalHost"),
		},
		Controllers: []string{"deployment", "replicaset"},
	})
	must(t, err)
	t.Cleanup(func() { must(t, cluster.Stop()) })
	get := func(t *testing.T, object, path string) string {
		t.Helper()
		out, err := cluster.Kubectl(ctx, "get", "-n", "demo", object, "-o", "jsonpath={"+path+"}")
		must(t, err)
		return out
	}
	const machine, pool = "machines.machine.openshift.io/a", "machinesets.machine.openshift.io/pool"

	t.Run("objects are loaded as given, and again", func(t *testing.T) {
		must(t, cluster.LoadYAML(ctx, []byte(fixture)))
		must(t, cluster.LoadYAML(ctx, []byte(strings.ReplaceAll(fixture, "provisioning error", "inspection error"))))
		equal(t, get(t, machine, ".metadata.ownerReferences[0].uid"), get(t, pool, ".metadata.uid"))
		equal(t, get(t, "event/a.1", ".involvedObject.uid"), get(t, machine, ".metadata.uid"))
		equal(t, get(t, machine, ".status.phase}{.metadata.deletionGracePeriodSeconds"), "Deleting0")
		equal(t, get(t, pool, ".status.observedGeneration"), "1")
		equal(t, get(t, "baremetalhost/host", ".status.errorType"), "inspection error")
	})

	t.Run("a ServiceAccount has only what it is granted", func(t *testing.T) {
		kubeconfig, err := cluster.ServiceAccountKubeconfig(ctx, "demo", "nobody")
		must(t, err)
		_, err = cluster.Shell(ctx, `oc get secrets --kubeconfig "${FILE:?}"`, "FILE="+kubeconfig)
		if err == nil || !strings.Contains(err.Error(), `"system:serviceaccount:demo:nobody" cannot list`) {
			t.Errorf("got %v, want a denial", err)
		}
	})

	t.Run("logs come through the API server", func(t *testing.T) { testLogs(t, cluster) })

	t.Run("a restart keeps the objects", func(t *testing.T) {
		must(t, cluster.RestartAPIServer(ctx))
		equal(t, get(t, machine, ".status.phase"), "Deleting")
	})

	t.Run("a CRD is removed", func(t *testing.T) {
		must(t, cluster.RemoveCRD(ctx, "baremetalhosts.metal3.io"))
		if out, err := cluster.Kubectl(ctx, "get", "baremetalhosts", "-A"); err == nil {
			t.Errorf("the kind is still served: %s", out)
		}
	})
}

func TestCRDsFor(t *testing.T) {
	objects, err := testbed.Decode([]byte(fixture + "---\n{apiVersion: example.com/v1, kind: Rack, metadata: {name: a}}"))
	must(t, err)
	crds, err := testbed.CRDsFor(objects)(t.Context())
	must(t, err)
	var kinds []string
	for _, crd := range crds {
		kinds = append(kinds, crd.Spec.Names.Kind+"="+string(crd.Spec.Scope))
	}
	equal(t, strings.Join(kinds, " "), "Machine=Namespaced MachineSet=Namespaced BareMetalHost=Namespaced Rack=Cluster")
}

func testLogs(t *testing.T, cluster *testbed.Cluster) {
	ctx := t.Context()
	kubelet, err := cluster.StartKubelet(ctx)
	must(t, err)
	controller, err := kubelet.RunController(ctx, testbed.ControllerSpec{Namespace: "demo", Name: "manager", Containers: []string{"main"}})
	must(t, err)
	pods := cluster.Clientset.CoreV1().Pods("demo")
	read := func(options corev1.PodLogOptions) string {
		t.Helper()
		text, err := pods.GetLogs(controller.Pod.Name, &options).DoRaw(ctx)
		must(t, err)
		return string(text)
	}

	log, noon := controller.Logs["main"], time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	log.Append("crashed")
	log.Restart()
	log.AppendAt(noon, "one\ntwo")
	log.AppendAt(noon.Add(time.Minute), "three")
	equal(t, read(corev1.PodLogOptions{}), "one\ntwo\nthree\n")
	equal(t, read(corev1.PodLogOptions{Previous: true}), "crashed\n")
	equal(t, read(corev1.PodLogOptions{TailLines: new(int64(2)), LimitBytes: new(int64(6))}), "two\nth")
	equal(t, read(corev1.PodLogOptions{Timestamps: true, SinceTime: &metav1.Time{Time: noon.Add(time.Second)}}),
		"2026-03-01T12:01:00.000000000Z three\n")
	equal(t, log.Reads(), 4)
	served := log.BytesServed()
	last := read(corev1.PodLogOptions{TailLines: new(int64(1))})
	equal(t, log.BytesServed()-served, int64(len(last)))

	log.Rotate()
	release := log.Hang()
	short, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if _, err := pods.GetLogs(controller.Pod.Name, &corev1.PodLogOptions{}).DoRaw(short); err == nil {
		t.Error("a hanging log was answered")
	}
	release()
	equal(t, read(corev1.PodLogOptions{}), "")

	log.Endless("again and again")
	stream, err := pods.GetLogs(controller.Pod.Name, &corev1.PodLogOptions{LimitBytes: new(int64(10))}).Stream(ctx)
	must(t, err)
	_, err = io.CopyN(io.Discard, stream, 100_000)
	must(t, err)
	must(t, stream.Close())
}

var must = testbed.Must

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}
