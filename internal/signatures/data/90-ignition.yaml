# Ignition 0.x (config v2) leaves the URL of a failed GET unquoted, and 2.x (config v3) quotes it.

- name: ignition-certificate
  origin: Boot
  match: ['GET error: .*(?:x509: |tls: failed to verify)']
  unless: [certificate has expired or is not yet valid]
  extract: &endpoint ['Get "?https?://(?P<endpoint>[\w.-]+|\[[0-9a-f:]+\])']
  cause: IgnitionRejected
  summary: The instance does not trust the certificate of the ignition endpoint{{with .endpoint}} {{.}}{{end}}.
  remediation:
  - description: Compare the certificate that the endpoint serves with the authority in the user-data Secret{{with .userDataSecret}} {{.}}{{end}}. A proxy or load balancer before it must pass TLS through.
  - &replace {description: 'Ignition reads its user data only once, so replace the machine after a change to it.'}
  examples:
  - text: 'ignition[812]: GET error: Get "https://api-int.demo.example.com:22623/config/worker": tls: failed to verify certificate: x509: certificate signed by unknown authority'
    source: &ignition reconstructed from coreos/ignition internal/resource/http.go
    facts: {endpoint: api-int.demo.example.com}

- name: ignition-certificate-dates
  origin: Boot
  match: ['GET error: .*certificate has expired or is not yet valid']
  extract: *endpoint
  cause: IgnitionRejected
  summary: The certificate of the ignition endpoint{{with .endpoint}} {{.}}{{end}} has expired, or the instance's clock is wrong.
  remediation:
  - description: Compare the two times in the error. Correct the host's clock if it is wrong, and otherwise renew the endpoint's certificate.
  examples:
  - {text: 'ignition[701]: GET error: Get https://api-int.demo.example.com:22623/config/worker: x509: certificate has expired or is not yet valid', source: *ignition, facts: {endpoint: api-int.demo.example.com}}

- name: ignition-config-version
  origin: Boot
  match: ['(?i)ignition.*(?:unsupported config version|invalid config version)', 'failed to (?:fetch|acquire) config: (?:unsupported|invalid) config version']
  cause: IgnitionRejected
  summary: The boot image's Ignition does not support the version of the config; the image is too old or too new.
  remediation:
  - {description: 'Use a boot image of the cluster''s release{{with .image}} in place of {{.}}{{end}}, and user data of a version that it reads.', repair: EditSpec}
  - *replace
  examples:
  - {text: 'ignition[690]: failed to fetch config: unsupported config version', source: &engine reconstructed from coreos/ignition internal/exec/engine.go}
  - text: '[    5.8720[    6.141473] ignition[637]: failed to fetch config: unsupported config version'
    source: shortened from https://github.com/okd-project/okd/issues/98

- name: ignition-511
  origin: Boot
  match: ['GET result: Network Authentication Required']
  cause: IgnitionRejected
  transient: true
  summary: The ignition server answers 511; it does not know the instance's token or has no payload for it.
  remediation:
  - &server-log
    description: Read the ignition server's log for the reason.
    command: '{{.cli}} logs -n {{.namespace}} -l app=ignition-server --tail=200'
    apis: [HyperShift]
  - description: If the token has expired, replace the machine, so that it boots with a current one.
  examples:
  - {text: 'ignition[812]: GET result: Network Authentication Required', source: *ignition}

- name: ignition-status
  origin: Boot
  match: ['GET result: (?P<status>Unauthorized|Forbidden|Bad Request|Not Found|Not Acceptable|Internal Server Error)']
  cause: IgnitionRejected
  transient: true
  summary: The ignition endpoint{{with .endpoint}} {{.}}{{end}} answers {{or .status "with an error"}} in place of a config.
  remediation:
  - *server-log
  - &mcs-log
    description: Read the log of machine-config-server, and check that the user data names a MachineConfigPool that exists.
    command: '{{.cli}} logs -n openshift-machine-config-operator -l k8s-app=machine-config-server -c machine-config-server --tail=200'
    apis: [MachineAPI]
  - description: Check that the URL in the user data is right, and that any token in it is current.
  examples:
  - {text: 'ignition[812]: GET result: Internal Server Error', source: *ignition, facts: {status: Internal Server Error}}
  - text: 'ignition[xxx]: GET result: Internal Server Error'
    source: shortened from https://github.com/redhat-cop/ocp4-helpernode/issues/172

- name: ignition-endpoint-down
  origin: Boot
  match: ['GET result: (?:Service Unavailable|Bad Gateway|Gateway Timeout)']
  cause: IgnitionUnreachable
  transient: true
  summary: The load balancer or proxy before the ignition endpoint{{with .endpoint}} {{.}}{{end}} reaches no server.
  remediation:
  - description: Check that the ignition servers run, and that the load balancer counts them as healthy.
  - *server-log
  - *mcs-log
  examples:
  - {text: 'ignition[812]: GET result: Service Unavailable', source: *ignition}

