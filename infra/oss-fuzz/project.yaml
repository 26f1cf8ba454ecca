# Replace each PLACEHOLDER when the project is submitted.
homepage: PLACEHOLDER
main_repo: PLACEHOLDER
primary_contact: PLACEHOLDER
language: c++
# The other engines would not call the custom mutator, and random bytes are not IR.
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
architectures:
  - x86_64
