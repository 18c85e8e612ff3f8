# These run the conftsv programs on PATH: install them first. See conftsv(7).
- id: eqfmt
  name: eqfmt
  description: Rewrite metric equations in their normal form.
  entry: eqfmt --fix
  args: [--]
  language: system
  files: (?i)\.ya?ml$

- id: descsync
  name: descsync --check
  description: Fail if metric descriptions are out of step. args ends with CONFIGS_DIR.
  entry: descsync --check
  args: [analysis_configs]
  language: system
  files: \.yaml$
  pass_filenames: false

- id: confcheck
  name: confcheck
  description: Check configs against a spec. args is the spec, and files says which configs.
  entry: >-
    sh -c 'spec=$1; shift; for file; do
    case $file in *.toml) toml2tsv -- "$file" ;; *) yaml2tsv -- "$file" ;; esac ||
    printf -- "-\t0\t0\t.\terror\tthe reader failed\n";
    done | confcheck --quiet -- "$spec"' confcheck
  args: [spec.yaml]
  language: system
  files: \.(ya?ml|toml)$
