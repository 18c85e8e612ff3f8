load helpers

@test "keys come by first appearance, items by index with gaps closed, and documents by number" {
	{
		row /x int 9 0 f 1
		row /l/10/b int 2 0 f
		row /k str v 0 f
		row /l/2/0 null '' 0 f
		row /l/10/a map '' 0 f
		row /k del '' 0 f
	} | check tsv2yaml 0 'l:\n  - -\n  - b: 2\n    a: {}\nk: v\n---\nx: 9\n'
}

@test "strings are quoted only where a reader of either YAML version needs it" {
	{
		row /0 str 'plain é 🚀'
		row /1 str no
		row /2 bare no
		row /3 str '1e3'
		row /4 float '1e3'
		row /5 str "it's: so"
		row /6 date 2030-01-02
		row /7/on str $'\e'
		row /8/~=1 'str!Ref' 2
		row /9/~:1 'seq!If' ''
	} | check tsv2yaml 0 "- plain é 🚀\n- 'no'\n- no\n- '1e3'\n- 1.0e+3\n- \"it's: so\"\n- '2030-01-02'\n- 'on': \"\\\\u001B\"\n- 1: !Ref 2\n- '1': !If []\n"
}

@test "text of several lines becomes a literal block" {
	{ row /a str 'x\ny\n' && row /b str ' x\ny' && row /c str 'x\n\n'; } |
		check tsv2yaml 0 'a: |\n  x\n  y\nb: |2-\n   x\n  y\nc: |+\n  x\n\n'
}

@test "JSON keeps numbers as written where it can, and reads bare values as YAML 1.2 does" {
	put f.yaml '[2.50, 123456789012345678901, +1, .5, 3., 0xff, 0o17, 07, 1e3, 1_0, no, True, ~, {1: "\\t"}]\n---\nx\n'
	check 'yaml2tsv f.yaml | tsv2yaml --json' 0 '[2.50,123456789012345678901,1,0.5,3.0,255,15,7,1e3,"1_0","no",true,null,{"1":"\\t"}]\n"x"\n'
}

@test "what JSON cannot hold is an error" {
	row /a float .inf 4 | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml:4: /a: JSON has no infinity and no NaN\n'
	row /a 'str!Ref' b | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml: /a: JSON has no tags; remove it from the type field to write the value\n'
	{ row /~=1 int 1 && row /~:1 int 2; } | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml: /~=1: the mapping also has this key as a string, and only YAML tells the two apart\n'
}

@test "rows that contradict each other or their type are an error" {
	{ row /a int 1 && row /a int 2; } | check tsv2yaml 2 '' "tsv2yaml: f.yaml: /a: rows disagree: another makes /a the int '1'\n"
	{ row /a/0 int 1 && row /a/b int 2; } | check tsv2yaml 2 '' 'tsv2yaml: f.yaml: /a/b: rows disagree: another makes /a a seq\n'
	row /a bool maybe | check tsv2yaml 2 '' "tsv2yaml: f.yaml: /a: 'maybe' does not fit the type bool; correct it, or make the type str\n"
	check 'tsv2yaml </dev/null' 2 '' 'tsv2yaml: no rows came in: did the program before this one fail?\n'
}

@test "-o makes the file, leaves it alone if it would not change, and keeps it after an error" {
	row /a int 1 | check 'tsv2yaml -o d/out.yaml' 0
	age d/out.yaml
	row /a int 1 | check 'tsv2yaml -o d/out.yaml' 0
	row . error x | check 'tsv2yaml -o d/out.yaml' 2 '' 'tsv2yaml: an error row: an earlier stage failed\n'
	untouched d
	holds d/out.yaml 'a: 1\n'
	row /a int 1 | check 'tsv2yaml -o d' 2 '' 'tsv2yaml: d: not a regular file, so it cannot be replaced\n'
}

@test "a comment stays a comment" {
	row /a int 1 | check "tsv2yaml --comment '$(printf 'one\n# two\nb: 2\342\200\250c: 3')'" 0 '# one\n# two\n# "b: 2\\u2028c: 3"\na: 1\n'
}

@test "a tag stays only where the value has no spelling that needs none" {
	check 'echo "[!!bool yes, !!int 010, !!float 1]" | yaml2tsv | tsv2yaml' 0 '- !!bool yes\n- !!int 010\n- 1.0\n'
}

@test "a float gets a spelling that both versions of YAML read, here and in an edit" {
	{ row /0 float 1e-3 && row /1 float 3 && row /2 float 1E3 && row /3 float -.5 && row /4 float 2.50 && row /5 float .inf; } |
		check tsv2yaml 0 '- 1.0e-3\n- 3.0\n- 1.0E+3\n- -0.5\n- 2.50\n- .inf\n'
	row /lr float 1e-3 >r
	put f.yaml 'lr: 0.1\n'
	check 'tsvpatch r && tsvpatch r && cat f.yaml' 0 'lr: 1.0e-3\n'
}

