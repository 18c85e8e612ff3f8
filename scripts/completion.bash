# Bash completion for the conftsv programs. Options and commands come from each one's --help.

# Prints the words that may come next, and fails where a file's name may.
_conftsv_words() {
	local program=$1 current=$2 previous=$3 help
	help=$("$program" --help 2>/dev/null) || return 1

	case ${program##*/}:$previous in
	ruleapply:--side) echo baseline target ;;
	enumq:keys) echo arguments envs ;;
	enumq:options | enumq:default | enumq:type | enumq:describe | enumq:check) ;;
	*)
		if grep -qE -- "^  (${previous}, --[a-z-]+|(-.,|   ) ${previous}) [A-Z]" <<<"$help" 2>/dev/null; then
			return 1
		elif [[ $current == -* ]]; then
			sed -nE 's/^  (-.,|   ) (--[a-z-]+).*/\2/p' <<<"$help"
		else
			sed -nE '/^Commands:/,/^$/s/^  ([a-z]+).*/\1/p' <<<"$help" | grep .
		fi
		;;
	esac
}

_conftsv() {
	local words
	COMPREPLY=()
	words=$(_conftsv_words "$@") || return 0
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _conftsv confcheck descmerge descsync enumq eqfmt eqnorm ruleapply \
	json2tsv toml2tsv tsv2yaml tsvdiff tsvedit tsvget tsvmerge tsvpatch yaml2tsv
