// Package faults runs the operator on a real API server while things go wrong around it.
package faults

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/test/fleet"
	"github.com/machine-doctor/machine-doctor/test/incidents"
	"github.com/machine-doctor/machine-doctor/test/testbed"
)

const (
	patience = 60 * time.Second
	age      = 45 * time.Minute
	noQuota  = "VcpuLimitExceeded: You have requested more vCPU capacity than your current vCPU limit of 32 allows"
	denied   = "error updating machine: googleapi: Error 403: Required 'compute.targetPools.addInstance' permission for 'projects/demo-project/regions/us-central1/targetPools/demo-api', forbidden"
)

// scene is an API server with a garbage collector, a small fleet, and the operator behind a proxy.
type scene struct {
	incidents.Scene
	proxy               *proxy
	kubeconfig, metrics string
	// Each of these is stuck: by a cause that only a log told, by its Node, and by its AWSMachine.
	logged, silent, unlaunched *fleet.Machine
	// spare is a healthy machine without a pool, for a test to break and mend.
	spare *fleet.Machine
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, check func(ctx context.Context) error) {
	t.Helper()
	must(t, testbed.Eventually(t.Context(), patience, check))
}

func open(t *testing.T) *scene {
	t.Helper()
	s, ctx := &scene{}, t.Context()
	var err error
	s.Site, err = fleet.Start(ctx, testbed.Options{Controllers: []string{"garbagecollector", "namespace"}, CRDs: []testbed.CRDSet{
		testbed.MachineAPI.Only("Machine", "MachineSet"),
		testbed.ClusterAPI("v1beta2").Only("Cluster", "Machine", "MachineSet"),
		testbed.ProviderAWS.Only("AWSCluster", "AWSMachineTemplate"), awsMachines,
	}})
	must(t, err)
	s.proxy = startProxy(t, s.Config)
	t.Cleanup(func() { must(t, s.Stop()) })
	must(t, s.Load(ctx, incidents.Hurried()))
	must(t, s.ApplyRBAC(ctx, "config/rbac"))
	direct, err := s.ServiceAccountKubeconfig(ctx, testbed.OperatorNamespace, testbed.OperatorServiceAccount)
	must(t, err)
	s.kubeconfig = s.proxy.kubeconfig(t, direct)
	s.metrics, err = testbed.FreeAddress(ctx)
	must(t, err)

	w := fleet.New(time.Now())
	workers := w.MachineSet("workers", api.PlatformGCP, 2)
	workers.Machine("workers-well", fleet.Running, age)
	s.logged = workers.Machine("workers-logged", fleet.Provisioning, age)
	w.Log(evidence.MachineController, 'E', "workers-logged: "+denied, age, time.Minute)
	s.silent = w.MachineSet("edge", api.PlatformGCP, 1).Machine("edge-silent", fleet.Running, age).Silent(age)
	s.spare = alone(w, "spare", fleet.Running)
	s.unlaunched = team(w, "team-a")
	must(t, s.Apply(ctx, w))

	s.Operator = s.start(t, "--metrics-bind-address="+s.metrics, "--metrics-secure=false")
	s.stillStuck(t)
	s.Log(evidence.MachineController).Rotate() // from now on, only its diagnosis knows the cause
	s.converge(t)
	return s
}

// awsMachines has no schema, so that a test can give it another version.
var awsMachines = testbed.StandIn("infrastructure.cluster.x-k8s.io/v1beta2", "AWSMachine")

// alone adds a machine that has no pool.
func alone(w *fleet.World, name string, stage fleet.Stage) *fleet.Machine {
	set := w.MachineSet("none", api.PlatformGCP, 0)
	m := set.Machine(name, stage, age)
	set.Remove()
	m.With(`metadata: {ownerReferences: null, labels: {machine.openshift.io/cluster-api-machineset: null}}`)
	return m
}

// team adds a Cluster API cluster with a healthy machine, and returns another that cannot be launched.
func team(w *fleet.World, namespace string) *fleet.Machine {
	pool := w.Cluster(namespace, "demo").MachineSet("pool", 2)
	pool.Machine("pool-well", fleet.Running, age)
	return pool.Machine("pool-unlaunched", fleet.Provisioning, age).LaunchFails(noQuota, age)
}

func (s *scene) start(t *testing.T, args ...string) *testbed.Operator {
	t.Helper()
	operator, err := s.StartOperator(t.Context(), testbed.OperatorOptions{
		KeepRBAC: true, Args: append([]string{"--kubeconfig=" + s.kubeconfig, "--evidence-interval=1s"}, args...),
	})
	must(t, err)
	t.Cleanup(func() {
		operator.Kill()
		text := operator.Log()
		if strings.Contains(text, "DATA RACE") || strings.Contains(text, "panic") || strings.Contains(text, "A rule crashed") {
			t.Errorf("the operator printed:\n%s", text)
		} else if t.Failed() {
			t.Logf("the operator last printed:\n%s", text[max(0, len(text)-4000):])
		}
	})
	return operator
}

// after runs a fault as a subtest, and requires that the operator recovers from it.
func (s *scene) after(t *testing.T, name string, fault func(t *testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		defer s.proxy.inject(nil)
		fault(t)
		s.proxy.inject(nil)
		s.converge(t)
		s.stillStuck(t)
	})
}

