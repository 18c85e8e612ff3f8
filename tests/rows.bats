load helpers

@test "rows are read as editors and spreadsheets leave them" {
	put r '\357\273\277file\tdoc\tline\tpath\ttype\tvalue\r\n\r\nf\t0\t1\t/a\tnull\r\n \t\nf\t0\t2\t/é\tstr\tx\\ty'
	check 'tsv2yaml r' 0 'a:\né: "x\\ty"\n'
	check 'iconv -f UTF-8 -t UTF-16BE r >r16 && tsv2yaml <r16' 0 'a:\né: "x\\ty"\n'
}

@test "in a pipe, a last row without its newline is an error" {
	check 'printf "f\t0\t1\t/a\tint\t12" | tsv2yaml' 2 '' 'tsv2yaml: -:1: the last row has no newline: the program that wrote it may have died\n'
}

malformed() {
	put r "f\t0\t1\t/ok\tint\t1\n$1\n"
	check 'tsv2yaml r' 2 '' "tsv2yaml: r:2: $2\n"
}

@test "a malformed row is named with its line and cause" {
	malformed 'a: 1' "not a row: it has no tabs; pipe a config file through conf2tsv first, and give awk OFS='\\\\t'"
	malformed 'f\t0\t1\t/a' 'a row has 6 fields, and this one has 4'
	malformed 'f\t0\t1\t/a\tstr\tx\ty' 'a row has 6 fields, and this one has 7; write a tab in a value as \\t'
	malformed 'f\t0\t1\t/a\tint\t1\rf\t0\t2\t/b\tint\t2' 'rows end with a lone CR; save them with LF or CRLF'
	malformed 'f\t-1\t1\t/a\tstr\tx' "the doc field holds '-1', not a number"
	malformed 'f\t0\t1\ta\tstr\tx' "the path 'a' does not start with /; write nested keys as /a/b, and the root as ."
	malformed 'f\t0\t1\t/a~b\tstr\tx' "a stray ~ in the path '/a~b'; write ~ as ~0 and / as ~1"
	malformed 'f\t0\t1\t/a\tstring\tx' "unknown type 'string'; see conftsv-rows(5)"
	malformed 'f\t0\t1\t/a\tstr\tC:\\dir' "unknown escape \\\\d; write a backslash as \\\\\\\\"
	malformed 'f\t0\t1\t/a\tstr\tgr\374n' 'not UTF-8 (Latin-1?); save the rows as UTF-8'
}

@test "an error row passes through filters without a second message, and stops writers" {
	row . error boom 3 >r
	check 'eqnorm r' 2 'f.yaml\t0\t3\t.\terror\tboom\n'
	check 'tsvget /a <r' 2 'f.yaml\t0\t3\t.\terror\tboom\n'
	check 'ruleapply r' 2 'f.yaml\t0\t3\t.\terror\tboom\n'
	check 'tsv2yaml r' 2 '' 'tsv2yaml: r:1: an error row: an earlier stage failed\n'
}

@test "a bad option becomes an error row too" {
	check 'eqnorm --nope' 2 "-\t0\t0\t.\terror\tunknown or ambiguous option --nope; see 'eqnorm --help'\n" "eqnorm: unknown or ambiguous option --nope; see 'eqnorm --help'\n"
}

@test "a document that comes back later is an error for programs that judge whole ones" {
	{ row /a int 1 1 && row /a int 1 1 g.yaml && row /b int 1 2; } >r
	check 'ruleapply --explain r' 2 '' "ruleapply: f.yaml:2: document 0 comes back after other rows; keep each document's rows together (sort -s -t TAB -k1,2)\n"
}

@test "a failed write is trouble, and a closed pipe is not mentioned" {
	seq -f '- %g' 99999 >f.yaml
	check 'yaml2tsv f.yaml >/dev/full' 2 '' 'yaml2tsv: cannot write to standard output: No space left on device\n'
	check 'yaml2tsv f.yaml | eqnorm | head -n 1' 0 'f.yaml\t0\t1\t/0\tint\t1\n'
	check 'trap "" PIPE; yaml2tsv f.yaml | head -n 1' 0 'f.yaml\t0\t1\t/0\tint\t1\n'
}

@test "messages never carry a terminal escape" {
	put $'\e[2J.yaml' '"\\e]0;x\\x9b": 1\n"\\e]0;x\\x9b": 2\n'
	check 'yaml2tsv . >rows' 2 '' "yaml2tsv: ./\\\\x1b[2J.yaml:2: duplicate key '\\\\x1b]0;x\\\\xc2\\\\x9b'; remove one of the two\n"
}
