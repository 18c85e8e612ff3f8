load helpers

@test "rows come in file order, even where a table is taken up again" {
	put f.toml 'z = 1\n[[b]]\nk = "é"\n[a]\n[[b]]\n"7" = {x.y = []}\n'
	check 'toml2tsv f.toml | cut -f3-' 0 '1\t/z\tint\t1\n3\t/b/0/k\tstr\té\n4\t/a\tmap\t\n6\t/b/1/~:7/x/y\tseq\t\n'
}

@test "numbers stay as written, but for what YAML and awk cannot read" {
	put f.toml '"é" = [2.50, +1_0, 0xF_f, 0o10, 0b11, 1e3, -inf, +nan, true, 2030-01-02 03:04:05Z, 07:30]\n'
	check 'toml2tsv f.toml | cut -f5,6 | tr "\t\n" "=,"' 0 'float=2.50,int=+10,int=0xFf,int=8,int=3,float=1e3,float=-.inf,float=.nan,bool=true,date=2030-01-02 03:04:05Z,date=07:30,'
}

@test "TOML 1.1 is read, and an empty file is an empty map" {
	put t/a.toml 'a = {\n  b = "\\e\\x41", # c\n}\n'
	put t/b.toml '# nothing\n'
	put t/c.yaml '1'
	check 'toml2tsv t' 0 't/a.toml\t0\t2\t/a/b\tstr\t\033A\nt/b.toml\t0\t0\t.\tmap\t\n'
}

@test "a broken file is an error with its line, where toml++ would assert too" {
	put f.toml 'a = 1\n[.]\n'
	check 'toml2tsv f.toml 2>err | cut -f1-5; cut -d: -f1-3 err' 0 'f.toml\t0\t2\t.\terror\ntoml2tsv: f.toml:2\n'
	put f.toml 'a = 1\nb = "gr\374n"\n'
	check 'toml2tsv f.toml >rows' 2 '' 'toml2tsv: f.toml:2: byte 0xfc is not UTF-8 (Latin-1?); save the file as UTF-8\n'
}

toml_edit() {
	put f.toml "$1"
	row "$2" "$3" "$4" 0 f.toml | check tsvpatch 0
	holds f.toml "$5"
}

@test "tsvpatch replaces a scalar in its old style, and no other byte" {
	toml_edit "\357\273\277n = 1_0\r\n'é' = [ 'a', 2 ] # c\r\n" /é/0 str b "\357\273\277n = 1_0\r\n'é' = [ 'b', 2 ] # c\r\n"
	toml_edit "v = 'a'" /v str "it's \"x\"" "v = \"it's \\\\\"x\\\\\"\""
	toml_edit 'v = """\nold\n"""\n' /v str 'a\n"b"\n' 'v = """\na\n\\"b\\"\n"""\n'
	toml_edit 'v = 1.0 # c' /v float -.inf 'v = -inf # c'
	toml_edit 'v = 2020-01-01 10:00:00 # c' /v date 2031-02-03 'v = 2031-02-03 # c'
}

toml_refused() {
	put f.toml 'a = 1\n'
	row "$1" "$2" "$3" 0 f.toml | check tsvpatch 2 '' "tsvpatch: $4\ntsvpatch: no file was written\n"
	holds f.toml 'a = 1\n'
}

@test "tsvpatch neither adds nor removes in TOML, and no value becomes syntax" {
	toml_refused /b int 2 'f.toml:1: /b: in TOML, values can be replaced but not added or removed; edit the file by hand'
	toml_refused /a del '' 'f.toml:1: /a: in TOML, values can be replaced but not added or removed; edit the file by hand'
	toml_refused /a null '' 'f.toml: /a: TOML has no null, no bare value and no tags'
	toml_refused /a date '2030-01-02\nb = 2' 'f.toml:1: a new value is not valid TOML of its type: /a would not hold the intended data'
}

@test "a whole number stays a float" {
	toml_edit 'v = 0.5' /v float 1 'v = 1.0'
}

@test "TOML under another name is not turned into YAML" {
	put Pipfile '# empty\n'
	check 'toml2tsv Pipfile | tsvpatch' 2 '' 'tsvpatch: Pipfile: cannot tell that this is YAML; only *.toml is edited as TOML\ntsvpatch: no file was written\n'
	check 'toml2tsv Pipfile | tsv2yaml -o a.toml' 2 '' "tsv2yaml: a.toml would be YAML, not TOML; see 'tsv2yaml --help'\n"
}
