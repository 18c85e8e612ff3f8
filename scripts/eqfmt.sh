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
      --follow-aliases      let a fix reach aliases under keys that hold no equation
      --include REGEX       files whose absolute name matches hold equations too
  -v, --verbose             also name the files that are fine, or were written
  -h, --help                show this help
      --version             show the version

Example:
  eqfmt --fix analysis_configs/

See eqfmt(1).
END
}

takes_value() {
	[ "$1" = --include ]
}

option() {
	case $1 in
	--check | --diff | --fix)
		[ "${mode:-$1}" = "$1" ] || refuse 'give only one of --check, --fix and --diff'
		mode=$1
		;;
	-v | --verbose) verbose=yes ;;
	--follow-aliases) follow=yes ;;
	--include) keep --rows-from "$2" ;;
	*) common_option "$1" ;;
	esac
}

note_operand() {
	has_operands=yes
}

# Writes the name, ended by NUL, if it can be a YAML file or hold some.
offer() {
	if [ -d "$1" ]; then
		printf '%s/\0' "$1"
	elif [ ! -e "$1" ]; then
		say "$1: no such file"
	else
		case $1 in *.[yY][aA][mM][lL] | *.[yY][mM][lL]) printf '%s\0' "$1" ;; esac
	fi
}

offer_operand() {
	if [ "$1" = - ]; then offer_lines; else offer "$1"; fi
}

list_files() {
	each_word offer_operand "$@"
	[ -n "$has_operands" ] || offer_lines
}

offer_lines() {
	while read -r name || [ -n "$name" ]; do
		name=${name%[[:space:]]}
		[ -z "$name" ] || offer "$name"
	done
}

# From here on, each stage puts its exit status on descriptor 3.
read_files() {
	with_kept "$bin/yaml2tsv" -0 --files-from - --strict --skip-generated \
		--exclude '/build/|profiling_config\.yaml' \
		--rows-from 'analysis_configs/gfx|rocprof_compute_tui/utils/gfx' \
		--no-rows-from '_template\.yaml\Z'
	case $? in
	0) ;;
	1) echo none >&3 ;;
	2) echo 2 >&3 ;;
	*) echo 2 >&3 && error_row 'yaml2tsv was killed' ;;
	esac
}

changed_rows() {
	"$bin/eqnorm" --under . --changed
	result=$?
	echo "$result" >&3
	[ "$result" -le 2 ] || error_row 'eqnorm was killed'
}

run() {
	if [ "$mode" = --fix ]; then
		list_files "$@" | read_files | changed_rows |
			"$bin/tsvpatch" ${verbose:+-v} ${follow:+--follow-aliases}
	else
		list_files "$@" | read_files |
			"$bin/eqnorm" --under . "$mode" --count --allow-empty ${verbose:+-v}
	fi
	echo $? >&3
}

mode='' verbose='' follow='' has_operands=''
each_word note_operand "$@"
[ -n "$mode" ] || refuse 'give one of --check, --fix and --diff'

{ results=$(run "$@" 3>&1 >&4); } 4>&1
for result in ${results:-2}; do
	if [ "$result" = none ]; then
		say "checked no file: equations are in YAML files below analysis_configs/gfx* or \
rocprof_compute_tui/utils/gfx* that are not generated, templates or under build/; --include adds places"
	else
		raise "$result"
	fi
done
exit "$status"
