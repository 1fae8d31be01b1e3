package clusterapi

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/machine-doctor/machine-doctor/test/testbed"
	"github.com/machine-doctor/machine-doctor/test/upstream/rig"
)

// webhooks are a manager's admission webhooks, as upstream configures them, at a loopback address.
type webhooks struct{ envtest.WebhookInstallOptions }

// prepareWebhooks keeps the webhooks of a module's manifest that are for the given resources.
func prepareWebhooks(t *testing.T, module, manifest string, resources ...string) *webhooks {
	t.Helper()
	dir, err := testbed.ModuleDir(t.Context(), module)
	rig.Must(t, err)
	w := &webhooks{envtest.WebhookInstallOptions{Paths: []string{filepath.Join(dir, manifest)}, LocalServingHost: "127.0.0.1"}}
	rig.Must(t, w.PrepWithoutInstalling())
	t.Cleanup(func() { rig.Must(t, w.Cleanup()) })

	other := func(rules []admissionv1.RuleWithOperations) bool {
		return !slices.Contains(resources, rules[0].Resources[0])
	}
	// Both modules leave the naming to kustomize.
	prefix := resources[0] + "-"
	for _, config := range w.MutatingWebhooks {
		config.Name = prefix + config.Name
		config.Webhooks = slices.DeleteFunc(config.Webhooks, func(h admissionv1.MutatingWebhook) bool { return other(h.Rules) })
	}
	for _, config := range w.ValidatingWebhooks {
		config.Name = prefix + config.Name
		config.Webhooks = slices.DeleteFunc(config.Webhooks, func(h admissionv1.ValidatingWebhook) bool { return other(h.Rules) })
	}
	return w
}

func (w *webhooks) args() []string {
	return []string{fmt.Sprint("--webhook-port=", w.LocalServingPort), "--webhook-cert-dir=" + w.LocalServingCertDir}
}

// awaitServer waits until the manager listens. Until then every write to its resources fails.
func (w *webhooks) awaitServer(t *testing.T, r *rig.Rig) {
	t.Helper()
	rig.Await(t, func(ctx context.Context) error {
		r.CheckPrograms(t)
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(w.LocalServingHost, strconv.Itoa(w.LocalServingPort)))
		if err != nil {
			return err
		}
		return connection.Close()
	})
}
