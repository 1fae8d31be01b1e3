apiVersion: diagnosis.machinedoctor.io/v1alpha1
kind: DiagnosisPolicy
metadata:
  name: cluster
spec:
  deadlines:
  - platforms: [BareMetal]
    stages:
      Join: 90m
