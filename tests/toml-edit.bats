# Editing and writing TOML.
load helpers

# The arguments are the path, type and value of one row after another.
rows() {
	while [ $# -gt 0 ]; do
		row "$1" "$2" "$3" 0 f.toml
		shift 3
	done
}

# edits BEFORE AFTER PATH TYPE VALUE...
edits() {
	put f.toml "$1"
	rows "${@:3}" | check tsvpatch 0
	holds f.toml "$2"
}

# refuses BEFORE MESSAGE PATH TYPE VALUE...
refuses() {
	put f.toml "$1"
	rows "${@:3}" | check tsvpatch 2 '' "tsvpatch: $2\ntsvpatch: no file was written\n"
	holds f.toml "$1"
}

holds_for() {
	check "'$PYTHON' '$SOURCE/tests/property/toml_files.py' $1" 0
}

@test "a scalar is replaced in its old style, and no other byte" {
	edits "\357\273\277n = 1_0\r\n'é' = [ 'a', 2 ] # c\r\n" "\357\273\277n = 1_0\r\n'é' = [ 'b', 2 ] # c\r\n" /é/0 str b
	edits "v = 'a'" "v = \"it's \\\\\"x\\\\\"\"" /v str "it's \"x\""
	edits 'v = """\r\nold\r\n"""\r\n' 'v = """\r\nsay "b" \\"\\"\\"\r\n"""\r\n' /v str 'say "b" """\n'
	edits "v = '''old'''" "v = '''a\\\\b\n'c''''" /v str "a\\\\b\\n'c'"
	edits 'v = 2020-01-01 10:00:00 # c' 'v = 2031-02-03 # c' /v date 2031-02-03
}

@test "rows that nobody edited change nothing, whatever the spelling" {
	text='a = [+1_0, 0o17, 0xF_f, 1E3, +inf, -nan, 07:30, 2030-01-02t03:04z, "\\e"]\n'
	put f.toml "$text"
	check 'toml2tsv f.toml | tsvpatch -v' 0
	check "toml2tsv f.toml | awk -F'\t' -v OFS='\t' '{ \$3 += 0; print }' | tsvpatch -v" 0
	holds f.toml "$text"
}

@test "values get the spelling of TOML 1.0" {
	edits '' 'a = 1.0\nb = -inf\nc = true\nd = 08:30:00\ne = 2030-01-02T03:04:00Z\nf = "\\u001B"\ng = 15\nh = "no"\ni = 0.5\n' \
		/a float 1 /b float -.Inf /c bool True /d date 08:30 /e date 2030-01-02T03:04Z /f str $'\e' /g bare 0o17 /h bare no /i float .5
}

@test "what TOML cannot hold is refused, and no value becomes syntax" {
	refuses 'a = 1\n' 'f.toml: /a: TOML has no null; remove the key, or give it a value' /a null ''
	refuses 'a = 1\n' 'f.toml: /a: TOML has no tags; remove it from the type field to write the value' /a 'str!Ref' x
	refuses 'a = 1\n' 'f.toml: /a: a TOML integer must fit 64 bits' /a int 9223372036854775808
	refuses 'a = 1\n' 'f.toml: /~=1: TOML has no keys but strings; write ~: in place of ~=' /~=1 int 1
	refuses 'a = 1\n' 'f.toml: /a: the value is no valid date or time; they look like 2030-01-31T23:59:00Z' /a date '2030-01-02\nb = 2'
	refuses 'a = 1\n' 'f.toml: .: a TOML file is a table; put the value under a key' . del '' . int 1
}

@test "a new key follows the last key of its table, and looks like it" {
	edits '[s.x]\nc = 1\n\n[s]\np = 80\n\n# on t\n[t]\n' '[s.x]\nc = 1\n\n[s]\np = 80\nh = "w"\n\n# on t\n[t]\n' /s/h str w
	edits 'a = 1\n\n[t]\n' 'a = 1\n"z z" = 3\n\n[t]\n' '/z z' int 3
	edits 'pen.width = 3\r\nink = 0\r\n' 'pen.width = 3\r\npen.tilt = 9\r\nink = 0\r\n' /pen/tilt int 9
	edits '[t]\n\tk=1' '[t]\n\tk=1\n\tn=2\n' /t/n int 2
	edits 'name    = 1\nid      = 2\n' 'name    = 1\nid      = 2\nurl     = 3\n' /url int 3
	edits '[t] # \342\200\250 x\n[u]\n' '[t] # \342\200\250 x\nk = 1\n[u]\n' /t/k int 1
}

@test "a table without a section of its own gets one for a new key" {
	edits '\357\273\277# The file.\n\n# on t\n[t]\n' '\357\273\277# The file.\n\nk = 1\n\n# on t\n[t]\n' /k int 1
	edits "x = 1\n\n['a b'.c]\n" "x = 1\n\n['a b']\nk = 1\n\n['a b'.c]\n" '/a b/k' int 1
	edits '# Nothing yet.' '# Nothing yet.\nk = 1\n' /k int 1
}

@test "a new table gets a header at the root, and deeper down follows its siblings" {
	edits '[t]\nb = 2\n' '[t]\nb = 2\n\n[u]\nk = 3\nv = { w = 4 }\n' /u/k int 3 /u/v/w int 4
	edits 'a = 1' 'a = 1\n\n[tool.mypy]\nstrict = true\n' /tool/mypy/strict bool true
	edits '[x.a]\nk = 1\n# k = 2\n\n[y]\n' '[x.a]\nk = 1\n# k = 2\n\n[x.b]\nk = 3\n\n[y]\n' /x/b/k int 3
	edits '[d]\na.w = true\n' '[d]\na.w = true\nb.w = true\n' /d/b/w bool true
	edits '[d]\na = {}\nb = {}\n[d.c]\n' '[d]\na = {}\nb = {}\nn = { v = 1 }\n[d.c]\n' /d/n/v int 1
	edits '[d]\na = 1\n' '[d]\na = 1\nn = { v = 1 }\n' /d/n/v int 1
	edits '[d]\na = 1\n' "[d]\na = 1\n\n[d.n]\nv = \"$(repeat 80 x)\"\n" /d/n/v str "$(repeat 80 x)"
}

@test "items of an array of tables are added, inserted, moved and removed with their parts" {
	two='[[r]]\nn = 1\n\n[o]\n\n[r.s]\nx = 1\n\n# two\n[[r]]\nn = 2\n'
	edits "$two" "$two\n[[r]]\nn = 3\n" /r/-/n int 3
	edits "$two" '[[r]]\nn = 1\n\n[o]\n\n[r.s]\nx = 1\n\n[[r]]\nn = 3\n\n# two\n[[r]]\nn = 2\n' /r/~+1/n int 3
	edits "$two" '[o]\n\n# two\n[[r]]\nn = 2\n' /r/0 del ''
	edits "$two" '[o]\n\n# two\n[[r]]\nn = 2\n\n[[r]]\nn = 1\n\n[r.s]\nx = 1\n' /r/0 before -
	edits "$two" 'r = []\n\n[o]\n' /r/0 del '' /r/1 del ''
	edits '[a]\n  [[a.r]]\n    n = 1\n' '[a]\n  [[a.r]]\n    n = 1\n  [[a.r]]\n    n = 2\n' /a/r/-/n int 2
}

@test "an array keeps its shape, quotes and comments" {
	array='d = [\n  "a",  # one\n  # on b\n  "b"\n]\n'
	edits "$array" 'd = [\n  "a",  # one\n  # on b\n  "b",\n  "c"\n]\n' /d/- str c
	edits "$array" 'd = [\n  "a",  # one\n  { k = 1 },\n  # on b\n  "b"\n]\n' /d/~+1/k int 1
	edits "$array" 'd = [\n  "a"  # one\n]\n' /d/1 del ''
	edits "d = ['a']\ne = []\n" "d = ['a', 'b']\ne = [1]\n" /d/- str b /e/- int 1
}

@test "an inline table is edited in place, dotted keys included" {
	edits 's = { v = "1" }\n' 's = { v = "1", o = true }\n' /s/o bool true
	edits 's = {a.x = 1, b = 2, a.y = 3}\n' 's = {b = 2}\n' /s/a del ''
	edits 's = {a.x = 1, b = 2, a.y = 3}\n' 's = {b = 2, c.x = 1, c.y = 3, c.z = 4}\n' /s/a rename c /s/b before a /s/a/z int 4
	edits 's = {a.x = 1}\nt = {}\n' 's = {a = {}}\nt = {k = 1}\n' /s/a/x del '' /t/k int 1
}

@test "a removed table goes with all its parts and their comments" {
	edits '# The file.\n[a]\nx = 1\n\n# loose\n\ny = 2\n\n[b]\n\n# on c\n[a.c]\n' '# The file.\n\n[b]\n' /a del ''
	edits 'p.a = 1 # one\nq = 2\n# on b\np.b = 3\n' 'q = 2\n' /p del ''
	edits '[a]\n\n# === Tools ===\n\n[b]\n\n[c]\n' '[a]\n\n# === Tools ===\n\n[c]\n' /b del ''
	edits 'a = 1\n\n[t]\n' '[t]\n' /a del ''
}

@test "a table that loses its last key remains" {
	edits '[t]\nk = 1\n' '[t]\n' /t/k del ''
	edits 'p.q.k = 1\nz = 2\n' 'p.q = {}\nz = 2\n' /p/q/k del ''
	edits '[a.b]\nk = 1\n\n[c]\n' '[a]\n\n[c]\n' /a/b del ''
}

@test "a value can become another kind" {
	edits '[log]\nto = "tty"  # for now\n' '[log]\nto = { file = "out" }  # for now\n' /log/to del '' /log/to/file str out
	edits '[d]\na = 1\n\n# on s\n[d.s]  # why\nv = 1\n' '[d]\na = 1\n# on s\ns = "2"  # why\n' /d/s del '' /d/s str 2
	edits 'a = 1\n\n[[r]]  # one\nn = 1\n' 'a = 1\nr = [\n    { n = 1 },  # one\n    7,\n]\n' /r/- int 7
}

@test "a rename reaches every header and dotted key, and keeps their quotes" {
	edits "[a]\nk = 1  # c\n[ 'a' . b ]\n[[a.r]]\n[a.r.s]\n" "[z]\nk = 1  # c\n[ 'z' . b ]\n[[z.\"q q\"]]\n[z.\"q q\".s]\n" /a rename z /a/r rename 'q q'
	edits 'p.a = 1\nq = 2\n"p".b = 3\n[p.c]\n' 'q.a = 1\np = 2\n"q".b = 3\n[q.c]\n' /p rename q /q rename p
}

@test "keys and tables move with their comments" {
	edits 'z = 0\na = 1\n# on b\nb = 2 # two' 'z = 0\n# on b\nb = 2 # two\na = 1\n' /b before a
	edits 'z = 0\n\n[a]\n\n# on b\n[b]\nk = 1\n# k = 2\n\n[c]\n\n[b.d]\n' 'z = 0\n\n# on b\n[b]\nk = 1\n# k = 2\n\n[b.d]\n\n[a]\n\n[c]\n' /b before a
	edits '[s]\np = 1\n\n[s.t]\nk = 2\n' '[s.t]\nk = 2\n\n[s]\np = 1\n' /s/t before p
	edits '[t]\na = 1\n' '[t]\nn = 0\na = 1\n' /t/n int 0 /t/n before a
}

@test "a table that must precede a plain key gives up its header" {
	edits 'z = 0\na = 1\n\n[t]\n# on k\nk = 1_0 # c\n[t.u]\nx = 2\n' 'z = 0\n# on k\nt.k = 1_0 # c\nt.u.x = 2\na = 1\n' /t before a
	edits 'a = 1\n\n[t] # c\nk = 2\n' 't = { k = 2 } # c\na = 1\n' /t before a
	refuses 'a = 1\n[[r]]\nk = 2 # c\n' 'f.toml: cannot make this change exactly: the comment '"'c'"' would be lost; edit the file by hand' /r before a
}

@test "comment rows reach keys, headers and new entries" {
	edits '[t] # old\nk = 1\nl = 2 # gone\n' '[t] # new\nk = 1 # one\nl = 2\nn = 3 # three\n' /t comment new /t/k comment one /t/l comment '' /t/n int 3 /t/n comment three
	edits '[[r]]\nk = 1\n' '[[r]]  # all\nk = 1\n' /r comment all
}

@test "a new file gives each entry that has a comment a line of its own" {
	put f.yaml 's:  # on s\n  k: 1  # on k\nl:\n- - 1  # one\n  - 2  # two\nr:  # on r\n- k: 2  # inside\n'
	check 'yaml2tsv --comments f.yaml | tsv2yaml --toml' 0 \
		'l = [\n    [\n        1,  # one\n        2,  # two\n    ],\n]\n\n[s]  # on s\nk = 1  # on k\n\n[[r]]  # on r\nk = 2  # inside\n'
}

@test "a large new table keeps its place ahead of a plain key by dotted keys" {
	edits '' "[t]\nbig.k = \"$(repeat 80 x)\"\nz = 1\n" /t/big/k str "$(repeat 80 x)" /t/z int 1
}

@test "a new file keeps the order of keys where a small table can be inline" {
	rows /s/k int 1 /big/k str "$(repeat 80 x)" /n str 'a\nb' /l/0 str "$(repeat 80 y)" /r/0/k int 1 /r/0/t/k int 2 /r/1 map '' /p/q/e map '' |
		check 'tsvpatch --create' 0
	holds f.toml "s = { k = 1 }\nn = \"\"\"\na\nb\"\"\"\nl = [\n    \"$(repeat 80 y)\",\n]\n\n[big]\nk = \"$(repeat 80 x)\"\n\n[[r]]\nk = 1\n\n[r.t]\nk = 2\n\n[[r]]\n\n[p.q.e]\n"
}

@test "TOML under another name stays TOML" {
	put Pipfile '[packages]\n'
	row /packages/x str '*' 0 Pipfile | check tsvpatch 0
	holds Pipfile '[packages]\nx = "*"\n'
}

@test "many edits in one file take linear time" {
	seq 50000 | sed 's/.*/[t&]\nk = 1/' >f.toml
	seq 50000 | awk '{ f = "f.toml\t0\t0\t/"; print f "t" $1 "\trename\tu" $1; print f "t" $1 "/n\tint\t2"; print f "n" $1 "/k\tint\t3" }' >r
	check 'timeout 60 tsvpatch r && sed -n "149998,150001p" f.toml' 0 '[u50000]\nk = 1\nn = 2\n[n1]\n'
}

@test "random rows give the intended data and order, and comments stay with their entries" {
	holds_for patch
}

@test "a file's ordered difference to another gives it that one's data, and in the end its order" {
	holds_for difference
}

@test "what tsv2yaml writes as TOML reads back the same" {
	holds_for round-trip
}
