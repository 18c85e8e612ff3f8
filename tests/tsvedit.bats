load helpers

# edits BEFORE ARGUMENTS AFTER [FILE]: by itself, and as a filter.
edits() {
	local file=${4:-f.yaml} command
	for command in "tsvedit $2 --in $file" "conf2tsv $file | tsvedit $2 | tsvpatch"; do
		put "$file" "$1"
		check "$command" 0
		holds "$file" "$3"
	done
}

# refuses BEFORE ARGUMENTS STATUS MESSAGE: the file stays whole, by itself and as a filter.
refuses() {
	put f.yaml "$1"
	check "tsvedit $2 --in f.yaml 2>err; status=\$?; head -1 err; exit \$status" "$3" "tsvedit: $4\n"
	check "yaml2tsv f.yaml | tsvedit $2 2>err | tsvpatch 2>err2; status=\$?; head -1 err; exit \$status" 2 "tsvedit: $4\n"
	holds f.yaml "$1"
}

@test "set replaces scalars and collections, and keeps comments" {
	edits 'c:\n- image: a # pin\n  name: web\n- {name: db, image: b}\n' "set '/c/[name=web]/image' z" 'c:\n- image: z # pin\n  name: web\n- {name: db, image: b}\n'
	edits 'a: {x: 1}\nb: 2\n' "set:yaml /a 1 set:yaml /b '[p]'" 'a: 1\nb:\n  - p\n'
	edits 'a: {a: 1}\n' "set:yaml '/**/a' 2" 'a: 2\n'
}

@test "a value is text, whatever it looks like" {
	edits 'a: x\nb: x\nc: x\nd: x\n' "set /a 'C:\\new' set:str /b --in set /c delete set /d ''" "a: C:\\\\new\nb: --in\nc: delete\nd: ''\n"
	refuses 'a: x\n' "set /a \"\$(printf '\\377')\"" 2 "'\\\\xff' is not UTF-8"
}

@test "a string stays one, and other text gets a type only if all readers agree" {
	edits '{"s": "x", "n": 1}' "set /s 3 set /n 0.5 put /b true put /z null put /no NO put /o 0755 put /e '' put:str /t 3" \
		'{"s": "3", "n": 0.5, "b": true, "z": null, "no": "NO", "o": "0755", "e": "", "t": "3"}' f.json
	edits 'a: "1"\nmode: 0644\nr: !Ref x\n' 'set:yaml /a 2 set /mode 0644 set /r z' 'a: 2\nmode: 0644\nr: !Ref z\n'
	edits 'd = 2024-01-02\ne = 2024-01-02\n' 'set /d 2025-03-04 set /e never' 'd = 2025-03-04\ne = "never"\n' f.toml
}

@test "put and default add missing keys, also below a null" {
	edits 'a:\n  x: 1\nb:\nc: 3\n' "put '/*/x' 2 put '/*/l/m' 4" 'a:\n  x: 2\n  l:\n    m: 4\nb:\n  x: 2\n  l:\n    m: 4\nc: 3\n'
	edits 'a: {x: 1}\nb: {w: 1}\n' "default '/*/x' 2" 'a: {x: 1}\nb: {w: 1, x: 2}\n'
	edits 'a: 1\n' 'default /a 2' 'a: 1\n'
	edits '' 'put /a 1' 'a: 1\n'
}

@test "put leaves alone empty documents, and mappings that only ** reaches" {
	edits 'a: 1\n---\n# nothing\n---\n- x\n' 'put /b 2' 'a: 1\nb: 2\n---\n# nothing\n---\n- x\n'
	edits 'm: {labels: {}}\no: {}\n' "put '/**/labels/t' 1" 'm: {labels: {t: 1}}\no: {}\n'
	refuses 'a: 1\n' "default '/**/x' 1" 2 "default can add nothing at '/**/x': it must end in a plain key, and not right after **"
}

