load helpers

sides() {
	put a.yaml "$1"
	put b.yaml "$2"
}

# differs OLD NEW ROWS [OPTION]: ROWS are the paths, types and values, with spaces between them.
differs() {
	sides "$1" "$2"
	check "tsvdiff ${4-} a.yaml b.yaml >delta" 1
	check "cut -f4- delta | tr '\t' ' ' | sed 's/ \$//'" 0 "$3"
}

# replays OLD NEW RESULT [OPTION]: OLD becomes RESULT, and then stays so.
replays() {
	sides "$1" "$2"
	check "tsvdiff ${4-} a.yaml b.yaml >delta" 1
	check 'tsvpatch delta && cat a.yaml' 0 "$3"
	check 'tsvpatch delta 2>/dev/null; cat a.yaml' 0 "$3"
	check "tsvdiff ${4-} a.yaml b.yaml" 0
}

# filtered OLD NEW FILTER: leaves the rows of both sides in the files old and new.
filtered() {
	sides "$1" "$2"
	yaml2tsv a.yaml | sh -c "$3" >old
	yaml2tsv b.yaml | sh -c "$3" >new
}

# withheld OLD NEW FILTER: the filtered sides differ, but tsvpatch refuses and the file stays whole.
withheld() {
	filtered "$@"
	check 'tsvdiff old new >delta' 1
	check 'tsvpatch delta 2>/dev/null' 2
	holds a.yaml "$1"
}

unstamp() {
	printf '%s' "sed -E 's/:[a-zA-Z]{6,10}\t/\t/'"
}

@test "layout, comments, aliases, key order and a null's spelling are no difference" {
	sides 'p: &p [x]\nq: *p\nn: ~\n' '# c\nn:\nq:\n- "x"\np: [x]\n'
	check 'tsvdiff a.yaml b.yaml' 0
	check 'yaml2tsv --comments a.yaml >old; yaml2tsv b.yaml | tsvdiff old -' 0
}

@test "the rows change, add, remove, retag and reshape" {
	sides 'v: 1.10\ngone: {a: 1}\nk: 1\nt: !A [x]\n' 'v: 1.1\nk: [2]\nt: !B [x]\nnew: {x: {}}\n'
	check 'tsvdiff a.yaml b.yaml' 1 "$(
		row /v float 1.1 1 a.yaml
		row /gone del '' 0 a.yaml
		row /k del '' 3 a.yaml
		row /k/0 int 2 0 a.yaml
		row /t 'seq!B' '' 0 a.yaml
		row /new/x map '' 0 a.yaml
	)\n"
}

@test "an insertion, a removal and a move are one row each" {
	differs '[a, b, c]' '[a, x, w, b, c, z]' '/~+1 str x\n/~+1.1 str w\n/~+3 str z\n'
	differs '[a, b, c]' '[a, c]' '/1 del\n'
	differs '[a, b, c]' '[c, a, b]' '/2 before 0\n'
	differs '[a, b, c]' '[b, c, a]' '/0 before -\n'
	differs '[a, b, c, d, e]' '[e, x, d, a, b, c]' '/4 before ~+0\n/~+0 str x\n/3 before 0\n'
}

@test "items keep their comments" {
	replays '- alice # admin\n- bob # reads\n' '[bob, dave]' '- bob # reads\n- dave\n'
	replays '- a # 1\n- b # 2\n- c # 3\n- d # 4\n' '[d, b]' '- d # 4\n- b # 2\n'
	replays '- run: build\n# DANGER\n- run: deploy\n' '[{run: test}, {run: build}, {run: deploy}]' \
		'- run: test\n- run: build\n# DANGER\n- run: deploy\n'
}

@test "a scalar is replaced only where it is clear which one" {
	replays '- a # 1\n- b # 2\n' '[z, b]' '- z # 1\n- b # 2\n'
	replays '- a # 1\n- b # 2\n- c # 3\n' '[z, c]' '- z\n- c # 3\n'
	replays '- six==1.2 # 1\n- requests==2.1 # 2\n' '[requests==2.2]' '- requests==2.2 # 2\n'
}

