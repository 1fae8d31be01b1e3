# The operator's ClusterRole as a Role, for an instance that is confined to some namespaces.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../rbac
patches:
- target: {kind: ServiceAccount|Role|RoleBinding|ClusterRoleBinding}
  patch: "{$patch: delete, kind: Any, metadata: {name: any}}"
- target: {name: machine-doctor-metrics-auth}
  patch: "{$patch: delete, kind: Any, metadata: {name: any}}"
- target: {kind: ClusterRole}
  patch: |
    - {op: replace, path: /kind, value: Role}
