apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: machine-doctor-leader-election
  namespace: machine-doctor
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: machine-doctor-leader-election
  namespace: machine-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: machine-doctor-leader-election
subjects:
- kind: ServiceAccount
  name: machine-doctor
  namespace: machine-doctor
