version: "2"
run:
  timeout: 10m
linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - errorlint
  - misspell
  - nilerr
  - unconvert
  exclusions:
    presets:
    - std-error-handling
    rules:
    # Clusters still store Cluster API's v1beta1.
    - linters: [staticcheck]
      text: 'SA1019: "sigs.k8s.io/cluster-api/api/.*/v1beta1" is deprecated'
issues:
  max-same-issues: 0
formatters:
  enable:
  - gofmt
