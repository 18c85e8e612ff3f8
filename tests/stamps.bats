# Old rows, some of the rows, and rows that are applied twice: tsvpatch merges three ways.
# shellcheck disable=SC2016
load helpers

FORCE=', or give --force'
LINE_0=', or, if its path or file name was changed on purpose, give the row line 0'
NO_CHANGE="tsvpatch: no row asks for a change; to write rows as they are, such as those of another file, give them line 0: awk -F'\\\\t' -v OFS='\\\\t' '{ \$3 = 0 } 1'\n"
AS_DEL='awk -F"\t" -v OFS="\t" "{ \$5 = \"del\" } 1"'
SHIFTED=' (items or documents may have shifted)'

# save TEXT FILTER: keeps in `saved` the rows of that text, as the filter leaves them.
save() {
	put f.yaml "$1"
	sh -c "yaml2tsv --comments f.yaml | $2" >saved
}

# later TEXT AFTER [NOTE]: the saved rows make the one text the other.
later() {
	put f.yaml "$1"
	check 'tsvpatch saved' 0 '' "${3:+tsvpatch: f.yaml: $3 out of date; the file keeps its newer values\\n}"
	holds f.yaml "$2"
}

# conflict TEXT MESSAGE [ADVICE]
conflict() {
	refused "$1" "f.yaml$2; make the rows again${3-$LINE_0}" <saved
}

@test "stamps are the same in every release, for every file name and line" {
	put f.yaml 'a: 1\nl: [x, {k: "a long value, for the hash to take in several steps"}]\nt: !T {}\ne: # c\n'
	check 'yaml2tsv --comments f.yaml | cut -f3,4' 0 '1:wJkXvW\t/a\n2:kKbQwW\t/l/0\n2:zBzKzYbBkK\t/l/1/k\n3:wKhHxV\t/t\n4:qKjQwH\t/e\n4:hQyVyB\t/e\n'
	put g.json '\n{"a": 1}'
	check 'json2tsv g.json | cut -f3,4' 0 '2:wJkXvW\t/a\n'
}

@test "rows that nobody edited never write, and one note counts those that are out of date" {
	save 'workers: 4\nqueue: mail\ncolour: grey\n' "sed 's/mail$/post/'"
	later 'workers: 6\n# moved\nqueue: mail\n' 'workers: 6\n# moved\nqueue: post\n' '2 unedited rows are'
	check 'tsvpatch --force saved' 0
	holds f.yaml 'workers: 4\n# moved\nqueue: post\ncolour: grey\n'
}

@test "unedited rows are known as such after their list has changed its length" {
	save 'v: 1\nl: [a, b, {m: [c, d]}]\n' "sed 's/1$/2/'"
	later 'v: 1\nl: [new, a, b, {m: [c]}]\n' 'v: 2\nl: [new, a, b, {m: [c]}]\n' '4 unedited rows are'
	later 'v: 1\nl: [a, b, {m: [d]}]\n' 'v: 2\nl: [a, b, {m: [d]}]\n' '2 unedited rows are'
	later 'v: 1\n' 'v: 2\n' '4 unedited rows are'
	save 'v: 1\n---\nv: 2\n' cat
	put f.yaml 'v: 2\n'
	check 'tsvpatch saved' 1 '' "tsvpatch: f.yaml: 2 unedited rows are out of date; the file keeps its newer values\n$NO_CHANGE"
}

@test "two edits of one value conflict, with both values, unless they are the same" {
	save 'image: a:1\n' "sed 's/a:1$/a:2/'"
	conflict 'image: a:7\n' ":1: /image: conflict: the file has 'a:7' there, and the row has 'a:2'"
	conflict 'image: [a]\n' ":1: /image: conflict: the file has a list of 1 entry there, and the row has 'a:2'"
	later 'image: a:2\n' 'image: a:2\n'
	edit 'image: a:7\n' 'image: a:2\n' --force <saved
}

