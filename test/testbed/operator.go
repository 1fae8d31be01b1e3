package testbed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Where config/rbac puts the operator's identity.
const (
	OperatorNamespace      = "machine-doctor"
	OperatorServiceAccount = "machine-doctor"
)

// Binary returns the path of the machine-doctor program, which it builds once per process.
// The environment variable MACHINE_DOCTOR_BINARY names one to use instead.
func Binary() (string, error) { return buildOnce() }

var buildOnce = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("MACHINE_DOCTOR_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	// One path for every test binary lets go build skip the link, and the lock keeps them from linking at once.
	path := filepath.Join(root, "bin", "testbed", "machine-doctor")
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return "", err
	}
	lock, err := os.Create(path + ".lock")
	if err != nil {
		return "", err
	}
	defer lock.Close() //nolint:errcheck // Nothing is written to it.
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	_, err = runGo(context.Background(), "build", "-o", path, ".")
	return path, err
})

// OperatorOptions says how the operator is run.
type OperatorOptions struct {
	// Args follow the default arguments, and so override them.
	Args []string
	// Env holds further environment variables, as NAME=value.
	Env []string
	// Output also receives what the operator prints.
	Output io.Writer
	// KeepRBAC leaves the roles and bindings as they are, for a test that has changed them or brings its own.
	KeepRBAC bool
}

// Operator is the machine-doctor program, running as its ServiceAccount. Its Process is that of the latest start.
type Operator struct {
	*Process
	// Kubeconfig is the path of the ServiceAccount's kubeconfig.
	Kubeconfig string
	// HealthAddress is the host and port of the probes.
	HealthAddress string

	cluster *Cluster
	options OperatorOptions
	log     output
}

// StartOperator applies config/rbac, starts the operator, and returns once it answers its liveness probe.
func (c *Cluster) StartOperator(ctx context.Context, options OperatorOptions) (*Operator, error) {
	if !options.KeepRBAC {
		if err := c.ApplyRBAC(ctx, "config/rbac"); err != nil {
			return nil, err
		}
	}
	kubeconfig, err := c.ServiceAccountKubeconfig(ctx, OperatorNamespace, OperatorServiceAccount)
	if err != nil {
		return nil, err
	}
	o := &Operator{Kubeconfig: kubeconfig, cluster: c, options: options}
	if err := o.start(ctx); err != nil {
		return nil, err
	}
	return o, nil
}

// Restart stops the operator, if it runs, and starts it again with the same options.
func (o *Operator) Restart(ctx context.Context) error {
	if !o.Exited() {
		if err := o.Stop(); err != nil {
			return fmt.Errorf("stopping the operator: %w\n%s", err, o.log.tail())
		}
	}
	return o.start(ctx)
}

// Log returns all that the operator has printed, across restarts.
func (o *Operator) Log() string { return o.log.String() }

// Probe asks one of the operator's probes, /healthz or /readyz, and returns nil if it passes.
func (o *Operator) Probe(ctx context.Context, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+o.HealthAddress+path, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It is only read.
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s", path, response.Status)
	}
	return nil
}

func (o *Operator) start(ctx context.Context) error {
	binary, err := Binary()
	if err != nil {
		return err
	}
	if o.HealthAddress, err = FreeAddress(ctx); err != nil {
		return err
	}
	args := append([]string{
		"operator", "--kubeconfig", o.Kubeconfig, "--health-probe-bind-address=" + o.HealthAddress, "--metrics-bind-address=0",
	}, o.options.Args...)
	var log io.Writer = &o.log
	if o.options.Output != nil {
		log = io.MultiWriter(log, o.options.Output)
	}
	// The administrator's kubeconfig must not be within its reach.
	env := append([]string{"KUBECONFIG=" + o.Kubeconfig}, o.options.Env...)
	if o.Process, err = o.cluster.StartProcess(log, env, binary, args...); err != nil {
		return err
	}
	err = poll(ctx, func(ctx context.Context) error {
		if o.Exited() {
			return nil
		}
		return o.Probe(ctx, "/healthz")
	})
	if err != nil || o.Exited() {
		o.Kill()
		return fmt.Errorf("the operator did not start (%w):\n%s", cmp.Or(err, o.err, errors.New("exit status 0")), o.log.tail())
	}
	return nil
}

// ApplyRBAC loads the ServiceAccounts, roles and bindings in the YAML files of a directory of the repository.
// What names no namespace goes to OperatorNamespace, as kustomize would have it.
func (c *Cluster) ApplyRBAC(ctx context.Context, dir string) error {
	paths, err := filepath.Glob(filepath.Join(c.root, dir, "*.yaml"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("no YAML file in %s", dir)
	}
	var objects []client.Object
	for _, path := range paths {
		if filepath.Base(path) == "kustomization.yaml" {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		decoded, err := Decode(text)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, object := range decoded {
			if u, ok := object.(*unstructured.Unstructured); ok && isRBAC(u) {
				defaultNamespaces(u)
				objects = append(objects, u)
			}
		}
	}
	return c.Load(ctx, objects...)
}

func isRBAC(object *unstructured.Unstructured) bool {
	return object.GroupVersionKind().Group == rbacv1.GroupName || object.GetKind() == rbacv1.ServiceAccountKind
}

func defaultNamespaces(object *unstructured.Unstructured) {
	if object.GetNamespace() == "" && !slices.Contains([]string{"ClusterRole", "ClusterRoleBinding"}, object.GetKind()) {
		object.SetNamespace(OperatorNamespace)
	}
	subjects, _ := object.Object["subjects"].([]any)
	for _, subject := range subjects {
		if fields, _ := subject.(map[string]any); stringIn(fields, "kind") == rbacv1.ServiceAccountKind && stringIn(fields, "namespace") == "" {
			fields["namespace"] = OperatorNamespace
		}
	}
}
