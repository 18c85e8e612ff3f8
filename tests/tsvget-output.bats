# tsvget's tables, JSON and text.
load helpers

FLEET='port: Kiel\nships:\n  # oldest\n  - id: ada # flagship\n    crew: [7, 9]\n    log: |\n      calm\n        seas\n  - id: "b\\tö"\n    owner: {name: x}\n    crew:\n'

# gets ARGUMENTS STDOUT: the same from a file, from its text and from its rows.
gets() {
	check "tsvget $1 --in f.yaml" 0 "$2"
	check "tsvget $1 <f.yaml" 0 "$2"
	check "yaml2tsv f.yaml | tsvget $1" 0 "$2"
}

@test "a table has a line for each match, and a cell for each field" {
	put f.yaml "$FLEET"
	gets "--header '/ships/*' -f id -f 'crew/*' -f crew -f /port" 'id\tcrew/*\tcrew\t/port\nada\t7,9\t[7,9]\tKiel\nb\\tö\t\t\tKiel\n'
	gets "'/ships/*' -f owner.name -f .owner.name -f ../../port -f 'crew/[.>8]'" '\t\tKiel\t9\nx\tx\tKiel\t\n'
	gets "'/ships/0/*' -f ." 'ada\n[7,9]\ncalm\\n  seas\\n\n'
	gets '-f port --where ships' 'Kiel\n'
}

@test "the built-in fields describe the match, or what a pattern finds" {
	put f.yaml "$FLEET"
	gets "'/ships/*/id' -f @key -f @path -f @doc -f @line -f @length -f ../@key -f ../crew/@length" 'id\t/ships/0/id\t0\t4\t3\t0\t2\nid\t/ships/1/id\t0\t9\t3\t1\t0\n'
	check "tsvget -f @file -f @key -f @path -f '*/@key' --in f.yaml" 0 'f.yaml\t\t.\tport,ships\n'
	check "echo '{\"@id\": 1, \"@key\": 2}' | tsvget -f @id -f '\"@key\"'" 0 '1\t2\n'
}

@test "matches come once each, in the document's order, nested ones too" {
	put f.yaml 'b: {b: {c: 1}}\na: 2\n'
	gets "/a '/**/b' /b -f @path" '/b\n/b/b\n/a\n'
}

@test "a field that no match has is named, and a misspelt one fails" {
	put f.yaml 'l: [{name: a, image: i}]\n'
	check "tsvget '/l/*' -f name -f limits --in f.yaml" 0 'a\t\n' "tsvget: no match has the field 'limits'\n"
	check "tsvget '/l/*' -f name -f imgae --in f.yaml" 1 'a\t\n' "tsvget: no match has the field 'imgae'; the nearest is '/l/0/image'\n"
	check "tsvget /l -f name --in f.yaml" 1 '\n' "tsvget: no match has the field 'name'\n"
	check "tsvget /l -f @key -f @size --in f.yaml" 1 'l\t\n' "tsvget: no match has the field '@size'; the built-in fields are @key, @path, @file, @doc, @line, @length\n"
	check 'tsvget /none -f name --in f.yaml' 1
}

@test "a negated test on a misspelt path prints no table" {
	put f.yaml 'kind: A\n'
	check 'tsvget --header -f kind --where "knid!=A" --in f.yaml 2>err; echo $?; wc -l <err' 0 '1\n1\n'
}

@test "a search of a directory finds a match whatever its fields are" {
	put d/a.toml 'top = 1\n[m]\nk = 2\n'
	put d/b.json '{"m": {}}'
	put d/c.yaml 'top: 3\n'
	check 'tsvget /m -f @file -f /top -f k --in d' 0 'd/a.toml\t1\t2\nd/b.json\t\t\n'
}

@test "--json converts values and keys, and refuses what JSON cannot hold" {
	put f.yaml 'm: {404: no, h: 0x10, t: True, u: ~, f: .5}\nmode: {a: 0755}\nr: [!Ref x]\n'
	gets '--json /m' '{"404":"no","h":16,"t":true,"u":null,"f":0.5}\n'
	gets '--json --yaml 1.1 /mode /m/404' 'false\n{"a":493}\n'
	check 'tsvget --json /mode --in f.yaml' 2 '' 'tsvget: f.yaml:2: /mode/a: 0755 is 493 in YAML 1.1 and 755 in YAML 1.2; choose with --yaml 1.1 or --yaml 1.2\n'
	check 'tsvget -f r --in f.yaml' 2 '' 'tsvget: f.yaml:3: /r/0: JSON has no tags; --text prints the value with its tag\n'
	check "echo 'd = 2001-02-03' | tsvget --format toml --json" 0 '{"d":"2001-02-03"}\n'
}

