# What any controller says about the objects that it needs. These come first: nothing reaches a provider without them.

- name: admission-webhook-unreachable
  match: ['failed calling (?:admission )?webhook "(?P<webhook>[^"]+)"', 'conversion webhook for \S+ Kind=\w+ failed']
  cause: AdmissionDenied
  transient: true
  summary: The API server cannot call {{with .webhook}}webhook {{.}}{{else}}a webhook{{end}}, so the controller's writes fail.
  remediation:
  - description: Find the webhook's Service, and bring its Pods back.
    command: '{{.cli}} get validatingwebhookconfigurations,mutatingwebhookconfigurations -o ''custom-columns=NAME:.metadata.name,WEBHOOK:.webhooks[*].name,NAMESPACE:.webhooks[*].clientConfig.service.namespace,SERVICE:.webhooks[*].clientConfig.service.name'''
  examples:
  - text: 'Internal error occurred: failed calling webhook "default.awsmachine.infrastructure.cluster.x-k8s.io": failed to call webhook: Post "https://capa-webhook-service.capa-system.svc:443/mutate?timeout=10s": dial tcp 10.96.4.7:443: connect: connection refused'
    source: &recalled model-written, after the software's known wording
    facts: {webhook: default.awsmachine.infrastructure.cluster.x-k8s.io}

- name: admission-denied
  match:
  - 'admission webhook "(?P<policy>[^"]+)" denied the request'
  - ValidatingAdmissionPolicy '(?P<policy>[^']+)'.{0,200} denied request
  unless: ['/eviction|evicting pod']
  cause: AdmissionDenied
  summary: '{{with .policy}}Admission check {{.}}{{else}}An admission check{{end}} rejects what the controller writes.'
  remediation:
  - description: Correct what the rejection names, or have the policy's owner exempt the machine controllers.
    repair: EditSpec
  examples:
  - text: 'admission webhook "validation.machine.machine.openshift.io" denied the request: providerSpec.ami: Required value: expected providerSpec.ami.id to be populated'
    source: *recalled
    facts: {policy: validation.machine.machine.openshift.io}
  - text: "machines.machine.openshift.io \"w-1\" is forbidden: ValidatingAdmissionPolicy 'require-owner' with binding 'require-owner' denied request: label owner is required"
    source: *recalled
    facts: {policy: require-owner}

- name: object-quota
  match: ['is forbidden: exceeded quota: (?P<quota>[\w.-]+)']
  cause: QuotaExceeded
  summary: '{{with .quota}}ResourceQuota {{.}}{{else}}A ResourceQuota{{end}} is used up, so the machine''s objects cannot be created.'
  remediation:
  - description: Raise the ResourceQuota, or free what it counts. For a KubeVirt machine it is in the cluster that runs the VMs.
    command: '{{.cli}} get resourcequota --all-namespaces --field-selector metadata.name={{.quota}}'
  examples:
  - text: 'failed to create virtual machine pod: pods "virt-launcher-w-1-abcde" is forbidden: exceeded quota: compute, requested: requests.memory=8Gi, used: requests.memory=60Gi, limited: requests.memory=64Gi'
    source: *recalled
    facts: {quota: compute}

- name: user-data-missing
  match:
  - '(?i)(?:user[- ]?data|bootstrap|custom script data).{0,200}secrets? "(?P<userDataSecret>[^"]+)" not found'
  - '(?i)secrets? "(?P<userDataSecret>[^"]*user-?data[^"]*)" not found'
  - '(?i)user[- ]?data secret "?(?:[\w-]+/)?(?P<userDataSecret>[\w.-]+)"? (?:in namespace \S+ )?not found'
  - user data secret is missing in provider spec
  - 'UserDataSecret name must be provided'
  unless: ['(?i)failed to resolve file source|from secret|kubeconfig|secrets? "[^"]*(?:-ca|credentials)"']
  cause: BootstrapDataMissing
  summary: The user-data Secret{{with .userDataSecret}} {{.}}{{end}} does not exist, so no instance is created.
  remediation:
  - &create-user-data
    description: Create the user-data Secret{{with .userDataSecret}} {{.}}{{end}}, or name one that exists.
    repair: CreateUserData
  examples:
  - text: 'failed to get user data: Secret "worker-user-data-managed" not found'
    source: reconstructed from openshift/machine-api-provider-aws pkg/actuators/machine/reconciler.go
    facts: {userDataSecret: worker-user-data-managed}
  - text: 'failed to retrieve bootstrap data secret for AWSMachine demo/w-1: Secret "w-1" not found'
    source: reconstructed from kubernetes-sigs/cluster-api-provider-aws pkg/cloud/scope/machine.go

