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
formatters:
  enable:
  - gofmt