@test "an edit does not land on an item or a document that has taken another's place" {
	local moved="conflict: the file has 'old' there, and the row has 'new'$SHIFTED"
	save '- id: two\n  tag: old\n' "sed -n 's/old$/new/p'"
	conflict '- id: one\n  tag: old\n- id: two\n  tag: old\n' ":2: /0/tag: $moved"
	save 'pull: old\n' "sed 's/old$/new/'"
	conflict 'pull: old\n---\npull: old\n' ":1: /pull: $moved"
}

@test "a del row that is applied twice removes once" {
	save '- a\n- a\n- a\n' "tsvget /1 | $AS_DEL"
	later '- a\n- a\n- a\n' '- a\n- a\n'
	conflict '- a\n- a\n' ":2: /1: conflict: the file has 'a' there, and the row removes it$SHIFTED" "$FORCE"
	save 'a: 1\nb: 2\n' "tsvget /b | $AS_DEL"
	later 'a: 1\n' 'a: 1\n'
}

@test "a collection is removed only if the row's maker saw all of it" {
	save 'm: {a: 1, b: 2}\nz: 1\n' 'grep /m/a | tsvedit delete /m'
	conflict 'm: {a: 1, b: 2}\nz: 1\n' ': /m: conflict: the file has a mapping of 2 entries there, and the row removes it (it has changed, or a filter saw only some of its rows)' "$FORCE"
	save 'm: {a: 1, b: 2}\nz: 1\n' 'grep /m/ | tsvedit delete /m'
	later 'm: {b: 2, a: 1}\nz: 5\n' 'z: 5\n'
}

@test "a sed that hits the file or the path changes no other value" {
	put north.yaml 'site: north\ndesks: 6\n'
	put south.yaml 'site: south\ndesks: 45\n'
	check 'yaml2tsv north.yaml | sed s/north/south/g | tsvpatch' 0 '' 'tsvpatch: south.yaml: 1 unedited row is out of date; the file keeps its newer values\n'
	holds south.yaml 'site: south\ndesks: 45\n'
	save '{dev: 1, prod: 2}\n' 'grep dev | sed s/dev/prod/'
	conflict '{dev: 1, prod: 2}\n' ":1: /prod: conflict: the file has '2' there, and the row has '1'"
}

@test "rows under another name make a new file" {
	put a.yaml 'k: [1, 2]\n'
	check 'yaml2tsv a.yaml | sed s/^a.yaml/b.json/ | tsvpatch --create && cat b.json' 0 '{\n  "k": [\n    1,\n    2\n  ]\n}\n'
}

@test "a row may lose its last tab only if its value was empty" {
	save 'a: text\n' 'cut -f1-5'
	lost='the row has lost its value, the sixth field; for an empty one, end the row with a tab'
	refused 'a: text\n' "-:1: $lost" <saved
	check 'tsv2yaml saved' 2 '' "tsv2yaml: saved:1: $lost\n"
	save "a: ''\nb:\nc: []\n" 'cut -f1-5'
	later "a: ''\nb:\nc: []\n" "a: ''\nb:\nc: []\n"
}

@test "an edit beats the unedited row for the same path" {
	save 'a: 1\n' "sed 'p; s/1$/2/'"
	later 'a: 1\n' 'a: 2\n'
}

@test "rows that are given again below a del row stay, but not if the file has changed" {
	save 'm:\n  a: 1 # one\n  b: 2\n' 'grep /m/a'
	row /m del '' >>saved
	later 'm:\n  a: 1 # one\n  b: 2\n' 'm:\n  a: 1 # one\n'
	conflict 'm:\n  a: 5 # one\n  b: 2\n' ":2: /m/a: conflict: the file has '5' there, and the row has '1'"
}

@test "a file's rows may come in several runs" {
	put f.yaml 'a: 1\nb: 2\nc: 3\n'
	put g.yaml 'a: 1\n'
	check '{ yaml2tsv f.yaml | grep -v /b; yaml2tsv g.yaml; printf "f.yaml\t0\t0\t.\tdel\t\n"; } | tsvpatch -v' 0 'f.yaml: updated\n'
	holds f.yaml 'a: 1\nc: 3\n'
}

