# RBAC cannot match a name such as *-kubeconfig, so this allows every Secret. docs/security.md says how to narrow it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: machine-doctor-workload-clusters
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: machine-doctor-workload-clusters
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: machine-doctor-workload-clusters
subjects:
- kind: ServiceAccount
  name: machine-doctor
  namespace: machine-doctor
