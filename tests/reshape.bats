# tsvpatch: adding, removing, and changing a node's kind.
load helpers

@test "a new key follows its last sibling, in the siblings' manner" {
	row /m/b/c int 2 | edit 'm:\r\n    a: 1 # c\r\n\r\nz: 1\r\n' 'm:\r\n    a: 1 # c\r\n    b:\r\n        c: 2\r\n\r\nz: 1\r\n'
	row /b/0 str w | edit 'a:\n- x\n' 'a:\n- x\nb:\n- w\n'
	row /b str w | edit '"a": "x"\n' '"a": "x"\n"b": "w"\n'
	row /b str 'x\ny\n' | edit 'a: 1' 'a: 1\nb: |\n  x\n  y\n'
}

@test "an index past the end and /- both append" {
	{ row /- int 4 && row /9 int 3 && row /- int 5 && row /7 int 2; } | edit '-   1\n' '-   1\n-   2\n-   3\n-   4\n-   5\n'
	{ row /l/-/a int 1 && row /l/-/b int 2; } | edit 'k: 1\n' 'k: 1\nl:\n  - a: 1\n    b: 2\n'
	row /- int 2 | edit 'k: 1\n' "k: 1\n'-': 2\n"
}

@test "brackets get new entries in their own manner" {
	row /- str c | edit '[a,b]' '[a,b,c]'
	row /l/- str c | edit 'l: [\n  a, # 1\n  b # 2\n]\n' 'l: [\n  a, # 1\n  b, # 2\n  c\n]\n'
	row /m/a int 1 | edit 'm: {} # c\n' 'm: # c\n  a: 1\n'
}

@test "a block scalar at the end of a file keeps its value when a line follows it" {
	row /b int 1 | edit 'a: |\n  x' 'a: |-\n  x\nb: 1\n'
}

@test "a file without a document keeps its comments" {
	row /a int 1 | edit '# soon' '# soon\na: 1\n'
	row /a int 1 | edit '---\n' '---\na: 1\n'
}

@test "a del row takes the node's own lines and no others" {
	row /b del '' | edit 'a: 1\n# above\nb: # own\n  c: |\n    x\n\n# below\nd: 1\n' 'a: 1\n\n# below\nd: 1\n'
	row /0/a del '' | edit '- a: 1 # own\n  b: 2\n' '- b: 2\n'
	row /0/a del '' | edit '- a: 1\n  # for b\n  b: 2\n' '-\n  # for b\n  b: 2\n'
	{ row /0 del '' && row /2 del ''; } | edit '[a, b, c]' '[b]'
	row /1 del '' | edit '[\n  a, # 1\n  b # 2\n]\n' '[\n  a # 1\n]\n'
	row /no del '' | edit 'a: 1' 'a: 1'
}

@test "the last child leaves an empty collection on the key's line" {
	row /m/a del '' | edit 'm: &x # c\n  a: 1\nz: 1\n' 'm: &x {} # c\nz: 1\n'
	row /l/0 del '' | edit 'l:\n- a\n' 'l: []\n'
	row /0/a del '' | edit '- a: 1\n' '- {}\n'
	row /a del '' | edit '# c\na: 1\n' '# c\n{}\n'
}

@test "indexes refer to the file as it was" {
	{ row /0 del '' && row /1 str B && row /2 del '' && row /3 str d; } | edit '- a\n- b\n- c\n' '- B\n- d\n'
}

@test "a scalar becomes a collection with a del row, and back with line 0" {
	{ row /a del '' && row /a/b int 1; } | edit 'a: x # c\n' 'a: # c\n  b: 1\n'
	{ row /0 del '' && row /0/a int 1 && row /0/b int 2; } | edit '- x # c\n' '- a: 1 # c\n  b: 2\n'
	row /a int 1 | edit 'a: # c\n  b: 2\nz: 1\n' 'a: 1 # c\nz: 1\n'
}

@test "without a del row, only a null gives way to a collection" {
	local advice='on line 1; to replace it, add a del row'
	row /needs/- str lint | refused 'needs: build\n' "f.yaml: /needs/-: this would discard the value 'build' $advice"
	row /needs/a str b | refused "needs: ''\n" "f.yaml: /needs/a: this would discard the value '' $advice"
	row /needs map '' | refused 'needs: 0\n' "f.yaml: /needs: this would discard the value '0' $advice"
	row /needs/- str lint | edit 'needs: ~\n' 'needs:\n  - lint\n'
}