@test "a string that go-yaml, Ruby or js-yaml may mistake is quoted, as a value and as a key" {
	for text in 0X1F 0B11 0O17 -0o17 0_8 0_x1 1_0e3 ._1 -_ 1,000.5 2024-1-2 2024-1-2T3:4:5Z 09:30 80,443 \
		:8080 ::1 tRUE nULL oFF .iNF; do
		row "/$text" str "$text" | check tsv2yaml 0 "'$text': '$text'\n"
	done
	for text in 1.2.3 10.0.0.1 8080:80 1.5Gi 0xZ 2024-01 -v .env _1 a,b none; do
		row "/$text" str "$text" | check tsv2yaml 0 "$text: $text\n"
	done
}

@test "such a string keeps the type str, and an edit leaves it unquoted if it stays the same kind" {
	check 'echo "a: 80,443" | yaml2tsv | cut -f5-' 0 'str\t80,443\n'
	{ row /a str :debug && row /b str 80,8443 && row /c str 0X1F && row /d str :8080 && row /:e rename :f; } |
		edit "a: :info\nb: 80,443\nc: :info\nd: x\n:e: 1\n" "a: :debug\nb: 80,8443\nc: '0X1F'\nd: ':8080'\n:f: 1\n"
}

@test "a number that YAML 1.1 and 1.2 read differently is not guessed" {
	put f.yaml 'mode: 0644\n'
	for format in json toml; do
		check "tsv2yaml --$format f.yaml" 2 '' 'tsv2yaml: f.yaml:1: /mode: 0644 is 420 in YAML 1.1 and 644 in YAML 1.2; choose with --yaml 1.1 or --yaml 1.2\n'
	done
	check 'tsv2yaml --toml --yaml 1.1 f.yaml' 0 'mode = 420\n'
	check 'tsv2yaml f.yaml' 0 'mode: 0644\n'
}

@test "--yaml says how every bare value is read" {
	put f.yaml '[0644, no, On, 1_000, 12:30, 1:30.5, -0x1F, 0b11, 1e3, 0o17, 08, 2030-01-02, !!bool yes]'
	check 'tsv2yaml --json --yaml 1.1 f.yaml' 0 '[420,false,true,1000,750,90.5,-31,3,"1e3","0o17","08","2030-01-02",true]\n'
	check 'tsv2yaml --json --yaml 1.2 f.yaml' 0 '[644,"no","On","1_000","12:30","1:30.5","-0x1F","0b11",1e3,15,8,"2030-01-02",true]\n'
	check 'echo "[0644, no, 1e3]" | yaml2tsv | tsv2yaml --yaml 1.1' 0 "- 420\n- false\n- '1e3'\n"
	check 'echo "[0644, no, 1e3]" | yaml2tsv | tsv2yaml --yaml 1.2' 0 "- 644\n- 'no'\n- 1.0e+3\n"
}

@test "a hexadecimal number is converted exactly, up to the limit" {
	row . int 0x100000000000000000 | check 'tsv2yaml --json' 0 '295147905179352825856\n'
	row . int "0x$(repeat 100000 f)" | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml: .: a number in base 2, 8, 16 or 60 is past the limit of 160 digits\n'
}

@test "--indent spreads JSON over lines" {
	put f.yaml '{a: [1, {}], b: {c: []}}'
	check 'tsv2yaml --json --indent 1 f.yaml' 0 '{\n "a": [\n  1,\n  {}\n ],\n "b": {\n  "c": []\n }\n}\n'
	check 'tsv2yaml --json --indent 0 f.yaml' 0 '{"a":[1,{}],"b":{"c":[]}}\n'
}

@test "--toml writes one mapping, and its keys as strings" {
	put f.yaml 'at: [1, .inf]\ncodes: {200: ok}\n'
	check 'tsv2yaml --toml f.yaml' 0 'at = [1, inf]\n\n[codes]\n200 = "ok"\n'
	{ row /a int 1 && row /a int 2 3 f.yaml 1; } |
		check 'tsv2yaml --toml' 2 '' 'tsv2yaml: f.yaml:3: this is a second document, and a TOML file holds one; choose one with tsvget --where, or join files with tsvmerge\n'
	row /a null '' | check 'tsv2yaml --toml' 2 '' 'tsv2yaml: f.yaml: /a: TOML has no null; remove the key, or give it a value\n'
}

