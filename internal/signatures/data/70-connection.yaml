# What Go's HTTP client and any provider's API say. These follow the providers' own files, whose codes say more.

- name: provider-proxy
  match: ['proxyconnect tcp|Proxy Authentication Required', '(?:Get|Post|Put|Delete) "?https://[^\s"]+"?: (?:Forbidden|Bad Gateway|Service Unavailable)\b']
  # A call to a Kubernetes API server or to the instance metadata service is no call to the provider.
  unless: &not-the-provider ['https?://[^/\s"]+/(?:api/v1/|apis/|api\?|apis\?|version\b|healthz|readyz|\?timeout=)|169\.254\.169\.254|etcd(?:server| (?:member|cluster|client))|(?:remote|workload) cluster|evicting |to drain ']
  extract: &target ['(?:Get|Post|Put|Patch|Delete|Head) "?https?://(?P<target>[\w.-]+)', 'lookup (?P<target>[\w.-]*\w)']
  cause: ProviderUnreachable
  transient: true
  summary: The proxy does not pass the controller's calls to {{or .target .provider "the provider"}}.
  remediation:
  - description: Have the proxy allow {{or .target "the provider's API"}}, or add that name to noProxy.
  - description: Read the cluster's proxy settings.
    command: '{{.cli}} get proxy.config.openshift.io cluster -o yaml'
    apis: [MachineAPI, HyperShift]
  examples:
  - text: 'Post "https://ec2.us-east-1.amazonaws.com/": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout'
    source: &recalled model-written, after the known wording of Go and the providers' SDKs
    facts: {target: ec2.us-east-1.amazonaws.com}

- name: provider-certificate
  match: ['x509: (?:certificate|cannot validate|"[^"]*" certificate)|tls: failed to verify certificate|thumbprint does not match|server gave HTTP response to HTTPS client|first record does not look like a TLS']
  unless: *not-the-provider
  extract: *target
  cause: ProviderUnreachable
  summary: The controller does not trust the TLS certificate of {{or .target .server .provider "the provider"}}.
  remediation:
  - description: Check the certificate's issuer, names and dates.
    command: openssl s_client -showcerts -connect {{.target}}:443 </dev/null
  - description: Renew the certificate if it has expired or lacks the name. Otherwise add its authority to the controller's trusted bundle, or update the pinned thumbprint.
  examples:
  - {text: 'Post "https://vc.example.com/sdk": tls: failed to verify certificate: x509: certificate signed by unknown authority', source: *recalled, facts: {target: vc.example.com}}

- name: provider-dns
  match: ['lookup (?P<target>[\w.-]*\w)\.?(?: on \S+)?: (?:no such host|server misbehaving|read udp|dial udp|i/o timeout|Temporary failure)']
  unless: *not-the-provider
  cause: ProviderUnreachable
  transient: true
  summary: The controller cannot resolve {{or .target "the name of the provider's API"}}.
  remediation:
  - description: Check the name for a typing error, and that the cluster's DNS and its upstream servers resolve it.
    command: nslookup {{.target}}
  examples:
  - {text: 'Post "https://pc.example.com:9440/api/nutanix/v3/vms/list": dial tcp: lookup pc.example.com on 172.30.0.10:53: no such host', source: *recalled, facts: {target: pc.example.com}}

- name: provider-connection
  match:
  - 'dial tcp \S+ (?:connect: |i/o timeout)|TLS handshake timeout|Client\.Timeout exceeded|connection reset by peer|timeout awaiting response headers|RequestError: send request failed|request send failed'
  - '(?:Get|Post|Put|Patch|Delete|Head) "?https?://[^\s"]+"?: (?:context deadline exceeded|(?:unexpected )?EOF|http2: |net/http: |(?:read|write|dial) tcp)'
  unless: *not-the-provider
  extract: *target
  cause: ProviderUnreachable
  transient: true
  summary: The controller cannot connect to {{or .provider "the provider"}}{{with or .target .server}} at {{.}}{{end}}.
  remediation:
  - description: Check that {{or .target .server "the provider's API"}} is up, and that routes, firewalls and network policies let the controller's Pod reach it.
  examples:
  - {text: 'error setting up new vSphere SOAP client: Post "https://vc.example.com/sdk": dial tcp 10.0.0.5:443: i/o timeout', source: *recalled, facts: {target: vc.example.com}}
  - text: 'Task.WaitForResult: Post "https://172.28.1.10/sdk": net/http: timeout awaiting response headers'
    source: shortened from https://github.com/yunionio/cloudpods/issues/16868

