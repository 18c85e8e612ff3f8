# Inserting, renaming, moving and commenting in YAML, and whose comment is whose.
load helpers

JOBS='jobs:\n  - run: make  # slow\n  # needs root\n  - run: install\n'

@test "an insertion goes above the comments of the item that follows it" {
	row /jobs/~+1/run str test | edit "$JOBS" 'jobs:\n  - run: make  # slow\n  - run: test\n  # needs root\n  - run: install\n'
	{ row /~+1.1 str c && row /~+3 str z && row /~+1 str b && row /~+0 str '0'; } | edit '[a, d, e]' "['0', a, b, c, d, e, z]"
	row /~+1 str b | edit '[\n  a,\n  # on c\n  c\n]\n' '[\n  a,\n  b,\n  # on c\n  c\n]\n'
	row /0/~+0 str a | edit '- - b\n' '- - a\n  - b\n'
}

@test "an entry's comments go with it, and the file's and a section's stay" {
	row /jobs/1 del '' | edit "$JOBS" 'jobs:\n  - run: make  # slow\n'
	row /a del '' | edit '# the file\na: 1\nb: 2\n' '# the file\nb: 2\n'
	row /a del '' | edit '# licence\n\n# on a\na: 1\nb: 2\n' '# licence\n\nb: 2\n'
	row /a del '' 0 f.yaml 1 | edit 'x: 1\n---\n# source\na: 1\nb: 2\n' 'x: 1\n---\n# source\nb: 2\n'
	row /b del '' | edit 'top: x\n# The rest.\n\nb: y\nend: z\n' 'top: x\n# The rest.\n\nend: z\n'
	row /b del '' | edit 'a: |\n  # text\nb: 2\n' 'a: |\n  # text\n'
}

@test "an indented comment belongs to the next item only if the first item has one like it" {
	row /l/0 del '' | edit 'l:\n    # one\n  - id: 1\n    # two\n  - id: 2\n' 'l:\n    # two\n  - id: 2\n'
	row /l/0 del '' | edit 'l:\n  - id: 1\n    # off: true\n  - id: 2\n' 'l:\n  - id: 2\n'
}

@test "a rename changes the key alone, and paths below it use the old name" {
	{ row /db rename store && row /db/port int 2; } | edit 'a: 1\n# data\ndb: &d # c\n  port: 1\nz: 1\n' 'a: 1\n# data\nstore: &d # c\n  port: 2\nz: 1\n'
	{ row /a rename b && row /b rename a; } | edit '{"a": 1, b: 2}' '{"b": 1, a: 2}'
	row /a rename 'no' | edit 'a: 1\n' "'no': 1\n"
	{ row /a rename b && row /b del ''; } | edit 'a: 1\nb: 2\n' 'b: 1\n'
	row /a rename b | edit 'b: 1\n' 'b: 1\n'
}

@test "a move takes the entry's comments and its other edits along" {
	{ row /b before a && row /b/k int 3; } | edit '---\nz: 0\na: 1\n# on b\nb: # two\n  k: 2\n' '---\nz: 0\n# on b\nb: # two\n  k: 3\na: 1\n'
	row /0 before - | edit '- a # 1\n- b' '- b\n- a # 1\n'
	{ row /0/z int 0 && row /0/z before a; } | edit '- a: 1\n  b: 2\n' '- z: 0\n  a: 1\n  b: 2\n'
	row /0/b before a | edit '- a: 1\n  # on b\n  b: 2\n' '-\n  # on b\n  b: 2\n  a: 1\n'
	{ row /2 before 1 && row /1 before 0; } | edit '[\n  a, # 1\n  b,\n  # on c\n  c\n]' '[\n  # on c\n  c,\n  b,\n  a # 1\n]'
	row /b before a | edit 'a: 1\nb: |\n  x' 'b: |-\n  x\na: 1\n'
}

@test "comments travel in brackets that share a line with an entry" {
	row /1 del '' | edit '[a,\n # on b\n b]' '[a\n ]'
	row /1 before 0 | edit '[\n a,\n # on b\n b ]' '[\n # on b\n b,\n a\n  ]'
	row /1 before 0 | edit '[a,\n b, # two\n c]' '[\n b, # two\n a,\n c]'
	row /0 before - | edit '[\n a, # one\n b]' '[\n b,\n a # one\n ]'
}

