# Which format a file has, front matter, and config files as operands.
load helpers

UNKNOWN='the name has no known suffix, and the text is no mapping or list in JSON, TOML or YAML'

@test "a known suffix decides the format, in any letter case and for every reader" {
	put f.TOML 'a = 1\n'
	put g.Json '{"a": 1e3} // c\n'
	for reader in yaml2tsv toml2tsv json2tsv conf2tsv; do
		check "$reader f.TOML g.Json | cut -f4-" 0 '/a\tint\t1\n/a\tfloat\t1e3\n'
	done
}

@test "without one, a reader takes its own format, and conf2tsv the first that gives a collection" {
	put uv.lock 'version = 1\n'
	put .clang-format 'Width: 2\n'
	put x.ipynb '{"a": 1e3}\n'
	check 'yaml2tsv uv.lock | cut -f4-' 0 '.\tstr\tversion = 1\n'
	check 'conf2tsv uv.lock .clang-format x.ipynb | cut -f4-' 0 '/version\tint\t1\n/Width\tint\t2\n/a\tfloat\t1e3\n'
	check 'conf2tsv uv.lock .clang-format | sed "s/[12]$/4/" | tsvpatch && cat uv.lock .clang-format' 0 'version = 4\nWidth: 4\n'
}

@test "a file that is no config is never replaced" {
	put run.sh '#!/bin/sh\nmake all\n'
	put .env 'HOST=web\n'
	put empty '# nothing\n'
	age run.sh .env empty
	row /PORT int 81 0 .env | check tsvpatch 2 '' "tsvpatch: .env: $UNKNOWN\ntsvpatch: no file was written\n"
	row . str x 0 run.sh | check 'tsvpatch 2>&1 | cut -d"(" -f1' 0 "tsvpatch: run.sh:2: $UNKNOWN \ntsvpatch: no file was written\n"
	row /a int 1 0 empty | check tsvpatch 2 '' 'tsvpatch: empty: the file has neither a known suffix nor any data, so its format is not known\ntsvpatch: no file was written\n'
	untouched run.sh .env empty
	row . str new | edit 'old\n' 'new\n'
}

@test "a directory gives each reader its own files, and conf2tsv all" {
	put d/a.yml 'k: 1' && put d/b.toml 'k = 1' && put d/c.json '[1]' && put d/e.ndjson '1' && put d/f.md '---\nk: 1\n---\n'
	check 'conf2tsv d | cut -f1' 0 'd/a.yml\nd/b.toml\nd/c.json\nd/e.ndjson\n'
	check 'json2tsv d | cut -f1' 0 'd/c.json\nd/e.ndjson\n'
	check 'yaml2tsv d | cut -f1' 0 'd/a.yml\n'
}

@test "a Markdown file gives its front matter, and its body is never touched" {
	local body='---\n\nNote: this is: true\n\n---\n'
	put p.md "---\ndraft: true\n$body"
	check 'yaml2tsv p.md' 0 'p.md\t0\t2\t/draft\tbool\ttrue\n'
	{ row /draft bool false 0 p.md && row /tags/- str a 0 p.md; } | check tsvpatch 0
	holds p.md "---\ndraft: false\ntags:\n  - a\n$body"
	put p.md '---\r\n---\r\nText'
	row /a int 1 0 p.md | check tsvpatch 0
	holds p.md '---\r\na: 1\r\n---\r\nText'
}

@test "front matter is neither made, removed nor doubled" {
	local tail='\ntsvpatch: no file was written\n'
	put p.md 'Title: text\n'
	check 'conf2tsv p.md' 0 'p.md\t0\t0\t.\tnull\t\n'
	row /a int 1 0 p.md | check tsvpatch 2 '' "tsvpatch: p.md: the file has no front matter between two --- lines$tail"
	put p.md '---\na: 1\n---\nText\n'
	row . del '' 0 p.md | check tsvpatch 2 '' "tsvpatch: p.md: a Markdown file cannot be left without a document$tail"
	row /a int 1 0 p.md '~+1' | check tsvpatch 2 '' "tsvpatch: p.md: a Markdown file holds one document$tail"
}

@test "config files, directories and files of rows mix as operands, in order" {
	put d/a.yaml 'k: 1\n' && put b.toml 'k = 2\n' && put c.json '{"k": 4}'
	row /k int 3 >rows
	check 'tsv2yaml --json d b.toml rows c.json' 0 '{"k":1}\n{"k":2}\n{"k":3}\n{"k":4}\n'
	check 'eqnorm d b.toml >direct && conf2tsv d b.toml | cmp - direct' 0
}

@test "tsvpatch takes only rows as operands" {
	put f.yaml 'a: 1\n'
	check 'tsvpatch f.yaml' 2 '' "tsvpatch: f.yaml:1: not a row: it has no tabs; pipe a config file through conf2tsv first, and give awk OFS='\\\\t'\ntsvpatch: no file was written\n"
}
