# The operator writes these. One that is made by hand, for no subject, is removed.
apiVersion: diagnosis.machinedoctor.io/v1alpha1
kind: MachineDiagnosis
metadata:
  name: machine-demo-master-3
spec:
  subject:
    apiGroup: machine.openshift.io
    kind: Machine
    name: demo-master-3
