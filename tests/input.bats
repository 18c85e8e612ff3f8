# What conftsv-input(7) says about configs and rows, however they arrive.
# shellcheck disable=SC2016
load helpers

READERS=('conf2tsv' 'tsvmerge' 'eqnorm' 'confcheck any.json' 'ruleapply --override-dims x:y')

# taken_for_config TEXT VALUE: on standard input, the text is a config whose /k is the value.
taken_for_config() {
	put text "$1"
	check 'tsvget --values /k <text' 0 "$2\n"
}

# taken_for_rows TEXT MESSAGE
taken_for_rows() {
	put text "$1"
	check 'tsv2yaml <text' 2 '' "tsv2yaml: -:1: $2\n"
}

commit_all() {
	git init -q . && git add . && git -c user.name=t -c user.email=t@example.org commit -qm start
}

@test "each program takes a config or its rows from a file, a pipe or standard input" {
	put any.json '{"$schema": "http://json-schema.org/draft-07/schema#"}'
	put .toolrc '{"k": 5}'
	conf2tsv .toolrc >saved
	for reader in "${READERS[@]}"; do
		for file in .toolrc saved; do
			for command in "$reader $file" "cat $file | $reader -" "bash -c '$reader <(cat $file)'"; do
				check "$command 2>/dev/null | cut -f4-" 0 '/k\tint\t5\n'
			done
		done
	done
}

@test "configs and rows keep the order of the operands" {
	put a.yaml 'k: 1\n'
	put c.toml 'k = 3\n'
	row /k int 2 >b
	check 'conf2tsv -j4 a.yaml b c.toml b | cut -f6' 0 '1\n2\n3\n2\n'
	check 'tsvget --values -j4 /k --in a.yaml b c.toml' 0 '1\n2\n3\n'
	check 'tsvget --values -j4 "/[.=2]" "/[.=3]" --in a.yaml b c.toml' 0 '2\n3\n'
}

@test "tabs do not make a config rows" {
	taken_for_config 'k:\t1\t# a\tb\n' 1
	taken_for_config 'k\t\t= 2\n' 2
	taken_for_config '\t{\t"k"\t:\t3\t}\n' 3
	taken_for_config '# f\t0\t1\t/a\tint\t1\nk: 4\n' 4
	taken_for_config 'k: f\t0\t1\t/a\tint\t1\n' 'f\t0\t1\t/a\tint\t1'
	taken_for_config '\n \r\n// 0 1 /a\n{"k": 5}' 5
	taken_for_config '\xef\xbb\xbfk: 6\r\n' 6
	taken_for_config '\xff\xfek\0:\0 \0007\0' 7
}

@test "damaged rows are not taken for YAML" {
	taken_for_rows 'f.yaml\t0\t1\t/a: b\n' 'a row has 6 fields, and this one has 4'
	taken_for_rows '/a\tnote: b\n' 'a row has 6 fields, and this one has 2'
	taken_for_rows 'lr=1/f.yaml\t0\t1\t/a\tword\tb: c\n' "unknown type 'word'; see conftsv-rows(5)"
	taken_for_rows 'f.yaml 0 1:bBbBbB /a str b: c\n' "not a row: it has no tabs; pipe a config file through conf2tsv first, and give awk OFS='\\\\t'"
}

@test "a suffix decides before the text does" {
	put rows.tsv 'k: 1\n'
	check 'tsv2yaml rows.tsv 2>&1 | cut -d: -f2-4' 0 ' rows.tsv:1: not a row\n'
	row /k int 1 >rows.yaml
	check 'tsv2yaml --json rows.yaml' 0 '"f.yaml\\t0\\t0\\t/k\\tint\\t1"\n'
}

@test "rows on a pipe are passed on before it ends" {
	mkfifo in out
	row /k int 1 | awk '{ for (i = 0; i < 20000; i++) print }' >many
	tsvget /k <in >out &
	exec 8>in 9<out
	cat many >&8 &
	read -r -t 60 first <&9
	exec 8>&-
	cat <&9 >/dev/null
	[ "$first" = "$(row /k int 1)" ]
}

@test "an empty pipe is an error to a reader, and no rows to a filter" {
	message='standard input is empty: did the program before this one fail?'
	for reader in conf2tsv yaml2tsv toml2tsv json2tsv; do
		check "false | $reader" 2 "-\t0\t0\t.\terror\t$message\n" "$reader: $message\n"
	done
	check 'false | tsvget /k' 1
	check 'echo | yaml2tsv | cut -f4-' 0 '.\tnull\t\n'
	check 'echo "k: 1" | tsv2yaml - -' 2 '' 'tsv2yaml: standard input can be read only once\n'
}

