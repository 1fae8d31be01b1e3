apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: machine-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: machine-doctor
subjects:
- kind: ServiceAccount
  name: machine-doctor
  namespace: machine-doctor
