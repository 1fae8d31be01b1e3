package adapt

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kcpv1beta1 "sigs.k8s.io/cluster-api/api/controlplane/kubeadm/v1beta1"
	kcpv1 "sigs.k8s.io/cluster-api/api/controlplane/kubeadm/v1beta2"
	clusterv1beta1 "sigs.k8s.io/cluster-api/api/core/v1beta1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// toV1beta2 converts a Cluster API v1beta1 object, and returns any other as it is. Upstream's functions leave
// references, initialisation and the old counters to its webhook, so those are completed here.
func toV1beta2(object runtime.Object) (runtime.Object, error) {
	switch in := object.(type) {
	case *clusterv1beta1.Machine:
		out := &clusterv1.Machine{}
		err := clusterv1beta1.Convert_v1beta1_Machine_To_v1beta2_Machine(in, out, nil)
		convertRefs(&in.Spec, &out.Spec)
		out.Status.Initialization.InfrastructureProvisioned = &in.Status.InfrastructureReady
		out.Status.Initialization.BootstrapDataSecretCreated = &in.Status.BootstrapReady
		return out, err
	case *clusterv1beta1.MachineSet:
		out := &clusterv1.MachineSet{}
		err := clusterv1beta1.Convert_v1beta1_MachineSet_To_v1beta2_MachineSet(in, out, nil)
		convertRefs(&in.Spec.Template.Spec, &out.Spec.Template.Spec)
		out.Status.ReadyReplicas = &in.Status.ReadyReplicas
		return out, err
	case *clusterv1beta1.MachineDeployment:
		out := &clusterv1.MachineDeployment{}
		err := clusterv1beta1.Convert_v1beta1_MachineDeployment_To_v1beta2_MachineDeployment(in, out, nil)
		convertRefs(&in.Spec.Template.Spec, &out.Spec.Template.Spec)
		out.Spec.Paused = &in.Spec.Paused
		out.Status.ReadyReplicas, out.Status.UpToDateReplicas = &in.Status.ReadyReplicas, &in.Status.UpdatedReplicas
		return out, err
	case *kcpv1beta1.KubeadmControlPlane:
		out := &kcpv1.KubeadmControlPlane{}
		err := kcpv1beta1.Convert_v1beta1_KubeadmControlPlane_To_v1beta2_KubeadmControlPlane(in, out, nil)
		out.Spec.MachineTemplate.Spec.InfrastructureRef = convertRef(&in.Spec.MachineTemplate.InfrastructureRef)
		out.Status.ReadyReplicas, out.Status.UpToDateReplicas = &in.Status.ReadyReplicas, &in.Status.UpdatedReplicas
		return out, err
	case *clusterv1beta1.Cluster:
		out := &clusterv1.Cluster{}
		err := clusterv1beta1.Convert_v1beta1_Cluster_To_v1beta2_Cluster(in, out, nil)
		out.Spec.InfrastructureRef, out.Spec.ControlPlaneRef = convertRef(in.Spec.InfrastructureRef), convertRef(in.Spec.ControlPlaneRef)
		out.Spec.Paused = &in.Spec.Paused
		out.Status.Initialization.InfrastructureProvisioned = &in.Status.InfrastructureReady
		out.Status.Initialization.ControlPlaneInitialized = &in.Status.ControlPlaneReady
		return out, err
	case *clusterv1beta1.MachineHealthCheck:
		out := &clusterv1.MachineHealthCheck{}
		return out, clusterv1beta1.Convert_v1beta1_MachineHealthCheck_To_v1beta2_MachineHealthCheck(in, out, nil)
	}
	return object, nil
}

func convertRefs(in *clusterv1beta1.MachineSpec, out *clusterv1.MachineSpec) {
	out.InfrastructureRef, out.Bootstrap.ConfigRef = convertRef(&in.InfrastructureRef), convertRef(in.Bootstrap.ConfigRef)
}

func convertRef(ref *corev1.ObjectReference) clusterv1.ContractVersionedObjectReference {
	if ref == nil {
		return clusterv1.ContractVersionedObjectReference{}
	}
	return clusterv1.ContractVersionedObjectReference{APIGroup: groupOf(ref.APIVersion), Kind: ref.Kind, Name: ref.Name}
}
