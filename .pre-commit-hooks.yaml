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
  always_run: true
  pass_filenames: false

- id: confcheck
  name: confcheck
  description: Check configs against a spec. args ends with the spec, and files says which configs.
  entry: >-
    sh -c 'lenient=; [ "$1" != --allow-unknown ] || { lenient=$1; shift; };
    spec=$1; shift; for file; do
    case $file in *.toml) toml2tsv -- "$file" ;; *) yaml2tsv -- "$file" ;; esac ||
    printf -- "-\t0\t0\t.\terror\tthe reader failed\n";
    done | confcheck --quiet $lenient -- "$spec"' confcheck
  args: [spec.yaml]
  language: system
  files: \.(ya?ml|toml)$
  exclude: (^|/)(spec\.yaml|\.pre-commit-[a-z]+\.yaml)$
