apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- bases/diagnosis.machinedoctor.io_diagnosispolicies.yaml
- bases/diagnosis.machinedoctor.io_machinediagnoses.yaml
