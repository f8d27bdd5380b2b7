- id: kfdsl-check
  name: kfdsl check
  description: Find the mistakes in Keyflower packs.
  entry: kfdsl check --owners
  language: python
  files: '(?i)\.ya?ml$'
  require_serial: true
