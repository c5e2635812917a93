- id: mlir-guard
  name: Check TOSA and tensor ops with Guard
  entry: mlir-guard check
  # So that no file name is taken for an option. In `entry` it would make files of a user's `args`.
  args: [--]
  language: python
  files: \.mlir(bc)?$
  # The command checks files in parallel by itself.
  require_serial: true
