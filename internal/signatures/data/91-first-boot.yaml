# Between ignition or cloud-init and the kubelet: image pulls, the first OS update and kubeadm.

- name: pull-refused
  origin: Boot
  match: ['(?i)(?:pull(?:ing)? image|PullImage|unable to pull|initializing source|reading manifest|docker://|ostree|resolve reference).*(?:unauthorized|authentication required|access to the requested resource is not authorized|requested access to the resource is denied|invalid username/password|pull access denied|no basic auth credentials|403 \(?Forbidden)']
  # A Pod's image is pulled only once the Node has joined, and says nothing about the join.
  unless: &workload-pull ['Error syncing pod.*"StartContainer"|system:anonymous']
  extract: &registry
  - 'pinging (?:container|docker) registry (?P<registry>[\w.:-]*\w)'
  - '(?:docker://|registry:|[Ii]mage \\?"?|OS to )(?P<registry>[\w-]+(?:\.[\w-]+)+(?::\d+)?)/'
  - 'https://(?P<registry>[\w.:-]+)/v2/'
  cause: ImagePullFailed
  summary: '{{with .registry}}Registry {{.}}{{else}}The registry{{end}} refuses the instance''s pull secret.'
  remediation:
  - description: Put valid credentials for {{or .registry "the registry"}} in the cluster's pull secret, then replace the machine.
  examples:
  - text: 'sh[1804]: Error: initializing source docker://registry.example.com/ocp/release@sha256:0a1b: reading manifest sha256:0a1b in registry.example.com/ocp/release: unauthorized: access to the requested resource is not authorized'
    source: &recalled model-written, after the software's known wording
    facts: {registry: registry.example.com}

- name: pull-image-missing
  origin: Boot
  match: ['(?i)manifest unknown|name unknown: |failed to resolve reference "[^"]+": \S+ not found|no matching manifest for|no image found in (?:manifest list|image index)|Source image rejected']
  unless: *workload-pull
  extract: *registry
  cause: ImagePullFailed
  summary: '{{with .registry}}Registry {{.}}{{else}}The registry{{end}} has no usable copy of an image that the instance needs to start.'
  remediation:
  - description: Mirror the release's images, with their signatures and for the instance's architecture, or correct the image's name or the mirror settings.
  examples:
  - {text: 'Error: initializing source docker://mirror.example.com:5000/ocp@sha256:0a1b: reading manifest sha256:0a1b in mirror.example.com:5000/ocp: manifest unknown', source: *recalled, facts: {registry: 'mirror.example.com:5000'}}

- name: pull-certificate
  origin: Boot
  match: ['(?i)(?:pinging (?:container|docker) registry|docker://|pull(?:ing)? image|PullImage|/v2/).*(?:x509: |server gave HTTP response)']
  unless: *workload-pull
  extract: *registry
  cause: ImagePullFailed
  summary: The instance does not trust the certificate of {{with .registry}}registry {{.}}{{else}}the image registry{{end}}.
  remediation:
  - description: Add the authority of the registry, or of the proxy before it, to the cluster's additional trust bundle, then replace the machine.
  examples:
  - {text: 'pinging container registry mirror.example.com: Get "https://mirror.example.com/v2/": x509: certificate signed by unknown authority', source: *recalled}

- name: pull-dns
  origin: Boot
  match: ['(?i)(?:pinging (?:container|docker) registry|docker://|pull(?:ing)? image|PullImage|/v2/).*lookup (?P<registry>[\w.-]*\w)']
  unless: *workload-pull
  cause: ImagePullFailed
  transient: true
  summary: The instance cannot resolve {{or .registry "the image registry"}}, so it cannot pull the images that it needs to start.
  remediation:
  - description: Check the DNS servers that the instance is given. A network without Internet access needs a proxy or a mirror registry.
    command: ssh core@{{.address}} cat /etc/resolv.conf
    apis: [MachineAPI, HyperShift]
  - {description: Check the DNS servers that the instance is given., apis: [ClusterAPI]}
  examples:
  - {text: 'pinging container registry registry.example.com: Get "https://registry.example.com/v2/": dial tcp: lookup registry.example.com on 10.0.0.2:53: no such host', source: *recalled, facts: {registry: registry.example.com}}

