# The kubelet and the container runtime. A healthy kubelet prints many errors while it starts; they are at the end.

- name: kubelet-reserved-label
  origin: Boot
  match: ['unknown (?:reserved Kubernetes labels|''kubernetes\.io'' or ''k8s\.io'' labels) specified with --node-labels: \[(?P<labels>[^\]]*)\]']
  cause: KubeletFailing
  summary: The kubelet refuses to start with {{with .labels}}the reserved label {{.}}{{else}}a reserved label{{end}} in --node-labels.
  remediation:
  - {description: 'Take the label out of the kubelet''s node-labels, and set it on the Machine template instead.', repair: EditSpec}
  examples:
  - text: 'kubelet[1500]: "command failed" err="failed to validate kubelet flags: unknown ''kubernetes.io'' or ''k8s.io'' labels specified with --node-labels: [node-role.kubernetes.io/worker]'
    source: &recalled model-written, after the software's known wording
    facts: {labels: node-role.kubernetes.io/worker}

- name: runtime-failing
  origin: Boot
  match:
  - '(?:crio|containerd)(?:\[\d+\])?: .*level=fatal|containerd: failed to load TOML|failed to load plugin io\.containerd\.grpc\.v1\.cri'
  - 'failed to run Kubelet: (?:validate service connection|failed to create kubelet: get remote runtime)'
  cause: KubeletFailing
  # CRI-O can fail once on an old boot image, before the first OS update replaces it.
  transient: true
  summary: 'The container runtime does not start{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Read the runtime's journal, and correct its settings in the node configuration. SSH_USER is core on RHCOS.
    command: ssh "${SSH_USER:?}"@{{.address}} sudo journalctl -b -u crio -u containerd -n 200
  examples:
  - {text: 'crio[1900]: time="2026-03-01T11:00:00Z" level=fatal msg="validating runtime config: invalid default_runtime"', source: *recalled}

- name: kubelet-exits
  origin: Boot
  match:
  - '(?i)failed to run Kubelet|failed to (?:validate|parse) kubelet (?:flag|configuration)|failed to load kubelet config file|Failed to start ContainerManager|Failed to start cAdvisor|failed to set feature gates'
  - 'kubelet.*(?:unknown flag: --|"command failed")'
  # Under kubeadm the kubelet restarts in a loop until kubeadm writes these files.
  unless: ['(?:/var/lib/kubelet/config\.yaml|bootstrap-kubelet\.conf|/etc/kubernetes/pki/ca\.crt): no such file']
  cause: KubeletFailing
  summary: 'The kubelet exits at start{{with .error}}: {{.}}{{end}}.'
  remediation:
  - &journal
    description: Read the kubelet's journal, and correct what it names in the node configuration or image. SSH_USER is core on RHCOS.
    command: ssh "${SSH_USER:?}"@{{.address}} sudo journalctl -b -u kubelet -n 200
  examples:
  - {text: 'kubelet[1500]: E0301 11:00:00.000000 1500 run.go:72] "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"', source: *recalled}
  - text: 'error: failed to run Kubelet: failed to create kubelet: misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"'
    source: shortened from https://github.com/kubernetes/kubeadm/issues/344

- name: kubelet-distrusts-api
  origin: Boot
  match: ['https://(?P<apiServer>[\w.-]+)(?::\d+)?/apis?/\S* (?:tls: failed to verify certificate: )?x509: ']
  cause: KubeletUnauthorized
  summary: The kubelet does not trust the certificate of the API server{{with .apiServer}} at {{.}}{{end}}.
  remediation:
  - description: Check that the certificate holds that name and comes from the authority in the kubelet's kubeconfig, that no proxy replaces it, and that the instance's clock is right.
  examples:
  - {text: '"Unable to register node with API server" err="Post \"https://api-int.demo.example.com:6443/api/v1/nodes\": tls: failed to verify certificate: x509: certificate signed by unknown authority"', source: *recalled, facts: {apiServer: api-int.demo.example.com}}

- name: kubelet-credential-refused
  origin: Boot
  match:
  - 'cannot create certificate signing request: (?:Unauthorized|the server has asked|certificatesigningrequests\S* is forbidden)'
  - '(?:Unable to register node|[Ff]ailed to (?:list|watch|ensure (?:node )?lease)|Failed to contact API server|Error updating node status).*(?:[:="] ?Unauthorized|asked for the client to provide credentials)'
  - bootstrap client certificate (?:in \S+ )?is expired
  cause: KubeletUnauthorized
  transient: true
  summary: The API server refuses the kubelet's bootstrap token or client certificate.
  remediation:
  - description: Check the instance's clock. If the token or certificate has expired or was revoked, replace the machine, so that it boots with a current one.
  examples:
  - {text: 'Failed while requesting a signed certificate from the control plane: cannot create certificate signing request: Unauthorized', source: *recalled}