@test "put never gives up a value, or guesses at a new key" {
	refuses 'a: 1\nneeds: build\n' 'put /needs/x 1' 2 "f.yaml:2: /needs is a scalar, and cannot take the key 'x'"
	refuses 'env: [A=1]\n' 'put /env/B 2' 2 "f.yaml:1: /env is a sequence, and cannot take the key 'B'"
	refuses 'a: 1\n' 'put /r/429 x' 2 "f.yaml:1: .: '429' is missing; to add it as a key, write ~:429"
	refuses 'a: 1\n' 'put /l/- x' 2 "f.yaml:1: .: '-' is missing; to add it as a key, write ~:-"
	refuses 'm: {}\n' 'put /m/ x' 2 "f.yaml:1: /m: '' is missing; to add it as a key, write ~:"
	edits 'a: 1\n' "put /~: x put '/m/~:[k]' x put /l/~:- x" "a: 1\n'': x\nm:\n  '[k]': x\nl:\n  '-': x\n"
	refuses 'c: {}\n' "put '/c/[name=web/image' x" 2 "f.yaml:1: /c: '[name=web' is missing; to add it as a key, write ~:[name=web"
	edits 'r: {200: a}\ns: {k: a}\n' "put /r/429 b put /s/429 b put /s/l/0 c" "r: {200: a, 429: b}\ns: {k: a, '429': b, l: [c]}\n"
}

@test "append and insert add items in the order of the edits" {
	edits 'l: [a, b]\ne: []\nz:\n' 'append /l c append /l d insert /l/0 p insert /l/0 q append /e 1 append /z 1 append /z 2' 'l: [p, q, a, b, c, d]\ne: [1]\nz: [1, 2]\n'
	edits 'l:\n- k: 1\n' "append:yaml /l 'k: 2' append:yaml /l 'k: 3'" 'l:\n- k: 1\n- k: 2\n- k: 3\n'
	edits 'l: [a, b]\n' "insert '/l/[.=a]' z delete '/l/[.=a]'" 'l: [z, b]\n'
	refuses 'needs: build\n' 'append /needs x' 2 'f.yaml:1: /needs: append needs a sequence'
	refuses 'a: 1\n' 'insert /a x' 2 'f.yaml:1: /a: insert needs an item of a sequence'
}

@test "delete, rename and comment work on the file as it was" {
	edits 'l: [a, b, c]\nk: 1 # old\nm: 2 # old\n' "delete /l/0 delete /l/1 rename /k j set /k 5 comment /k new comment /m ''" 'l: [c]\nj: 5 # new\nm: 2\n'
	edits 'k: a\n---\nk: b\n' '--where /k=b delete .' 'k: a\n'
	refuses 'l: [a]\n' 'rename /l/0 x' 2 'f.yaml:1: /l/0: rename needs an entry of a mapping'
}

@test "sub works at and below its matches, once on each value, and one after another" {
	edits 'a: {a: x}\n' "--optional sub '/**/a' x xx sub /a absent z" 'a: {a: xx}\n'
	edits 'a: {a: v1, n: 10, d: 2021-02-02, z: null}\nb: v1\n' "sub '/**/a' '1|l' 3 sub /a/a '(v)(.)' '\\2\\1'" 'a: {a: 3v, n: 30, d: 2023-02-02, z: null}\nb: v1\n'
	refuses 'a: 1\n' "sub /a x '\\1'" 2 "bad replacement '\\\\1': there is no group '1'"
}

@test "an edit that names a value beats one with a star, and other contradictions are refused" {
	edits 'a: 1\nb: 1\n' "set /b 3 set '/*' 2" 'a: 2\nb: 3\n'
	edits 'a: {i: 1}\nb: {i: 1}\n' "put '/*/k' 2 put /b/k 3" 'a: {i: 1, k: 2}\nb: {i: 1, k: 3}\n'
	refuses 'a: 1\n' "put:yaml /c '[1]' put:yaml /c '[1, 2]'" 2 "f.yaml:1: /c: 'put:yaml /c' and 'put:yaml /c' contradict each other"
	edits 'a: {i: x}\nb: {i: x}\n' 'sub . x z delete /a delete /a/i' 'b: {i: z}\n'
	refuses 'a: 1\n' 'set /a 2 set /a 3' 2 "f.yaml:1: /a: 'set /a' and 'set /a' contradict each other"
	refuses 'a: {x: 1, w: 2}\n' 'delete /a put /a/z 3' 2 "f.yaml:1: /a: 'delete /a' and 'put /a/z' contradict each other"
}

