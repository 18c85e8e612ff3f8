# Replacing scalars, and what holds for every edit.
load helpers

@test "only the scalar's bytes change" {
	around='\357\273\277%%YAML 1.1\r\n---\r\n# é 🚀\r\nkeep:   [ 1.50 ,"x" ]\r\n\r\nv:    &a '
	row /v int 22 6 | edit "${around}1   # why\r\n..." "${around}22   # why\r\n..."
}

@test "the old style stays where it can hold the value" {
	row /a str "o'k" | edit "a: 'x'\n" "a: 'o''k'\n"
	row /a str 'y' | edit 'a: "x"\n' 'a: "y"\n'
	row /a 'str!Sub' 'z' | edit 'a: !Sub   x\n' 'a: !Sub   z\n'
	row /a str 'p\n\nq\n' | edit 'a: > # c\n    x\n\nb: 1\n' 'a: > # c\n    p\n\n\n    q\n\nb: 1\n'
	row /a str ' p' | edit 'a: |\n  x\n' 'a: |2-\n   p\n'
}

@test "otherwise the value is quoted, or loses its quotes with its type" {
	row /a str 'off' | edit 'a: x\n' "a: 'off'\n"
	row /a/0 str 'x, y' | edit 'a: [x]\n' "a: ['x, y']\n"
	row /a str 'x\ny' | edit "a: 'x'\n" 'a: "x\\ny"\n'
	row /a str $'\a' | edit 'a: | # c\n  x\nb: 1\n' 'a: "\\u0007" # c\nb: 1\n'
	row /a int 5 | edit 'a: !!str "5"\n' 'a: 5\n'
	row /a bare yes | edit 'a: "x"\n' 'a: yes\n'
}

@test "an empty value is filled, and a value emptied" {
	row /a int 1 | edit 'a:  # c\n' 'a: 1  # c\n'
	row /a null '' | edit 'a: 1  # c\n' 'a:  # c\n'
	row /a int 1 | edit '{a, b}' '{a: 1, b}'
}

@test "a wrapped value is wrapped again" {
	row /a str 'one two three four five six seven' |
		edit 'a: aaa bbb ccc ddd\n     eee\n' 'a: one two three\n     four five six\n     seven\n'
}

@test "JSON stays JSON" {
	{ row /a str x && row /b null '' && row /c/d str y; } |
		edit '{\n\t"a": 1,\n\t"b": 2\n}\n' '{\n\t"a": "x",\n\t"b": null,\n\t"c": {\n\t\t"d": "y"\n\t}\n}\n'
}

@test "a .json file gets JSON's spellings, or a refusal" {
	put f.json '[1.5, 1e3, 1, 1, 1]'
	{ row /0 float 3 1 f.json && row /2 bool True 1 f.json && row /3 bare no 1 f.json && row /4 int 0x10 1 f.json; } >r
	check 'tsvpatch r && tsvpatch r && cat f.json' 0 '[3.0, 1e3, true, "no", 16]'
	row /0 float .inf 1 f.json | check tsvpatch 2 '' 'tsvpatch: f.json:1: /0: JSON has no infinity and no NaN\ntsvpatch: no file was written\n'
	row /a/0 null '' 0 new.json | check 'tsvpatch --create && cat new.json' 0 '{\n  "a": [\n    null\n  ]\n}\n'
}

@test "a value with as many words as before keeps its line breaks" {
	row /a str 'run --rm -v a:b image:1.10' | edit 'a: >-\n  run\n  --rm\n  -v a:b\n  image:1.9\n' 'a: >-\n  run\n  --rm\n  -v a:b\n  image:1.10\n'
}

@test "a UTF-16 file stays UTF-16" {
	row /é str ü | edit '\377\376\351\0:\0 \0x\0' '\377\376\351\0:\0 \0\374\0'
}

@test "only the named document changes" {
	row /a int 3 0 f.yaml 1 | edit 'a: 1\n---\na: 1\n' 'a: 1\n---\na: 3\n'
}

@test "rows that equal the file, in any order, do not touch it" {
	put f.yaml 'a: &x [1, {b: !!bool yes}]\nc: *x\n'
	age f.yaml
	check 'yaml2tsv f.yaml | sort -r | tsvpatch -v' 0
	untouched f.yaml
}

@test "a bad row is refused with its reason" {
	row /a int 1.5 | refused 'a: 1\n' "f.yaml: /a: '1.5' does not fit the type int; correct it, or make the type float"
	{ row /a int 2 && row /a int 3; } | refused 'a: 1\n' "f.yaml: /a: rows disagree: another makes /a the int '2'"
	row /b int 1 1 | refused 'a: 1\n' 'f.yaml:1: /b: no such path in the file; to add it, give the row line 0'
	row /a int 2 0 f.yaml 1 | refused 'a: 1\n' 'f.yaml: the file has no document 1; to add one, give --create'
	row /a int 2 0 no.yaml | refused 'a: 1\n' 'no.yaml: no such file; to make it, give --create'
	row /a int 2 0 - | refused 'a: 1\n' "-: these rows came from standard input, so there is no file to edit; give the reader a file's name, or use tsv2yaml"
}

@test "one bad row keeps every file from being written" {
	put g.yaml 'a: 1\n'
	{ row /a int 2 1 g.yaml && row . error x; } | refused 'a: 1\n' 'an error row: an earlier stage failed'
	holds g.yaml 'a: 1\n'
}

@test "a row whose line has moved needs --force" {
	row /a int 2 1 >r
	refused '# new\na: 1\n' 'f.yaml:1: /a: the value is on line 2: the file has changed since the rows were made; make them again, or give --force' <r
	edit '# new\na: 1\n' '# new\na: 2\n' --force <r
}

@test "a file that was written after tsvpatch started needs --force" {
	row /a int 2 1 >r
	# More than a pipe holds, so that tsvpatch is reading before the file is written.
	late='{ head -c 2000000 /dev/zero | tr "\0" "\n"; sleep 0.05; echo "a: 9" >f.yaml; cat r; } | tsvpatch'
	check "$late" 2 '' 'tsvpatch: f.yaml: written after tsvpatch started, so the rows may be out of date; run again, or give --force\ntsvpatch: no file was written\n'
	holds f.yaml 'a: 9\n'
	check "$late --force && cat f.yaml" 0 'a: 2\n'
}

@test "--diff writes nothing, and patch applies what it prints" {
	put 'a b.yaml' "$(seq -f '- %g' 12)"
	ln -s 'a b.yaml' link.yaml
	{ row /0 int 0 0 link.yaml && row /11 int 0 0 link.yaml && row /k int 1 0 new/n.yaml; } >r
	check 'tsvpatch --diff --create r >d' 1
	holds d '--- "a b.yaml"\n+++ "a b.yaml"\n@@ -1,4 +1,4 @@\n-- 1\n+- 0\n - 2\n - 3\n - 4\n@@ -9,4 +9,4 @@\n - 9\n - 10\n - 11\n-- 12\n\\ No newline at end of file\n+- 0\n\\ No newline at end of file\n--- /dev/null\n+++ new/n.yaml\n@@ -0,0 +1 @@\n+k: 1\n'
	check 'patch -s -p0 <d && tsvpatch --diff r' 0
}