@test "matches in rows are those of the earlier filter's result" {
	put f.yaml 'm: {k: 1}\nl: [a, b]\n'
	check 'yaml2tsv f.yaml | tsvedit rename /m n delete /l/0 | tsvget --json /n /l/0 /m' 0 '{"k":1}\n"b"\n'
}

@test "--text prints a value with its comments, without its parents' indentation" {
	put f.yaml "$FLEET"
	check "tsvget --text '/ships/*' <f.yaml" 0 'id: ada # flagship\ncrew: [7, 9]\nlog: |\n  calm\n    seas\n---\nid: "b\\tö"\nowner: {name: x}\ncrew:\n'
	check 'tsvget --text /port /ships/0/log --in f.yaml' 0 'Kiel\n---\n|\n  calm\n    seas\n'
	check 'yaml2tsv f.yaml | tsvget --text /port /ships/0/crew' 0 'Kiel\n---\n- 7\n- 9\n'
	put g.yaml 'o: &o 1\r\nm:\r\n  a: &i [2]\r\n  b: *i\r\nn: [*o]\r\n'
	check 'tsvget --text /m /n --in g.yaml' 0 'a: &i [2]\r\nb: *i\r\n---\r\n- 1\r\n'
}

@test "--text . on one file is that file" {
	for text in '\xef\xbb\xbf# a\n\n---\nk: 1\n...\n---\n' 'k: |\n  open' '# only\n' '%%YAML 1.1\r\n---\r\nk: 1'; do
		put f.yaml "$text"
		check 'tsvget --text . --in f.yaml' 0 "$text"
	done
}

@test "--text joins files and splits a stream, and each comment stays with its document" {
	put a.yaml '---\nk: a'
	put b.yaml '\xef\xbb\xbf# licence\n\n---\nk: b\n# about c\n---\nk: c\n'
	put c.yaml '%%YAML 1.1\n---\nk: d\n--- # e\nk: e\ns: |\n  open'
	check 'tsvget --text . --in a.yaml b.yaml c.yaml | tee all.yaml' 0 '---\nk: a\n---\n# licence\n\nk: b\n# about c\n---\nk: c\n...\n%%YAML 1.1\n---\nk: d\n---\n# e\nk: e\ns: open\n'
	check 'tsvget --text --where "k=~[ac]" --in all.yaml' 0 'k: a\n---\n# about c\nk: c\n...\n'
	check 'tsvget --text -v --where k=c --in b.yaml' 0 '# licence\n\nk: b\n'
}

@test "--text in TOML, JSON and front matter parses on its own, or is refused" {
	put f.toml '[t]\nv = 0x10 # hex\n[t.u]\nw = 1\n'
	put f.json '{"a": {\n  "b": [1,  2]}, "c": "x"}'
	put p.md '---\ntitle: t # draft\n---\nbody\n'
	check 'tsvget --text /t --in f.toml' 0 'v = 0x10 # hex\n\n[u]\nw = 1\n'
	check 'tsvget --text /t/v --in f.toml' 0 'v = 0x10 # hex\n'
	check "tsvget --text '/t/*' --in f.toml" 2 '' 'tsvget: f.toml:3: a second match, and TOML text can hold only one; --json prints several\n'
	check 'tsvget --text /a/b /c --in f.json' 0 '[1,  2]\n"x"\n'
	check 'tsvget --text . --in p.md p.md' 0 'title: t # draft\n---\ntitle: t # draft\n'
	check 'tsvget --text /title /c --in p.md f.json' 2 't # draft\n' 'tsvget: f.json:2: this match cannot follow the YAML text before it; --json prints matches of any format\n'
}

@test "the output is the same on any number of threads" {
	mkdir d
	for i in $(seq 40); do echo "k: $i" >"d/$i.yaml"; done
	awk 'BEGIN { for (i = 0; i < 12000; i++) print "---\nk: " i }' >d/2.yaml
	for form in '--text --where "k>9"' '--text .' '--json /k' '-f k -f @doc'; do
		check "tsvget -j1 $form --in d >one && tsvget -j5 $form --in d | cmp - one" 0
	done
}

@test "options that do not go together are refused" {
	refuses() { check "tsvget $1 </dev/null" 2 '' "tsvget: $2; see 'tsvget --help'\n"; }
	refuses '--json -f a' 'give only one of --values or -0, --field, --json and --text'
	refuses '--json --header' '--header needs --field'
	refuses '--text --yaml 1.1' '--yaml needs --json or --field'
	refuses '--text -v /a' '--invert with a PATTERN selects rows and no matches; pipe the rows into a second tsvget'
}
