# Several edits in one command, and slips that must not become writes.
load helpers

# becomes FILE BEFORE EDITS AFTER
becomes() {
	put "$1" "$2"
	check "tsvedit $3 --in $1" 0
	holds "$1" "$4"
}

# refuses TEXT EDITS MESSAGE
refuses() {
	put f.yaml "$1"
	check "tsvedit $2 --in f.yaml" 2 '' "tsvedit: $3\ntsvedit: no file was written\n"
	holds f.yaml "$1"
}

# misses TEXT EDITS MESSAGE
misses() {
	put f.yaml "$1"
	check "tsvedit $2 --in f.yaml" 1 '' "tsvedit: $3\n"
	holds f.yaml "$1"
}

@test "a key whose entry has moved away can be made anew" {
	becomes f.yaml 'k: 0\n# up\na: 1 # one\n' 'move /a /b put /a 2' 'k: 0\n# up\nb: 1 # one\na: 2\n'
	becomes f.yaml 'a: 1 # one\nb: 2 # two\n' 'move /a /t move /b /a move /t /b' 'b: 1 # one\na: 2 # two\n'
	becomes f.yaml 'p:\n  v: 1\nq:\n  v: 2\n' "move '/*/v' ../w default '/*/v' 0" 'p:\n  w: 1\n  v: 0\nq:\n  w: 2\n  v: 0\n'
	becomes f.yaml 'a: &x\n  k: 1\nc: *x\n' 'move /a /b put /a/j 2' 'b: &x\n  k: 1\nc: *x\na:\n  j: 2\n'
	becomes f.json '{"a": {"k": 1}}\n' 'move /a /b add /a 2' '{"b": {"k": 1}, "a": [2]}\n'
	put f.yaml 'a: {k: 1}\n'
	check 'conf2tsv f.yaml | tsvedit move /a /b put /a/j 2 2>err | tsvpatch; tsv2yaml --json f.yaml' 0 '{"b":{"k":1},"a":{"j":2}}\n'
}

@test "set and delete overrule the edit that has put the value there" {
	becomes f.yaml 'a: 1\n' 'put /b 2 set /b 3' 'a: 1\nb: 3\n'
	becomes f.yaml 'a: 1\nb: 3\n' 'put /b 2 set /b 3' 'a: 1\nb: 3\n'
	becomes f.yaml 'a: 1\n' 'put /t 2 copy /t /u delete /t' 'a: 1\nu: 2\n'
}

@test "after a rename, the old key is not replaced by put or copy, and the new one gets a hint" {
	local message='f.yaml:1: /a: an earlier edit has renamed it; to change the renamed entry, use set, and to free its key, use move instead of rename'
	refuses 'a: 1\nc: 2\n' 'rename /a b put /a 3' "$message"
	refuses 'a: 1\nc: 2\n' 'rename /a b copy /c /a' "$message"
	becomes f.yaml 'a: [1]\nc: 2\n' 'rename /a b add /a 3 copy /c /a/-' 'b: [1, 3, 2]\nc: 2\n'
	misses 'old: 1\n' 'rename /old new set /new 2' "'/new' matches nothing\ntsvedit: after a rename, patterns still name the old key"
	check 'conf2tsv f.yaml | tsvedit rename /old new | tsvget /new' 1 '' \
		'tsvget: rows keep their old paths after a rename; name the old key, or use --json or --field, which see the new one\n'
}

@test "an edited copy keeps its merge key, unless that would bring back a key" {
	local text='d: &d\n  p: 1\n  q: 2\na:\n  # shared\n  <<: *d # all\n  r: 3\n'
	becomes f.yaml "$text" 'copy /a /b set /b/r 4 set /b/q 5' "${text}b:\n  # shared\n  <<: *d # all\n  q: 5\n  r: 4\n"
	becomes f.yaml "$text" 'copy /a /b delete /b/p' "${text}b:\n  q: 2\n  r: 3\n"
	becomes f.yaml 'd: &d {p: 1}\nl:\n- <<: [*d]\n  r: 3\n' 'copy /l/0 /l/- set /l/1/r 4' \
		'd: &d {p: 1}\nl:\n- <<: [*d]\n  r: 3\n- <<: [*d]\n  r: 4\n'
}

@test "an item does not replace its sequence and its siblings" {
	refuses 'l: [a, b]\n' 'copy /l/0 /l' 'f.yaml:1: /l/0: cannot copy it over a whole sequence; to append it, end TO in /-'
	becomes f.yaml 'l: [a]\n' 'move /l/0 /l' 'l: a\n'
}

@test "rename does not take a path for a key" {
	refuses 'a: {b: 1}\n' 'rename /a/b /a/c' "f.yaml:1: /a/b: rename takes a key, and '/a/c' looks like a path; use move for a path, or rename:str for this key"
	becomes f.yaml 'a: 1\n/b: 2\n' 'rename:str /a /x rename /~1b /y' '/x: 1\n/y: 2\n'
}

@test "a key with a slash in it is not split into a new mapping" {
	refuses 'deps: {}\n' 'put /deps/@org/lib v2' "f.yaml:1: /deps: '@org' is missing; write \"@org/lib\" for one key, or \"@org\"/lib for a key in a new mapping"
	refuses 'text/html: 1\n' 'put /text/html 2' "f.yaml:1: .: 'text' is missing; write \"text/html\" for one key, or \"text\"/html for a key in a new mapping"
	becomes f.json '{"v": 1}\n' 'put /@org~1lib/a x put /.~1b/c y' '{"v": 1, "@org/lib": {"a": "x"}, "./b": {"c": "y"}}\n'
	misses 'text/html: 1\n' 'set /text/html 2' "'/text/html' matches nothing; the nearest is '/text~1html'"
}

