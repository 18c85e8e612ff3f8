# Rows that restructure, as the programs that build documents see them, and filters in a row.
load helpers

@test "filters in a row give what their edits give one after another" {
	check "'$PYTHON' '$SOURCE/tests/property/pipes.py' chain" 0
}

@test "del rows remove, leave empty parents, and keep what is given again" {
	{
		row /m/k del ''
		row /l/0 del ''
		row /r del ''
		row /r/kept int 1
		row /r/gone/deep del ''
		row /s/x del ''
		row /s int 2
	} >rows
	check 'tsv2yaml --json rows' 0 '{"r":{"kept":1},"s":2,"m":{},"l":[]}\n'
}

@test "rename, before and new items give the order that tsvpatch gives" {
	{
		row /l/1 str q
		row /l/- str last
		row /l/0 str p
		row /l/~+1 str between
		row /l/0 before -
		row /z int 1
		row /z before l
		row /z rename first
	} >rows
	check 'tsv2yaml --json rows' 0 '{"first":1,"l":["between","q","last","p"]}\n'
}

@test "rows that tsvpatch would refuse are refused" {
	{ row /a int 1 && row /b int 2; } >rows
	row /a rename b | check 'cat rows - | tsv2yaml' 2 '' \
		'tsv2yaml: f.yaml: /a: a rename would give the mapping this key twice\n'
	{ row /a before b && row /b before a; } | check 'cat rows - | tsv2yaml' 2 '' \
		'tsv2yaml: f.yaml: /a: the moves go round in a circle\n'
}

@test "documents are removed, added and moved" {
	{
		row /n int 0
		row . before - 0 f.yaml 0
		row . del '' 0 f.yaml 1
		row /n int 2 0 f.yaml 2
		row /n int 9 0 f.yaml '~+2'
	} >rows
	check 'tsv2yaml --json rows' 0 '{"n":9}\n{"n":2}\n{"n":0}\n'
	put g.yaml 'n: 9\n---\nn: 2\n---\nn: 0\n'
	check 'tsvdiff g.yaml rows' 0
}

@test "without any document, YAML is empty and TOML is refused" {
	row . del '' >rows
	check 'tsv2yaml rows' 0
	check 'tsv2yaml -o new.toml rows' 2 '' \
		'tsv2yaml: f.yaml: the rows leave no document, and a TOML file needs one\n'
}

@test "each filter sees the result of the one before" {
	put f.yaml 'l:\n- p  # 1\n- q  # 2\n- r  # 3\nm: {k: 1}  # old\n'
	check 'conf2tsv f.yaml | tsvedit delete /l/0 | tsvedit delete /l/0 | tsvedit rename /m o |
		tsvedit set /o/k 3 | tsvedit put /m 4 | tsvedit comment /m new | tsvpatch' 0
	holds f.yaml 'l:\n- r  # 3\no: {k: 3}  # old\nm: 4  # new\n'
}

@test "items that a filter has hidden keep their numbers" {
	put f.yaml 'l: [p, q, r, s]\n'
	check 'conf2tsv f.yaml | grep -v /l/0 | tsvedit delete /l/1 | tsvedit set /l/2 x | tsvpatch' 0
	holds f.yaml 'l: [p, r, x]\n'
}

@test "checks and tests see the result, and pass on the rows for the file" {
	put f.yaml 'old: {port: 80}\njunk: 1\n'
	put spec.yaml 'arguments: {web/port: {type: int}, web/host: {type: str, default: h}}\n'
	check 'conf2tsv f.yaml | tsvedit rename /old web delete /junk | confcheck spec.yaml |
		tsvget --where /web/host=h . | tsvpatch' 0
	holds f.yaml 'web: {port: 80, host: h}\n'
}

