# shellcheck shell=sh
# What the scripts share. The build puts it into each, in place of the line that sources it.

program=${0##*/}

# The other programs lie beside this one, wherever that is, and need not be on PATH.
self=$0
[ ! -L "$self" ] || self=$(readlink -f -- "$self")
# shellcheck disable=SC2034 # The scripts use it.
case $self in
*/*) bin=${self%/*} ;;
*) bin=. ;;
esac

# Globs then sort by byte.
LC_ALL=C
export LC_ALL

# A file's name may hold characters that a terminal would obey.
say() {
	text=$1
	while [ "${text#*[[:cntrl:]]}" != "$text" ]; do
		text="${text%%[[:cntrl:]]*}?${text#*[[:cntrl:]]}"
	done
	printf '%s: %s\n' "$program" "$text" >&2
}

die() {
	say "$1"
	exit 2
}

refuse() {
	die "$1; see '$program --help'"
}

# Exits with a program's status. Death by a signal counts as trouble.
finish() {
	exit $(($1 > 2 ? 2 : $1))
}

# The shell has one list, "$@". Words that are kept here go into variables of their own, and
# with_kept adds them to a command. Only the variables' names pass through eval.
kept=0 kept_words=''
keep() {
	for _ in "$@"; do
		kept=$((kept + 1))
		eval "kept_$kept=\$1"
		kept_words="$kept_words \"\$kept_$kept\""
		shift
	done
}

# with_kept PROGRAM ARGUMENT...: the kept words come first, so the arguments may hold a --.
with_kept() {
	# shellcheck disable=SC2034 # It is used through eval.
	command=$1
	eval "shift; \"\$command\" $kept_words \"\$@\""
}

# For what the script's own option function does not know.
common_option() {
	case $1 in
	-h | --help) usage ;;
	--version) echo "$program (conftsv) @VERSION@" ;;
	*) refuse "unknown option $1" ;;
	esac || exit 2
	exit 0
}

# each_word HANDLER WORD...: calls `option NAME [VALUE]` for each option and `HANDLER WORD` for
# each operand. The script defines option, and takes_value to say which options have a value.
each_word() {
	handler=$1 waiting='' options_over=''
	shift
	for word; do
		if [ -n "$waiting" ]; then
			option "$waiting" "$word"
			waiting=''
			continue
		fi
		case $options_over$word in
		--) options_over=yes ;;
		--*=*)
			takes_value "${word%%=*}" || common_option "$word"
			option "${word%%=*}" "${word#*=}"
			;;
		-?*) if takes_value "$word"; then waiting=$word; else option "$word"; fi ;;
		*) "$handler" "$word" ;;
		esac
	done
	[ -z "$waiting" ] || refuse "$waiting needs an argument"
}
