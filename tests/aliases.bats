# tsvpatch: anchors, aliases and merge keys.
load helpers

SHARED='base: &b\n  x: 1\ncopy: *b\nmore:\n  <<: *b\n'

each_path() {
	for parent in base copy more; do
		row "/$parent/$1" "$2" "$3"
	done
}

@test "the same change on every path is made at the anchor" {
	each_path x int 2 | edit "$SHARED" 'base: &b\n  x: 2\ncopy: *b\nmore:\n  <<: *b\n'
	each_path z int 2 | edit "$SHARED" 'base: &b\n  x: 1\n  z: 2\ncopy: *b\nmore:\n  <<: *b\n'
	each_path x del '' | edit "$SHARED" 'base: &b {}\ncopy: *b\nmore:\n  <<: *b\n'
}

@test "a change at the anchor alone is refused, and the other paths are named" {
	row /base/x int 2 | refused "$SHARED" 'f.yaml:2: /base/x: it is shared through an anchor, and the change would also reach /copy/x, /more/x; make the same change there, or give --follow-aliases'
	row /base/z int 2 | refused "$SHARED" 'f.yaml:1: /base/z: it is shared through an anchor, and the change would also reach /copy/z, /more/z; make the same change there, or give --follow-aliases'
}

@test "--follow-aliases lets them follow, except where a row says otherwise" {
	{ row /base/x int 2 && row /more/x int 3; } | edit "$SHARED" 'base: &b\n  x: 2\ncopy: *b\nmore:\n  <<: *b\n  x: 3\n' --follow-aliases
}

@test "a change through an alias stays there" {
	row /copy/x int 2 | edit "$SHARED" 'base: &b\n  x: 1\ncopy:\n  x: 2\nmore:\n  <<: *b\n'
	row /more/x int 2 | edit "$SHARED" "$SHARED  x: 2\n"
	row /1 str b | edit '[&a a, *a]' '[&a a, b]'
}

@test "a key that hides the merged one is not reached by the anchor's change" {
	row /a/x int 2 | edit 'a: &a {x: 1}\nb: {<<: *a, x: 1}\n' 'a: &a {x: 2}\nb: {<<: *a, x: 1}\n'
}

@test "an anchor that is written right after a merge key is shared like any other" {
	{ row /a/x int 2 && row /b/x int 2; } | edit 'a:\n  <<: &d\n    x: 1\nb:\n  <<: *d\n' 'a:\n  <<: &d\n    x: 2\nb:\n  <<: *d\n'
}

@test "an anchor in use is never removed" {
	row /base del '' | refused "$SHARED" 'f.yaml:1: /base: cannot be removed: its anchor is still in use at /copy'
	row /0 del '' | refused '- [&a 1]\n- *a\n' 'f.yaml:1: /0/0: cannot be removed: its anchor is still in use at /1' --follow-aliases
	{ row /0 del '' && row /1 del ''; } | edit '- &a 1\n- *a\n- 2\n' '- 2\n'
}

@test "a key that a merge would bring back cannot be removed" {
	row /more/x del '' | refused "$SHARED" 'f.yaml:2: /more/x: cannot be removed: the merge key << would bring it back'
}

@test "what cannot be done exactly is refused" {
	row /a str new | refused 'a: &k old\n*k : 1\n' 'f.yaml: cannot make this change exactly: /new would not hold the intended data; edit the file by hand'
}

@test "an alias that is given a whole value gains nothing from its anchor" {
	put f.yaml 'a: &x {k: 1}\nb: *x\nc: {<<: *x}\n'
	check "tsvedit --follow-aliases --stdout put /a/j 2 set:yaml /b '{k: 1}' set:yaml /c '{k: 1}' --in f.yaml | tsv2yaml --json" 0 \
		'{"a":{"k":1,"j":2},"b":{"k":1},"c":{"k":1}}\n'
	put f.yaml 'a: &x [p, q]\nb: *x\n'
	check "tsvedit --follow-aliases --stdout set:yaml /a '[q, p, r]' set:yaml /b '[p, q]' --in f.yaml | tsv2yaml --json" 0 \
		'{"a":["q","p","r"],"b":["p","q"]}\n'
}