@test "among repeated values a change stays in its place" {
	differs '[0, 0, 0, 0, 0, 0]' '[0, 1, 0, 0, 1, 0]' '/1 int 1\n/4 int 1\n'
	differs '[0, 0, 0, 5, 1, 1, 1]' '[1, 0, 0, 5, 1, 1, 0]' '/0 int 1\n/6 int 0\n'
}

@test "a move among repeated values is not made twice" {
	replays '[0, 1, 1, 0, 0]' '[1, 0, 1, 0, 1]' '[1, 0, 1, 0, 1]'
}

@test "an edited item is known by its name, or by its content, also where it moved" {
	differs '[{name: a, v: 1}, {name: b, v: 2}]' '[{name: b, v: 1}]' '/0 del\n/1/v int 1\n'
	differs '[{host: east, v: 1}, x, y]' '[x, y, {host: east, v: 2}]' '/0 before -\n/0/v int 2\n'
	differs '[{id: 1, t: reads}, {id: 2, t: writes}]' '[{id: 1, t: new}, {id: 2, t: reads}, {id: 3, t: writes}]' \
		'/~+0/id int 1\n/~+0/t str new\n/0/id int 2\n/1/id int 3\n'
	differs '[{name: Run Tests, run: make check}]' '[{name: Run tests, run: make check}, x]' \
		'/0/name str Run tests\n/~+1 str x\n'
}

@test "an unrelated item does not take over the comment of the one that it replaces" {
	replays '- a\n# DANGER\n- name: deploy\n  run: ship\n' '[a, {name: lint, run: check}]' \
		'- a\n- name: lint\n  run: check\n'
	replays '- {name: A, value: on} # why\n- x\n' '[x, {name: B, value: on}]' '- x\n- {name: B, value: on}\n'
}

@test "of two items that swap, the one with fewer lines moves" {
	differs '- x\n- a: 1\n  b: 2\n' '[{a: 1, b: 2}, x]' '/0 before -\n'
	differs '- a: 1\n  b: 2\n- x\n' '[x, {a: 1, b: 2}]' '/1 before 0\n'
}

@test "a new key goes where the new side has it" {
	replays 'a: 1\n# on d\nd: 4\n' '{z: 0, a: 1, b: 2, c: 3, d: 4, e: 5}' 'z: 0\na: 1\nb: 2\nc: 3\n# on d\nd: 4\ne: 5\n'
	differs 'a: 1' '{a: 1, z: 2, x: 3}' '/z int 2\n/x int 3\n'
}

@test "with --ordered the keys get their order, even from sorted rows" {
	sides 'a: 1 # A\nb: 2 # B\nc: 3 # C\n' '{c: 3, z: 0, b: 2, a: 1, w: 8, x: 9}'
	check 'tsvdiff --ordered a.yaml b.yaml | sort | tsvpatch' 0
	holds a.yaml 'c: 3 # C\nz: 0\nb: 2 # B\na: 1 # A\nw: 8\nx: 9\n'
	differs '[{a: 1, b: 2, c: 3}]' '[{b: 2, c: 3, a: 1}]' '/0/a before -\n' --ordered
}

@test "where - is a key, the others move instead of one going to the end" {
	replays 'a: 1\n"-": 2\nb: 3\n' '{"-": 2, b: 3, a: 1}' '"-": 2\nb: 3\na: 1\n' --ordered
}

@test "a key whose value is the same or nearly is renamed, and paths below keep the old name" {
	differs 'db: {host: pg, port: 1}' 'a/b: {host: pg, port: 2}' '/db rename a/b\n/db/port int 2\n'
	differs '{a: true, m: 1}' '{b: true, m: 1}' '/a rename b\n'
	differs '{a: text, m: 1}' '{m: 1, b: text}' '/a rename b\n/a before -\n'
	differs '{z: 1, db: text, a: 2}' '{a: 2, base: text, z: 1}' '/db rename base\n'
}

