package rules

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/lru"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/policy"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// Lineage is where a subject belongs.
type Lineage struct {
	// Cluster is the HostedCluster or Cluster, or OpenShift's infrastructure name in the Machine API's namespace.
	Cluster, ClusterNamespace string
	// ClusterID is OpenShift's ID of the cluster, where it is known.
	ClusterID string
	// Pool names the outermost pool.
	Pool         string
	ControlPlane bool
	Platform     api.Platform
	// Ancestors are the pools and clusters above the subject, the nearest first.
	Ancestors []*model.Meta
	// Labels are those of the diagnosis. They are shared, and must not be changed.
	Labels map[string]string
}

// Selectable is the subject as a policy sees it.
func (l Lineage) Selectable(meta *model.Meta) policy.Subject {
	return policy.Subject{Platform: l.Platform, Namespace: meta.Namespace, Labels: meta.Labels, DiagnosisLabels: l.Labels, Ancestors: l.Ancestors}
}

// trace walks from the subject up to its cluster. It reads no pool's counters.
func (s *subject) trace() {
	l := &s.out.Lineage
	var nodePool model.Ref
	switch o := s.object.(type) {
	case *model.Machine:
		s.api, nodePool, l.ControlPlane, l.Platform = o.API, o.NodePool, o.ControlPlane, o.Spec.Platform
	case *model.Pool:
		s.api, nodePool, l.ControlPlane, l.Platform = o.API, o.NodePool, o.ControlPlane, o.Spec.Platform
		s.outermost, l.Pool = &o.PoolOutline, o.Name
	case *model.HostedCluster:
		s.api, s.hosted, l.Platform = api.HyperShift, o, o.Platform
	case *model.ProviderObject:
		s.api, l.Platform = api.ClusterAPI, o.Spec.Platform
	}

	const deepest = 4 // owner references can form a circle
	for parent := s.meta.Parent; !parent.IsZero() && Depth(parent) > 0 && len(l.Ancestors) < deepest; {
		if parent.Kind == model.KindHostedCluster {
			if s.hosted = evidence.Get[*model.HostedCluster](s.view, parent); s.hosted != nil {
				l.Ancestors = append(l.Ancestors, &s.hosted.Meta)
			}
			break
		}
		outline := s.view.Outline(parent)
		switch {
		case outline == nil && parent.Kind != model.KindNodePool && !nodePool.IsZero():
			l.Pool, parent = parent.Name, nodePool // an export may lack the pools between
			continue
		case outline == nil:
			l.Pool, parent = parent.Name, model.Ref{}
			continue
		case outline.Kind == model.KindNodePool && !Adopts(outline, s.meta):
			parent = model.Ref{}
			continue
		}
		s.outermost, l.Pool, parent = outline, outline.Name, outline.Parent
		l.Ancestors, nodePool = append(l.Ancestors, &outline.Meta), cmp.Or(nodePool, outline.NodePool)
	}
	if !nodePool.IsZero() {
		s.api = api.HyperShift
	}
	s.traceCluster()

	if s.cli = remedy.Kubectl; s.api != api.ClusterAPI || strings.HasPrefix(s.meta.Namespace, "openshift-") {
		s.cli = remedy.OC
	}
	l.Labels = l.labels()
}

// recentLabels lets the machines of a pool share one map.
var recentLabels = lru.New(2048)

func (l *Lineage) labels() map[string]string {
	key := [...]string{l.Cluster, l.ClusterNamespace, l.Pool}
	recent, _ := recentLabels.Get(key)
	labels, known := recent.(map[string]string)
	if known {
		return labels
	}
	labels = map[string]string{}
	for label, value := range map[string]string{api.ClusterLabel: l.Cluster, api.ClusterNamespaceLabel: l.ClusterNamespace, api.PoolLabel: l.Pool} {
		if value = model.Shorten(value, validation.LabelValueMaxLength); value != "" && len(validation.IsValidLabelValue(value)) == 0 {
			labels[label] = value
		}
	}
	recentLabels.Add(key, labels)
	return labels
}

func (s *subject) traceCluster() {
	l := &s.out.Lineage
	l.Cluster, l.ClusterNamespace = s.meta.ClusterName, s.meta.Namespace
	if s.meta.Group != model.MachineAPIGroup && s.meta.Group != model.HyperShiftGroup {
		if s.cluster = evidence.Get[*model.Cluster](s.view, s.meta.ClusterRef()); s.cluster != nil {
			l.Ancestors = append(l.Ancestors, &s.cluster.Meta)
			if hosted := s.cluster.HostedCluster; s.hosted == nil && model.ControlPlaneNamespace(hosted) == s.meta.Namespace {
				if s.hosted = evidence.Get[*model.HostedCluster](s.view, hosted); s.hosted != nil {
					s.api, l.Ancestors = api.HyperShift, append(l.Ancestors, &s.hosted.Meta)
				}
			}
		}
	}
	switch {
	case s.hosted != nil:
		l.Cluster, l.ClusterNamespace, l.ClusterID = s.hosted.Name, s.hosted.Namespace, s.hosted.ID
		l.Platform = cmp.Or(l.Platform, s.hosted.Platform)
	case s.meta.Namespace == model.MachineAPINamespace || s.meta.Namespace == model.ClusterAPINamespace:
		l.ClusterNamespace = model.MachineAPINamespace
		if version := evidence.Get[*model.ClusterVersion](s.view, model.ClusterVersionRef); version != nil {
			l.ClusterID = version.ID
		}
	}
}

// Adopts reports whether an object that names a NodePool is in the control-plane namespace of that pool's cluster.
func Adopts(nodePool *model.PoolOutline, object *model.Meta) bool {
	return object.Namespace == model.ControlPlaneNamespace(nodePool.Parent)
}
