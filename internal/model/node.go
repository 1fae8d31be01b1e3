package model

import "time"

// Node is a Node without its heartbeats.
type Node struct {
	Meta
	Instance
	Ready Condition
	// Machine is namespace/name of the Machine that the Node is linked to.
	Machine string
	// Uninitialised is set until the cloud controller has seen the Node.
	Uninitialised bool
	// Updating is set while the machine config daemon applies an update, which reboots the Node.
	Updating bool
	// Volumes are attached to a cordoned Node. They are left out otherwise, since they come and go with Pods.
	Volumes []string
}

// Keys implements Object.
func (n *Node) Keys() []Key {
	keys := []Key{Alias(KindNode, n.Name)}
	if n.Machine != "" {
		return keys // a linked Node is looked up by name
	}
	if n.ProviderID != "" {
		keys = append(keys, Alias(KindNode, n.ProviderID))
	}
	for _, address := range n.Addresses {
		keys = append(keys, Alias(KindNode, address))
	}
	return keys
}

// CSR is a kubelet's certificate signing request.
type CSR struct {
	Meta
	Node string
	// Serving tells the certificate for the kubelet's own API from its client certificate.
	Serving  bool
	Approved bool
	Denied   Condition
}

// Keys implements Object.
func (c *CSR) Keys() []Key { return []Key{Alias(KindCSR, c.Node)} }

// Pod is a Pod of a controller, or one that a drain has to evict.
type Pod struct {
	Meta
	Node string
	// Finished and Unevictable Pods (of a DaemonSet, or static) do not hold a drain.
	Finished, Unevictable bool
	GracePeriod           time.Duration
	Ready, Scheduled      Condition
	Containers            []Container
}

// Keys implements Object.
func (p *Pod) Keys() []Key { return []Key{{PodsOn, NodeRef(p.Node)}, All("", KindPod, p.Namespace)} }

// Container is the state of a container.
type Container struct {
	Name     string
	Init     bool
	Ready    bool
	Restarts int
	// Waiting is why the container does not run, such as CrashLoopBackOff.
	Waiting, WaitingMessage string
	// LastExit is how it last ended, such as OOMKilled.
	LastExit, LastExitMessage string
}

// Budget is a PodDisruptionBudget.
type Budget struct {
	Meta
	Selector                 string
	SelectsNothing           bool
	Allowed, Healthy, Needed int
}

// Keys implements Object.
func (b *Budget) Keys() []Key { return []Key{All(b.Group, b.Kind, b.Namespace)} }

// Covers reports whether the budget applies to a Pod.
func (b *Budget) Covers(pod *Pod) bool {
	return !b.SelectsNothing && b.Namespace == pod.Namespace && selects(b.Selector, pod.Labels)
}

// Workload is the Deployment or DaemonSet of a controller.
type Workload struct {
	Meta
	Selector string
	// Provider is the Cluster API provider that the Deployment runs, such as infrastructure-aws.
	Provider           string
	Desired, Available int
	Conditions         Conditions
}

// Keys implements Object.
func (w *Workload) Keys() []Key { return []Key{All(w.Group, w.Kind, "")} }

// Runs reports whether a Pod belongs to the workload.
func (w *Workload) Runs(pod *Pod) bool {
	return w.Namespace == pod.Namespace && w.Selector != "" && selects(w.Selector, pod.Labels)
}

// UninitialisedTaint stays on a Node until the cloud controller has given it a provider ID.
const UninitialisedTaint = "node.cloudprovider.kubernetes.io/uninitialized"
