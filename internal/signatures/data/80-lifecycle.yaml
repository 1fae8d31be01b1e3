# Wrappers, follow-on errors, and what healthy work prints.

- name: load-balancer-registration
  match:
  - (?i)(?:failed|unable) to (?:updated? (?:update )?|register (?:application )?|(?:remove|deregister) instance (?:\S+ )?from )load ?balancers
  - could not (?:de)?register (?:control plane instance|machine)|reconcile load balancer member|failed to reconcile LB attachment
  - failed to (?:add|remove) instance \S+ (?:to|from) target pool|failed to (?:un)?register instance (?:to|from) instance group
  unless: ['requeue in: \d|not in a running state|instance not running|resourceNotReady|load balancer is not in active state|PENDING_UPDATE']
  cause: LoadBalancerRegistrationFailed
  transient: true
  summary: 'The instance''s load balancer cannot be updated{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Check at the provider that the load balancer exists, is active, and serves the instance's zone and network.
  examples:
  - {text: 'failed to update load balancers: TooManyTargets: no more targets can be registered', source: reconstructed from openshift/machine-api-provider-aws pkg/actuators/machine/reconciler.go}

- name: instance-stopped
  fallback: true
  match:
  - '^InstanceStopped\b'
  - '(?i)instance state "?(?:STOPPED|SHUTOFF|SUSPENDED)"? is unexpected'
  # On GCP, a stopped instance is TERMINATED.
  - 'instance state "?(?:TERMINATED|DEALLOCATED)"? is unexpected'
  cause: InstanceStopped
  summary: The instance is stopped.
  remediation:
  - description: Find out who stopped the instance, then start it at the provider or replace the Machine.
  examples:
  - text: 'InstanceStopped: '
    source: &recalled model-written, after the software's known wording
  - text: 'EC2 instance state "TERMINATED" is unexpected'
    source: shortened from https://github.com/kubernetes-sigs/cluster-api-provider-gcp/issues/243

