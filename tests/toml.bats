# Reading TOML. toml-edit.bats has the rest.
load helpers

# gives TEXT ROWS: the rows are path, type and value.
gives() {
	put f.toml "$1"
	check 'toml2tsv f.toml | cut -f4-' 0 "$2"
}

# invalid TEXT MESSAGE: the message starts with the line.
invalid() {
	put f.toml "$1"
	check 'toml2tsv f.toml >rows' 2 '' "toml2tsv: f.toml:$2\n"
}

@test "rows come in file order, even where a table is taken up again" {
	put f.toml 'z = 1\n[[b]]\nk = "é"\n[a]\n[[b]]\n"7" = {x.y = []}\n'
	check 'toml2tsv f.toml | cut -f3-' 0 '1\t/z\tint\t1\n3\t/b/0/k\tstr\té\n4\t/a\tmap\t\n6\t/b/1/~:7/x/y\tseq\t\n'
	gives 'p.a = 1\nq = 2\np.b = 3\n[s.t.u]\n[v]\n[s]\nt.w = 4\n' '/p/a\tint\t1\n/q\tint\t2\n/p/b\tint\t3\n/s/t/u\tmap\t\n/v\tmap\t\n/s/t/w\tint\t4\n'
}

@test "lines are counted through strings and arrays, and only at line feeds" {
	put f.toml '\357\273\277a = """\r\nx\\\r\n\r\n y\r\n"""\r\nb = [ # \342\200\250\r\n  1,\r\n]\r\nc = 2'
	check 'toml2tsv f.toml | cut -f3-' 0 '1\t/a\tstr\txy\\n\n7\t/b/0\tint\t1\n9\t/c\tint\t2\n'
}

@test "numbers stay as written, but for what YAML and awk cannot read" {
	put f.toml '"é" = [2.50, +1_0, 0xF_f, 0o10, 0b11, 1e3, -inf, +nan, true, 2030-01-02 03:04:05Z, 07:30]\n'
	check 'toml2tsv f.toml | cut -f5,6 | tr "\t\n" "=,"' 0 'float=2.50,int=+10,int=0xFf,int=8,int=3,float=1e3,float=-.inf,float=.nan,bool=true,date=2030-01-02 03:04:05Z,date=07:30,'
	gives 'a = -9223372036854775808\nb = 2024-02-29t23:59:60.5-08:00\nc = 100e-2\n' '/a\tint\t-9223372036854775808\n/b\tdate\t2024-02-29t23:59:60.5-08:00\n/c\tfloat\t100e-2\n'
}

@test "strings and keys are decoded" {
	gives '"\\u00e9\\U0001F680" . '"'a\\\\b'"' = "\\"\\\\\\t"\n' '/é🚀/a\\\\b\tstr\t"\\\\\\t\n'
	gives 'a = """""x"""""\n'"b = ''''''\nc = '''\n'y\\\\\n'''\n" '/a\tstr\t""x""\n/b\tstr\t\n/c\tstr\t'"'"'y\\\\\\n\n'
	gives 'a = """x\\\n\343\200\200y"""\n' '/a\tstr\tx\343\200\200y\n'
}

@test "TOML 1.1 is read, and an empty file is an empty map" {
	put t/a.toml 'a = {\n  b = "\\e\\x41", # c\n}\n'
	put t/b.toml '# nothing\n'
	put t/c.yaml '1'
	check 'toml2tsv t' 0 't/a.toml\t0\t2\t/a/b\tstr\t\033A\nt/b.toml\t0\t0\t.\tmap\t\n'
}

@test "a comment belongs to the key or the header on its line" {
	put f.toml '# no row\na.b = 1 # one\n[t.u.v]  # two\nl = [ # three\n  "#", # four\n]\n[t.u]\n[[r]] # five\n'
	check 'toml2tsv --comments f.toml | grep comment | cut -f3,4,6' 0 '2\t/a/b\tone\n3\t/t/u/v\ttwo\n4\t/t/u/v/l\tthree\n5\t/t/u/v/l/0\tfour\n8\t/r/0\tfive\n'
}

@test "a broken file gives an error row and no other" {
	put f.toml 'a = 1\n[.]\n'
	check 'toml2tsv f.toml' 2 "f.toml\t0\t2\t.\terror\texpected a key, but found '.'\n" "toml2tsv: f.toml:2: expected a key, but found '.'\n"
}

