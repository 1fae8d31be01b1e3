// Package install tests the manifests and the bundle on a real API server, by following docs/install.md.
package install

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/test/ec2mock"
	"github.com/machine-doctor/machine-doctor/test/fleet"
	"github.com/machine-doctor/machine-doctor/test/incidents"
	"github.com/machine-doctor/machine-doctor/test/testbed"
)

const namespace = testbed.OperatorNamespace

var must, eventually = testbed.Must, testbed.MustEventually

// start gives a cluster on which nothing of ours is installed. It checks owner references as OpenShift does.
func start(t *testing.T, crds ...testbed.CRDSet) *incidents.Scene {
	t.Helper()
	site, err := fleet.Start(t.Context(), testbed.Options{
		WithoutOwnCRDs: true, CRDs: crds, Controllers: []string{"namespace"},
		APIServerFlags: map[string]string{"enable-admission-plugins": "OwnerReferencesPermissionEnforcement"},
	})
	must(t, err)
	s := &incidents.Scene{Site: site, EC2: ec2mock.Start()}
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// hurry waits for the CRDs, and shortens the deadlines.
func hurry(t *testing.T, s *incidents.Scene) {
	t.Helper()
	eventually(t, func(ctx context.Context) error { return s.Load(ctx, incidents.Hurried()) })
}

// run stands in for the kubelet: it runs a Pod's arguments as its ServiceAccount. Only the addresses, the pace and
// what a Pod learns from its files are added.
func run(t *testing.T, s *incidents.Scene, namespace string, pod corev1.PodSpec) {
	t.Helper()
	binary, err := testbed.Binary()
	must(t, err)
	kubeconfig, err := s.ServiceAccountKubeconfig(t.Context(), namespace, pod.ServiceAccountName)
	must(t, err)
	args := slices.Clone(pod.Containers[0].Args)
	for i, arg := range args {
		if flag, _, found := strings.Cut(arg, "-address=:"); found {
			args[i] = flag + "-address=127.0.0.1:0"
		}
	}
	args = append(args, "--leader-election-namespace="+namespace, "--evidence-interval=1s")
	var log strings.Builder
	process, err := s.StartProcess(&log, append(s.EC2.Env(), "KUBECONFIG="+kubeconfig), binary, args...)
	must(t, err)
	t.Cleanup(func() {
		if err := process.Stop(); err != nil || t.Failed() || strings.Contains(log.String(), "forbidden") {
			t.Errorf("the operator ended with %v, and its log is:\n%s", err, &log)
		}
	})
}

func build(t *testing.T, name string) (*fleet.World, incidents.Incident, []*fleet.Object) {
	t.Helper()
	i := slices.IndexFunc(incidents.All, func(incident incidents.Incident) bool { return incident.Name == name })
	if i < 0 {
		t.Fatalf("there is no incident %s", name)
	}
	w := fleet.New(time.Now())
	return w, incidents.All[i], incidents.All[i].Build(w, true)
}

// diagnoses loads an incident, and waits until its subjects show it.
func diagnoses(t *testing.T, s *incidents.Scene, name string) (first *api.MachineDiagnosis) {
	t.Helper()
	w, incident, subjects := build(t, name)
	must(t, s.Show(t.Context(), w))
	for _, subject := range slices.Backward(subjects) {
		var err error
		first, err = s.Await(t.Context(), subject, incident.State, incident.Cause)
		must(t, err)
	}
	if !strings.Contains(fmt.Sprint(first.Status.Findings), incident.Mentions) {
		t.Errorf("%s does not mention %s: %v", name, incident.Mentions, first.Status.Findings)
	}
	return first
}

// expectRight waits until the API server gives an answer on what the operator of a namespace may do.
func expectRight(t *testing.T, s *incidents.Scene, home string, action authorizationv1.ResourceAttributes, allowed bool) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:" + home + ":" + testbed.OperatorServiceAccount, ResourceAttributes: &action,
		}}
		if err := s.Client.Create(ctx, review); err != nil || review.Status.Allowed == allowed {
			return err
		}
		return fmt.Errorf("allowed is %v for %+v", review.Status.Allowed, action)
	})
}