- name: user-data-empty
  match:
  - '(?i)secret "?(?:[\w-]+/)?(?P<userDataSecret>[\w.-]+)"? missing "?userData"? key'
  - '(?i)secret (?:[\w-]+/)?(?P<userDataSecret>[\w.-]+) does(?: not|n''t) (?:have|contain) (?:key )?"?userData'
  - 'error retrieving bootstrap data: secret value key is missing'
  - Failed to unmarshal (?:userData to IgnitionConfig|user-data secret)
  - 'userdata secret (?P<userDataSecret>\S+) in namespace \S+ did not contain key'
  cause: BootstrapDataMissing
  summary: The user-data Secret{{with .userDataSecret}} {{.}}{{end}} holds no usable data under the expected key.
  remediation:
  - description: Compare the Secret's keys with those of a working pool. The Machine API reads userData, and Cluster API reads value.
    command: '{{.cli}} describe secret -n {{.namespace}} {{.userDataSecret}}'
  examples:
  - text: 'failed to get user data: secret openshift-machine-api/infra-user-data missing userData key'
    source: reconstructed from openshift/machine-api-provider-aws pkg/actuators/machine/machine_scope.go
    facts: {userDataSecret: infra-user-data}

- name: bootstrap-input-missing
  match:
  - '(?i)failed to resolve (?:file|passwd) source'
  - Failed to read (?:content|password) from secrets
  - 'secret references non-existent secret key'
  extract: ['secret not found: (?:[\w-]+/)?(?P<secret>[\w.-]+)', '(?i)secrets? "(?P<secret>[^"]+)" not found']
  cause: BootstrapDataMissing
  summary: The bootstrap data cannot be generated, because {{with .secret}}Secret {{.}}{{else}}a Secret that it includes{{end}} is missing or incomplete.
  remediation:
  - description: Create the Secret and key that the bootstrap config names under contentFrom or passwdFrom.
    command: '{{.cli}} get kubeadmconfigs -n {{.namespace}} -o ''custom-columns=NAME:.metadata.name,SECRETS:.spec.files[*].contentFrom.secret'''
  examples:
  - text: 'failed to resolve file source: secret not found: demo/cloud-config: secrets "cloud-config" not found'
    source: *recalled
    facts: {secret: cloud-config}

- name: credentials-secret-missing
  match:
  - '(?i)cred(?:ential)?s?.{0,200}secrets? "(?P<credentialsSecret>[^"]+)" not found'
  - '(?i)secrets? "(?P<credentialsSecret>[^"]*cred[^"]*)" not found'
  - '(?i)(?:cloud from secret|providers for cluster|to get secrets|identity|ClientSecret).{0,200}secrets? "(?P<credentialsSecret>[^"]+)" not found'
  - '(?i)credentials secret "?(?:[\w-]+/)?(?P<credentialsSecret>[\w.-]+)"? (?:in namespace \S+ )?not found'
  - credentialsSecret reference is not set|Cloud secret name can't be empty
  cause: CredentialsMissing
  summary: The credentials Secret{{with .credentialsSecret}} {{.}}{{end}} does not exist, so {{or .provider "the provider"}} cannot be called.
  remediation:
  - description: See whether the Cloud Credential Operator should have made the Secret, and why it has not.
    command: '{{.cli}} get credentialsrequests -n openshift-cloud-credential-operator -o ''custom-columns=NAME:.metadata.name,SECRET:.spec.secretRef.name,PROVISIONED:.status.provisioned,MESSAGE:.status.conditions[*].message'''
    apis: [MachineAPI]
  - description: Restore the Secret{{with .credentialsSecret}} {{.}}{{end}}, or name one that exists in the machine's specification.
    repair: ReplaceCredentials
  examples:
  - text: 'failed to create aws client: aws credentials secret openshift-machine-api/aws-keys: Secret "aws-keys" not found not found'
    source: reconstructed from openshift/machine-api-provider-aws pkg/client/client.go
    facts: {credentialsSecret: aws-keys}
  - text: 'Failed to get cloud from secret: Failed to get secrets openshift-machine-api/clouds from kubernetes api: secrets "clouds" not found'
    source: reconstructed from openshift/machine-api-provider-openstack pkg/clients/utils.go

