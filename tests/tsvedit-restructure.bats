# tsvedit's edits that restructure: add, order, copy, move and pipe.
load helpers

# becomes FILE BEFORE EDITS AFTER [STDERR]
becomes() {
	put "$1" "$2"
	check "tsvedit $3 --in $1" 0 '' "${5-}"
	holds "$1" "$4"
}

# refuses FILE TEXT EDITS MESSAGE
refuses() {
	put "$1" "$2"
	check "tsvedit $3 --in $1" 2 '' "tsvedit: $4\ntsvedit: no file was written\n"
	holds "$1" "$2"
}

@test "add appends what is missing, once, and makes the sequence" {
	becomes f.yaml "ports: ['80']\nhosts:\n" 'add /ports 80 add /ports 81 add /ports 81 add /hosts h add /x/l 1' \
		"ports: ['80', '81']\nhosts: [h]\nx:\n  l: [1]\n"
	becomes f.json '[{"id": 1, "on": true}]\n' "add:yaml . 'id: 1' add:yaml . 'id: 2'" '[{"id": 1, "on": true}, {"id": 2}]\n'
	becomes f.yaml 'a: {l: [x]}\nb: {k: 1}\nc: 3\n' "add '/*/l' x" 'a: {l: [x]}\nb: {k: 1, l: [x]}\nc: 3\n'
	refuses f.yaml 'l: 1\n' 'add /l 2' 'f.yaml:1: /l: add needs a sequence'
}

@test "put makes missing tables in TOML" {
	becomes f.toml '[a]\nk = 1\n' 'put /b/k 2' '[a]\nk = 1\n\n[b]\nk = 2\n'
}

@test "a sibling is a key, an index, a test, a path, or an item's text or name" {
	for sibling in 0 '[name=p]' name=p /l/0 p "'*'"; do
		becomes f.yaml 'l:\n- name: p\n# last\n- name: q\n' "before /l/1 $sibling" 'l:\n# last\n- name: q\n- name: p\n'
	done
	becomes f.yaml 'x: 1\nio/name: 2\nz: 3\n' 'after /x io/name' 'io/name: 2\nx: 1\nz: 3\n'
	check 'tsvedit after /x nope --in f.yaml' 1 '' "tsvedit: '/x' matches nothing that has the sibling 'nope'\n"
}

@test "each move starts from the order that the last one has left, and matches keep theirs" {
	becomes f.json '{"a": 1, "b": 2, "c": 3}\n' 'after /b c after /a b' '{"c": 3, "b": 2, "a": 1}\n'
	becomes f.json '[1, 7, 2, 8, 3]\n' "after '/[.>5]' -1" '[1, 2, 3, 7, 8]\n'
	becomes f.toml 'a = 1\nb = 2\n\n[t]\nk = 1\n' "after /a '*'" 'b = 2\na = 1\n\n[t]\nk = 1\n'
}

@test "before and after move documents, but not in rows" {
	becomes f.yaml '---\nk: a\n---\nk: b\n---\nk: c\n' '--where k=c before . k=b' '---\nk: a\n---\nk: c\n---\nk: b\n'
	check 'conf2tsv f.yaml | tsvedit --where k=b before . 0 >/dev/null' 2 '' \
		'tsvedit: f.yaml: before cannot move a document in rows; use --in\n'
}

@test "sort is stable, orders numbers by value, and leaves a sorted file alone" {
	becomes f.yaml '[b, 10, 1.0, A, 9, null, 1]\n' 'sort .' '[null, 1.0, 1, 9, 10, A, b]\n'
	age f.yaml
	check 'tsvedit sort . --in f.yaml' 0
	untouched f.yaml
	becomes f.yaml '- {v: 2, id: a}\n- {id: b}\n- {v: 1}\n- {v: 2, id: 0}\n' 'sort-by . v' \
		'- {id: b}\n- {v: 1}\n- {v: 2, id: a}\n- {v: 2, id: 0}\n'
	check 'tsvedit sort-by . vv --in f.yaml' 1 '' "tsvedit: '.' matches nothing whose children have 'vv'\n"
}