@test "an addition is made where the path is still missing, and in the item that was meant" {
	save 'l:\n- {n: a}\n- {n: b}\n' "tsvget /l/1 | tsvedit put /l/1/k v"
	later 'x: 1\nl:\n- {n: a}\n- {n: b, z: 1}\n' 'x: 1\nl:\n- {n: a}\n- {n: b, z: 1, k: v}\n'
	later 'l:\n- {n: a}\n- {n: b, k: v}\n' 'l:\n- {n: a}\n- {n: b, k: v}\n'
	conflict 'l:\n- {n: a}\n- {n: b, k: mine}\n' ": /l/1/k: conflict: the file has 'mine' there, and the row has 'v'$SHIFTED" "$FORCE"
	conflict 'l:\n- {n: new}\n- {n: a}\n- {n: b}\n' ": /l/1/k: conflict: the file has nothing there, and the row has 'v'$SHIFTED" ''
}

@test "insertions, renames, moves and comments do no harm when they are applied twice" {
	local before='a: 1\nb: 2\nl: [x, z]\n'
	save "$before" 'tsvedit insert /l/0 w'
	later "$before" 'a: 1\nb: 2\nl: [w, x, z]\n'
	conflict 'a: 1\nb: 2\nl: [w, x, z]\n' ": /l/~+0: conflict: the file has nothing there, and the row has 'w'$SHIFTED" "$FORCE"
	save "$before" 'tsvedit rename /a c comment /b two'
	later "$before" 'c: 1\nb: 2  # two\nl: [x, z]\n'
	later 'c: 1\nb: 2  # two\nl: [x, z]\n' 'c: 1\nb: 2  # two\nl: [x, z]\n' '1 unedited row is'
	save "$before" "tsvget /l/1 | sed 's/str.z/before\t0/'"
	later "$before" 'a: 1\nb: 2\nl: [z, x]\n'
	conflict 'a: 1\nb: 2\nl: [z, x]\n' ":3: /l/1: conflict: the file has 'x' there, and the row has before '0'$SHIFTED" "$FORCE"
}

@test "a comment that someone else has changed stays, or conflicts" {
	save 'a: 1 # old\n' "sed 's/1$/2/'"
	later 'a: 1 # theirs\n' 'a: 2 # theirs\n' '1 unedited row is'
	save 'a: 1 # old\n' "sed 's/old$/mine/'"
	conflict 'a: 1 # theirs\n' ":1: /a: conflict: the file has the comment 'theirs' there, and the row has comment 'mine'" "$FORCE"
}

@test "pipelines that run side by side on one file all land" {
	seq -f 'k%g: old' 24 >f.yaml
	check 'seq 24 | xargs -P6 -I@ sh -c "yaml2tsv f.yaml | sed \"/k@\t/s/old/new/\" | tsvpatch 2>/dev/null"' 0
	check 'grep -c new f.yaml' 0 '24\n'
}

@test "rows that were stored without stamps keep their meaning" {
	{ row /a int 2 1 && row /l/0 del x 2 && row /l/- bare no && row /b int 1 3; } | edit 'a: 1\nl: [x, z]\nb: 7\n' 'a: 2\nl: [z, no]\nb: 1\n'
}

@test "rows that version 0.2.0 stored still apply, also through a filter" {
	local before='l:\n- {name: a, v: 1}\n- {name: b, v: 1}\nm: {k: [1, {j: 2}]}\n---\nz: 1\n'
	{
		row /l/1/v int 2 3:jKjBxQ && row /l/0/w int 3 0:wWxYbY && row /l/- str c 0:jBbXvY
		row /m del '' 0:hJvVvB && row /l/0/v comment note 2:wHjJvQ && row /z rename u 6:vHwQwQ f.yaml 1
	} | edit "$before" 'l:\n- {name: a, v: 1, w: 3}  # note\n- {name: b, v: 2}\n- c\n---\nu: 1\n'
	{ row /m/k/0 int 1 4:vBxJyJ && row /m/k/1/j int 2 4:vQvXwJ; } | tsvedit delete /m |
		edit "$before" 'l:\n- {name: a, v: 1}\n- {name: b, v: 1}\n---\nz: 1\n'
}