@test "documents are inserted, removed and moved" {
	local stream='# head\nk: a\n---\nk: b # 2\n# on c\n---\nk: c\n'
	row /k str new 0 f.yaml '~+0' | edit "$stream" '# head\nk: new\n---\nk: a\n---\nk: b # 2\n# on c\n---\nk: c\n'
	{ row /k str z 0 f.yaml '~+1.1' && row /k str x 0 f.yaml '~+1'; } | edit 'k: a\n' 'k: a\n---\nk: x\n---\nk: z\n'
	row . del '' 0 f.yaml 2 | edit "$stream" '# head\nk: a\n---\nk: b # 2\n'
	row . before - | edit "$stream" '# head\n---\nk: b # 2\n# on c\n---\nk: c\n---\nk: a\n'
	{ row . before 1 0 f.yaml 2 && row /k str C 0 f.yaml 2; } | edit "$stream" '# head\nk: a\n# on c\n---\nk: C\n---\nk: b # 2\n'
}

@test "a comment row sets, changes or removes the comment that ends the entry's first line" {
	{ row /u str x@f0 && row /u comment v2; } | edit 'u: x@1   #v1\n' 'u: x@f0   #v2\n'
	row /u comment '' | edit 'u: x  # old\r\nw: 1\r\n' 'u: x\r\nw: 1\r\n'
	{ row /m comment one && row /s comment two; } | edit 'm:\n  a: 1\ns: |\n  x\n' 'm:  # one\n  a: 1\ns: |  # two\n  x\n'
	{ row /b int 2 && row /b comment new; } | edit 'a: 1 # c\n' 'a: 1 # c\nb: 2 # new\n'
}

@test "--comments gives each comment to the innermost entry outside brackets" {
	put f.yaml "m: # 1\n  - a: x # 2\n  - [p, q] # 3\n  - '# no'\n  - [\n    r, # 4\n    s, t # none\n  ]\n# above\nb: &b | # 5\n  # text\nc: *b\n"
	check 'yaml2tsv --comments f.yaml | grep -w comment | cut -f3,4,6' 0 '1\t/m\t1\n2\t/m/0/a\t2\n3\t/m/1\t3\n6\t/m/3/0\t4\n10\t/b\t5\n'
}

@test "a rename or a move at an anchor needs the same at its aliases, or consent" {
	local text='p: &p {a: 1, b: 2}\nq: *p\n' shared='it is shared through an anchor, and the change would also reach'
	row /p/a rename c | refused "$text" "f.yaml:1: /p/c: $shared /q/a; make the same change there, or give --follow-aliases"
	row /p/a rename c | edit "$text" 'p: &p {c: 1, b: 2}\nq: *p\n' --follow-aliases
	{ row /p/b before a && row /q/b before a; } | edit "$text" 'p: &p {b: 2, a: 1}\nq: *p\n'
	row /q/b before a | edit "$text" 'p: &p {a: 1, b: 2}\nq: {b: 2, a: 1}\n'
	row /q rename r | edit "$text" 'p: &p {a: 1, b: 2}\nr: *p\n'
	row /p/~+0 int 0 | edit 'p: &p [1]\nq: *p\n' 'p: &p [0, 1]\nq: *p\n' --follow-aliases
}

@test "what cannot be restructured is refused with the file whole" {
	local text='a: 1\nb: [x]\n'
	row /a rename b | refused "$text" 'f.yaml:2: /b: a rename would give the mapping this key twice'
	row /b/0 rename k | refused "$text" "f.yaml: /b/0: only a mapping's entry has a key to rename"
	row /a before c | refused "$text" "f.yaml: /a: there is no sibling 'c' to go before"
	{ row /a before b && row /b before a; } | refused "$text" 'f.yaml:1: /a: the moves go round in a circle'
	row /b/~+2 int 1 | refused "$text" 'f.yaml:2: /b/~+2: the sequence has no such item for a new one to go before'
	row /k int 1 0 f.yaml '~+2' | refused "$text" 'f.yaml: the file has no document 2 for a new one to go before'
	row /a comment 'x\nc: 3' | refused "$text" 'f.yaml:1: /a: a comment cannot hold a line break'
	row /a comment x | refused 'a: one\n  two\n' 'f.yaml:1: /a: its first line ends inside the value, where no comment can stand'
	row /b/k comment x | refused 'a: &a {k: 1}\nb: *a\n' 'f.yaml:1: /b/k: it has no line of its own for a comment; if it comes through an alias, comment the anchor'
	row /b before a | refused 'a: &x 1\nb: *x\n' 'f.yaml:1: /b: an alias would be parted from its anchor at /a'
}
