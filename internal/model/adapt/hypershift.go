package adapt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	hyperv1 "github.com/openshift/hypershift/api/hypershift/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

const (
	nodePoolAnnotation      = "hypershift.openshift.io/nodePool"
	hostedClusterAnnotation = "hypershift.openshift.io/cluster"
)

// nodePoolOf reads the link to a NodePool. Anyone can write an annotation, so it counts only in a namespace that
// could be the control-plane namespace of a cluster beside that NodePool.
func nodePoolOf(object metav1.Object) model.Ref {
	pool := refAt(model.HyperShiftGroup, model.KindNodePool, object.GetAnnotations()[nodePoolAnnotation])
	if !strings.HasPrefix(object.GetNamespace(), pool.Namespace+"-") {
		return model.Ref{}
	}
	return pool
}

func hostedCluster(meta model.Meta, in *hyperv1.HostedCluster) *model.HostedCluster {
	meta.ClusterName = meta.Name
	pauseUntil(&meta, in.Spec.PausedUntil)
	h := &model.HostedCluster{
		Meta: meta, Platform: platformOf(string(in.Spec.Platform.Type)), InfraID: in.Spec.InfraID, ID: in.Spec.ClusterID,
		SSHKeySecret:     in.Spec.SSHKey.Name,
		IgnitionEndpoint: in.Status.IgnitionEndpoint,
		// Those of the cluster's version change all through an upgrade, and would wake every machine.
		Conditions: conditions(slices.DeleteFunc(slices.Clone(in.Status.Conditions), func(c metav1.Condition) bool { return strings.HasPrefix(c.Type, "ClusterVersion") })),
	}
	if aws := in.Spec.Platform.AWS; aws != nil {
		h.Region, h.NodePoolRole = aws.Region, aws.RolesRef.NodePoolManagementARN
	}
	if in.Status.KubeConfig != nil {
		h.KubeconfigSecret = in.Status.KubeConfig.Name
	}
	if version := in.Status.Version; version != nil {
		h.Installed = slices.ContainsFunc(version.History, func(u configv1.UpdateHistory) bool { return u.State == configv1.CompletedUpdate })
	}
	return h
}

// prerequisites are the conditions, besides the validations, without which HyperShift makes no machines.
var prerequisites = []string{
	hyperv1.NodePoolAWSSecurityGroupAvailableConditionType, hyperv1.NodePoolUpdateManagementEnabledConditionType, string(hyperv1.IgnitionEndpointAvailable),
}

func nodePool(meta model.Meta, in *hyperv1.NodePool) *model.Pool {
	meta.ClusterName = in.Spec.ClusterName
	meta.Parent = refIn(meta.Group, model.KindHostedCluster, meta.Namespace, in.Spec.ClusterName)
	pauseUntil(&meta, in.Spec.PausedUntil)
	management := in.Spec.Management
	p := &model.Pool{PoolOutline: model.PoolOutline{
		Meta: meta, API: v1alpha1.HyperShift, NodePool: meta.Ref, Spec: model.ProviderSpec{Platform: platformOf(string(in.Spec.Platform.Type))},
		InPlace:  management.UpgradeType == hyperv1.UpgradeTypeInPlace,
		Passive:  management.Replace != nil && management.Replace.Strategy == hyperv1.UpgradeStrategyOnDelete,
		Inactive: in.Spec.Platform.Type == hyperv1.NonePlatform || in.Spec.Platform.Type == hyperv1.IBMCloudPlatform,
	}}
	if aws := in.Spec.Platform.AWS; aws != nil {
		p.Spec.InstanceType, p.Spec.Image, p.Spec.Subnet = aws.InstanceType, aws.AMI, text(aws.Subnet.ID)
		if aws.RootVolume != nil {
			p.Spec.EncryptionKey = aws.RootVolume.EncryptionKey
		}
	}
	progress := model.PoolProgress{Desired: count(in.Spec.Replicas), Replicas: int(in.Status.Replicas), Ready: int(in.Status.Replicas)}
	if scaling := in.Spec.AutoScaling; scaling != nil {
		progress.Desired = max(int(scaling.Min), progress.Replicas)
	}
	var observed int64
	for _, c := range in.Status.Conditions {
		adapted := condition(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
		progress.Conditions, observed = append(progress.Conditions, adapted), max(observed, c.ObservedGeneration)
		if adapted.False() && (strings.HasPrefix(c.Type, "Valid") || slices.Contains(prerequisites, c.Type)) {
			p.Invalid = append(p.Invalid, adapted)
		}
	}
	p.IgnitionReached = progress.Conditions.Get(hyperv1.NodePoolReachedIgnitionEndpoint)
	p.PoolProgress = observing(in, observed, progress)
	return p
}

// pauseUntil reads pausedUntil, which is a boolean or a time.
func pauseUntil(meta *model.Meta, until *string) {
	forever, _ := strconv.ParseBool(cmp.Or(text(until), "false"))
	end, err := time.Parse(time.RFC3339, text(until))
	if meta.PausedBy = ""; forever || err == nil {
		meta.PausedBy, meta.PausedUntil = model.PausedUntilField, end.UTC()
	}
}
