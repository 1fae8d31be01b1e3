# The reasons of providers' conditions, for a message that says nothing that is known.

- name: reason-specification
  fallback: true
  match: ['^(?:InvalidMachineSpec|VMBootTypeInvalid|ProjectAssignationFailed|TagsAttachmentFailed)\b']
  cause: InvalidConfiguration
  confidence: Medium
  summary: 'The provider cannot apply the machine''s specification{{with .error}}: {{.}}{{end}}.'
  remediation:
  - {description: Correct the setting that the error names., repair: EditSpec}
  examples:
  - {text: 'VMBootTypeInvalid: boot type must be legacy or uefi but was bios', source: &recalled "model-written, after the software's known wording"}

- name: reason-vcenter-unreachable
  platforms: [VSphere]
  fallback: true
  match: ['^VCenterUnreachable\b']
  cause: ProviderUnreachable
  confidence: Medium
  transient: true
  summary: 'The provider has no session with vCenter{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Check the server's name and thumbprint, and that the provider's Pod can connect to it.
  examples:
  - {text: 'VCenterUnreachable: POST "/sdk": 404 Not Found', source: *recalled}

- name: reason-load-balancer
  fallback: true
  match: ['^(?:ELBAttachFailed|ELBDetachFailed|LoadBalancerMemberError)\b']
  unless: ['not in a running state|instance not running|PENDING_UPDATE']
  cause: LoadBalancerRegistrationFailed
  transient: true
  summary: 'The instance''s load balancer cannot be updated{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Check at the provider that the load balancer exists, is active, and serves the instance's zone and network.
  examples:
  - {text: 'LoadBalancerMemberError: pool has gone', source: *recalled}

- name: reason-instance-errored
  fallback: true
  match: ['^InstanceErrored\b']
  cause: InstanceFailed
  summary: 'The provider reports the instance as failed{{with .error}}: {{.}}{{end}}.'
  remediation:
  - description: Read the instance's fault at the provider, then replace the Machine.
  examples:
  - {text: 'InstanceErrored: the build was aborted', source: *recalled}

- name: reason-volumes-attached
  platforms: [Nutanix]
  fallback: true
  match: ['^VolumeGroupDetachFailed\b']
  cause: VolumeDetachBlocked
  transient: true
  summary: The VM's volume groups cannot be detached, so it is not deleted.
  remediation:
  - description: In Prism Central, read the failed detach task of each volume group that is attached to the VM.
  examples:
  - {text: 'VolumeGroupDetachFailed: failed to detach volume groups from VM w-1', source: *recalled}

- name: reason-shutting-down
  harmless: true
  # A guest that ignores the request to shut down is powered off.
  match: ['^(?:GuestSoftPowerOff(?:InProgress|Failed)\b|InstanceDeleting(?:: ?)?$)']
  examples:
  - {text: 'GuestSoftPowerOffFailed: guest soft power off not finished within 5m0s', source: *recalled}
