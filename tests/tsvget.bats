load helpers

make_rows() {
	put f.yaml 'db: {host: h, pool: {size: 4}}\ndbx: 1\nweb: [{size: 2}, {motd: "a\\nb"}]\n80: open\nnone: []\n'
	yaml2tsv f.yaml >r
}

@test "a pattern selects the rows at and below its path" {
	make_rows
	check 'tsvget /db <r' 0 'f.yaml\t0\t1\t/db/host\tstr\th\nf.yaml\t0\t1\t/db/pool/size\tint\t4\n'
	check 'tsvget . <r | cmp - r' 0
}

@test "one star stays within a segment, two cross any number, and marks are optional" {
	make_rows
	check 'tsvget "/d*x" "/web/*/size" <r | cut -f4' 0 '/dbx\n/web/0/size\n'
	check 'tsvget --values "/**/size" "/**/dbx" <r' 0 '4\n1\n2\n'
	check 'tsvget --values /80 <r && tsvget --values /~=80 <r && tsvget /~:80 <r' 1 'open\nopen\n'
}

@test "-v selects the others" {
	make_rows
	check 'tsvget -v /db /web <r | cut -f4' 0 '/dbx\n/~=80\n/none\n'
}

@test "values are decoded, and an empty collection has none" {
	make_rows
	check 'tsvget -0 /web <r' 0 '2\0a\nb\0'
	check 'tsvget --values /none <r' 0
	row /a str 'x\0y' | check 'tsvget -0 /a' 2 '' 'tsvget: f.yaml: /a holds a NUL, which -0 would take for its end\n'
}

@test "no match exits 1, and a bad pattern 2" {
	make_rows
	check 'tsvget /d <r' 1
	check 'tsvget --values db <r' 2 '' "tsvget: the path 'db' does not start with /; write nested keys as /a/b, and the root as .\n"
}

make_pods() {
	put f.yaml 'kind: Pod\nc:\n- {image: "web:1", name: web, env: [{name: A, v: 1}]}\n- {name: db, image: a/b, 80: open}\n---\nkind: Job\nc: [{name: web, image: "web:2"}]\n'
}

# finds ARGUMENTS VALUES: from rows, and from the file.
finds() {
	check "yaml2tsv f.yaml | tsvget --values $1" "$([ -n "$2" ] && echo 0 || echo 1)" "$2"
	check "tsvget --values $1 --in f.yaml" "$([ -n "$2" ] && echo 0 || echo 1)" "$2"
}

@test "a test selects children by a value, a regular expression or a path that exists" {
	make_pods
	finds "'/c/[name=web]/image'" 'web:1\nweb:2\n'
	finds "'/c/[name!=web]/image'" 'a/b\n'
	finds "'/c/[image=~:[^]/1]\$]/image'" 'web:2\n'
	finds "'/c/[image!=~^web]/name'" 'db\n'
	finds "'/c/[env]/image' '/c/[~=80=open]/name'" 'web:1\ndb\n'
	finds "'/c/[!env]/name'" 'db\nweb\n'
	finds "'/**/[.=a/b]'" 'a/b\n'
	finds "'/c/[env/*/name=A]/image'" 'web:1\n'
	finds "'/c/[env/[name=A]/v=1]/image'" 'web:1\n'
	finds "'/c/[env/[name=A]/v=2]/image'" ''
	finds "'/c/[env=]'" ''
}

@test "--where selects documents that pass every test, and -v all the other rows" {
	make_pods
	finds "--where /kind=Job '/**/image'" 'web:2\n'
	finds "--where 'c/*/name=web' --where '!/c/1' /kind" 'Job\n'
	finds '--where /kind=Job' 'Job\nweb\nweb:2\n'
	finds '-v --where /kind=Pod /c' 'Pod\nJob\nweb\nweb:2\n'
}

@test "keys and values may hold brackets" {
	put f.yaml '"[x]": 1\n"[]": 2\n"[a]b": 3\n"a[0]": 4\n"[c": 5\nl: ["a]b", "a[b", "[a]/b"]\n'
	finds "'/~:[x]' '/[]' '/[a]b' '/a[0]' '/[c'" '1\n2\n3\n4\n5\n'
	finds "'/[x]'" '1\n'
	finds "'/l/[.=a]b]' '/l/[.=a[b]' '/l/[.=[a]/b]'" 'a]b\na[b\n[a]/b\n'
}

