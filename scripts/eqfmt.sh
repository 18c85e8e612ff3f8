#!/bin/sh
# shellcheck disable=SC2317 # Some functions are called by name.
# Checks or fixes the equations in metric configs. See eqfmt(1).
# shellcheck source=scripts/common.sh
. scripts/common.sh

usage() {
	cat <<'END'
Usage: eqfmt --check|--fix|--diff [OPTION]... [FILE|DIR]...
Check or fix the form of the equations in YAML metric configs.
Without operands, read their names from standard input, one a line.

Options:
      --check               list the equations that would change
      --diff                the same, with the old and the new text
      --fix                 rewrite them in place
      --keep-order          keep the parentheses in a * (b / c)
      --follow-aliases      let a fix reach aliases under keys that hold no equation
      --include REGEX       files whose absolute name matches hold equations too
      --exclude REGEX       skip files whose name matches
      --hidden              enter dot-directories too
      --git                 in directories, take what git tracks or would track
  -j, --jobs N              use N threads (default: one a core)
      --key KEY             this key holds equations too
  -v, --verbose             also name the files that are fine, or were written
  -h, --help                show this help
      --version             show the version

Example:
  eqfmt --fix analysis_configs/

See eqfmt(1).
END
}

takes_value() {
	case $1 in
	--include | --exclude | --key | -j | --jobs) ;;
	*) return 1 ;;
	esac
}

option() {
	case $1 in
	--check | --diff | --fix)
		[ "${mode:-$1}" = "$1" ] || refuse 'give only one of --check, --fix and --diff'
		mode=$1
		;;
	-v | --verbose | --follow-aliases | --keep-order | --hidden | -j?*) keep "$1" ;;
	--git) uses_git=yes && keep --git ;;
	--include) keep --rows-from "$2" ;;
	--key | --exclude | -j | --jobs) keep "$1" "$2" ;;
	*) common_option "$1" ;;
	esac
}

note_operand() {
	has_operands=yes
}

# Writes the name, ended by NUL. A list of changed files may name some that have been removed.
offer() {
	if [ -e "$1" ]; then printf '%s\0' "$1"; else say "$1: no such file"; fi
}

offer_lines() {
	while read -r name || [ -n "$name" ]; do
		name=${name%[[:space:]]}
		[ -z "$name" ] || offer "$name"
	done
}

offer_operand() {
	if [ "$1" = - ]; then offer_lines; else offer "$1"; fi
}

list_files() {
	each_word offer_operand "$@"
	[ -z "$has_operands" ] || return
	if [ -n "$uses_git" ]; then offer .; else offer_lines; fi
}

mode='' has_operands='' uses_git=''
each_word note_operand "$@"
[ -n "$mode" ] || refuse 'give one of --check, --fix and --diff'
[ "$mode" = --fix ] || keep --count --allow-empty

list_files "$@" | with_kept "$bin/eqnorm" "$mode" --under . --null --files-from - \
	--include '(?i)\.ya?ml\Z' --exclude '/build/|profiling_config\.yaml' --skip-generated \
	--rows-from 'analysis_configs/gfx|rocprof_compute_tui/utils/gfx|/metric_library/' \
	--no-rows-from '_template\.yaml\Z' \
	--if-no-files "checked no file: equations are in YAML files below analysis_configs/gfx*, \
rocprof_compute_tui/utils/gfx* or metric_library that are not generated, templates or under build/; \
eqfmt --include adds places"
finish $?
