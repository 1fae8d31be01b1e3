# The last resort before an error is only quoted: one that states its cause in plain words, whoever wrote it.

- name: words-credentials
  fallback: true
  match: ['(?i)authentication failed|invalid (?:credentials|api key|user ?name or password)|(?:incorrect|wrong) (?:user ?name or )?password|unable to authenticate']
  # These are about a Kubernetes API server or a Node, and not about the provider.
  unless: &not-the-provider ['(?i)system:serviceaccount:|\bssh:|etcd(?:server| member| cluster)|evicting |to drain |(?:remote|workload) cluster|failed to convert|conversion|\.(?:k8s|x-k8s|openshift)\.io "[^"]*" is invalid']
  cause: CredentialsInvalid
  confidence: Medium
  summary: '{{or .provider "The provider"}} rejects the {{with .credentialsSecret}}credentials in Secret {{.}}{{else}}controller''s credentials{{end}}.'
  remediation:
  - {description: Store credentials that the provider accepts., repair: ReplaceCredentials}
  examples:
  - text: 'failed to list servers: unable to authenticate'
    source: &written model-written

- name: words-quota
  fallback: true
  match: ['(?i)quota.{0,60}(?:exceeded|reached|exhausted)|(?:exceed\w*|insufficient|over|out of|not enough) (?:\S+ ){0,5}?quota']
  unless: *not-the-provider
  cause: QuotaExceeded
  confidence: Medium
  summary: 'A quota at {{or .provider "the provider"}} is used up{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Free what the quota counts, or have it raised.
  examples:
  - {text: 'failed to create server: this request would exceed your instance quota', source: *written}

- name: words-permission
  fallback: true
  match: ['(?i)access (?:is )?denied|not authori[sz]ed to|(?:insufficient|missing|do(?:es)? not have(?: the)?(?: required)?) (?:permissions?|privileges?)|Request forbidden']
  unless: *not-the-provider
  cause: PermissionDenied
  confidence: Medium
  summary: '{{or .provider "The provider"}} denies a call by the controller{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Find the refused call in the provider's audit log, and allow it for the controller's identity.
  examples:
  - {text: 'failed to create server: insufficient permissions', source: *written}

- name: words-addresses
  fallback: true
  match: ['(?i)(?:no|not enough|insufficient|out of) (?:more |free |available )*IP(?:v4)?(?: address|s\b)']
  unless: ['(?i)no IP(?:v4)? address']
  cause: AddressesExhausted
  confidence: Medium
  summary: The machine's network has no free IP address.
  remediation:
  - description: Release addresses that are not in use, or widen the network's range.
  examples:
  - {text: 'failed to create port: not enough IP addresses left', source: *written}

- name: words-capacity
  fallback: true
  match: ['(?i)(?:insufficient|not enough|out of) (?:\w+ ){0,2}(?:capacity|resources|memory|disk space|storage|stock)']
  unless: ['(?i)InsufficientResources:? ?$|\d+/\d+ nodes are available']
  cause: CapacityUnavailable
  confidence: Medium
  transient: true
  summary: '{{or .provider "The provider"}} has no room for the instance{{with .error}}: {{.}}{{end}}.'
  remediation:
  - {description: 'Wait for capacity, or ask for less or for another place.', repair: EditSpec}
  examples:
  - {text: 'failed to create server: out of host capacity', source: *written}

- name: words-specification
  fallback: true
  match:
  - '(?i)(?:launch|creat|clon|provision|validat).*(?:\b(?:is|are) not (?:supported|compatible|valid)|does not support|\bis invalid\b|invalid (?:value|parameter|argument)|must be (?:specified|set|at least|between|one of|greater|less)|cannot both be set|mutually exclusive)'
  - '(?:api error |Code="|ERROR CODE: )(?:Invalid|Unsupported|Missing)\w+'
  - 'instance: (?:Invalid|Unsupported|Missing)[\w.]+: .*status code: 400'
  unless: *not-the-provider
  cause: InvalidConfiguration
  confidence: Medium
  summary: 'The machine''s specification is refused{{with .error}}: {{.}}{{end}}.'
  remediation:
  - {description: Correct the setting that the error names., repair: EditSpec}
  examples:
  - {text: 'error launching instance: The instance type does not support hibernation.', source: *written}
