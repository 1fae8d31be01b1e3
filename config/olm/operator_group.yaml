# With no target namespaces, it selects all.
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: machine-doctor
  namespace: machine-doctor