- name: credentials-key-missing
  match:
  - 'credentials secret (?P<credentialsSecret>\S+) did not contain key'
  - 'azure (?:subscription id|client id|client secret|tenant id|region|resource group) not found in secret'
  - '(?i)secret \S+ (?:does not have|does not contain|missing key) "?(?:[\w.:-]+\.(?:username|password)|service_account\.json|ibmcloud_api_key|azure_\w+)'
  - Thus, no credentials applied
  - 'No credentials data found in the local secret "(?P<credentialsSecret>[^"]+)"'
  - PrismCentral credentials data is not (?:set|avail)
  - invalid secret for aws credentials|AWS credentials secret \S+ did not contain key
  - Failed to retrieve infra kubeconfig from secret
  - 'invalid secret for powervs credentials'
  extract: ['(?i)secret (?:[\w-]+/)(?P<credentialsSecret>[\w.-]+)', 'does not have "(?P<key>[^"]+)"', 'did not contain key (?P<key>[\w.-]+)']
  cause: CredentialsMissing
  summary: The credentials Secret{{with .credentialsSecret}} {{.}}{{end}} lacks {{with .key}}the key {{.}}{{else}}a key that the controller needs{{end}}.
  remediation:
  - description: Add the missing key{{with .key}} {{.}}{{end}} to the credentials.
    repair: ReplaceCredentials
  examples:
  - text: OpenStack credentials secret openstack-cloud-credentials did not contain key clouds.yaml
    source: reconstructed from openshift/machine-api-provider-openstack pkg/clients/utils.go
    facts: {credentialsSecret: openstack-cloud-credentials, key: clouds.yaml}
  - text: 'error getting credentials: secret openshift-machine-api/vsphere-cloud-credentials does not have "vc.example.com.username" field set. Thus, no credentials applied when creating an instance'
    source: *recalled
    facts: {key: vc.example.com.username}
  - {text: 'secret openshift-machine-api/vsphere-cloud-credentials missing key "vcenter.example.com.username"', source: *recalled}
  - {text: 'invalid secret for powervs credentials', source: reconstructed from openshift/machine-api-provider-powervs pkg/client}

- name: identity-not-allowed
  match: ['(?i)namespace \S* ?is not (?:permitted|allowed) to use', no namespaces are allowed to use this identity, 'list of allowed namespaces doesn''t include']
  cause: PermissionDenied
  summary: The cluster's provider identity may not be used from {{with .namespace}}namespace {{.}}{{else}}this namespace{{end}}.
  remediation:
  - description: Add the namespace to spec.allowedNamespaces of the identity that the infrastructure cluster names in identityRef.
  examples:
  - text: namespace demo is not allowed to use specifified identity
    source: reconstructed from kubernetes-sigs/cluster-api-provider-vsphere pkg/identity/identity.go

- name: reference-missing
  match:
  - '(?P<kind>\w+Template)(?:\.[\w.-]+)? "(?P<name>[^"]+)" not found'
  - '(?P<kind>[a-z0-9]+templates)\.[\w.-]+ "(?P<name>[^"]+)" not found'
  - '(?P<kind>\w+(?:Machine|Config)Template) (?:(?P<name>[a-z0-9][\w./-]*) )?does not exist'
  - '(?P<kind>\w+(?:Cluster|Identity))\.infrastructure\.[\w.-]+ "(?P<name>[^"]+)" not found'
  - '(?P<kind>Cluster)\.cluster\.x-k8s\.io "(?P<name>[^"]+)" not found'
  - '(?P<kind>HostedCluster)\.hypershift\.openshift\.io "(?P<name>[^"]+)" not found'
  - 'no matches for kind "(?P<kind>\w+(?:Machine|Template|Cluster))"'
  cause: ReferenceMissing
  summary: The referenced {{or .kind "template"}}{{with .name}} {{.}}{{end}} does not exist.
  remediation:
  - description: Create {{or .kind "the object"}}{{with .name}} {{.}}{{end}} again, or refer to one that exists.
    repair: EditSpec
  examples:
  - text: 'failed to retrieve AWSMachineTemplate demo/md-0: AWSMachineTemplate.infrastructure.cluster.x-k8s.io "md-0" not found'
    source: *recalled
    facts: {kind: AWSMachineTemplate, name: md-0}
  - {text: 'HostedCluster.hypershift.openshift.io "demo" not found', source: *recalled, facts: {kind: HostedCluster, name: demo}}

- name: template-missing
  fallback: true
  match: [cannot create a MachineSet when templates do not exist]
  cause: ReferenceMissing
  summary: The pool's infrastructure or bootstrap template does not exist.
  remediation:
  - {description: 'Create the template again, or refer to one that exists.', repair: EditSpec}
  examples:
  - {text: cannot create a MachineSet when templates do not exist, source: *recalled}