- name: pull-failed
  origin: Boot
  match:
  - '(?i)pinging (?:container|docker) registry|(?:error|failed).{0,80}initializing source docker://|\[ERROR ImagePull\]|failed to (?:get sandbox|pull(?: and unpack)?) image|Error pulling image|toomanyrequests'
  - (?i)(?:reading|fetching|copying|writing) (?:blob|manifest).*(?:dial tcp|timeout|unexpected EOF|connection reset|HTTP status:? 5\d\d)
  # A hosted cluster's kubelet reaches its API server through this static Pod.
  - (?:ImagePullBackOff|ErrImagePull).*kube-apiserver-proxy
  unless: ['Error syncing pod.*"StartContainer\\?" for \\?"(?:[^h]|h[^a])|no space left on device']
  extract: *registry
  cause: ImagePullFailed
  transient: true
  summary: The instance cannot pull the images that it needs to start{{with .registry}} from {{.}}{{end}}.
  remediation:
  - description: Check the route, NAT gateway, firewall and proxy from {{or .subnet .network "the instance's network"}} to {{or .registry "the registry"}} and its storage hosts, and the registry's rate limit.
  examples:
  - {text: 'pinging container registry registry.example.com: Get "https://registry.example.com/v2/": dial tcp 192.0.2.7:443: i/o timeout', source: *recalled}
  - {text: 'kubelet[9]: "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"haproxy\" with ImagePullBackOff" pod="kube-system/kube-apiserver-proxy-w-1"', source: *recalled}

- name: boot-disk-full
  origin: Boot
  match: ['(?i)(?:ostree|machine-config-daemon|podman|crio|containerd|cloud-init|blob).*(?:no space left on device|min-free-space)']
  unless: [inotify]
  cause: BootstrapFailed
  summary: The instance's disk fills up during its first boot.
  remediation:
  - {description: Give the machines a larger root disk., repair: EditSpec}
  examples:
  - {text: 'rpm-ostree[2100]: error: Writing content object: min-free-space-percent ''3%'' would be exceeded', source: *recalled}

- name: os-packages
  origin: Boot
  match: ['error: Packages not found: (?P<packages>[\w.+-]+(?:, [\w.+-]+){0,3})', 'Could not depsolve transaction']
  cause: BootstrapFailed
  summary: The first OS update cannot install {{with .packages}}{{.}}{{else}}the packages of the node configuration{{end}}.
  remediation:
  - description: Remove the extension or kernel type that asks for these packages from the node configuration, or use a release that ships them. Then replace the machine.
  examples:
  - {text: 'machine-config-daemon[2615]: error: Packages not found: kernel-rt-core, kernel-rt-modules', source: *recalled, facts: {packages: 'kernel-rt-core, kernel-rt-modules'}}

- name: os-update-failed
  origin: Boot
  match: ['failed to update OS to |error running rpm-ostree |firstboot_complete_machineconfig\.go:\d+\] error', 'machine-config-daemon.*(?:GLIBC_[\d.]+. not found|Exec format error)']
  cause: BootstrapFailed
  transient: true
  summary: 'The first OS update fails{{with .error}}: {{.}}{{end}}.'
  remediation:
  - &firstboot-log
    description: Read the update's log. A boot image much older than the cluster is a common reason.
    command: ssh core@{{.address}} sudo journalctl -b -u machine-config-daemon-pull -u machine-config-daemon-firstboot -u rpm-ostreed
  examples:
  - text: 'machine-config-daemon[2615]: W0413 05:47:37.205136    2615 firstboot_complete_machineconfig.go:46] error: failed to update OS to registry.example.com/stable@sha256:4e3e : error running rpm-ostree rebase --experimental: error: Timeout was reached'
    source: shortened from https://github.com/openshift/machine-config-operator/pull/3070

- name: kubeadm-token
  origin: Boot
  match: ['could not find a JWS signature in the cluster-info ConfigMap|token id "[^"]*" is invalid for this cluster or it has expired', 'error execution phase.*(?:Unauthorized|provide credentials)']
  cause: KubeletUnauthorized
  summary: The API server does not accept kubeadm's bootstrap token; it has probably expired.
  remediation:
  - description: Replace the machine, so that it gets a new token. If instances take long to boot, raise the bootstrap provider's --bootstrap-token-ttl.
  examples:
  - {text: 'error execution phase preflight: couldn''t validate the identity of the API Server: could not find a JWS signature in the cluster-info ConfigMap for token ID "abcdef"', source: *recalled}