func (s *scene) await(t *testing.T, subject *fleet.Object, state api.State, cause api.Cause) *api.MachineDiagnosis {
	t.Helper()
	d, err := s.Await(t.Context(), subject, state, cause)
	must(t, err)
	return d
}

func (s *scene) stillStuck(t *testing.T) {
	t.Helper()
	s.await(t, s.logged.Object, api.StateStuck, api.CausePermissionDenied)
	s.await(t, s.silent.Object, api.StateStuck, api.CauseNodeNotReady)
	s.await(t, s.unlaunched.Object, api.StateStuck, api.CauseQuotaExceeded)
}

// converge requires that the operator falls silent, and that what it has stored is what diagnose gives.
func (s *scene) converge(t *testing.T) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		before := s.proxy.requests.Load()
		time.Sleep(time.Second)
		if err := s.silentSince(before); err != nil {
			return err
		}
		return errors.Join(s.agreesWithDiagnose(ctx), s.silentSince(before))
	})
}

func (s *scene) silentSince(before int64) error {
	if n := s.proxy.requests.Load() - before; n > 0 {
		return fmt.Errorf("the operator is still busy: %d writes and watches", n)
	}
	return nil
}

func (s *scene) agreesWithDiagnose(ctx context.Context) error {
	binary, err := testbed.Binary()
	if err != nil {
		return err
	}
	out, failed := s.Run(ctx, nil, binary, "diagnose", "-A", "-o", "json") // it exits 1 where something is stuck
	var fresh, stored api.MachineDiagnosisList
	if err := json.Unmarshal([]byte(out), &fresh); err != nil {
		return errors.Join(err, failed)
	}
	if err := s.Client.List(ctx, &stored); err != nil {
		return err
	}
	if diff := cmp.Diff(essence(fresh), essence(stored), cmpopts.EquateEmpty()); diff != "" {
		return fmt.Errorf("diagnose (-) and the operator (+) differ:\n%s", diff)
	}
	return nil
}

// essence is each diagnosis without what the API server adds.
func essence(list api.MachineDiagnosisList) map[string]api.MachineDiagnosis {
	byName := map[string]api.MachineDiagnosis{}
	for _, d := range list.Items {
		byName[d.Namespace+"/"+d.Name] = api.MachineDiagnosis{
			ObjectMeta: metav1.ObjectMeta{Labels: d.Labels, OwnerReferences: d.OwnerReferences}, Spec: d.Spec, Status: d.Status,
		}
	}
	return byName
}

// neverWavers fails the test if, from now on, the diagnosis of a stuck subject is deleted or changes its cause.
func (s *scene) neverWavers(t *testing.T) {
	t.Helper()
	var list api.MachineDiagnosisList
	must(t, s.Client.List(t.Context(), &list, client.MatchingFields{"status.state": string(api.StateStuck)}))
	logged := len(s.Operator.Log())
	t.Cleanup(func() {
		for _, before := range list.Items {
			var now api.MachineDiagnosis
			must(t, s.Client.Get(context.Background(), client.ObjectKeyFromObject(&before), &now))
			if now.UID != before.UID || now.Status.Cause != before.Status.Cause || !now.Status.Since.Equal(before.Status.Since) {
				t.Errorf("%s was %s since %s, and is %s since %s", before.Name, before.Status.Cause, before.Status.Since, now.Status.Cause, now.Status.Since)
			}
		}
		for line := range strings.Lines(s.Operator.Log()[logged:]) {
			if strings.Contains(line, `"Recovered"`) && !strings.Contains(line, "spare") {
				t.Errorf("a stuck subject recovered: %s", line)
			}
		}
	})
}

// setSpare breaks or mends the spare machine's Node.
func (s *scene) setSpare(t *testing.T, ready bool) {
	t.Helper()
	if s.spare.Node.Condition("Ready", "True", "KubeletReady", "", age); !ready {
		s.spare.Silent(age)
	}
	must(t, s.Load(t.Context(), &s.spare.Node.Unstructured))
}

// follows requires that the operator sees the spare machine break and recover.
func (s *scene) follows(t *testing.T) {
	t.Helper()
	s.setSpare(t, false)
	s.await(t, s.spare.Object, api.StateStuck, api.CauseNodeNotReady)
	s.setSpare(t, true)
	s.await(t, s.spare.Object, api.StateHealthy, "")
}

func (s *scene) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	out, err := s.Kubectl(t.Context(), args...)
	must(t, err)
	return out
}

func (s *scene) remove(t *testing.T, object *fleet.Object, options ...client.DeleteOption) {
	t.Helper()
	must(t, client.IgnoreNotFound(s.Client.Delete(t.Context(), object.DeepCopy(), options...)))
}

func diagnosisOf(subject *fleet.Object) *api.MachineDiagnosis {
	ref := model.DiagnosisRef(subject.Ref())
	return &api.MachineDiagnosis{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}}
}

// serves waits until the metrics have a line with all of some texts.
func (s *scene) serves(t *testing.T, texts ...string) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.metrics+"/metrics", nil)
		if err != nil {
			return err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		for line := range strings.Lines(string(body)) {
			if line[0] != '#' && !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) }) {
				return nil
			}
		}
		return errors.Join(err, fmt.Errorf("no metric has %q", texts))
	})
}