@test "a wrong value is named, with the likely cause" {
	for value in fast 1.2.3 0x1.8p1 1_ 1__0 .5 5. 1e +0x1 0X1 0b2 null; do
		invalid "\na = $value\n" "2: '$value' is no TOML value; if it is text, put it in quotes"
	done
	for value in 2030-02-29 2030-13-01 2030-1-1 24:00:00 10:00:61 10:00Z 2030-01-01T 2030-01-01T10:00+24:00; do
		invalid "a = $value" "1: '$value' is no valid date or time; they look like 2030-01-31T23:59:00Z"
	done
	for value in 9223372036854775808 -9223372036854775809 0xffffffffffffffff 99999999999999999999; do
		invalid "a = $value" "1: '$value' does not fit the 64 bits of a TOML integer"
	done
	invalid 'a = True' "1: 'True' is no TOML value; true and false are in lower case"
	invalid 'a = 0644' "1: '0644' has a leading zero; remove it, or put the value in quotes"
	invalid 'a =\n1' '1: expected a value, but found the end of the line'
	invalid 'a = 1 2' "1: expected the end of the line, but found '2'"
	invalid 'a = [\n  1\n  2\n]' "3: expected a comma or ], but found '2' (in the array that starts on line 1)"
	invalid 'a = {b = 1,' '1: expected a comma or }, but found the end of the file (in the inline table that starts on line 1)'
}

@test "a wrong string or key is explained" {
	advice='a key needs quotes unless it has only A-Z, a-z, 0-9, _ and -'
	invalid 'a = "C:\\data"' '1: \\d starts no valid escape; write a backslash as \\\\, or put the string in single quotes'
	invalid 'a = "\\ud800"' '1: the escape for U+D800 is not that of a Unicode character'
	invalid 'a = "x\nb = 1\n' '1: the string that starts here lacks its closing quote'
	invalid '\na = """x\nb = 1\n' '2: the string that starts here lacks its closing quotes'
	invalid 'a = "\033"' '1: a string holds the control character U+001B'
	invalid '"""a""" = 1' '1: a key cannot be in triple quotes'
	invalid 'c+d = 1' "1: expected = after the key, but found '+'; $advice"
	invalid '[a b]' "1: expected ] after the table's name, but found 'b'; $advice"
	invalid 'é = 1' "1: expected a key, but found U+00E9; $advice"
	invalid 'a: 1' "1: expected = after the key, but found ':'; is this YAML or JSON?"
	invalid '[[a]\n' "1: expected ]] after the array's name, but found the end of the line"
}

@test "what editors and pasting leave in a file is named" {
	invalid 'a = 1\nb = "gr\374n"\n' '2: byte 0xfc is not UTF-8 (Latin-1?); save the file as UTF-8'
	invalid 'a\302\240= 1' '1: expected = after the key, but found U+00A0, a no-break space; use a plain space'
	invalid 'a = “x”' '1: expected a value, but found U+201C, a curly quote; use a straight one'
	invalid 'a = 1\rb = 2\r' '1: expected the end of the line, but found U+000D, a carriage return without a line feed; save the file with LF or CRLF'
	invalid 'a = 1\n\357\273\277b = 2\n' '2: expected a key, but found U+FEFF, a byte order mark; were two files joined?'
}

@test "a second definition names the first" {
	invalid 'a = 1\n"\\u0061" = 2' "2: '\"\\\\u0061\"' is already defined on line 1, as a value; remove one of the two"
	invalid 'a = 1\na.b = 2' "2: 'a' is already defined on line 1, as a value; it cannot be a table too"
	invalid 'a = {}\n[a.b]' "2: 'a' is already defined on line 1, as an inline table; add to it there"
	invalid '[a.b]\n[a]\nb.c = 1' "3: 'b' is already defined on line 1, as a table with a header; add to it there"
	invalid '[a]\n[a]' "2: 'a' is already defined on line 1, as a table with a header; join the two, or write [[...]] for an array of tables"
	invalid '[a]\nb.c = 1\n[a.b]' "3: 'a.b' is already defined on line 2, as a table by dotted keys; it cannot have this header too"
	invalid '[[a]]\n[a]' "2: 'a' is already defined on line 1, as an array of tables; it cannot have this header too"
	invalid 'a = []\n[[a]]' "2: 'a' is already defined on line 1, as an array in brackets; it cannot be an array of tables too"
	invalid "$(seq -f 'k%g = 1' 50)\nk3 = 2" "51: 'k3' is already defined on line 3, as a value; remove one of the two"
}

@test "wide tables, and going back to early ones, take linear time" {
	{ seq -f 'a%g.x = 1' 100000 && seq -f 'a%g.y = 2' 100000 && seq -f '[t%g.a]' 100000 && seq -f '[t%g.b]' 100000; } >f.toml
	check 'timeout 60 toml2tsv f.toml | sed -n "100001p; 400000,500000p" | cut -f3-' 0 '100001\t/a1/y\tint\t2\n400000\t/t100000/b\tmap\t\n'
}
