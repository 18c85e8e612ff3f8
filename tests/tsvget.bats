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
	check 'tsvget --values db <r' 2 '' "tsvget: the path 'db' does not start with /; the root is .\n"
}
