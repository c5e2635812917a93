- id: mlir-guard
  name: Check TOSA and tensor ops with Guard
  entry: mlir-guard check
  # Guard is built for the user's own MLIR, so pre-commit must not install another.
  language: system
  files: \.mlir(bc)?$
  # The command checks files in parallel by itself.
  require_serial: true