@test "stored rows that hold only additions keep their places through a filter" {
	local before='m: {name: a}\nl:\n- {name: a}\n- {name: b}\n- {name: c}\n---\nz: 1\n'
	{
		row /l/1/v int 1 0:wJbYxB && row /l/2/v int 1 0:xJkXbY && row /l/- str d 0:zBqKyQ
		row /m/v int 2 0:bQwWzY && row /m/w int 3 0:kZzQbY
	} >saved
	check 'tsvedit --optional delete /absent <saved | cmp - saved' 0
	tsvedit set /m/v 5 <saved |
		edit "$before" 'm: {name: a, v: 5, w: 3}\nl:\n- {name: a}\n- {name: b, v: 1}\n- {name: c, v: 1}\n- d\n---\nz: 1\n'
}

@test "the del rows that version 0.1.0 wrote first do not change the order of keys" {
	{ row /r/v del '' && row /a int 1 1 && row /r/name str x 2 && row /r/v/0 int 2; } >saved
	check 'tsv2yaml --json saved' 0 '{"a":1,"r":{"name":"x","v":[2]}}\n'
}

@test "an edit does not land on another item of a list that has kept its length" {
	local moved="conflict: the file has '80' there, and the row has '81'$SHIFTED"
	save '- {port: 80, name: web}\n- {port: 80, name: api}\n' "grep /1/port | sed 's/80$/81/'"
	later '- {name: new}\n- {port: 80, name: api, tls: on}\n' '- {name: new}\n- {port: 81, name: api, tls: on}\n'
	conflict '- {port: 80, name: api}\n- {port: 80, name: web}\n' ":2: /1/port: $moved"
	conflict '- {port: 80, name: api}\n- {port: 81, name: web}\n' ":2: /1/port: conflict: the file has '81' there, and the row has '81'$SHIFTED"
	save '- {job: a, env: [{name: P, port: 80}]}\n- {job: b, env: [{name: P, port: 80}]}\n' "grep /1/env/0/port | sed 's/80$/81/'"
	conflict '- {job: b, env: [{name: P, port: 80}]}\n- {job: a, env: [{name: P, port: 80}]}\n' ":2: /1/env/0/port: $moved"
}

@test "neighbours with one name are told apart by their first difference" {
	save '- {name: log, v: 3, ok: no}\n- {name: log, v: 4, ok: no}\n' "grep /1/ok | sed 's/no$/yes/'"
	later '- {name: log, v: 3}\n- {name: log, v: 4, ok: no, z: 1}\n' '- {name: log, v: 3}\n- {name: log, v: 4, ok: yes, z: 1}\n'
	conflict '- {name: log, v: 4, ok: no}\n- {name: log, v: 5, ok: no}\n' ":2: /1/ok: conflict: the file has 'no' there, and the row has 'yes'$SHIFTED"
}

@test "an item's name can be edited, together with its other fields, and twice" {
	save '- {name: a, v: 1}\n' "sed 's/a$/b/; s/1$/2/'"
	later '- {name: a, v: 1}\n' '- {name: b, v: 2}\n'
	later '- {name: b, v: 2}\n' '- {name: b, v: 2}\n'
	save '- {run: a}\n' 'tsvedit rename /0/run cmd | grep rename'
	later '- {cmd: a}\n' '- {cmd: a}\n'
}

@test "an addition finds its item even if the filter saw only a list within it" {
	local a='- {job: a, env: [{name: P}]}\n' b='- {job: b, env: [{name: P}]}\n'
	save "$a$b" 'grep /1/env | tsvedit append /1/env Q | grep Q$'
	later "$a$b" "$a"'- {job: b, env: [{name: P}, Q]}\n'
	conflict "$b$a" ": /1/env/-: conflict: the file has nothing there, and the row has 'Q'$SHIFTED" ''
}