- name: kubeadm-certificate
  origin: Boot
  match: ['(?:error execution phase|\[discovery\]).*(?:x509: |none of the public keys .{0,200}are pinned|cluster CA found in cluster-info ConfigMap is invalid)']
  cause: KubeletUnauthorized
  summary: The API server's certificate is not the one that kubeadm expects.
  remediation:
  - description: Check that the endpoint leads to this cluster, that its certificate holds the endpoint's name, and that the instance's clock is right.
  examples:
  - {text: 'error execution phase preflight: couldn''t validate the identity of the API Server: Get "https://10.0.0.4:6443/api/v1/namespaces/kube-public/configmaps/cluster-info": x509: certificate is valid for 10.96.0.1, not 10.0.0.4', source: *recalled}

- name: kubeadm-cannot-reach-api
  origin: Boot
  match:
  - '(?:couldn''t validate the identity of the API Server|Failed to request cluster-info|unable to fetch the kubeadm-config).*(?:dial tcp|deadline|Timeout|timeout|EOF|proxyconnect|request canceled|no route)'
  extract: ['https://(?P<apiServer>[\w.-]+)']
  cause: KubeletCannotReachAPI
  transient: true
  summary: The instance cannot reach the API server{{with .apiServer}} at {{.}}{{end}}, so kubeadm cannot join it.
  remediation:
  - description: Check DNS, routes, security groups, the proxy settings and the load balancer between the instance and {{or .apiServer "the control-plane endpoint"}}.
  examples:
  - {text: '[discovery] Failed to request cluster-info, will try again: Get "https://api.demo.example.com:6443/api/v1/namespaces/kube-public/configmaps/cluster-info?timeout=10s": dial tcp 10.0.0.4:6443: i/o timeout', source: *recalled, facts: {apiServer: api.demo.example.com}}

- name: kubeadm-runtime-down
  origin: Boot
  match: ['\[(?:ERROR|WARNING) CRI\]']
  cause: KubeletFailing
  summary: The container runtime is not running, or does not answer kubeadm.
  remediation:
  - description: Read the runtime's journal on the instance, and check that its CRI plugin is enabled and that criSocket names its socket.
  examples:
  - {text: '[ERROR CRI]: container runtime is not running: output: unknown service runtime.v1.RuntimeService', source: *recalled}
  - text: '[WARNING CRI]: container runtime is not running: output: time="2022-03-22T09:26:11Z" level=fatal msg="getting status of runtime: rpc error: code = Unimplemented desc = unknown service runtime.v1alpha2.RuntimeService"'
    source: shortened from https://github.com/kubernetes-sigs/cluster-api/issues/6324

- name: kubeadm-preflight
  origin: Boot
  match: ['\[ERROR (?P<check>[A-Z][\w.-]+)\]: ']
  cause: BootstrapFailed
  summary: The instance fails kubeadm's preflight check{{with .check}} {{.}}{{end}}.
  remediation:
  - {description: 'Correct the image, the machine''s size or the bootstrap config, so that the check passes.', repair: EditSpec}
  examples:
  - {text: 'cloud-init[1200]: [ERROR NumCPU]: the number of available CPUs 1 is less than the required 2', source: *recalled, facts: {check: NumCPU}}

