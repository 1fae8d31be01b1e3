# An instance that diagnoses the namespace team-a only, and runs in machine-doctor-team-a.
# Copy this folder for each instance, and replace team-a in all its files.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- instance
- rights
