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

@test "only cmd/ prints or exits" {
	check "cd '$SOURCE/lib' && grep -rlE '\b(_?exit|printf|fprintf|puts|perror)\(' --include='*.c' . | grep -vE '^./(cmd|cli)/'" 1
}

@test "no name stands for two types" {
	check "grep -rhoE '^(struct|enum) [a-z_]+ \{' --include='*.[ch]' '$SOURCE/lib' | cut -d' ' -f2 | sort | uniq -d" 0
}