- name: provider-status-401
  match: ['(?i)status ?code[:=] ?401\b|401 Unauthorized|but got 401 instead']
  unless: *not-the-provider
  cause: CredentialsInvalid
  summary: '{{or .provider "The provider"}} rejects the {{with .credentialsSecret}}credentials in Secret {{.}}{{else}}controller''s credentials{{end}}.'
  remediation:
  - {description: Store credentials that the provider accepts., repair: ReplaceCredentials}
  examples:
  - {text: 'failed to list servers: 401 Unauthorized', source: *recalled}

- name: provider-status-403
  match: ['(?i)status ?code[:=] ?403\b|403 Forbidden|but got 403 instead|googleapi: Error 403']
  unless: *not-the-provider
  cause: PermissionDenied
  confidence: Medium
  summary: '{{or .provider "The provider"}} forbids a call by the controller{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Find the refused call in the provider's audit log, and allow it for the controller's identity.
  examples:
  - {text: 'failed to reconcile tags: POST https://vc.example.com/rest/com/vmware/cis/tagging/tag-association: 403 Forbidden', source: *recalled}

- name: provider-status-429
  match: ['(?i)status ?code[:=] ?429\b|429 Too Many Requests|but got 429 instead|googleapi: Error 429|rate limit (?:exceeded|reached)|Too many requests have been sent']
  # Azure also answers 429 while another change to the same network runs.
  unless: ['RetryableError|https?://[^/\s"]+/(?:api/v1/|apis/)|evicting |to drain ']
  cause: ProviderThrottled
  transient: true
  summary: '{{or .provider "The provider"}} keeps rate-limiting the controller''s calls.'
  remediation:
  - description: Slow down the other clients of the account, scale in smaller steps, or have the rate limit raised.
  examples:
  - {text: 'status: 429 TOO MANY REQUESTS, error-response: {}', source: *recalled}

- name: provider-status-5xx
  match:
  - '(?i)(?:status ?code[:=] ?|RESPONSE |googleapi: (?:Error|got HTTP response code) |but got )50[0234]\b'
  - (?i)500 Internal Server Error|502 (?:Bad Gateway|Proxy Error)|503 Service (?:Temporarily )?Unavailable|504 Gateway Time-?out|The service is currently unable to handle the request
  - '(?:^|: )Internal Server Error|INTERNAL_ERROR: |currently unable to fulfill the request|(?:Code="|ERROR CODE: |api error )(?:InternalError|InternalFailure|InternalServerError|InternalExecutionError|InternalOperationError|ServiceUnavailable|GatewayTimeout|Unavailable)\b|\]\[50[0234]\] pcloud|status: 50[0234] '
  - 'InternalFailure: '
  unless: *not-the-provider
  cause: ProviderUnreachable
  transient: true
  summary: '{{or .provider "The provider"}} keeps answering with a server error.'
  remediation:
  - description: Check the health of the provider's API and of any proxy before it. The controller retries by itself.
  examples:
  - {text: 'POST "/sdk": 503 Service Unavailable', source: *recalled}
  - text: 'Error creating instance: error creating server bastions-1: Internal Server Error'
    source: shortened from https://github.com/kubernetes/kops/issues/7775
  - text: 'error waiting for vm (c777addc) to create: error_detail: INTERNAL_ERROR: Internal Server Error., progress_message: create_vm'
    source: shortened from https://github.com/openshift/windows-machine-config-operator/pull/1778
  - text: 'failed to list vpc regions: The system is currently unable to fulfill the request. Please retry. If the failure persists, contact support and provide the trace value from this error.'
    source: shortened from https://github.com/kubernetes-sigs/cluster-api-provider-ibmcloud/issues/2106
