# Comments with lines of their own: as rows, as edits, and in differences.
load helpers

# replays SUFFIX OLD NEW: the difference makes the one text the other, and then changes nothing.
replays() {
	put "old.$1" "$2"
	put "new.$1" "$3"
	check "tsvdiff --ordered --comments old.$1 new.$1 >rows" 1
	check 'tsvpatch rows' 0
	holds "old.$1" "$3"
	check 'tsvpatch rows' 0
	holds "old.$1" "$3"
}

# edits SUFFIX OLD EDITS NEW, and again.
edits() {
	put "f.$1" "$2"
	for _ in 1 2; do
		check "tsvedit $3 --in f.$1" 0
		holds "f.$1" "$4"
	done
}

@test "every comment line is in one row" {
	put f.yaml '# title\n\n# one\n#\n#   two\n#tight\n## twice\na: {}\n  # k: v\n\nl:\n  # item\n  - n: 1\n# end\n'
	check "conf2tsv --comments f.yaml | cut -f4- | grep -E 'above|detached|below'" 0 \
		'.\tabove\ttitle\n/a\tabove\tone\\n\\n  two\\n#tight\\n## twice\n/l\tdetached\t  # k: v\\n\\n\n/l/0\tabove\titem\n.\tbelow\t# end\\n\n'
}

@test "in TOML the lines belong to the last key of a header or a pair" {
	put f.toml '# pair\na.b = 1\n\n# table\n[t.u]\nl = [\n  1,\n  # 2,\n]\n\n# item\n[[p]]\n'
	check "conf2tsv --comments f.toml | cut -f4- | grep -E 'above|detached|below'" 0 \
		'/a/b\tabove\tpair\n/t/u\tabove\ttable\n/t/u/l\tbelow\t  # 2,\\n\n/p/0\tabove\titem\n'
}

@test "above sets, replaces and removes the lines, with the file's line ends" {
	edits yaml 'l:\r\n  # old\r\n  - n: 1\r\n' "above /l/0/n 'x\ny'" 'l:\r\n  # x\\ny\r\n  - n: 1\r\n'
	edits yaml 'l:\n  # old\n  - n: 1\n' "above /l/0/n ''" 'l:\n  - n: 1\n'
	edits yaml 'a: |+\n  t\n\nb: 1\n' 'above /b x' 'a: |+\n  t\n\n# x\nb: 1\n'
	edits yaml 'a: 1\n---\nb: 1\n' 'above . x' '# x\n\na: 1\n# x\n---\nb: 1\n'
}

@test "a license, and a comment that opened the file, are not overwritten" {
	edits yaml '# Copyright us\na: 1\n' 'above /a x' '# Copyright us\n\n# x\na: 1\n'
	edits yaml '# opening\n' 'put /a 1 above /a x' '# opening\n\n# x\na: 1\n'
	edits yaml '# opening\nb: 1\n' 'put /a 1 before /a b above /a x' '# opening\n\n# x\na: 1\nb: 1\n'
}

@test "whatever the text holds, it stays a comment" {
	put f.jsonc '{\n  // old\n  "a": 1\n}\n'
	check "tsvedit above /a '/* a */ 1
/* b
 c */
/* d' --in f.jsonc" 0
	holds f.jsonc '{\n  // /* a */ 1\n  /* b\n   c */\n  // /* d\n  "a": 1\n}\n'
	row /b above 'x\ry' | refused 'a: 1\nb: 2\n' 'f.yaml:2: /b: a comment cannot hold a line break'
	row /b detached '    deep\n' | edit 'a: |\n  t\nb: 2\n' 'a: |\n  t\n# deep\nb: 2\n'
}

@test "an entry in the middle of a line refuses the edit, and passes a row's lines on" {
	put f.yaml 'l: [1, 2]\n'
	check 'tsvedit above /l/1 x --in f.yaml' 2 '' \
		'tsvedit: f.yaml:1: /l/1: it does not start a line, so no comment can stand above it\ntsvedit: no file was written\n'
	row /l/1 above two | edit '# list\nl: [1, 2]\n' '# list\n# two\nl: [1, 2]\n'
}

@test "the rows pass through filters, and tsv2yaml writes them" {
	put f.yaml 'a: 1\n\n# banner\n\n# about b\nb: 2\n'
	check 'conf2tsv --comments f.yaml | tsvedit rename /b z put /c 3 above /c new >rows' 0
	check 'tsv2yaml rows' 0 'a: 1\n\n# banner\n\n# about b\nz: 2\n# new\nc: 3\n'
	check 'tsvedit above /a first <rows | tsvget /a | cut -f4-' 0 '/a\tint\t1\n/a\tabove\tfirst\n'
}