- name: infrastructure-machine-missing
  match:
  - '(?i)infrastructure (?:resource|machine) .{0,200}has been deleted after being (?:ready|provisioned)'
  - '(?P<kind>\w+Machine) has been deleted while the Machine still exists'
  cause: ReferenceMissing
  summary: The Machine's {{or .kind "infrastructure machine"}} was deleted while the Machine still exists.
  remediation:
  - description: Check at the provider whether the instance is left over, then replace the Machine. It cannot recover.
  examples:
  - text: 'InfrastructureDeleted: AWSMachine has been deleted while the Machine still exists'
    source: *recalled

- name: address-pool-exhausted
  match:
  - '(?i)PoolExhausted|Exhausted IP Pools?|no (?:free )?address(?:es)? (?:is |are )?available|pool \S* ?(?:is|has been) exhausted|failed to find free address'
  unless: ['(?i)connection pool']
  cause: AddressesExhausted
  summary: The IP address pool has no free address for the machine.
  remediation:
  - &list-claims
    description: See which claims are unbound and which pool they name. Then widen that pool, or start the controller that serves it.
    command: '{{.cli}} get ipaddressclaims.ipam.cluster.x-k8s.io -n {{.namespace}} -o wide'
  examples:
  - {text: 'failed to find free address: no address available', source: *recalled}

- name: address-claim-unbound
  match:
  - 'Waiting on \d+ IP address claims? to be bound'
  - 'WaitingForIPAddress\b'
  - 'Waiting for IPAddressClaims? '
  - 'no IPAddress is bound to claim'
  cause: AddressesExhausted
  confidence: Medium
  transient: true
  summary: The machine's IP address claim is not bound; its pool is full or no IPAM controller serves it.
  remediation: [*list-claims]
  examples:
  - text: Waiting on 1 IP address claims to be bound
    source: reconstructed from openshift/machine-api-operator pkg/controller/vsphere/reconciler.go

- name: release-version-unsupported
  match:
  - the (?:minimum|latest) version supported (?:by|is|for)
  - releases before \S+ are not supported|y-stream downgrade .{0,80}is not supported
  - (?i)NodePool (?:minor )?version .{0,120}(?:cannot be higher than|is not compatible with|is less than)
  - 'cannot use (?:OVNKubernetes|OpenShiftSDN) with OCP version|unsupported major version \d'
  cause: ReleaseImageInvalid
  summary: 'The release image''s version is not supported here{{with .error}}: {{.}}{{end}}.'
  remediation:
  - {description: Set spec.release.image to a supported version that is no newer than the control plane., repair: EditSpec}
  examples:
  - {text: 'ValidationFailed: the minimum version supported for platform AWS is: "4.14.0". Attempting to use: "4.12.9"', source: *recalled}

- name: release-image-unreadable
  match: ['(?i)failed to (?:get|look ?up|extract) release (?:image|metadata|info)']
  cause: ReleaseImageInvalid
  summary: 'The release image cannot be read{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Check that the image exists and that the cluster's pull secret can read it. RELEASE_IMAGE is spec.release.image.
    command: oc adm release info "${RELEASE_IMAGE:?}"
  - {description: Correct spec.release.image if it is wrong., repair: EditSpec}
  examples:
  - {text: 'failed to look up release image metadata: failed to obtain root manifest for registry.example.com/ocp-release:4.99.0: manifest unknown', source: *recalled}

- name: node-config-invalid
  match:
  - '(?i)configmap "(?P<name>[^"]+)" (?:(?:yaml document )?failed validation|contains invalid yaml)'
  - (?i)error (?:getting|generating) ignition payload|failed to (?:generate|get) (?:ignition )?payload|failed to execute machine-config-(?:operator|controller)
  - (?i)parsing Ignition config (?:spec \S+ )?failed
  - 'machine-config-(?:operator|controller) process failed'
  # The ignition server says this while a change is on its way to it.
  unless: [waiting for update|does not match hash]
  cause: NodeConfigInvalid
  summary: 'The node configuration{{with .name}} in ConfigMap {{.}}{{end}} cannot be rendered{{with .error}}: {{.}}{{end}}.'
  remediation:
  - {description: Correct or remove the configuration that the NodePool names in spec.config or spec.tuningConfig., repair: EditSpec}
  examples:
  - {text: 'configmap "chrony" failed validation: unsupported config type: *v1.Pod', source: *recalled, facts: {name: chrony}}
  - text: 'configmap "chrony" yaml document failed validation: error decoding config'
    source: reconstructed from openshift/hypershift hypershift-operator/controllers/nodepool/config.go