# The first tries of every boot fail like this, until the network is up. Another error says more.
- name: ignition-no-network
  origin: Boot
  fallback: true
  match: ['(?:GET|PUT) error: .*(?:network is unreachable|on (?:\[::1\]|127\.0\.0\.1):53|169\.254\.169\.254|metadata\.google\.internal)']
  cause: IgnitionUnreachable
  transient: true
  summary: The instance has no working network, so it cannot fetch its ignition config.
  remediation:
  - description: Check that the instance gets an address, a route and a DNS server on {{or .network .subnet "its network"}}, by DHCP or from its static settings.
  examples:
  - {text: 'ignition[690]: GET error: Get "https://api-int.demo.example.com:22623/config/worker": dial tcp: lookup api-int.demo.example.com on [::1]:53: read udp [::1]:4000->[::1]:53: read: connection refused', source: *ignition}
  - text: 'ignition[600]: GET error: Get "https://192.168.0.65:22623/config/worker": dial tcp 192.168.0.65:22623: connect: network is unreachable'
    source: shortened from https://github.com/okd-project/okd/issues/783

- name: ignition-dns
  origin: Boot
  match: ['GET error: .*lookup (?P<endpoint>[\w.-]*\w)']
  unless: &no-network ['network is unreachable|on (?:\[::1\]|127\.0\.0\.1):53|169\.254\.169\.254|metadata\.google\.internal']
  cause: IgnitionUnreachable
  transient: true
  summary: The instance cannot resolve the ignition endpoint{{with .endpoint}} {{.}}{{end}}.
  remediation:
  - description: From the instance's network, check that the name resolves. Add its DNS record, or link the private zone to that network.
    command: nslookup {{.endpoint}}
  examples:
  - {text: 'ignition[812]: GET error: Get "https://ignition.demo.example.com/ignition": dial tcp: lookup ignition.demo.example.com on 10.0.0.2:53: no such host', source: *ignition, facts: {endpoint: ignition.demo.example.com}}

- name: ignition-no-answer
  origin: Boot
  match: ['GET error: .*timeout awaiting response headers']
  unless: *no-network
  extract: *endpoint
  cause: IgnitionUnreachable
  transient: true
  summary: The ignition endpoint{{with .endpoint}} {{.}}{{end}} accepts the connection but does not answer in time.
  remediation:
  - description: Check the servers behind the endpoint for overload, and the path to it for a wrong MTU.
  - *server-log
  - *mcs-log
  examples:
  - {text: 'ignition[812]: GET error: Get "https://api-int.demo.example.com:22623/config/worker": net/http: timeout awaiting response headers', source: *ignition}

- name: ignition-connection
  origin: Boot
  match: ['GET error: Get ']
  unless: *no-network
  extract: *endpoint
  cause: IgnitionUnreachable
  transient: true
  summary: The instance cannot connect to the ignition endpoint{{with .endpoint}} {{.}}{{end}}.
  remediation:
  - description: Check the routes, NAT, security groups, firewall, proxy and load balancer between {{or .subnet .network "the instance's network"}} and {{or .endpoint "the endpoint"}}. The port is 22623 for machine-config-server, and usually 443 for a hosted cluster.
  examples:
  - {text: 'ignition[812]: GET error: Get "https://10.0.0.5:22623/config/worker": dial tcp 10.0.0.5:22623: i/o timeout', source: *ignition, facts: {endpoint: 10.0.0.5}}
  - text: '[ 3040.247110] ignition[527]: GET error: Get https://api-int.okd4-snc.snc.test:22623/config/master: dial tcp 192.168.168[     *] A start job is running for Ignition (fetch) (50min 42s / no limit)'
    source: shortened from https://github.com/cgruver/okd4-single-node-cluster/issues/3

- name: ignition-timeout
  origin: Boot
  fallback: true
  match: ['(?:config|Ignition failed): .*unable to fetch resource in time']
  cause: IgnitionUnreachable
  summary: Ignition gave up waiting for its config{{with .endpoint}} from {{.}}{{end}}.
  remediation:
  - description: Check the path from the instance to the ignition endpoint, then replace the machine.
  examples:
  - {text: 'ignition[812]: failed to fetch config: unable to fetch resource in time', source: *engine}

- name: ignition-config-invalid
  origin: Boot
  match: ['(?:failed to (?:fetch|acquire) config|Ignition failed): (?:config is not valid|not a config \(found|hash verification failed|invalid character|unable to decode|Unable to decode)', 'merging configs resulted in an invalid config|Unable to (?:decode|parse) CA\b|unable to decode PEM block']
  cause: IgnitionRejected
  summary: Ignition cannot read its config; the user data{{with .userDataSecret}} in Secret {{.}}{{end}} or what it fetched is not valid.
  remediation:
  - description: Correct the user data or the node configuration. The console lines before this one name the field.
  - *replace
  examples:
  - {text: 'ignition[690]: failed to acquire config: config is not valid', source: *engine}

- name: ignition-failed
  origin: Boot
  fallback: true
  match:
  - 'Ignition failed: |Failed to start .{0,40}Ignition \(|ignition-(?:fetch|disks|files|mount|kargs)[\w-]*\.service: Failed with result'
  - 'Ignition has failed\.|ignition\[\d+\]: CRITICAL'
  cause: IgnitionRejected
  summary: 'Ignition fails to apply its config{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Correct the file, disk or unit that the console names in the node configuration.
  - *replace
  examples:
  - {text: 'ignition[901]: Ignition failed: failed to create files: error creating file "/sysroot/etc/motd": A file exists there already and overwrite is false', source: reconstructed from coreos/ignition internal/main.go}
  - text: 'Ignition has failed. Please ensure your config is valid. Note that only Ignition spec v3.0.0+ configs are accepted.'
    source: shortened from https://github.com/coreos/fedora-coreos-config/pull/2697