@test "a bad test is refused" {
	check "tsvget --values '/[=x]'" 2 '' "tsvget: the test '=x' has no path; . is the value itself\n"
	check "tsvget --values '/[a=~(]'" 2 '' "tsvget: bad regular expression '(': missing closing parenthesis\n"
	check "tsvget --values '/$(repeat 9 '[')a$(repeat 9 ']')'" 2 '' 'tsvget: tests are nested deeper than the limit of 8\n'
}

@test "a test whose search cannot finish is trouble, also when it is negated" {
	name=$(repeat 40 a)!
	row /a str "$name" 3 | check "tsvget --values '/[.!=~^(a|aa)+\$]'" 2 '' "tsvget: f.yaml:3: cannot tell whether '^(a|aa)+\$' matches '$name': match limit exceeded\n"
}

@test "rows keep their stamps, with a test and with --in" {
	make_pods
	yaml2tsv f.yaml | grep /c/1/ >r
	check "yaml2tsv f.yaml | tsvget '/c/[name=db]' | cmp - r" 0
	check "tsvget '/c/[name=db]' --in f.yaml | cmp - r && tsvget /c/1 --in f.yaml | cmp - r" 0
}

@test "a test selects rows that are not data too, wherever they stand in their document" {
	{
		row /a/name str x 1
		row /b/old del '' 0 f.yaml 1
		row /b/name str x 1 f.yaml 1
		row /c/old del '' 0 f.yaml 1
		row /b/k str y 1 f.yaml 1
		row /b/k rename id 0 f.yaml 1
		row /b/old del '' 0 f.yaml 2
		row /d del '' 0 f.yaml 2
	} >r
	check "tsvget '/[name=x]' /d <r | cut -f2,4,5" 0 '0\t/a/name\tstr\n1\t/b/old\tdel\n1\t/b/name\tstr\n1\t/b/k\tstr\n1\t/b/k\trename\n2\t/d\tdel\n'
}

@test "--in takes files and directories of every format, and the readers' options" {
	put d/a.yaml 'v: 1\n'
	put d/b.toml 'v = 2\n'
	put d/c.json '{"v": 3}'
	put d/.e/f.yml 'v: 4\n'
	check 'tsvget --values /v --in d' 0 '1\n2\n3\n'
	check 'tsvget /v --in d --hidden --exclude toml --values' 0 '4\n1\n3\n'
	check 'tsvget --values /v --in missing.yaml' 2 '' 'tsvget: missing.yaml: cannot read: No such file or directory\n'
	check 'tsvget --values /v --in' 2 '' "tsvget: --in needs a file or directory; see 'tsvget --help'\n"
	check "printf 'd/a.yaml\\0' | tsvget -0 /v --files-from - --null-names --in" 0 '1\0'
	check 'tsvget --values /v d' 2 '' "tsvget: 'd' is no pattern; files come after --in; see 'tsvget --help'\n"
	check 'tsvget --values --hidden /v' 2 '' "tsvget: --hidden needs --in; see 'tsvget --help'\n"
}

@test "a file is parsed only if its text can spell what a match needs" {
	put d/other.json '{"name": "\\u0062\\n", broken'
	put d/escape.json '{"im\\u0061ge": 1}'
	put d/joined.yaml '? "im\\\n  age"\n: 2\n'
	check 'tsvget --values /image --in d' 0 '1\n2\n'
	check 'tsvget --values /name --in d 2>&1 | cut -d: -f2,3' 0 ' d/other.json:1\n'
}

@test "without a test, memory does not grow with a document" {
	skip_if_sanitized
	check "awk 'BEGIN { for (i = 0; i < 1000000; i++) print \"f\\t0\\t1\\t/\" i \"/k\\tint\\t\" i }' | (ulimit -v 30000 && tsvget --values /999999)" 0 '999999\n'
}
