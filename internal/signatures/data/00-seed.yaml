- name: requeue
  harmless: true
  match: ['requeue in: \d']
