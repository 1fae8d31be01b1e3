package fleet

import (
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

const (
	hyperShiftVersion  = "hypershift.openshift.io/v1beta1"
	nodePoolAnnotation = "hypershift.openshift.io/nodePool"
)

// HostedCluster is a HostedCluster on AWS, and the Cluster in its control-plane namespace.
type HostedCluster struct {
	*Object
	Cluster *Cluster
}

// HostedCluster adds one that is available, in the namespace clusters.
func (w *World) HostedCluster(name string) *HostedCluster {
	h := &HostedCluster{Object: w.Add(hyperShiftVersion, "HostedCluster", "clusters", name, Long, `
{spec: {infraID: %[1]s-x7k2p, release: {image: "registry.example.com/release:4.19.6"}, pullSecret: {name: %[1]s-pull-secret}, sshKey: {name: %[1]s-ssh-key},
   etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume}}},
   networking: {clusterNetwork: [{cidr: 10.132.0.0/14}], serviceNetwork: [{cidr: 172.31.0.0/16}]},
   platform: {type: AWS, aws: {region: us-east-2, rolesRef: {nodePoolManagementARN: %[2]q, controlPlaneOperatorARN: %[3]q, imageRegistryARN: %[3]q,
     ingressARN: %[3]q, kubeCloudControllerARN: %[3]q, networkARN: %[3]q, storageARN: %[3]q}}},
   services: [{service: APIServer, servicePublishingStrategy: {type: LoadBalancer}}, {service: OAuthServer, servicePublishingStrategy: {type: Route}},
     {service: Konnectivity, servicePublishingStrategy: {type: Route}}, {service: Ignition, servicePublishingStrategy: {type: Route}}]},
 status: {ignitionEndpoint: ignition.%[1]s.example.com, kubeconfig: {name: %[1]s-admin-kubeconfig}}}`,
		name, "arn:aws:iam::123456789012:role/"+name+"-node-pool", "arn:aws:iam::123456789012:role/"+name)}
	h.Condition("Available", "True", "AsExpected", "", Long).Condition("IgnitionEndpointAvailable", "True", "AsExpected", "", Long)

	namespace := model.ControlPlaneNamespace(h.Ref())
	h.Cluster = w.cluster(namespace, name+"-x7k2p")
	h.Cluster.With(`metadata: {annotations: {hypershift.openshift.io/cluster: %s}}`, h.Ref().Path())
	h.Cluster.Core, h.Cluster.Provider = evidence.HostedCore(namespace), evidence.HostedProvider(namespace)
	w.Run(evidence.HyperShiftOperator, h.Cluster.Core, h.Cluster.Provider, evidence.HostedIgnitionServer(namespace), evidence.HostedApprover(namespace))
	return h
}

// NodePool is a NodePool.
type NodePool struct {
	*Object
	hosted   *HostedCluster
	replicas int
}

// NodePool adds one that has no Nodes, and nothing below it yet.
func (h *HostedCluster) NodePool(name string, replicas int) *NodePool {
	o := h.world.Add(hyperShiftVersion, "NodePool", h.GetNamespace(), name, Long, `{spec: {clusterName: %s, replicas: %d, management: {upgradeType: Replace},
		release: {image: "registry.example.com/release:4.19.6"}, platform: {type: AWS, aws: {instanceType: m6i.xlarge, subnet: {id: subnet-0a1b2c3d4e5f60718}}}},
		status: {replicas: 0}}`, h.GetName(), replicas)
	return &NodePool{o.Condition("ValidReleaseImage", "True", "AsExpected", "", Long), h, replicas}
}

// Deployment adds the MachineDeployment and the MachineSet that HyperShift makes for the NodePool.
func (n *NodePool) Deployment() *Pool {
	p := n.hosted.Cluster.Deployment(n.GetName(), n.replicas)
	for _, o := range []*Object{p.Object, p.Deployment} {
		o.SetAnnotations(map[string]string{nodePoolAnnotation: n.Ref().Path()})
	}
	return p
}
