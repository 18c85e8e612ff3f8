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

- id: panelcheck
  name: panelcheck
  description: Find likely mistakes in metric panels. args ends with CONFIGS_DIR.
  entry: panelcheck
  args: [analysis_configs]
  language: system
  always_run: true
  pass_filenames: false

# pre-commit names only the files that changed. So if the spec is one of them, or differs from the
# commit that is compared against, the hook has pre-commit run it once more on all files.
- id: confcheck
  name: confcheck
  description: Check configs against a spec. args has the spec and options, and files says which configs.
  entry: |-
    sh -c '
      spec= configs= changed= previous=
      for word; do
        shift
        case $previous/$word in
        --yaml/* | --schema-dir/* | */-*) ;;
        *)
          if [ -z "$spec" ]; then spec=$word
          elif [ "$word" -ef "$spec" ]; then changed=yes && continue
          else configs=yes
          fi ;;
        esac
        set -- "$@" "$word"
        previous=$word
      done
      git diff --quiet "${PRE_COMMIT_FROM_REF:-HEAD}" -- "$spec" 2>/dev/null || changed=yes
      if [ "$changed" ] && [ -z "$CONFCHECK_ALL_FILES" ]; then
        CONFCHECK_ALL_FILES=yes exec pre-commit run confcheck --all-files
      fi
      [ -z "$configs" ] || exec confcheck --quiet "$@"
    ' confcheck
  args: [spec.yaml]
  language: system
  files: \.(ya?ml|toml)$
  exclude: (^|/)\.pre-commit-[a-z]+\.yaml$
  always_run: true
  require_serial: true