@test "a file that ends within a stamped row is refused" {
	put f.yaml 'port: 80\n'
	printf %s "$(yaml2tsv f.yaml | sed 's/80$/44/')" >short
	message='short:1: the last row has no newline: the file may have been cut short; if the row is whole, add one'
	check 'tsvpatch short' 2 '' "tsvpatch: $message\ntsvpatch: no file was written\n"
	check 'tsv2yaml short' 2 '' "tsv2yaml: $message\n"
	printf %s "$(row /port int 443)" >typed
	check 'tsvpatch typed' 0
	holds f.yaml 'port: 443\n'
}

@test "a file that is named is parsed even if its text cannot match" {
	put d/f.json '{"a": 1'
	check 'tsvget --values /port --in d' 1
	check 'tsvget --values /port --in d/f.json 2>/dev/null' 2
	check 'echo d/f.json | tsvget --values /port --files-from - --in 2>/dev/null' 2
}

@test "--suffix widens a search, and --format narrows it and names the format" {
	put d/a.yaml 'k: 1\n'
	put d/b.toml 'k = 2\n'
	put d/c.MD '---\nk: 3\n---\n'
	put d/d.conf 'k = 4\n'
	put d/amd 'k: 5\n'
	check 'tsvget --values /k --suffix .md --in d' 0 '1\n2\n3\n'
	check 'tsvget --values /k --format toml --suffix md,conf --in d' 0 '2\n3\n4\n'
	check 'tsvget --values /k --format toml --in d/a.yaml d/d.conf' 0 '1\n4\n'
	check 'tsv2yaml --format ini d' 2 '' "tsv2yaml: --format takes yaml, toml or json, not 'ini'; see 'tsv2yaml --help'\n"
}

@test "a spec's format is found as a config's is, whatever --format says" {
	put f 'k: 1\n'
	put spec '[arguments.k]\ntype = "int"\n'
	check "bash -c 'confcheck -q --format yaml <(cat spec) f'" 0
	check 'cat spec | enumq keys' 0 'k\n'
}

@test "--git obeys the ignore files above a directory, whatever git has set for a hook" {
	put main/.gitignore 'made.yaml\n'
	put main/app/kept.yaml 'k: 1\n'
	(cd main && commit_all && git worktree add -q ../linked)
	put linked/app/made.yaml 'k: 2\n'
	put main/app/made.yaml 'k: 2\n'
	check 'cd linked && GIT_DIR=../main/.git/worktrees/linked tsvget --values /k --git --in app' 0 '1\n'
	mv main/.git apart
	check 'cd main && GIT_DIR=../apart GIT_WORK_TREE=. tsvget --values /k --git --in app' 0 '1\n'
	check 'cd main && GIT_DIR=../apart tsvget --values /k --git --in app 2>&1 | grep -c "GIT_DIR only along with GIT_WORK_TREE"' 0 '1\n'
}

@test "eqfmt passes on the options that choose files" {
	put analysis_configs/gfx1/a.yaml 'value: (x)\n'
	put analysis_configs/gfx1/.old/b.yaml 'value: (x)\n'
	put analysis_configs/gfx1/c.yaml '{'
	check 'eqfmt --check -j2 --hidden --exclude "[ac]\.yaml" analysis_configs' 1 'analysis_configs/gfx1/.old/b.yaml:1: /value\n1 finding in 1 equation\n'
	put .gitignore '.old\nc.yaml\n'
	commit_all
	check 'eqfmt --check --git' 1 './analysis_configs/gfx1/a.yaml:1: /value\n1 finding in 1 equation\n'
}

@test "--format names the format of standard input" {
	check 'echo "k = 1" | tsvget --format yaml --values .' 0 'k = 1\n'
	check 'echo "{k: 1}" | tsvedit --format yaml -j1 set /k 2' 0 '{k: 2}\n'
}

@test "a bad edit puts an error row among rows, and nothing in place of a text" {
	check 'echo "k: 1" | tsvedit sub /k "(" x 2>/dev/null' 2
	check 'echo "k: 1" | yaml2tsv | tsvedit sub /k "(" x 2>/dev/null | cut -f5' 0 'error\n'
}

@test "tsvedit takes standard input by any of its names" {
	put f.yaml 'k: 1\n'
	check 'tsvedit set /k 2 --in /dev/stdin <f.yaml' 0 'k: 2\n'
	check 'yaml2tsv f.yaml | tsvedit set /k 2 --in - | cut -f4-' 0 '/k\tint\t2\n'
	check 'false | tsvedit set /k 2 --in - 2>/dev/null' 2
}
