apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: machine-doctor
  namespace: machine-doctor
spec:
  name: machine-doctor
  channel: stable
  source: machine-doctor
  sourceNamespace: machine-doctor
  installPlanApproval: Automatic