@test "sort at any depth orders keys, and leaves the items of sequences as they are" {
	becomes f.yaml 'run: [sh, -c, ls]\nenv: [{v: 1, k: 2}]\n' "sort '/**'" 'env: [{k: 2, v: 1}]\nrun: [sh, -c, ls]\n'
}

@test "sort keeps merge keys, anchors before aliases, and TOML's pairs before its tables" {
	becomes f.yaml 'a: &x {z: 1, m: 2}\nb:\n  <<: *x\n  q: 1\n  c: 2\nd: *x\n' "sort '/**'" \
		'a: &x {m: 2, z: 1}\nb:\n  <<: *x\n  c: 2\n  q: 1\nd: *x\n'
	refuses f.yaml 'z: &x 1\na: *x\n' 'sort .' 'f.yaml:1: /a: an alias would be parted from its anchor at /z'
	local before='z = 1\nm = { k = 1 }\n\n[c]\nk = 1\n\n# first\n[b]\nk = 2\n'
	local after='m = { k = 1 }\nz = 1\n\n# first\n[b]\nk = 2\n\n[c]\nk = 1\n'
	becomes f.toml "$before" 'sort .' "$after"
	put f.toml "$before"
	check 'conf2tsv f.toml | tsvedit sort . | tsvpatch' 0
	holds f.toml "$after"
}

@test "--sorted follows the order that the siblings come closest to" {
	becomes f.yaml 'c: [a, B, d, E]\nv: [v1, v2, v10]\nr: [9, 7, 3, 1]\nm: {name: x, a: 1, c: 1, d: 1}\n' \
		'--sorted add /c C add /v v3 add /r 5 put /m/b 1' \
		'c: [a, B, C, d, E]\nv: [v1, v2, v3, v10]\nr: [9, 7, 5, 3, 1]\nm: {name: x, a: 1, b: 1, c: 1, d: 1}\n'
	becomes f.yaml '- t: z\n  id: 1\n- t: a\n  id: 3\n' "--sorted add:yaml . '{t: zz, id: 2}'" \
		'- t: z\n  id: 1\n- t: zz\n  id: 2\n- t: a\n  id: 3\n'
	becomes f.toml 'z = 1\n\n[a]\nk = 1\n\n[c]\nk = 1\n' '--sorted put /b/k 2 put /zz 2' \
		'z = 1\nzz = 2\n\n[a]\nk = 1\n\n[b]\nk = 2\n\n[c]\nk = 1\n'
}

@test "copy and move take what earlier edits have left" {
	becomes f.yaml "a:\n  v: 1  # one\n  w: 'x'\nb:\n  k: 1\n" 'set /a/v 2 rename /a/w u move /a /b/a' \
		"b:\n  k: 1\n  a:\n    v: 2  # one\n    u: 'x'\n"
	becomes f.yaml 'a: 1  # one\nb: 2\n' 'move /a /c' 'c: 1  # one\nb: 2\n'
	becomes f.yaml 'a:\n  k: 1\nb: 2\n' 'move /a /c set /c/k 3' 'c:\n  k: 3\nb: 2\n'
	becomes f.yaml 'a:\n  b:\n    k: 1  # one\n' 'move /a/b /a' 'a:\n  k: 1  # one\n'
}

@test "several matches go to a place each, or to the end of a sequence, and never to one place" {
	becomes f.json '{"a": {"x": 1}, "b": {"x": 2}}\n' "copy '/*/x' '/*/z' move '/*/x' /l/-" \
		'{"a": {"z": 1}, "b": {"z": 2}, "l": [1, 2]}\n'
	refuses f.json '{"a": {"x": 1}, "b": {"x": 2}}\n' "copy '/*/x' /l" \
		"f.json:1: /l: 'copy /*/x' has several different values for this place"
}

