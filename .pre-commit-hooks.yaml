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

# Any file may be the schema of another, so all of them are checked each time.
- id: confcheck-auto
  name: confcheck --auto
  description: Check every config against its own schema. args has options such as --catalog.
  entry: confcheck --auto --git
  language: system
  always_run: true
  pass_filenames: false

# pre-commit names only the files that changed. So if the spec or a file that it refers to is one of
# them, or differs from the commit that is compared against, the hook has pre-commit run it once
# more on all files. Only pre-commit's own command line tells its config file and its stage.
- id: confcheck
  name: confcheck
  description: Check configs against a spec. args has the spec and options, and files says which configs.
  entry: |-
    sh -c '
      set -f
      IFS="
    "
      spec= options= previous= changed= past_spec= configs= config= stage=
      for word; do
        case $previous/$word in
        --schema-dir/*) options="$options$IFS--schema-dir=$word" ;;
        */--schema | */--schema-dir=*) options="$options$IFS$word" ;;
        --yaml/* | --toml/* | --format/* | --include/* | --exclude/* | --jobs/* | -j/* | */-*) ;;
        *) spec=${spec:-$word} ;;
        esac
        previous=$word
      done
      schemas=$(confcheck --list-schemas $options -- "$spec" 2>/dev/null) || changed=yes
      for schema in $schemas; do
        git diff --quiet "${PRE_COMMIT_FROM_REF:-HEAD}" -- "$schema" 2>/dev/null
        [ $? != 1 ] || changed=yes
      done
      for word; do
        shift
        if [ "$past_spec" ] && [ -f "$word" ]; then
          for schema in $schemas; do
            [ "$word" -ef "$schema" ] && changed=yes && continue 2
          done
          configs=yes
        fi
        [ "$word" != "$spec" ] || past_spec=yes
        set -- "$@" "$word"
      done
      if [ "$changed" ] && [ -z "$CONFCHECK_ALL_FILES" ]; then
        line=$(ps -ww -o args= -p $PPID)
        case $line in
        *" --config"*) config=${line#*" --config"?} ;;
        *" -c"*) config=${line#*" -c"} && config=${config#[ =]} ;;
        esac
        # The name may have blanks, so it is the longest start of the rest that names a file.
        until [ -f "$config" ] || [ "$config" = "${config% *}" ]; do config=${config% *}; done
        case $line in
        *" --hook-stage"*) stage=${line#*" --hook-stage"?} ;;
        *" --hook-type="*) stage=${line#*" --hook-type="} && stage=${stage#pre-} ;;
        esac
        CONFCHECK_ALL_FILES=yes exec pre-commit run confcheck --all-files \
          ${config:+"--config=$config"} ${stage:+"--hook-stage=${stage%% *}"}
      fi
      [ -z "$configs" ] || exec confcheck --quiet "$@"
    ' confcheck
  args: [spec.yaml]
  language: system
  files: \.(ya?ml|toml|jsonc?)$
  exclude: (^|/)\.pre-commit-[a-z]+\.yaml$
  always_run: true
  require_serial: true