@test "ruleapply and tsvmerge work before and after tsvedit" {
	put f.yaml '- name: p\n  dims: [1]\n- name: q  # kept\n  dims: [2]\n'
	check 'conf2tsv f.yaml | tsvedit delete /0 append:yaml . "{name: r}" |
		ruleapply --override-dims "q|r:7" | tsvmerge --set /1/on=1 - |
		tsvedit rename /0/dims size | tsvpatch' 0
	check 'tsv2yaml --json f.yaml' 0 '[{"name":"q","size":"7"},{"name":"r","dims":"7","on":1}]\n'
	check 'grep -c "q  # kept" f.yaml' 0 '1\n'
}

@test "a layer may come from a filter" {
	put f.yaml 'a: 1\n'
	put layer.yaml 'a: 2\nb: 3\n'
	check 'conf2tsv layer.yaml | tsvedit delete /a rename /b c | tsvmerge f.yaml - | tsv2yaml' 0 'a: 1\nc: 3\n'
}

@test "a list that a layer replaces has its new indexes in the rows, and keeps each comment with its item" {
	put f.yaml 'hosts:\n- one  # first\n- two  # second\n'
	put layer.yaml 'hosts: [two, three]\n'
	check 'tsvmerge f.yaml layer.yaml | tsvget --values /hosts/0' 0 'two\n'
	check 'tsvmerge f.yaml layer.yaml | tsvedit comment /hosts/1 third | tsvpatch' 0
	holds f.yaml 'hosts:\n- two  # second\n- three  # third\n'
}

@test "a value that is asked for does not follow its anchor" {
	put f.yaml 'x: &shared\n  n: 1\ny: *shared\n'
	check 'conf2tsv f.yaml | tsvedit set /x/n 2 set /y/n 1 | tsvpatch --follow-aliases' 0
	check 'tsv2yaml --json f.yaml' 0 '{"x":{"n":2},"y":{"n":1}}\n'
}

@test "tsvdiff writes no rows for a new file that is empty" {
	local advice='if that is meant, use tsvedit delete'

	put old/f.yaml 'a: 1\n'
	for name in e.yaml e.toml new/f.yaml; do
		put $name '\n# nothing\n'
		check "tsvdiff old/f.yaml $name >rows" 2 '' \
			"tsvdiff: $name: the file is empty, so the rows would wipe old/f.yaml; $advice\n"
		check 'cut -f5 rows' 0 'error\n'
	done
	check 'tsvdiff old new 2>err | cut -f5' 0 'error\n'
	check 'tsvdiff old/f.yaml - </dev/null >rows' 2 '' \
		'tsvdiff: no rows came in: did the program before this one fail?\n'
	check 'tsvdiff --human old new >report' 1
	check 'tsvdiff e.yaml new/f.yaml' 0
	put written.json '{}\n'
	check 'tsvdiff old/f.yaml written.json' 1 'old/f.yaml\t0\t1\t/a\tdel\t\n'
}

@test "the rows of filters may be sorted" {
	put f.yaml 'l: [p]\n'
	check 'conf2tsv f.yaml | tsvedit append /l x | sort | tsvedit append /l x append /l a | sort |
		tee rows | tsv2yaml --json' 0 '{"l":["p","x","x","a"]}\n'
	check 'tsvpatch rows' 0
	holds f.yaml 'l: [p, x, x, a]\n'
}

@test "a document that one filter removes is gone for the next" {
	put f.yaml 'n: 1\n---\nn: 2\n---\nn: 3\n'
	check 'conf2tsv f.yaml | tsvedit --where /n=2 delete . | tsvedit put /m 0 | tee rows | tsv2yaml --json' 0 \
		'{"n":1,"m":0}\n{"n":3,"m":0}\n'
	check 'tsvpatch rows' 0
	holds f.yaml 'n: 1\nm: 0\n---\nn: 3\nm: 0\n'
}

@test "an item that tsvmerge adds to a keyed list has its index in the rows" {
	put f.yaml '- id: p\n'
	put layer.yaml '- id: q\n'
	check 'tsvmerge --list-key id f.yaml layer.yaml | tsvget --values /1/id' 0 'q\n'
}