@test "a move that would lose a value is refused, and one without a place removes nothing" {
	refuses f.yaml 'a: {k: 1}\n' 'move /a /a/b' 'f.yaml:1: /a: cannot move it into itself'
	refuses f.yaml 'a: 1\nl: [p]\n' 'move /a /l' 'f.yaml:1: /a: cannot move it over a whole sequence; to append it, end TO in /-'
	refuses f.yaml '[p, q]\n' 'move /0 /1' \
		'f.yaml:1: /0: cannot move it over another item of its sequence; before and after change their order'
	put f.yaml 'a: 1\nl: []\n'
	check "tsvedit --optional move /a '/l/[name=x]/a' --in f.yaml" 0
	holds f.yaml 'a: 1\nl: []\n'
}

@test "a move keeps anchors and aliases, or is refused" {
	becomes f.yaml 'a:\n  k: 1\nd: &d\n  v: 1\nu:\n  <<: *d\n' 'move /d /a/d' 'a:\n  k: 1\n  d: &d\n    v: 1\nu:\n  <<: *d\n'
	becomes f.yaml 'd: &d {v: 1}\nu:\n  p: *d\n  q:\n    <<: *d\n  k: 1\n' 'move /u/p /p move /u/q /q' \
		'd: &d {v: 1}\nu:\n  k: 1\np: *d\nq:\n  <<: *d\n'
	refuses f.yaml 'd: &d 1\nu: *d\nz: {}\n' 'move /d /z/d' 'f.yaml:1: /u: an alias would be parted from its anchor at /d'
	refuses f.yaml 'a: {}\nd: &d 1\nu: *d\n' 'move /u /a/u' 'f.yaml:1: /a/u: an alias would be parted from its anchor at /d'
	becomes f.yaml 'a: {k: 1}\nd: &d 1\nu: *d\n' 'copy /u /a/u copy /u /z' 'a: {k: 1, u: 1}\nd: &d 1\nu: *d\nz: *d\n'
}

@test "--from copies between formats, and reports the comments that have no place" {
	put stage.yaml 'db:\n  # tuned\n  pool: 8\n'
	becomes f.toml 'k = 1\n' '--from stage.yaml copy /db /db' 'k = 1\n\n[db]\n# tuned\npool = 8\n'
	becomes f.json '{"k": 1}\n' '--from - copy /db /db <stage.yaml' '{"k": 1, "db": {"pool": 8}}\n' \
		"tsvedit: f.json: /db/pool: there is no place for the comment 'tuned'\n"
	check 'tsvedit --from stage.yaml copy /db/pol /k --in f.json' 1 '' \
		"tsvedit: '/db/pol' matches nothing; the nearest is '/db/pool'\ntsvedit: stage.yaml: with --from, FROM is looked up in this file\n"
}

@test "--from pairs documents and items by their names" {
	put stage.yaml 'kind: A\nname: p\nv: 1\n---\nkind: A\nname: q\nv: 2\n'
	becomes f.yaml 'kind: A\nname: q\nv: 0\n---\nkind: B\n---\nkind: A\nname: p\n' '--from stage.yaml copy /v /v' \
		'kind: A\nname: q\nv: 2\n---\nkind: B\n---\nkind: A\nname: p\nv: 1\n'
	becomes f.yaml 'kind: A\nv: 5\n---\nkind: B\n' '--from f.yaml --where kind=B copy /v /v' 'kind: A\nv: 5\n---\nkind: B\nv: 5\n'
	put stage.yaml '- {name: p, v: 1}\n- {name: q, v: 2}\n'
	becomes f.yaml '- {name: q, v: 0}\n' "--from stage.yaml copy '/*/v' '/*/v'" '- {name: q, v: 2}\n'
}

@test "rows carry a move with its comment rows, and say what they leave behind" {
	put f.yaml 'a:\n  k: 1\n  # why\n  x: 2  # two\n'
	check 'conf2tsv --comments f.yaml | tsvedit move /a/x /x | tsvpatch' 0 '' \
		'tsvedit: move: in rows, a value leaves behind its quotes and any comment that has no row; use --in to keep them\n'
	holds f.yaml 'a:\n  k: 1\n# why\nx: 2  # two\n'
}