- name: kubelet-name-refused
  origin: Boot
  match: ['Unable to register node.*(?:cannot modify node|is not allowed to (?:modify node|set the following labels)|Node "[^"]*" is invalid)']
  cause: KubeletFailing
  summary: 'The API server refuses the Node that the kubelet registers{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Check that the instance's host name is stable, is a valid Node name and matches the kubelet's certificate, and that its labels are allowed.
  examples:
  - {text: '"Unable to register node with API server" err="nodes \"localhost\" is forbidden: node \"w-1\" is not allowed to modify node \"localhost\""', source: *recalled}

- name: kubelet-cloud-provider
  origin: Boot
  match: ['Unable to construct v1\.Node object for kubelet']
  cause: KubeletFailing
  transient: true
  summary: 'The kubelet cannot look up its own instance at the provider{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Check that the host name is the one that the provider knows, and that the instance's identity may read the instance.
  examples:
  - {text: 'Unable to construct v1.Node object for kubelet: failed to get instance ID from cloud provider: instance not found', source: *recalled}

- name: kubelet-cannot-resolve-api
  origin: Boot
  match: ['https://[^/\s]+/apis?/(?:v1|[\w.]+k8s\.io)/\S* dial tcp: lookup (?P<apiServer>[\w.-]*\w)']
  cause: KubeletCannotReachAPI
  transient: true
  summary: The kubelet cannot resolve the API server's name{{with .apiServer}} {{.}}{{end}}.
  remediation:
  - description: From the instance's network, check that the name resolves. Add its DNS record, or link the private zone to that network.
    command: nslookup {{.apiServer}}
  examples:
  - {text: 'failed to list *v1.Node: Get "https://api.demo.hypershift.local:443/api/v1/nodes?limit=500": dial tcp: lookup api.demo.hypershift.local on 10.0.0.2:53: no such host', source: *recalled, facts: {apiServer: api.demo.hypershift.local}}

- name: kubelet-cannot-connect
  origin: Boot
  match: ['https://(?P<apiServer>[^/\s]+)/apis?/(?:v1|[\w.]+k8s\.io)/\S* (?:dial tcp|proxyconnect|net/http: |context deadline exceeded|(?:unexpected )?EOF|read tcp|http2: |Forbidden|Service Unavailable|Bad Gateway)']
  cause: KubeletCannotReachAPI
  transient: true
  summary: The kubelet cannot connect to the API server{{with .apiServer}} at {{.}}{{end}}.
  remediation:
  - description: Check routes, security groups, the proxy settings and the load balancer between the instance and the API server.
  - description: If the address is 172.20.0.1, it is the node's own proxy, so check that too, and the private link or load balancer behind it.
    command: ssh core@{{.address}} sudo crictl ps -a --name haproxy
    apis: [HyperShift]
  examples:
  - {text: '"Unable to register node with API server" err="Post \"https://172.20.0.1:6443/api/v1/nodes\": dial tcp 172.20.0.1:6443: connect: connection refused"', source: *recalled, facts: {apiServer: '172.20.0.1:6443'}}

- name: kubelet-anonymous
  origin: Boot
  fallback: true
  match: ['User "system:anonymous" cannot ']
  cause: CSRPending
  confidence: Medium
  transient: true
  summary: The kubelet reaches the API server but has no client certificate; its request is not approved.
  remediation:
  - description: Find the node's pending request in its own cluster, and read the machine approver's log for why it is not approved.
    command: '{{.cli}} get csr --sort-by .metadata.creationTimestamp'
  examples:
  - {text: '"Unable to register node with API server" err="nodes is forbidden: User \"system:anonymous\" cannot create resource \"nodes\" in API group \"\" at the cluster scope"', source: *recalled}

- name: kubelet-unit-failed
  origin: Boot
  fallback: true
  match: ['(?:Failed to start|Dependency failed for) .{0,30}(?:Kubernetes Kubelet|Container Runtime Interface for OCI|Open Container Initiative Daemon|containerd container runtime)', 'kubelet\.service: Failed to load environment files']
  cause: KubeletFailing
  transient: true
  summary: The kubelet or the container runtime does not start.
  remediation: [*journal]
  examples:
  - {text: 'systemd[1]: Failed to start Kubernetes Kubelet.', source: *recalled}
  - {text: 'systemd[1]: kubelet.service: Failed to load environment files: No such file or directory', source: *recalled}

