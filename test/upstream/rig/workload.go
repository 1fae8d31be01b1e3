package rig

import (
	"context"
	"errors"
	"testing"

	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The workload of GuardNode.
const (
	WorkloadNamespace = "shop"
	WorkloadName      = "checkout"
	BudgetName        = "checkout-budget"
)

// GuardNode runs a Deployment of one Pod on a Node, under a disruption budget that allows no eviction.
func (r *Rig) GuardNode(t *testing.T, node string) {
	t.Helper()
	r.Apply(t, `
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %[1]s, name: %[2]s}
spec:
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec: {nodeName: %[4]s, containers: [{name: app, image: registry.invalid/app}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {namespace: %[1]s, name: %[3]s}
spec: {minAvailable: 1, selector: {matchLabels: {app: %[2]s}}}
`, WorkloadNamespace, WorkloadName, BudgetName, node)
	Await(t, func(ctx context.Context) error {
		var budget policyv1.PodDisruptionBudget
		if err := r.Client.Get(ctx, client.ObjectKey{Namespace: WorkloadNamespace, Name: BudgetName}, &budget); err != nil {
			return err
		}
		if budget.Status.CurrentHealthy != 1 {
			return errors.New("the guarded Pod does not run")
		}
		return nil
	})
}
