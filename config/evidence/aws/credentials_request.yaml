# OpenShift's Cloud Credential Operator, or ccoctl, answers this with the Secret that ../ec2 names.
apiVersion: cloudcredential.openshift.io/v1
kind: CredentialsRequest
metadata:
  name: machine-doctor
  namespace: openshift-cloud-credential-operator
spec:
  secretRef:
    namespace: machine-doctor
    name: machine-doctor-aws
  serviceAccountNames: [machine-doctor]
  providerSpec:
    apiVersion: cloudcredential.openshift.io/v1
    kind: AWSProviderSpec
    statementEntries:
    - effect: Allow
      action: [ec2:DescribeInstances, ec2:DescribeInstanceStatus, ec2:GetConsoleOutput]
      resource: "*"