@test "another value, a common one elsewhere, or a key that is no string makes no rename" {
	differs 'a: one' 'b: two' '/a del\n/b str two\n'
	differs '{a: true, m: 1}' '{m: 1, b: true}' '/a del\n/b bool true\n'
	differs '200: fine' '201: fine' '/~=200 del\n/~=201 str fine\n'
}

@test "documents are inserted, removed and moved" {
	replays 'k: A # 1\n---\nk: C # 3\n' 'k: A\n---\nk: B\n---\nk: C\n' 'k: A # 1\n---\nk: B\n---\nk: C # 3\n'
	replays 'k: A # 1\n---\nk: C # 3\n' 'k: C\n' '---\nk: C # 3\n'
	replays 'k: A # 1\n---\nk: C # 3\n' 'k: C\n---\nk: A\n' '---\nk: C # 3\n---\nk: A # 1\n'
}

@test "with --key, items and documents pair by their fields, in any order" {
	sides 'tool: saw\nage: 8\n---\ntool: axe\nage: 3\n' 'tool: axe\nage: 8\n---\ntool: saw\nage: 8\n'
	check 'tsvdiff --key /tool a.yaml b.yaml' 1 "$(row /age int 8 5 a.yaml 1)\n"
	differs '[{id: 1, v: same}]' '[{id: 2, v: same}]' '/0 del\n/~+1/id int 2\n/~+1/v str same\n' '--key id'
	differs '[{a: 1, b: 1, v: 1}, {a: 1, b: 2, v: 2}, {a: 1, v: 3}]' '[{a: 1, v: 3}, {a: 1, b: 2, v: 1}, {a: 1, b: 1, v: 1}]' \
		'/1/v int 1\n' '--key /a --key /b'
	differs '[a, b, c]' '[c, a]' '/1 del\n' '--key .'
	differs '[3, 3]' '["3", 3]' '/0 str 3\n' '--key .'
	differs '[{p: 1, q: a}, {p: 1}]' '[{p: 1, v: 2}, {p: 1, q: a}]' '/1/v int 2\n' '--key p,q'
}

@test "with --key, equal keys pair by content, and a file's only document stays itself" {
	differs '[{k: 1, v: a}, {k: 1, v: b}]' '[{k: 1, v: b}]' '/0 del\n' '--key /k'
	differs '{name: a, v: 1}' '{name: b, v: 1}' '/name str b\n' '--key /name'
}

@test "a key must be a path" {
	check 'tsvdiff --human --key "/items/*/id" a b' 2 '' "tsvdiff: --key takes a path within an item, such as /name, and no pattern; see 'tsvdiff --help'\n"
}

@test "anchored values and their aliases change together" {
	replays 'a: &l [x, z] # c\nb: *l\n' '{a: [x, w, z], b: [x, w, z]}' 'a: &l [x, w, z] # c\nb: *l\n'
	replays 'base: &b\n  old: text\njob:\n  <<: *b\n  v: 1\n' '{base: {new: text}, job: {new: text, v: 2}}' \
		'base: &b\n  new: text\njob:\n  <<: *b\n  v: 2\n' --ordered
}

@test "across formats a value equals what it would become, and 1.10 is still not 1.1" {
	put a.yaml 'n: [1e3, 0x1F, +1, .5, 1.0e-3]\nb: True\ns: no\nd: 2024-01-02\n200: x\n'
	put b.json '{"n": [1e3, 31, 1, 0.5, 1e-3], "b": true, "s": "no", "d": "2024-01-02", "200": "x"}'
	put c.toml 'n = [1e3, 0x1F, 1, 0.5, 1e-3]\nb = true\ns = "no"\nd = 2024-01-02\n200 = "x"\n'
	check 'tsvdiff a.yaml b.json && tsvdiff b.json c.toml && tsvdiff c.toml a.yaml' 0
	put a.yaml '{v: 1.10, w: 1, x: no, z: "1"}'
	put b.json '{"v": 1.1, "w": 1.0, "x": false, "z": 1}'
	check 'tsvdiff a.yaml b.json | cut -f4' 0 '/v\n/w\n/x\n/z\n'
}