- name: node-hostname
  origin: Boot
  fallback: true
  match: ['node-valid-hostname\.service: (?:Failed with result|start operation timed out)|Failed to start .{0,60}(?:Ensure the node hostname is valid|Wait for a non-localhost hostname)']
  cause: BootstrapFailed
  summary: The instance gets no host name but localhost, so the kubelet does not start.
  remediation:
  - description: Give the instance a host name by DHCP or by a reverse DNS record for its address.
  examples:
  - {text: "systemd[1]: node-valid-hostname.service: Failed with result 'timeout'.", source: *recalled}

- name: node-network-setup
  origin: Boot
  fallback: true
  match: ['(?P<unit>ovs-configuration|nodeip-configuration|afterburn[\w-]*|(?:aws|openstack)-kubelet-\w+)\.service: Failed with result']
  cause: BootstrapFailed
  transient: true
  summary: '{{with .unit}}Service {{.}}{{else}}A service that sets up the node''s network or name{{end}} fails, and the kubelet depends on it.'
  remediation:
  - description: Read the service's journal. It needs a default route, and on a cloud the instance metadata service.
    command: ssh core@{{.address}} sudo journalctl -b -p err
  examples:
  - {text: "systemd[1]: ovs-configuration.service: Failed with result 'exit-code'.", source: *recalled, facts: {unit: ovs-configuration}}

- name: kubelet-starting
  origin: Boot
  harmless: true
  match:
  - '(?i)nodes? "[^"]*" not found|Error getting (?:the current )?node|nodes have not yet been read|node not (?:yet )?(?:synced|registered)|Attempting to register node'
  - (?i)network (?:is )?not ready|NetworkPluginNotReady|no CNI configuration file|cni (?:plugin not initialized|config (?:uninitialized|load failed))|failed to load cni during init|no networks found in
  - Image garbage collection failed once|invalid capacity 0 on image filesystem|unable to find data in memory cache|Skipping pod synchronization|PLEG is not healthy:\ pleg has yet|container runtime status check may not have completed
  - '[Ee]viction manager: failed to (?:get summary stats|check if we have separate)|Failed to (?:get|read data from) checkpoint|checkpoint is not found|Failed to initialize CSINode|error updating CSINode annotation|Failed to get system container stats'
  - has been deprecated|no serving certificate available for the kubelet|No valid client certificate is found but the server is not responsive|Flexvolume plugin directory|Unable to read config path|RuntimeConfig from runtime service failed
  - 'Error syncing pod|MountVolume\.SetUp failed|object "[^"]*"/"[^"]*" not registered|ContainerStatus from runtime service failed|DeleteContainer returned error|Failed to process watch event|Could not open UUID file'
  - (?:/var/lib/kubelet/config\.yaml|bootstrap-kubelet\.conf|/etc/kubernetes/pki/ca\.crt):\ no such file|kubelet\.service:\ (?:Main process exited|Failed with result|Scheduled restart)
  unless: [system:anonymous]
  examples:
  - {text: 'kubelet_node_status.go:497] "Error getting the current node from lister" err="node \"w-1\" not found"', source: *recalled}
  - {text: '"Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/."', source: *recalled}
  - {text: '"command failed" err="failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory"', source: *recalled}

- name: boot-noise
  origin: Boot
  harmless: true
  match:
  - 'GET result: OK|(?:GET|PUT) \S+: attempt #|no config (?:at|URL provided|dir at)|failed to fetch config: resource requires networking|not a config \(empty\)'
  - ACPI (?:BIOS )?(?:Error|Warning)|fail to add MMCONFIG|RAS:\ Correctable Errors|SMBus .{0,40}(?:uninitialized|not enabled)|failed to assign \[|GPT:\ ?Use GNU Parted|Direct firmware load for|module verification failed
  - Failed to (?:resolve|connect to) (?:group|user|system bus)|skip (?:loading )?plugin|level=(?:info|debug)|pam_unix|audit(?:\[\d+\])?:\ |sshd(?:-session)?\[|chronyd\[|multipathd?\[
  examples:
  - {text: 'ignition[640]: failed to fetch config: resource requires networking', source: reconstructed from coreos/ignition internal/exec/engine.go}
