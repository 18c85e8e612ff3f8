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
	} | check tsv2yaml 0 "- plain é 🚀\n- 'no'\n- no\n- '1e3'\n- !!float 1e3\n- \"it's: so\"\n- '2030-01-02'\n- 'on': \"\\\\u001B\"\n- 1: !Ref 2\n- '1': !If []\n"
}

@test "text of several lines becomes a literal block" {
	{ row /a str 'x\ny\n' && row /b str ' x\ny' && row /c str 'x\n\n'; } |
		check tsv2yaml 0 'a: |\n  x\n  y\nb: |2-\n   x\n  y\nc: |+\n  x\n\n'
}

@test "JSON keeps numbers as written where it can, and reads bare values as YAML 1.2 does" {
	put f.yaml '[2.50, 123456789012345678901, +1, .5, 3., 0xff, 0o17, 010, 1e3, 1_0, no, True, ~, {1: "\\t"}]\n---\nx\n'
	check 'yaml2tsv f.yaml | tsv2yaml --json' 0 '[2.50,123456789012345678901,1,0.5,3.0,255,15,10,1e3,"1_0","no",true,null,{"1":"\\t"}]\n"x"\n'
}

@test "what JSON cannot hold is an error" {
	row /a float .inf 4 | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml:4: /a: JSON cannot hold an infinity or a NaN\n'
	row /a 'str!Ref' b | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml: /a: JSON cannot hold a tag; remove it from the type field to write the value\n'
	{ row /~=1 int 1 && row /~:1 int 2; } | check 'tsv2yaml --json' 2 '' 'tsv2yaml: f.yaml: /~=1: JSON cannot hold this key beside the string of the same text\n'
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

@test "what only a core tag makes a number or a boolean keeps the tag" {
	check 'echo "[!!bool yes, !!int 010, !!float 1]" | yaml2tsv | tsv2yaml' 0 '- !!bool yes\n- !!int 010\n- !!float 1\n'
}