@test "across formats a date stays a date, and a key becomes a string where it must" {
	put a.yaml 'd: 2024-01-02\ncodes: {200: fine, 404: gone}\n'
	put b.toml 'd = 2020-01-01\ncodes = { 200 = "fine" }\n'
	put c.json '{"d": "2025-05-05", "codes": {"200": "fine", "404": "gone"}}'
	check 'tsvdiff b.toml a.yaml | tsvpatch && cat b.toml' 0 'd = 2024-01-02\ncodes = { 200 = "fine", 404 = "gone" }\n'
	check 'tsvdiff b.toml c.json | tsvpatch && head -n 1 b.toml' 0 'd = 2025-05-05\n'
	check 'tsvdiff a.yaml b.toml | tsvpatch && cat a.yaml' 0 'd: 2025-05-05\ncodes: {200: fine, 404: gone}\n'
}

@test "within one format every type and spelling counts" {
	differs '[0x1F, True, no]' '[31, true, "no"]' '/0 int 31\n/1 bool true\n/2 str no\n'
}

@test "directories pair files by their names below, and never two different names" {
	put v1/s/x.yaml 'a: 1'
	put v1/old.yaml '1'
	put v2/s/x.yaml 'a: 2'
	put v2/new.yaml '1'
	check 'tsvdiff v1/ v2' 1 "$(row /a int 2 1 v1/s/x.yaml)\n" 'tsvdiff: v1/old.yaml: only in OLD\ntsvdiff: v2/new.yaml: only in NEW\n'
	put p/api.yaml 'a: 1'
	put q/db.yaml 'a: 2'
	check 'tsvdiff --human p q' 1 'p/api.yaml: only in OLD\nq/db.yaml: only in NEW\n'
	check 'tsvdiff --human p/api.yaml q' 1 'p/api.yaml: only in OLD\nq/db.yaml: only in NEW\n'
}

@test "rows pair under the directories where most names agree" {
	put o/x/c.yaml 'a: 1'
	put deep/n/x/c.yaml 'a: 2'
	put deep/n/y/c.yaml 'a: 3'
	put both.yaml 'a: 4'
	put o/d.yaml 'a: 5'
	cp o/d.yaml deep/n
	check 'yaml2tsv o both.yaml >old; yaml2tsv deep both.yaml | tsvdiff old -' 1 \
		"$(row /a int 2 1 o/x/c.yaml)\n" 'tsvdiff: deep/n/y/c.yaml: only in NEW\n'
}

@test "a file that could pair with either of two pairs with neither" {
	put o/a/c.yaml 'a: 1'
	put o/b/c.yaml 'a: 2'
	put n/z/c.yaml 'a: 3'
	check 'yaml2tsv o >old; yaml2tsv n | tsvdiff --human old -' 1 \
		'o/a/c.yaml: only in OLD\no/b/c.yaml: only in OLD\nn/z/c.yaml: only in NEW\n'
}

@test "two files that a filter has left over from two directories do not pair" {
	put o/a.yaml 'x: 1'
	put o/b.yaml 'z: 1'
	put n/a.yaml 'z: 1'
	put n/b.yaml 'x: 2'
	check 'yaml2tsv o | tsvget /x >old; yaml2tsv n | tsvget /x | tsvdiff --human old -' 1 \
		'o/a.yaml: only in OLD\nn/b.yaml: only in NEW\n'
	check 'tsvdiff o/a.yaml n/b.yaml' 1 "$(row /x int 2 1 o/a.yaml)\n"
}