@test "a pattern also matches what an earlier edit has added" {
	edits 'a: 1\n' 'put /m/k v comment /m/k why rename /m/k j put /m/i w' 'a: 1\nm:\n  j: v  # why\n  i: w\n'
	edits 'l:\n- id: p\n' "append:yaml /l 'id: q' put '/l/[id=q]/on' true sub /l/1/id q r" "l:\n- id: p\n- id: r\n  'on': true\n"
	edits 'a: 1\n' "default:yaml /l '[]' append /l p insert /l/0 o" 'a: 1\nl:\n  - o\n  - p\n'
	edits 'm: {k: 1}\n' "set:yaml /m '{j: 1}' put /m/i 2" 'm: {j: 1, i: 2}\n'
	edits 'a: 1\n' 'default /k 1 put /k 2' 'a: 1\nk: 2\n'
}

@test "tests see the values that the file had" {
	edits '- {id: p, v: 1}\n' "set /0/id q set '/[id=p]/v' 2" '- {id: q, v: 2}\n'
	refuses 'l: [p, q]\n' "set:yaml /l '[q, p]' set /l/0 z" 2 "f.yaml:1: /l/0: 'set:yaml /l' and 'set /l/0' contradict each other"
}

@test "a list that is replaced keeps each comment with its item" {
	edits 'l:\n- p  # 1\n- q  # 2\n- r  # 3\n' "set:yaml /l '[r, q, s]'" 'l:\n- r  # 3\n- q  # 2\n- s\n'
	edits 'l = [\n  "p", # 1\n  "q", # 2\n]\n' "set:yaml /l '[o, p, q]'" 'l = [\n  "o",\n  "p", # 1\n  "q", # 2\n]\n' f.toml
}

@test "where aliases follow, every edit that is asked for lands" {
	put f.yaml 'a: &x {k: 1, j: 1}\nb: *x\nc: {<<: *x}\nd: *x\n'
	check 'tsvedit --follow-aliases --stdout set /a/k 2 set /b/k 1 set /c/k 1 --in f.yaml' 0 \
		'a: &x {k: 2, j: 1}\nb: {k: 1, j: 1}\nc: {<<: *x, k: 1}\nd: *x\n'
	put f.yaml 'a: &x [p]\nb: *x\n'
	check 'tsvedit --follow-aliases --stdout insert /a/0 o append /a q append /b r --in f.yaml' 0 \
		'a: &x [o, p, q]\nb: [o, p, q, r]\n'
}

@test "a pattern that matches nothing stops all edits, and the nearest path is named" {
	refuses 'k: 1\nimage: a\n' 'set /k 2 set /imgae b' 1 "'/imgae' matches nothing; the nearest is '/image'"
	refuses 'c: [{name: web}]\n' "delete '/c/[name=wbe]'" 1 "'/c/[name=wbe]' matches nothing; the nearest is '/c/[name=web]'"
	refuses 'c: [{name: web}]\n' "delete '/c/*/other'" 1 "'/c/*/other' matches nothing; the nearest is '/c/0'"
	refuses 'k: 1\n' '--where /k=2 delete /k' 1 "'/k' matches nothing: no document passes --where"
	edits 'k: 1\n' '--optional set /k 2 delete /imgae' 'k: 2\n'
}

@test "the dot-directories that were passed over are named then" {
	put d/.github/ci.yml 'on: push\n'
	put d/a.yaml 'a: 1\n'
	check 'tsvedit set /on x --in d' 1 '' "tsvedit: '/on' matches nothing\ntsvedit: not searched without --hidden: d/.github\n"
	check 'tsvedit -v set /on x --in d --hidden' 0 'd/.github/ci.yml: updated\n'
}