@test "a misspelt path is noticed in a test for absence, in TO and in SIBLING" {
	local text='- {name: a, v: 1}\n- {name: b, v: 2}\n' hint="exists nowhere; the nearest is '/0/name'"
	misses "$text" "delete '/[!nme]'" "'/[!nme]' matches nothing: the path 'nme' $hint; if it is spelt right, put the key in double quotes"
	misses 'kind: a\n' "--where '!knid' delete ." "--where '!knid' matches nothing: the path 'knid' exists nowhere; the nearest is '/kind'; if it is spelt right, put the key in double quotes"
	misses "$text" "copy /0/v '/[nme!=a]/v'" "'/0/v' matches nothing: the path 'nme' $hint"
	misses "$text" "after /0 'nme!=a'" "'/0' matches nothing: the path 'nme' $hint"
	becomes f.yaml "$text" "delete '/[!\"nme\"][!size]/v'" '- {name: a}\n- {name: b}\n'
	becomes f.yaml 'tag: a\n' "--where '!tags' rename /tag tags" 'tags: a\n'
	becomes f.yaml 'tag: a\n' "--where '!tags' put /tags b" 'tag: a\ntags: b\n'
}

@test "a comment may be typed with its marker" {
	becomes f.yaml 'a: 1\nb: 2\nc: 3\n' "comment /a '# x' comment /b '#12' comment:str /c '# x'" 'a: 1  # x\nb: 2  # #12\nc: 3  # # x\n'
}

@test "Markdown in a pipe has only its front matter edited, and a doubtful text is refused" {
	put a '---\nt: 1\n---\n\n# Head\n\nTwo words.\n\nNote: this\n'
	check 'tsvedit put /u 2 <a' 0 '---\nt: 1\nu: 2\n---\n\n# Head\n\nTwo words.\n\nNote: this\n'
	put a '+++\nt = 1\n+++\ntext\n'
	check 'tsvedit put /u 2 <a' 0 '+++\nt = 1\nu = 2\n+++\ntext\n'
	put a '---\nt: 1\n---\nNote: this\n\n---\nTwo words.\n'
	check 'tsvedit put /u 2 <a' 2 '' 'tsvedit: -: cannot tell the format: the text looks like prose with --- lines in it; if it is Markdown, give the file by its name; if it is YAML, TOML or JSON, say which with --format\n'
	put a '---\nt: 1\n---\nt: 2\n'
	check 'tsvedit put /u 2 <a' 0 '---\nt: 1\nu: 2\n---\nt: 2\nu: 2\n'
}

@test "a bad command line says what to write, and gives no row where text is expected" {
	put f.yaml 'a: 1\n'
	check 'tsvedit --fast set /a 2 <f.yaml' 2 '' "tsvedit: unknown or ambiguous option --fast; see 'tsvedit --help'\n"
	check 'tsvedit -i set /a 2 --in f.yaml' 2 '' "tsvedit: unknown option -i; see 'tsvedit --help'\n"
	check 'tsvedit rm /a <f.yaml' 2 '' "tsvedit: unknown edit 'rm'; the nearest is 'delete'\n"
	check "tsvedit '.a = 2' <f.yaml" 2 '' "tsvedit: unknown edit '.a = 2'; edits are words, as in: set .a.b 1 delete .c\n"
	check 'tsvedit sort / <f.yaml' 1 '' "tsvedit: '/' matches nothing; write the root as .\n"
	check 'tsvedit set /a 2 </dev/null >out' 1 '' "tsvedit: '/a' matches nothing\ntsvedit: standard input holds no data; files come after --in\n"
}

@test "a test with dots for slashes, or a misspelt path, gets the nearest path" {
	local text='meta: {name: a}\n' hint="exists nowhere; the nearest is '/meta/name'"
	misses "$text" '--where meta.name=a delete .' "'.' matches nothing: no document passes --where, as the path 'meta.name' $hint"
	misses "$text" '--where meta/nmae=a delete .' "'.' matches nothing: no document passes --where, as the path 'meta/nmae' $hint"
	misses "$text" "--where '**=b' delete ." "'.' matches nothing: no document passes --where"
	misses "$text" "--where '!meta.name' delete ." "--where '!meta.name' matches nothing: the path 'meta.name' $hint; if it is spelt right, put the key in double quotes"
}

@test "an empty key, and a number with stray white space, need :str" {
	refuses 'a: 1\n' "rename /a ''" 'f.yaml:1: /a: the new key is empty; if that is meant, use rename:str'
	refuses 'a: 1\n' "set /a '2 '" "f.yaml:1: /a: the white space in '2 ' would make it a string; leave that out, or use :str"
	becomes f.yaml 'a: 1\nb: x\n' "set:str /a '2 ' set /b '2 '" "a: '2 '\nb: '2 '\n"
}

@test "misplaced and missing arguments, and jq's operators, are named as such" {
	put f.yaml 'l: [{a: 1}]\n'
	check 'tsvedit --in f.yaml delete /l' 2 '' "tsvedit: give at least one EDIT, before --in; see 'tsvedit --help'\n"
	check "tsvedit set '/l/[a=1]/a' --in f.yaml" 2 '' "tsvedit: set needs PATTERN VALUE before --in; write an empty one as ''\n"
	check "tsvedit delete '.l[] | .a' --in f.yaml" 2 '' "tsvedit: '.l[] | .a' is no pattern; of jq's syntax, only paths such as .a[0].b work, and /**/b finds b at any depth\n"
	refuses 'l: [1]\n' 'put /l/- 2' "f.yaml:1: /l is a sequence, and cannot take the key '-'; append adds an item"
}