@test "--new-files gives the rows that make files, and they overwrite none" {
	put o/old.yaml '1'
	put n/old.yaml '1'
	put n/s/a.yaml 'b: [1]\na: 2\n---\nc: 3\n'
	put n/t.toml 'k = 1\n'
	check 'tsvdiff --new-files o n >delta' 1
	check 'tsvpatch --create delta && tsvdiff --ordered o n' 0
	put o/t.toml 'k = 5\n'
	check 'tsvpatch --create delta 2>/dev/null' 2
	holds o/t.toml 'k = 5\n'
}

@test "filtered rows change the item that was meant, although the indexes have shifted" {
	filtered '- {n: a, image: web-1}\n- {n: b, image: db-1}\n' '[{n: new}, {n: a, image: web-1}, {n: b, image: db-2}]' 'grep image'
	check 'tsvdiff old new | tsvpatch && cat a.yaml' 0 '- {n: a, image: web-1}\n- {n: b, image: db-2}\n'
	filtered 'a: {x: 1, z: 2, keep: 5}\n' 'a: {z: 2, keep: 5}' 'grep -v keep'
	check 'tsvdiff old new | tsvpatch && cat a.yaml' 0 'a: {z: 2, keep: 5}\n'
	filtered '[{x: 1}, {k: 1}, {x: 1}]' '[{j: 1}, {k: 1}, {x: 1}]' 'grep /x'
	check 'tsvdiff old new | cut -f4,5' 0 '/0\tdel\n'
}

@test "what a filter has hidden is not removed or moved, with stamps or without" {
	for filter in "tsvget '/**/x'" "tsvget '/**/x' | $(unstamp)"; do
		withheld 'a: {x: 1, keep: 5}\nb: {x: 2}\n' '{a: {keep: 5}, b: {x: 2}}' "$filter"
		withheld '- {x: a}\n- {hidden: h, x: b}\n' '[{x: a}, {hidden: h}]' "$filter"
		withheld 'x: 1\n---\nx: 2\nkeep: 5\n' 'x: 1\n---\nkeep: 5\n' "$filter"
		withheld '- {x: 1, n: a}\n- {x: 2, n: b}\n' '[{x: 2, n: a}, {x: 1, n: b}]' "$filter"
		withheld '- {n: a}\n- {x: 1, n: b}\n- {n: c}\n' '[{n: a}, {n: b}, {x: 2, n: c}]' "$filter"
	done
}

@test "an item or a document that a filter has hidden is not added again" {
	withheld '- {x: 1}\n- {n: b}\n- {x: 3}\n' '[{x: 1}, {n: b, x: 2}, {x: 3}]' 'grep /x'
	withheld '- {x: 1, z: 1}\n- {n: b}\n' '[{x: 1, z: 1}, {n: b, x: 2}]' 'grep -v /n'
	withheld 'x: 1\n---\nn: b\n' 'x: 1\n---\nn: b\nx: 2\n' 'grep /x'
	withheld 'x: 1\n---\nn: b\n---\nx: 3\n' 'x: 1\n---\nn: b\nx: 2\n---\nx: 3\n' 'grep /x'
}

@test "stored rows without stamps replay, and twice does no harm" {
	filtered '- a\n- {k: 1}\n- c\n- d\n' '[c, D, e]' "$(unstamp)"
	check 'tsvdiff old new >delta; tsvpatch delta && cat a.yaml' 0 '- c\n- D\n- e\n'
	check 'tsvpatch delta 2>/dev/null; cat a.yaml' 0 '- c\n- D\n- e\n'
}

@test "a saved difference outlives other changes" {
	sides 'x: 1\nz: 2\n' 'x: 5\nz: 2\n'
	check 'tsvdiff a.yaml b.yaml >delta' 1
	put a.yaml '# new\nx: 1\nz: 9\n'
	check 'tsvpatch delta && cat a.yaml' 0 '# new\nx: 5\nz: 9\n'
}