@test "one run edits all formats, and no file if one fails" {
	put d/a.yaml "v: '1.0'\n"
	put d/b.toml 'v = "1.0"\n'
	put d/c.json '{"v": 1.5}'
	put d/d.yaml 'w: 1\n'
	age d/*
	check 'tsvedit set:yaml /v null --in d 2>err' 2
	check 'tsvedit --diff set /v 1.10 --in d | grep -c ^+v' 0 '2\n'
	untouched d
	check 'tsvedit -v set /v 1.10 --in d && cat d/*' 0 "d/a.yaml: updated\nd/b.toml: updated\nd/c.json: updated\nv: '1.10'\nv = \"1.10\"\n{\"v\": 1.10}w: 1\n"
}

@test "a file that is named twice is edited once" {
	put d/f.yaml 'l: [0]\n'
	ln -s f.yaml d/link.yaml
	check 'tsvedit append /l 1 --in d d/f.yaml ./d/f.yaml' 0
	holds d/f.yaml 'l: [0, 1]\n'
}

@test "an anchored value changes its aliases only with --follow-aliases" {
	put f.yaml 'a: &x 1\nb: *x\n'
	check 'tsvedit set /a 2 --in f.yaml 2>err' 2
	check 'tsvedit --follow-aliases set /a 2 --in f.yaml' 0
	holds f.yaml 'a: &x 2\nb: *x\n'
}

@test "runs side by side all land" {
	put f.yaml 'l: []\n'
	check 'seq 30 | xargs -P6 -I@ tsvedit append /l @ put /k@ @ --in f.yaml' 0
	check "tsvget --values /l '/k*' --in f.yaml | sort -n | uniq -d | wc -l" 0 '30\n'
}

@test "of runs side by side that claim a value, one succeeds" {
	put f.yaml 'owner: none\n'
	check "seq 20 | xargs -P10 -I@ sh -c 'tsvedit --where /owner=none set /owner w@ --in f.yaml 2>>err && echo w@; true' >won" 0
	holds f.yaml "owner: $(cat won)\n"
}

@test "as a filter it writes all rows, with its changes and those of earlier filters" {
	put f.yaml 'a: 1\nb: 1\nc: 1\nd: 1\n'
	check 'yaml2tsv f.yaml | tsvedit set /a 2 set /b 1 | cut -f4,6' 0 '/a\t2\n/b\t1\n/c\t1\n/d\t1\n'
	check "yaml2tsv f.yaml | sed '/\\/[ab]/s/1\$/5/' | tsvedit set /a 2 delete /c | tsvedit put /e 3 | tsvpatch" 0
	holds f.yaml 'a: 2\nb: 5\nd: 1\ne: 3\n'
}

@test "rows that saw only a part of the file, or an older one, cost no value" {
	put f.yaml 'a: 1\nm: {x: 1, w: 2}\nl: [p]\n'
	check "yaml2tsv f.yaml | grep /m/x | tsvedit default /a 5 | tsvpatch 2>err; yaml2tsv f.yaml | grep /m/x | tsvedit delete /m | tsvpatch 2>err" 2
	check "yaml2tsv f.yaml | grep /m/x | tsvedit put /m/w 5 | tsvpatch 2>err" 2
	holds f.yaml 'a: 1\nm: {x: 1, w: 2}\nl: [p]\n'
	put g.yaml '[1, 2, 3]\n'
	check "yaml2tsv g.yaml | head -2 | tsvedit append:yaml . '{k: 1}' append:yaml . '{k: 2}' | tsvpatch 2>err" 2
	holds g.yaml '[1, 2, 3]\n'
	check 'yaml2tsv f.yaml | tsvedit append /l q >r; tsvpatch r; tsvpatch r 2>err; cat f.yaml' 0 'a: 1\nm: {x: 1, w: 2}\nl: [p, q]\n'
}

@test "a wrong command line is refused" {
	check 'tsvedit --in f.yaml' 2 '' "tsvedit: give at least one EDIT; see 'tsvedit --help'\n"
	check 'tsvedit set /a 1 f.yaml >out' 2 '' "tsvedit: unknown edit 'f.yaml'; files come after --in\n"
	check 'tsvedit set /a >out' 2 '' 'tsvedit: set needs PATTERN VALUE\n'
	check 'tsvedit set /a --in f.yaml >out' 2 '' "tsvedit: set needs PATTERN VALUE before --in; write an empty one as ''\n"
	check 'tsvedit delete:str /a >out' 2 '' "tsvedit: unknown edit 'delete:str'; only those with a VALUE take :str, :yaml or :file\n"
	check 'tsvedit -v delete /a >out' 2 '' "tsvedit: --verbose needs --in; see 'tsvedit --help'\n"
}
