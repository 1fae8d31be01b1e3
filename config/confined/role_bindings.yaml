# One for each namespace in --namespaces. Through a RoleBinding, the role holds in that namespace only.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: machine-doctor-team-a
  namespace: team-a
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: machine-doctor
subjects:
- kind: ServiceAccount
  name: machine-doctor
  namespace: machine-doctor-team-a