@test "the suffix of -o chooses the format, and config files are operands" {
	put f.yaml 'a: {b: 1}\n'
	check 'tsv2yaml -o o.TOML f.yaml && tsv2yaml -o o.json o.TOML && tsv2yaml -o o.jsonl o.json f.yaml && tsv2yaml -o o.txt o.jsonl' 0
	holds o.TOML '[a]\nb = 1\n'
	holds o.json '{"a":{"b":1}}\n'
	holds o.jsonl '{"a":{"b":1}}\n{"a":{"b":1}}\n'
	holds o.txt 'a:\n  b: 1\n---\na:\n  b: 1\n'
}

@test "options that contradict each other or the output's name are refused" {
	wrong() {
		check "tsv2yaml $1 </dev/null" 2 '' "tsv2yaml: $2; see 'tsv2yaml --help'\n"
	}
	wrong '--json -o o.yaml' 'the name o.yaml says YAML, but the options say JSON'
	wrong '--toml -o o.jsonl' 'the name o.jsonl says JSON, but the options say TOML'
	wrong '--json --toml' 'give --json or --toml, not both'
	wrong '-o README.md' 'README.md is Markdown; tsvpatch can edit its front matter'
	wrong '--indent 2' '--indent is for JSON; add --json'
	wrong '--indent 2 -o o.jsonl' 'o.jsonl has one document a line, so it takes no --indent'
	wrong '--json --indent 17' '--indent takes a number from 0 to 16'
	wrong '--comment x -o o.json' 'JSON has no comments'
	wrong '--yaml 1.3' '--yaml takes 1.1, 1.2 or kubernetes'
	[ -z "$(ls)" ]
}

@test "comment rows are written where the format has comments" {
	{
		row /l/0 comment item
		row /l/0/k str v
		row /l/0/k comment key
		row . comment top
		row /gone comment 'its value was filtered out'
	} >r
	check 'tsv2yaml r' 0 '# top\nl:\n  -  # item\n    k: v  # key\n'
	check 'tsv2yaml --toml r' 0 '# top\n[[l]]  # item\nk = "v"  # key\n'
	check 'tsv2yaml --json r' 0 '{"l":[{"k":"v"}]}\n'
	row /l comment 'a\nb: 2' | check 'tsv2yaml r -' 2 '' 'tsv2yaml: f.yaml: /l: a comment cannot hold a line break\n'
}

@test "a fault in a later document leaves no output" {
	{ row /a str "$(repeat 100000 x)" && row /~=1 int 1 0 g && row /~:1 int 1 0 g; } |
		check 'tsv2yaml --json' 2 '' 'tsv2yaml: g: /~=1: the mapping also has this key as a string, and only YAML tells the two apart\n'
}

@test "a config gives the same text and the same errors as its rows" {
	put a.yaml 'base: &b {n: 0x1F, on: yes, "a/b": ~, 7: 1e3}\nuse: {<<: *b, "-": [], d: 2001-02-03}\n---\n[]\n'
	put b.yaml 'ok: 1\n---\nmode: 0644\nref: !Ref x\nnone: ~\nset: !Set {a: .inf}\n'
	put c.toml '[a.b]\nn = 1_000\n[z]\nt = 1979-05-27 07:32:00Z\n[a.c]\nf = +1e2\n'
	put d.json '{"1": -0, "e": 1E5, "s": "\\u2028\\"", "l": [{}, null]}\n'
	put e.yaml '# nothing\n'
	for file in a.yaml b.yaml c.toml d.json e.yaml; do
		for options in '' --json --toml '--json --yaml 1.1' '--yaml 1.2'; do
			check "conf2tsv $file | tsv2yaml $options >expected 2>&1; echo \$? >>expected" 0
			check "(tsv2yaml $options $file 2>&1; echo \$?) | diff expected -" 0
		done
	done
}

@test "-o does not write a file over itself without its comments" {
	put f.yaml 'b: {c: 1}  # keep\n'
	message='tsv2yaml: f.yaml: writing it anew would drop its comments; edit it with tsvpatch or tsvedit, or pipe it from conf2tsv --comments\n'
	check 'tsv2yaml -o f.yaml ./f.yaml' 2 '' "$message"
	check 'yaml2tsv f.yaml | tsv2yaml -o f.yaml' 2 '' "$message"
	check 'yaml2tsv --comments f.yaml | tsv2yaml -o f.yaml && cat f.yaml' 0 'b:  # keep\n  c: 1\n'
	put g.json '{"a": [1]}\n'
	check 'tsv2yaml -o f.yaml g.json && tsv2yaml -o g.json g.json && cat f.yaml g.json' 0 'a:\n  - 1\n{"a":[1]}\n'
}
