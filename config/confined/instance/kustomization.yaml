apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: machine-doctor-team-a
resources:
- ../../default
- cluster_role.yaml
patches:
- target: {kind: Deployment}
  patch: |
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--namespaces=team-a"}
# Across the cluster it may read only the kinds that have no namespace.
- target: {kind: ClusterRole, name: machine-doctor}
  patch: "{$patch: delete, kind: Any, metadata: {name: any}}"
- target: {kind: ClusterRoleBinding, name: machine-doctor}
  patch: |
    - {op: replace, path: /metadata/name, value: machine-doctor-team-a}
    - {op: replace, path: /roleRef/name, value: machine-doctor-cluster-scoped}
- target: {kind: ClusterRoleBinding, name: machine-doctor-metrics-auth}
  patch: |
    - {op: replace, path: /metadata/name, value: machine-doctor-team-a-metrics-auth}