- name: kubeadm-unusable
  origin: Boot
  match: ['kubeadm: (?:command )?not found|this version of kubeadm only supports|your configuration file uses an? (?:old|deprecated and unsupported) API spec|no kind "\w+Configuration" is registered for version "kubeadm']
  cause: BootstrapFailed
  summary: The image has no kubeadm, or one that does not suit the cluster's Kubernetes version.
  remediation:
  - {description: Use an image that was built for the machine's Kubernetes version., repair: EditSpec}
  examples:
  - {text: '/var/lib/cloud/instance/scripts/runcmd: 3: kubeadm: not found', source: *recalled}

- name: cloud-init-user-data
  origin: Boot
  match:
  - (?i)cloud-init.*(?:Failed loading yaml blob|Failed at merging in cloud config|Unhandled non-multipart .{0,40}userdata|Used fallback datasource|No instance datasource found)
  - (?:No such file or directory|Errno 2).{0,20}/etc/secret-userdata\.txt|aws\.cluster\.x-k8s\.io encrypted cloud-init script.*(?:fail|error)|could not get secret value
  cause: BootstrapFailed
  # On AWS the first pass of a healthy boot fails too, before the user data is fetched from the secret store.
  transient: true
  summary: 'cloud-init cannot get or read the instance''s user data{{with .error}}: {{.}}{{end}}.'
  remediation:
  - &cloud-init-log
    description: Read cloud-init's logs on the instance. SSH_USER is the image's login.
    command: ssh "${SSH_USER:?}"@{{.address}} sudo tail -n 200 /var/log/cloud-init-output.log /var/log/cloud-init.log
  - {description: Use an image whose cloud-init suits the provider., repair: EditSpec}
  examples:
  - {text: 'cloud-init[900]: util.py[WARNING]: Failed loading yaml blob. Invalid format at line 12 column 1', source: *recalled}

- name: kubeadm-kubelet-unhealthy
  origin: Boot
  fallback: true
  match:
  - '\[kubelet-check\] (?:It seems like the kubelet isn''t running|The kubelet is not healthy)|error execution phase kubelet-(?:start|wait-bootstrap)'
  - '\[kubelet-check\] The HTTP call equal to'
  cause: KubeletFailing
  transient: true
  summary: The kubelet does not become healthy after kubeadm starts it.
  remediation:
  - description: Read the kubelet's journal on the instance. SSH_USER is the image's login.
    command: ssh "${SSH_USER:?}"@{{.address}} sudo journalctl -b -u kubelet -n 200
  examples:
  - {text: '[kubelet-check] It seems like the kubelet isn''t running or healthy.', source: *recalled}
  - text: '[kubelet-check] It seems like the kubelet isn''t running or healthy.'
    source: shortened from https://github.com/kubernetes/kubernetes/issues/106704

- name: kubeadm-failed
  origin: Boot
  fallback: true
  match: ['error execution phase (?P<phase>[\w/-]+)']
  cause: BootstrapFailed
  summary: 'kubeadm fails{{with .phase}} in phase {{.}}{{end}}{{with .error}}: {{.}}{{end}}.'
  remediation: [*cloud-init-log]
  examples:
  - {text: 'error execution phase check-etcd: etcd cluster is not healthy: context deadline exceeded', source: *recalled, facts: {phase: check-etcd}}

- name: cloud-init-failed
  origin: Boot
  fallback: true
  match:
  - 'Failed to run module (?:scripts[-_]user|write[-_]files|bootcmd|runcmd)|Failed running /var/lib/cloud/|\[(?:WARNING|ERROR)\]: failed stage |cloud-(?:init|final)\.service: Failed with result'
  - 'failed run of stage '
  cause: BootstrapFailed
  summary: A cloud-init stage or script fails during the first boot.
  remediation: [*cloud-init-log]
  examples:
  - {text: 'cloud-init[1200]: cc_scripts_user.py[WARNING]: Failed to run module scripts-user (scripts in /var/lib/cloud/instance/scripts)', source: *recalled}

- name: os-update-unit-failed
  origin: Boot
  fallback: true
  match: ['machine-config-daemon-(?:firstboot|pull)\.service: (?:Failed with result|Main process exited, code=\w+, status=[1-9])|Failed to start .{0,60}Machine Config Daemon (?:Firstboot|Pull)|Dependency failed for rpm-ostree']
  unless: ['status=15/TERM|result ''signal''']
  cause: BootstrapFailed
  transient: true
  summary: The first OS update does not finish, so the kubelet never starts.
  remediation: [*firstboot-log]
  examples:
  - {text: 'systemd[1]: Dependency failed for rpm-ostree System Management Daemon.', source: 'https://github.com/openshift/os/issues/1558'}

- name: boot-failed
  origin: Boot
  fallback: true
  match: ['Kernel panic - not syncing|(?:Entering|You are in) emergency mode|No bootable device|Fatal glibc error: CPU does not support']
  cause: BootstrapFailed
  summary: 'The operating system does not boot{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Read the console above this line, and check that the image suits the instance's CPU and firmware.
  examples:
  - {text: 'Kernel panic - not syncing: VFS: Unable to mount root fs on unknown-block(0,0)', source: *recalled}