@test "an item is commented or moved though its other fields have changed" {
	put new.yaml '- name: b\n  v: 1\n- name: a\n  v: 1\n'
	save '- name: a\n  v: 1\n- name: b\n  v: 1\n' '{ tsvdiff - new.yaml || true; }'
	later '- name: a\n  v: 2\n- name: b\n  v: 3\n' '- name: b\n  v: 3\n- name: a\n  v: 2\n'
	save '- {name: a, v: 1}\n- {name: b, v: 1}\n' 'tsvedit comment /1 old | grep comment'
	later '- {name: a, v: 1}\n- {name: b, v: 2}\n' '- {name: a, v: 1}\n- {name: b, v: 2}  # old\n'
	conflict '- {name: b, v: 1}\n- {name: a, v: 1}\n' ": /1: conflict: the file has the comment '' there, and the row has comment 'old'$SHIFTED" ''
}

@test "a removal is refused once its index is past the end, and an append once the last items differ" {
	save '[p, q]\n' "tsvget /1 | $AS_DEL"
	conflict '[q]\n' ":1: /1: conflict: the file has nothing there, and the row removes it$SHIFTED" ''
	edit '[q]\n' '[q]\n' --force <saved
	save '[p, p, q]\n' "tsvedit delete /0 append . q | grep -v '/[12]'"
	later '[p, p, q]\n' '[p, q, q]\n'
	conflict '[p, q, q]\n' ": /-: conflict: the file has nothing there, and the row has 'q'$SHIFTED" "$FORCE"
}

@test "rows of another file are written once they have line 0" {
	put dev.yaml 'image: 7\n'
	put live.yaml 'image: 6\n'
	check 'yaml2tsv dev.yaml | sed s/^dev/live/ | tsvpatch' 1 '' "tsvpatch: live.yaml: 1 unedited row is out of date; the file keeps its newer values\n$NO_CHANGE"
	check 'yaml2tsv dev.yaml | sed s/^dev/live/ | awk -F"\t" -v OFS="\t" "{ \$3 = 0 } 1" | tsvpatch' 0
	holds live.yaml 'image: 7\n'
}

@test "an append counts as often as it comes under one of the file's names" {
	ln -s f.yaml link.yaml
	{ row /- int 5 && row /- int 5 0 link.yaml; } | edit '[4]\n' '[4, 5]\n'
	{ row /- int 5 && row /- int 5 0 link.yaml && row /- int 5 && row /- int 6 0 link.yaml; } | edit '[4]\n' '[4, 5, 5, 6]\n'
}

@test "a stamped row on line 0 keeps an alias from following its anchor" {
	save 'a: &x {k: 1}\nb: *x\n' "sed '/\/a/s/1$/2/; /\/b/s/\t1:/\t0:/'"
	edit 'a: &x {k: 1}\nb: *x\n' 'a: &x {k: 2}\nb: {k: 1}\n' --follow-aliases <saved
}

@test "an edit does not land on a null that has taken its item's place" {
	save '[{name: a}, null]\n' 'tsvedit put /0/k v | grep /k'
	conflict '[null, {name: a}]\n' ": /0/k: conflict: the file has nothing there, and the row has 'v'$SHIFTED" ''
}

@test "a later filter may remove a collection from which an earlier one has removed something" {
	save 'm: {k: {a: [1]}, j: 2}\nz: 1\n' 'tsvedit delete /m/k | tsvedit delete /m'
	later 'm: {k: {a: [1]}, j: 2}\nz: 1\n' 'z: 1\n'
	put f.yaml 'm: {k: {a: [5]}, j: 2}\nz: 1\n'
	check 'tsvpatch saved 2>/dev/null' 2
	holds f.yaml 'm: {k: {a: [5]}, j: 2}\nz: 1\n'
}
