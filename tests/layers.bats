# The rules of lib/ that ARCHITECTURE.md states.
load helpers

# Prints "file included" for each include, both without their suffixes.
includes() {
	(cd "$SOURCE/lib" && grep -rE '^#include "' --include='*.[ch]' .) |
		sed -E 's|^\./(.*)\.[ch]:#include "(.*)\.h"|\1 \2|'
}

@test "a folder includes only the folders above it in the list" {
	# shellcheck disable=SC2016 # The backquotes are Markdown.
	sed -nE '/^\| Folder /,/^$/s/^\| `([a-z]+)\/` .*/\1/p' "$SOURCE/ARCHITECTURE.md" >order
	diff <(sort order) <(find "$SOURCE/lib" -mindepth 1 -maxdepth 1 -type d ! -name '.*' | sed 's|.*/||' | sort)
	includes | awk -F'[/ ]' 'NR == FNR { rank[$0] = NR; next }
		{ split($0, names, " "); split(names[2], used, "/"); if (rank[used[1]] > rank[$1]) print }' order - >upward
	holds upward ''
}

@test "no files include each other in a circle" {
	includes >pairs
	check 'tsort pairs >sorted' 0
}

@test "nothing outside format/ looks into a format's folder, and among formats only YAML uses JSON" {
	includes | awk '{ split($1, own, "/"); split($2, used, "/") }
		used[3] != "" && used[1] == "format" && (own[1] != "format" || (own[3] != "" && own[2] != used[2]))' >found
	# YAML that is written in JSON's style gets its new text from the JSON emitter.
	holds found 'format/yaml/emit format/json/emit\n'
}

@test "code outside format/ asks what a format can do, and not which it is" {
	local compares='[!=]= *&[a-z_]+_format|&[a-z_]+_format *[!=]=|[>.](parse|adapt|spell|splice) *[!=]='
	check "cd '$SOURCE' && grep -rnE '$compares' --include='*.[ch]' lib filters | grep -v ^lib/format/" 1
}

# Prints "module symbol" for each symbol that a module's object takes from elsewhere. The compiler's
# checked and unlocked variants, such as __fprintf_chk, are given under the plain name.
imports() {
	local modules
	mapfile -t modules < <(cd "$SOURCE/lib" && find . -name '*.c' | sed 's/c$/o/')
	(cd "$BUILD/lib" && nm -APu "${modules[@]}") >symbols
	sed -E 's|^\./(.*)\.o: ([^ ]+) .*|\1 \2|; s/ __(.*)_chk$/ \1/; s/_unlocked$//' symbols | LC_ALL=C sort -u
}

@test "only cli/ and cmd/ print or exit" {
	local prints='std(out|err)|v?[df]?printf|f?put(s|c|char)|fwrite|perror|psignal|v?(err|warn)x?|error(_at_line)?|v?syslog'
	local writes='p?writev?(64)?|file_write_all'
	local exits='(_|quick_)?exit|_Exit|abort|raise|kill|__assert.*'

	imports >imported
	grep -vE '^(cli|cmd)/' imported | grep -E " ($prints|$writes|$exits)\$" >found
	# base/file is where all writing ends up, base/run_command feeds a child process, and base/mem
	# aborts if no program has set its handler. merge/line_merge writes temporaries for git.
	holds found 'base/file write\nbase/mem abort\nbase/run_command write\nbase/tempfile file_write_all\nmerge/line_merge file_write_all\n'
}

@test "no name stands for two types" {
	check "grep -rhoE '^(struct|enum) [a-z_]+ \{' --include='*.[ch]' '$SOURCE/lib' | cut -d' ' -f2 | sort | uniq -d" 0
}
