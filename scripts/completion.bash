# Bash completion for the conftsv programs. Options and commands come from each one's --help.

# Prints the keys, or one key's options, of the spec that enumq's command line names with -f.
# Fails unless the command line has reached a command that takes keys.
_conftsv_spec_words() {
	local program=$1 spec='' command='' key='' i

	for ((i = 1; i < COMP_CWORD; i++)); do
		case ${COMP_WORDS[i - 1]}:${COMP_WORDS[i]} in
		--file:=) spec=${COMP_WORDS[++i]} ;;
		-f:* | --file:*) spec=${COMP_WORDS[i]} ;;
		*:options | *:default | *:type | *:describe | *:check) command=${command:-${COMP_WORDS[i]}} ;;
		esac
	done
	[[ $command ]] || return 1
	[[ $spec ]] || return 0
	spec=${spec/#\~\//$HOME/}

	# Bash makes three words of KEY=VALUE.
	if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
		key=${COMP_WORDS[COMP_CWORD - 1]}
	elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
		key=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	if [[ $key ]]; then
		"$program" -f "$spec" -- options "$key"
	elif [[ $command == check ]]; then
		"$program" -f "$spec" keys | sed 's/$/=/'
	else
		"$program" -f "$spec" keys
	fi 2>/dev/null
	return 0
}

# Prints the words that may come next, one a line, and fails where a file's name may.
_conftsv_words() {
	local program=$1 current=$2 previous=$3 help
	help=$("$program" --help 2>/dev/null) || return 1

	case ${program##*/}:$previous in
	ruleapply:--side) printf '%s\n' baseline target ;;
	enumq:keys) printf '%s\n' arguments envs ;;
	*:--format) printf '%s\n' yaml toml json ;;
	*:--yaml) printf '%s\n' 1.1 1.2 ;;
	*)
		if grep -qE -- "^  (${previous}, --[a-z-]+|(-.,|   ) ${previous}) [A-Z]" <<<"$help" 2>/dev/null; then
			return 1
		elif [[ $current == -* ]]; then
			sed -nE 's/^  (-.,|   ) (--[a-z:-]+).*/\2/p' <<<"$help"
		elif [[ ${program##*/} != enumq ]] || ! _conftsv_spec_words "$program"; then
			sed -nE '/^Commands:/,/^$/s/^  ([a-z][a-z-]*).*/\1/p' <<<"$help" | grep .
		fi
		;;
	esac
}

# A spec's words are anyone's text, so they are quoted, and never go to compgen, which expands them.
_conftsv() {
	local words word
	COMPREPLY=()
	words=$(_conftsv_words "$@") || return 0
	while IFS= read -r word; do
		[[ $word && $word == "$2"* ]] || continue
		printf -v word %q "$word"
		COMPREPLY+=("$word")
	done <<<"$words"
	[[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _conftsv conf2tsv confcheck confmerge3 descmerge descsync enumq eqfmt eqnorm \
	json2tsv panelcheck ruleapply toml2tsv tsv2yaml tsvdiff tsvedit tsvget tsvmerge tsvpatch yaml2tsv