@test "a comment that has changed on both sides is a conflict, and a changed value is none" {
	put f.yaml 'a: 1\n# old\nb: 2\n'
	put new.yaml 'a: 1\n# mine\nb: 2\n'
	check 'tsvdiff --comments f.yaml new.yaml >rows' 1
	put f.yaml 'a: 1\n# theirs\nb: 2\n'
	check 'tsvpatch rows' 2 '' "tsvpatch: f.yaml:3: /b: conflict: the file has the comment 'theirs' there, and the row has above 'mine'; make the rows again, or give --force\ntsvpatch: no file was written\n"
	put f.yaml 'a: 1\n# old\nb: 3\n'
	check 'tsvpatch rows' 0
	holds f.yaml 'a: 1\n# mine\nb: 3\n'
}

@test "a difference carries headers, banners and what is commented out" {
	replays yaml '# v1\n\na: 1\nb: 2\nc: 3\n' '# v2\n\na: 1\n# b: 2\n\nc: 3\n# more\n'
	replays yaml 'a: 1\n' '# yaml-language-server: x\na: 1\n'
	replays yaml 'a: {}\n  # k: v\n\nc: 3\n' 'a: {}\n  # k: v\n\n# -- doc\nb: {}\n  # j: w\nc: 3\n'
	replays yaml 'a: 1\n\n# part two\n\nc: 3\n' 'a: 1\nb: 2\n\n# part two\n\nc: 3\n'
	replays yaml '# about a\na: 1\nb: 2\n' 'b: 2\n'
	replays toml 'a = 1\n\n# part two\n\n[t]\nk = 1\n' 'a = 1\n\n# part two\n\n[s]\nj = 2\n\n# t\n[t]\nk = 1\n'
	replays toml 'l = [\n  1,\n]  # old\n' 'l = [\n  1,\n  # 2,\n]  # new\nm = [\n  3,\n]  # too\n'
	replays json '{\n  "a": 1\n}\n' '{\n  /*\n   * why\n   */\n  "a": 1\n  // "b": 2\n}\n'
}

@test "a new comment at the end of a line is set off as its neighbours are" {
	replays yaml 'a: 1      # one\nlong: 22  # two\n' 'a: 1      # one\nlong: 22  # two\nmid: 3    # three\n'
	replays yaml 'a: 1  # one\nb: 2\nc: 3 # three\n' 'a: 1  # one\nb: 2\nc: 3 # three\nd: 4 # four\n'
}

@test "blank lines are no difference, and comments are none without the option" {
	put a.yaml 'a: 1\n# x\nb: 2\n'
	put b.yaml 'a: 1\n\n# x\nb: 2\n\n'
	put c.yaml 'a: 1\n# y\nb: 2\nc:\n  d: 1  # z\n'
	check 'tsvdiff --comments a.yaml b.yaml' 0
	check 'tsvdiff a.yaml c.yaml | cut -f4-' 0 '/c/d\tint\t1\n'
	check 'tsvdiff --comments --human a.yaml c.yaml' 1 \
		'a.yaml -> c.yaml\n  /b comment above\n    - x\n    + y\n  /c\n    + d: 1\n  /c/d comment\n    + z\n'
}

@test "a new comment that no row holds is reported" {
	put a.yaml 'l: [\n  1, 2  # both\n]\n'
	put b.yaml 'l: [\n  1, 2,  # both\n  3, 4  # more\n]\n'
	check 'tsvdiff --comments a.yaml a.yaml' 0
	check 'tsvdiff --comments a.yaml b.yaml >rows' 1 '' \
		"tsvdiff: b.yaml: the new comment 'more' belongs to no entry, so no row carries it\n"
}

@test "rows that were read without comments do not wipe them" {
	put f.yaml '# x\na: 1\n'
	check 'conf2tsv f.yaml >rows; tsvdiff --comments f.yaml rows >out' 2 '' \
		'tsvdiff: rows: the rows hold no comments, so all would be removed; make them with --comments, or give the config itself\n'
}

@test "across formats a comment gets the target's marker, or is reported" {
	put new.yaml 'a: 1\n# loose\n\n# why\nb: 2\n'
	put f.jsonc '{\n  "a": 1 // one\n}\n'
	check 'tsvdiff --comments f.jsonc new.yaml >rows; tsvpatch rows' 0
	holds f.jsonc '{\n  "a": 1,\n// loose\n\n  // why\n  "b": 2\n}\n'
	check 'tsvdiff --comments f.jsonc new.yaml' 0
	put f.json '{"a": 1}\n'
	check 'tsvdiff --comments f.json new.yaml | cut -f4-' 0 '/b\tint\t2\n' \
		"tsvdiff: f.json: /b: there is no place for the comment 'why'\ntsvdiff: f.json: /b: there is no place for the comment '# loose'\n"
}

@test "a comment that must move up is kept, even if a longer one there has its words" {
	put f.yaml 'x: 1\n# hosts for production\nl: [a, b]\n'
	put new.yaml 'x: 1\n# hosts for production\nl:\n  - a\n  # prod\n  - b\n'
	check 'tsvdiff --comments f.yaml new.yaml >rows' 1
	for _ in 1 2; do
		check 'tsvpatch rows' 0
		holds f.yaml 'x: 1\n# hosts for production\n# prod\nl: [a, b]\n'
	done
}