- name: instance-gone
  fallback: true
  match:
  - (?i)can't find created instance|Instance not found on provider|Unexpected EC2 instance termination|^InstanceTerminated\b|vm not found on update
  - (?i)instance state "?(?:terminated|shutting-down|DELETED)"? is unexpected|Instance \S+ is in a terminated state
  - VM with provider id "[^"]*" has been deleted|no vm \S+ found with UUID \S+ but was expected|Unable to find VM by BIOS UUID|virtual machine no longer exists
  - (?i)^InstanceNotFound(?::\ ?(?:instance not found|failed to find instance.*)?)?$|(?:^|:\ )instance not found$|The resource '[^']*/instances/[\w-]+' was not found
  - 'Unexpected VM deletion|NotFoundByBIOSUUID|^VMDeleted\b|(?i:VM .{0,80}removed from infra)'
  - 'Disk \S+_OSDisk already exists in resource group'
  - '(?i)managed object not found|has already been deleted or has not been completely created'
  cause: InstanceLost
  summary: The instance{{with .instanceID}} {{.}}{{end}} no longer exists at {{or .provider "the provider"}}.
  remediation:
  - description: Look in the provider's audit log for who or what removed the instance. The Machine cannot recover, and has to be replaced.
  examples:
  - {text: can't find created instance, source: reconstructed from openshift/machine-api-operator pkg/controller/machine/controller.go}
  - {text: EC2 instance state "terminated" is unexpected, source: reconstructed from kubernetes-sigs/cluster-api-provider-aws controllers/awsmachine_controller.go}
  - text: 'failed to reconcile AzureMachine: failed to create virtual machine: failed to create VM cluster1-md-0-j6kjq in resource group cluster1: compute.VirtualMachinesClient#CreateOrUpdate: Failure sending request: StatusCode=0 -- Original Error: autorest/azure: Service returned an error. Status=<nil> Code="ConflictingUserInput" Message="Disk cluster1-md-0-j6kjq_OSDisk already exists in resource group cluster1. Only CreateOption.Attach is supported."'
    source: shortened from https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/1008
  - text: 'controllers/AzureMachine "msg"="Unexpected VM deletion" "AzureCluster"="explorer"'
    source: shortened from https://github.com/kubernetes-sigs/cluster-api-provider-azure/pull/1044

- name: specification-invalid
  fallback: true
  match: ['failed validating machine provider spec|[Mm]achine validation failed|error unmarshalling providerSpec|failed to get machine config: |machine is missing "[^"]+" label']
  cause: InvalidConfiguration
  summary: 'The controller refuses the machine''s specification{{with .error}}: {{.}}{{end}}.'
  remediation:
  - {description: Correct the field or label that the error names., repair: EditSpec}
  examples:
  - {text: 'w-1: failed validating machine provider spec: w-1: missing "machine.openshift.io/cluster-api-cluster" label', source: reconstructed from openshift/machine-api-provider-aws pkg/actuators/machine/reconciler.go}

- name: machineset-invalid
  match: ['machineset validation failed|failed validation on MachineSet \S+ label selector']
  cause: InvalidConfiguration
  summary: 'The controller refuses the MachineSet{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Make the template's labels match the selector. A selector cannot change, so a wrong one needs a new MachineSet.
  examples:
  - {text: '"w" machineset validation failed: spec.template.metadata.labels: Invalid value', source: reconstructed from openshift/machine-api-operator pkg/controller/machineset/controller.go}

- name: bootstrap-reported-failed
  fallback: true
  match: ['^BootstrapFailed\b']
  cause: BootstrapFailed
  transient: true
  summary: The provider reports that the instance's first boot fails.
  remediation:
  - description: Read the instance's console, or the output of cloud-init on it, for the first error.
  examples:
  - {text: 'BootstrapFailed: Repeating bootstrap', source: *recalled}

- name: workload-cluster-unreachable
  fallback: true
  match: ['(?i)(?:error creating .{0,40}for remote cluster|failed to connect to (?:the )?workload cluster|connection to the workload cluster is down|cluster is not reachable)']
  cause: ControlPlaneUnavailable
  transient: true
  summary: The controller cannot reach the API server of {{with .cluster}}cluster {{.}}{{else}}the machine's cluster{{end}}.
  remediation:
  - description: Check the cluster's control-plane machines, and the load balancer and DNS name before them.
  examples:
  - {text: 'error creating client and cache for remote cluster: Get "https://api.demo.example.com:6443/api?timeout=10s": dial tcp 10.0.0.4:6443: i/o timeout', source: *recalled}

- name: requeue
  harmless: true
  match: ['requeue in: \d']
  examples:
  - {text: 'w-1: reconciler failed to Update machine: requeue in: 20s', source: *recalled}

- name: write-conflict
  harmless: true
  match:
  - 'the object has been modified; please apply your changes|StorageError: invalid object|client rate limiter Wait returned|context canceled|etcdserver: (?:leader changed|request timed out)'
  - '(?i)(?:machines?|machinesets?)\.[\w.-]+ "[^"]+" not found'
  - 'https://(?:172\.30\.0\.1|10\.96\.0\.1):443/'
  examples:
  - {text: 'Operation cannot be fulfilled on machines.machine.openshift.io "w-1": the object has been modified; please apply your changes to the latest version and try again', source: *recalled}
  - {text: 'Patch "https://172.30.0.1:443/apis/machine.openshift.io/v1beta1/namespaces/openshift-machine-api/machines/w-1": dial tcp 172.30.0.1:443: connect: connection refused', source: *recalled}

- name: waiting
  harmless: true
  match:
  - '(?i)(?:^|[:"*] ?)waiting (?:for|on) '
  - ^(?:WaitingFor\w+|InstanceNotReady|InstanceProvisionStarted|InstanceNotCreated|Cloning|PoweringOn|Provisioning|Creating|Updating|Deleting|Deleted|NodeProvisioning)(?::\ ?)?$
  - '(?:^|: )\d+ of \d+ completed$|Instance has not been created|bootstrap\.dataSecretName is nil|(?i:instance (?:is |state is |still )?pending)|Machine successfully created'
  - 'Please check controller logs for errors'
  unless: ['(?i)(?:^|\s)error:|timed out|^Unschedulable']
  examples:
  - {text: 'WaitingForBootstrapData: ', source: *recalled}
  - {text: 'InstanceProvisionStarted: 0 of 2 completed', source: *recalled}
  - {text: 'NotReady: Waiting for AWSMachine to report spec.providerID', source: *recalled}