@test "a new sequence starts at index 0, so a key of digits is not lost" {
	local advice='a new sequence starts at index 0; for a key, write ~:429'
	row /codes/429/text str slow | refused 'a: 1\n' "f.yaml:1: /codes/429: $advice"
	row /codes/429 str slow | refused 'codes: {}\n' "f.yaml:1: /codes/429: $advice"
	row /codes/~:429 str slow | edit 'a: 1\n' "a: 1\ncodes:\n  '429': slow\n"
	{ row /l/1 int 2 && row /l/0 int 1; } | edit 'a: 1\n' 'a: 1\nl:\n  - 1\n  - 2\n'
}

@test "removing an entry does not hand its blank lines to a block scalar that keeps them" {
	row /b del '' | edit 'a: |+\n  x\nb: 1\n\n' 'a: |+\n  x\n'
	row /b del '' | edit 'a:\n  k: >+\n    x\n\nb: 1\n\n\nc: 2\n' 'a:\n  k: >+\n    x\n\nc: 2\n'
	row /m/b del '' | edit 'm:\n  a: |+\n    x\n  b: 1\n\nc: 2\n' 'm:\n  a: |+\n    x\nc: 2\n'
}

@test "a del row with new rows replaces the node, and what is given again keeps its comments" {
	{ row /m/b int 2 && row /m/c int 3 && row /m del ''; } | edit 'm: !T\n  a: 1\n  b: 2 # c\n' 'm:\n  b: 2 # c\n  c: 3\n'
	{ row /m del '' && row /m/0 int 1; } | edit 'm:\n  a: 1\n' 'm:\n  - 1\n'
}

@test "a collection's row sets its tag and never removes children" {
	row /l 'seq!If' '' | edit 'l:\n- a\n' 'l: !If\n- a\n'
	row /l seq '' | edit 'l: !If [a]\n' 'l: [a]\n'
	row /l map '' | refused 'l: [a]\n' 'f.yaml: /l: the file has a sequence there; to replace it, add a del row'
	row /m/200 int 1 | refused 'm: {a: 1}\n' 'f.yaml: /m/200: the file has a mapping there (a key of digits is written ~:200 or ~=200); to replace it, add a del row'
}

@test "a document is removed" {
	row . del '' 0 f.yaml 1 | edit 'a: 1\n---\nb: 2\n...\n---\nc: 3\n' 'a: 1\n---\nc: 3\n'
}

@test "--create makes a file and its directories, with a comment if asked" {
	{ row /a int 1 0 d/e/f.yaml && row /b int 2 7 d/e/f.yaml 1; } |
		check 'umask 027; tsvpatch --create --comment made -v && stat -c %a d/e/f.yaml' 0 'd/e/f.yaml: created\n640\n'
	holds d/e/f.yaml '# made\na: 1\n---\nb: 2\n'
}

@test "comments further in than an entry go with it, and new entries come after them" {
	row /0/env del '' | edit '- run: |\n    x\n  env:\n    A: 1\n\n    # B: 2\n  # next\n' '- run: |\n    x\n  # next\n'
	row /b int 2 | edit 'a: 1 # one\n     # two\n# end\n' 'a: 1 # one\n     # two\nb: 2\n# end\n'
}

@test "comments between brackets stay when no entry does" {
	row /a/- str x | edit 'a: [ # none\n  # yet\n]\n' 'a: [ # none\n  # yet\n  x\n]\n'
	row /a/0 del '' | edit 'a: [ # head\n  x, # own\n  # keep\n]\n' 'a: [ # head\n  # keep\n]\n'
}

@test "rows that a filter has damaged, or that were applied before, remove nothing" {
	row /db str x 2 | refused 'db:\n  host: x\n  port: 1\n' 'f.yaml:2: /db: the file has a collection there; to replace it, give the row line 0'
	row /0 del a 1 | refused '- b\n' "f.yaml:1: /0: the file has 'b' there, not the value of the del row; make the rows again, or give --force"
}

@test "a del row alone creates no file" {
	row /a del '' | check 'tsvpatch --create && ls' 0
}
