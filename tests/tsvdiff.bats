load helpers

sides() {
	put a.yaml "$1"
	put b.yaml "$2"
	yaml2tsv a.yaml >old
	yaml2tsv b.yaml >new
}

@test "layout, comments, aliases, key order and a null's spelling are no difference" {
	sides 'p: &p [x]\nq: *p\nn: ~\n' '# c\nn:\nq:\n- "x"\np: [x]\n'
	check 'tsvdiff old new' 0
}

@test "the rows change, add, remove and reshape" {
	sides 'v: 1.10\ngone: {a: 1}\nk: 1\nl: [a]\n' 'v: 1.1\nk: [2]\nl: [a, b]\nnew: {x: {}}\n'
	check 'tsvdiff old new >delta' 1
	check 'cut -f1,3- delta' 0 'a.yaml\t1\t/v\tfloat\t1.1\na.yaml\t0\t/gone\tdel\t\na.yaml\t3\t/k\tdel\t\na.yaml\t0\t/k/0\tint\t2\na.yaml\t0\t/l/1\tstr\tb\na.yaml\t0\t/new/x\tmap\t\n'
}

@test "an item that left the middle of a list goes with its own comment" {
	sides '- a # 1\n- b # 2\n- c # 3\n' '[a, c]'
	check 'tsvdiff old new | tsvpatch' 0
	holds a.yaml '- a # 1\n- c # 3\n'
	sides '- a # 1\n- b # 2\n- c # 3\n- d # 4\n' '[b, d]'
	check 'tsvdiff old new | tsvpatch && cat a.yaml' 0 '- b # 2\n- d # 4\n'
	sides '- a # 1\n- b # 2\n- c # 3\n' '[z, c]'
	check 'tsvdiff old new | tsvpatch && cat a.yaml' 0 '- z # 1\n- c # 3\n'
}

@test "documents are added and removed" {
	sides 'a: 1\n' 'a: 1\n---\nb: 2\n'
	check 'tsvdiff old new | tsvpatch && tsvdiff new old | tsvpatch' 0
	holds a.yaml 'a: 1\n---\nb: 2\n'
	holds b.yaml 'a: 1\n'
}

@test "files pair by their names below the common directory, and the others are named" {
	put v1/s/x.yaml 'a: 1'
	put v1/old.yaml '1'
	put deep/v2/s/x.yaml 'a: 2'
	put deep/v2/new.yaml '1'
	yaml2tsv v1 >old
	check 'yaml2tsv deep | tsvdiff old -' 1 'v1/s/x.yaml\t0\t1\t/a\tint\t2\n' 'tsvdiff: v1/old.yaml: only in OLD\ntsvdiff: deep/v2/new.yaml: only in NEW\n'
}

@test "the report shows old and new values, in colour only on a terminal" {
	sides 'a: 1\n' "a: '1'\nb: {c: [d]}\n"
	report="a.yaml -> b.yaml\n  /a\n    - 1\n    + '1'\n  /b\n    + c:\n    +   - d\n"
	check 'tsvdiff --human old new' 1 "$report"
	check 'NO_COLOR=1 script -qc "tsvdiff --human old new" /dev/null </dev/null | tr -d "\r"' 0 "$report"
	check 'NO_COLOR= script -qc "tsvdiff --human old new" /dev/null </dev/null | sed -n 3p' 0 '\033[31m    - 1\033[0m\r\n'
}

@test "after an error on either side there are no other rows" {
	sides 'a: 1' 'a: 2'
	row . error boom >>new
	check 'tsvdiff old new' 2 'f.yaml\t0\t0\t.\terror\tboom\n'
}