@test "the report shows old and new values, in colour only on a terminal" {
	sides 'a: 1\n' "a: '1'\nb: {c: [d]}\n"
	report="a.yaml -> b.yaml\n  /a\n    - 1\n    + '1'\n  /b\n    + c:\n    +   - d\n"
	check 'tsvdiff --human a.yaml b.yaml' 1 "$report"
	check 'NO_COLOR=1 script -qc "tsvdiff --human a.yaml b.yaml" /dev/null </dev/null | tr -d "\r"' 0 "$report"
	check 'NO_COLOR= script -qc "tsvdiff --human a.yaml b.yaml" /dev/null </dev/null | sed -n 3p' 0 '\033[31m    - 1\033[0m\r\n'
}

@test "the report shows insertions, moves and renames, and names items where that is clear" {
	sides 'old: text\nl: [{name: a}, {name: b}, {name: c, v: 1}, {name: d, v: 1}, {name: d, v: 5}]' \
		'new: text\nl: [{name: c, v: 2}, {name: a}, x, {name: b}, {name: d, v: 1}, {name: d, v: 6}, {name: e}]'
	check 'tsvdiff --human --label f a.yaml b.yaml' 1 'f
  /old renamed to new
  /l/[name=c] moved before [name=a]
  /l/[name=c]/v
    - 1
    + 2
  /l/~+1 inserted before [name=b]
    + x
  /l/4/v
    - 5
    + 6
  /l/[name=e] inserted at the end
    + name: e\n'
}

@test "the report names documents" {
	sides 'kind: S\nmetadata: {name: web}\nv: 1\n' 'a: 1\n---\nkind: S\nmetadata: {name: web}\nv: 2\n'
	check 'tsvdiff --human a.yaml b.yaml' 1 'a.yaml -> b.yaml
  . (new document) inserted before document 0: S web
    + a: 1
  /v (document 0: S web)
    - 1
    + 2\n'
}

@test "long lists give few rows, whatever they repeat" {
	seq 100000 | sed 's/^/- /' >a.yaml
	sed '50000d; 70000s/$/\n- new/' a.yaml >b.yaml
	check 'tsvdiff a.yaml b.yaml | cut -f4,5' 0 '/49999\tdel\n/~+70000\tstr\n'
	repeat 100000 '- x\n' >a.yaml
	awk 'NR % 50 == 0 { $2 = "z" } 1' a.yaml >b.yaml
	check 'tsvdiff a.yaml b.yaml | wc -l' 0 '2000\n'
	awk 'BEGIN { for (x = 1; n++ < 50000; x = x * 16807 % 2147483647) print "- " int(x / 1024) % 2 }' >a.yaml
	awk 'NR == 9 || NR == 40000 { for (i = 0; i < 1000; i++) print "- " i % 2 } 1' a.yaml >b.yaml
	check 'tsvdiff a.yaml b.yaml | wc -l' 0 '2000\n'
}

@test "lists with nothing in common, or in reverse, take no time" {
	seq 100000 | sed 's/.*/- {a: x&}/' >a.yaml
	tr x z <a.yaml >b.yaml
	check 'timeout 60 tsvdiff a.yaml b.yaml | wc -l' 0 '100000\n'
	tac a.yaml >b.yaml
	check 'timeout 60 tsvdiff a.yaml b.yaml | wc -l' 0 '99999\n'
}

@test "after an error on either side there are no other rows" {
	filtered 'a: 1' 'a: 2' cat
	row . error boom >>new
	check 'tsvdiff old new' 2 'f.yaml\t0\t0\t.\terror\tboom\n'
}

property() {
	check "'$PYTHON' '$SOURCE/tests/property/differences.py' $1" 0
}

@test "random YAML gets the new data and order, and each surviving entry keeps its comments" {
	property yaml
}

@test "random JSON gets the new data and order, and each surviving entry keeps its comments" {
	property json
}

@test "random TOML gets the new data and order, and each surviving entry keeps its comments" {
	property toml
}

@test "data that repeats itself replays, and so does YAML in any style" {
	property any-data
	property any-yaml
}

@test "long random lists replay" {
	property long-lists
}

@test "a random difference does no harm the second time" {
	property twice
}

@test "a difference of filtered rows never loses a hidden value" {
	property some-rows
}