@test "rows that lack a sequence's last items are not taken for all of it" {
	put f.yaml 'l: [p, q, r]\n---\nk: 1\n'
	local advice="pass all of the document's rows, or use --in"
	check 'conf2tsv f.yaml | grep -v /l/2 | tsvedit delete /l/-1 >/dev/null' 2 '' \
		"tsvedit: f.yaml:1: /l: the rows do not show which item is its last; $advice\n"
	check 'conf2tsv f.yaml | grep -v /l/0 | tsvedit add /l p >/dev/null' 2 '' \
		"tsvedit: f.yaml:1: /l: the rows lack some of its items; $advice\n"
	check 'conf2tsv f.yaml | grep /l/2 | tsvedit delete /l/-1 | tsvpatch' 0
	holds f.yaml 'l: [p, q]\n---\nk: 1\n'
}

@test "pipe types its result by the place, and never puts the value into the command" {
	becomes f.yaml "n: 1\ns: '\$(x)'\ne:\n" "pipe /n 'echo 7' pipe /s 'sed s/x/z/' pipe /e 'echo new'" "n: 7\ns: '\$(z)'\ne: 'new'\n"
	becomes f.json '{"s": "a", "t": "b"}\n' "pipe /s 'echo 7' pipe:yaml /t 'echo [7]'" '{"s": "7", "t": [7]}\n'
}

@test "pipe takes a large value, whether the command reads it or not" {
	local long
	long=$(repeat 300000 a)
	becomes f.json "[\"$long\", \"$long\"]\n" "pipe /0 'tr a b' pipe /1 'echo c'" "[\"$(repeat 300000 b)\", \"c\"]\n"
}

@test "pipe refuses a failure, no output, bytes that are not text, and a collection" {
	refuses f.yaml 'a: x\n' "pipe /a 'exit 3'" "f.yaml:1: /a: 'exit 3' failed with status 3"
	refuses f.yaml 'a: x\n' "pipe /a 'false | cat'" "f.yaml:1: /a: 'false | cat' printed nothing; use pipe:str to allow an empty string"
	put bytes '\377'
	refuses f.yaml 'a: x\n' "pipe /a 'cat bytes'" "f.yaml:1: /a: the output of 'cat bytes' is not UTF-8"
	refuses f.yaml 'a: [x]\n' 'pipe /a cat' 'f.yaml:1: /a: pipe needs a scalar; for each value in it, end the pattern in /*'
}

@test ":file takes a text whole, and refuses what is none" {
	put crlf '\357\273\277a\r\nb\r\n'
	put empty ''
	put binary 'a\0b'
	becomes f.json '{}\n' 'put:file /a crlf put:file /b empty' '{\n  "a": "a\\r\\nb\\r\\n",\n  "b": ""\n}\n'
	check 'echo 12 | tsvedit set:file /a - --in f.json && tsvget --json /a --in f.json' 0 '"12\\n"\n'
	check 'tsvedit set:file /a binary --in f.json' 2 '' 'tsvedit: binary: a binary file cannot be a value; encode it first\n'
	check 'tsvedit set:file /a nothing --in f.json' 2 '' 'tsvedit: nothing: cannot read: No such file or directory\n'
	check 'true | tsvedit set:file /a - --in f.json' 2 '' "tsvedit: -: no input; write an empty value as ''\n"
	check 'tsvedit set:file /a - <f.json' 2 '' 'tsvedit: standard input can be read only once\n'
}

@test "a search of a directory does not skip a file that lacks what add or copy makes" {
	put d/f.yaml 'k: 1\n'
	put from.yaml 'v: 2\n'
	check 'tsvedit add /l x --in d && tsvedit --from from.yaml copy /v /w --in d' 0
	holds d/f.yaml 'k: 1\nl:\n  - x\nw: 2\n'
}

@test "the edits give what a plain model gives, in files and in rows, and lose no comment" {
	check "'$PYTHON' '$SOURCE/tests/property/restructure.py' model" 0
}

@test "--sorted keeps siblings sorted in their own way" {
	check "'$PYTHON' '$SOURCE/tests/property/restructure.py' sorted" 0
}
