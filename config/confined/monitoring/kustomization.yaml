# The instance's alerts. Apply it by itself, where there is a Prometheus operator.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: machine-doctor-team-a
resources:
- ../../monitoring
patches:
- target: {kind: ClusterRoleBinding}
  patch: |
    - {op: replace, path: /metadata/name, value: machine-doctor-team-a-metrics-reader}
