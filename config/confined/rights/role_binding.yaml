apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: machine-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: machine-doctor
subjects:
- kind: ServiceAccount
  name: machine-doctor
  namespace: machine-doctor-team-a
