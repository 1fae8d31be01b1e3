apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: machine-doctor-aws
  namespace: machine-doctor
rules:
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [machine-doctor-aws]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: machine-doctor-aws
  namespace: machine-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: machine-doctor-aws
subjects:
- kind: ServiceAccount
  name: machine-doctor
  namespace: machine-doctor
