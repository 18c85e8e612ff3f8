# Which format a file has, front matter, and config files as operands.
load helpers

# unknown NAME TEXT CAUSE [LINE]: the file is neither read nor edited, and the message says why.
unknown() {
	local message="$1${4:+:$4}: cannot tell the format: $3; if it is YAML, TOML or JSON, say which with --format"
	put "$1" "$2"
	check "conf2tsv $1 >/dev/null" 2 '' "conf2tsv: $message\n"
	row /k str v 0 "$1" | check tsvpatch 2 '' "tsvpatch: $message\ntsvpatch: no file was written\n"
	holds "$1" "$2"
}

# patched NAME BEFORE AFTER: tsvpatch, given the rows on stdin, makes the one text the other.
patched() {
	put "$1" "$2"
	check tsvpatch 0
	holds "$1" "$3"
}

@test "a known suffix decides the format, in any letter case and for every reader" {
	put f.TOML 'a = 1\n'
	put g.Json '{"a": 1e3} // c\n'
	for reader in yaml2tsv toml2tsv json2tsv conf2tsv; do
		check "$reader f.TOML g.Json | cut -f4-" 0 '/a\tint\t1\n/a\tfloat\t1e3\n'
	done
}

@test "without one, the content decides, alike for every reader and for tsvpatch" {
	put uv.lock 'version = 1\n'
	put Pipfile '[packages]\nn = 1\n'
	put .clang-format 'Width: 1\n'
	put x.ipynb '// c\n{"a": 1e1}\n'
	for reader in yaml2tsv toml2tsv json2tsv conf2tsv; do
		check "$reader uv.lock Pipfile .clang-format x.ipynb | cut -f4-" 0 '/version\tint\t1\n/packages/n\tint\t1\n/Width\tint\t1\n/a\tfloat\t1e1\n'
	done
	check 'yaml2tsv uv.lock .clang-format x.ipynb | sed "s/1$/4/" | tsvpatch && cat uv.lock .clang-format x.ipynb' 0 'version = 4\nWidth: 4\n// c\n{"a": 1e4}\n'
}

@test "where the content does not decide, a reader takes its own format, and tsvpatch asks" {
	put limits 'most = 1\n'
	check 'toml2tsv limits | sed s/1$/2/ >rows && cut -f4- rows' 0 '/most\tint\t2\n'
	check 'tsvpatch rows' 2 '' 'tsvpatch: limits: cannot tell the format: the text parses as TOML, but so do many INI and shell files; if it is YAML, TOML or JSON, say which with --format\ntsvpatch: no file was written\n'
	check 'conf2tsv --format toml limits | cut -f4-' 0 '/most\tint\t1\n'
}

@test "a file with the name of another language is refused, though it would parse" {
	unknown .env.local 'a: 1\n' 'the name is that of an environment file'
	unknown d/.editorconfig 'root = true\n' 'the name is that of an INI file'
	unknown log.PROPERTIES 'level: info\n' 'the name is that of a properties file'
	unknown Makefile 'all: docs\n' 'the name is that of a Makefile'
	unknown Dockerfile.dev 'RUN echo note: this\n' 'the name is that of a Dockerfile'
	unknown tool.json5 '{"a": 1}\n' 'the name is that of JSON5'
	unknown README '# Plans\n- one\n' 'the name is that of prose'
	put main.env.yaml 'a: 1\n'
	check 'conf2tsv main.env.yaml | cut -f4-' 0 '/a\tint\t1\n'
}

@test "a new file is not given the name of another language either" {
	row /k str v 0 .env | check 'tsvpatch --create' 2 '' 'tsvpatch: .env: cannot tell the format: the name is that of an environment file; if it is YAML, TOML or JSON, say which with --format\ntsvpatch: no file was written\n'
	[ ! -e .env ]
	{ row /k str v 0 Pipfile && row /k str v 0 plain; } | check 'tsvpatch --create && cat Pipfile plain' 0 'k = "v"\nk: v\n'
}

@test "text in another language is refused" {
	unknown f '#!/usr/bin/env bash\necho note: this\n' 'the text looks like a script'
	unknown f.lock '# ports\n\nHTTP_2=443\n' 'the text looks like an environment file'
	unknown f '<p>Note: this</p>\n' 'the text looks like XML or HTML'
	unknown f 'title=Note: this\n' 'the text starts with an assignment, as in key=value'
	unknown f '---\na: 1\n---\nWords\n' 'the text looks like prose with --- lines in it'
	unknown f 'a,b\n1,2\n' 'the text is no mapping or list in JSON, TOML or YAML'
	unknown f '# nothing\n' 'the file holds no data'
	unknown f '{\n  a: 1}\n' "the text starts like JSON, but is not JSON (as JSON: expected a key in double quotes, but found 'a')" 2
	put play '#!/usr/bin/env ansible-playbook\n- hosts: all\n'
	check 'conf2tsv play | cut -f4-' 0 '/0/hosts\tstr\tall\n'
}

@test "text that does not parse is refused with the likely cause" {
	unknown x.lock 'a = 1\nb = two\n' "the text is no mapping or list in JSON, TOML or YAML (as TOML: 'two' is no TOML value; if it is text, put it in quotes)" 2
	put f.json '<html>Not found</html>\n'
	check 'conf2tsv f.json >/dev/null' 2 '' "conf2tsv: f.json:1: expected a value, but found '<'; the text looks like XML or HTML\n"
	# shellcheck disable=SC2016 # The backquotes are Markdown.
	unknown f '```yaml\na: 1\n```\n' 'the text looks like a Markdown code block, with its ``` lines'
}

@test "a pipe has no name to go by, so it may be TOML, or YAML in brackets" {
	local help='; if it is YAML, TOML or JSON, say which with --format\n'
	put limits 'most = 1\n'
	check 'conf2tsv <limits | cut -f4-' 0 '/most\tint\t1\n'
	check 'echo "{a: 1}" | conf2tsv | cut -f4-' 0 '/a\tint\t1\n'
	check 'echo DEBUG=1 | conf2tsv >/dev/null' 2 '' "conf2tsv: -: cannot tell the format: the text looks like an environment file$help"
	check 'echo "{a: 1, // c" } | conf2tsv >/dev/null' 2 '' "conf2tsv: -:1: cannot tell the format: the text starts like JSON, but is not JSON (as JSON: expected a key in double quotes, but found 'a')$help"
}

@test "a directory gives each reader its own files, and conf2tsv all" {
	put d/a.yml 'k: 1' && put d/b.toml 'k = 1' && put d/c.json '[1]' && put d/e.ndjson '1' && put d/f.md '---\nk: 1\n---\n'
	check 'conf2tsv d | cut -f1' 0 'd/a.yml\nd/b.toml\nd/c.json\nd/e.ndjson\n'
	check 'json2tsv d | cut -f1' 0 'd/c.json\nd/e.ndjson\n'
	check 'yaml2tsv d | cut -f1' 0 'd/a.yml\n'
}

@test "a Markdown file gives its front matter, and its body is never touched" {
	local body='---\nSee: chapter: two\n---\n\n'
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
	row /a int 1 0 p.md | check tsvpatch 2 '' "tsvpatch: p.md: the file has no front matter$tail"
	put p.md '---\na: 1\n---\nText\n'
	row . del '' 0 p.md | check tsvpatch 2 '' "tsvpatch: p.md: a Markdown file cannot be left without a document$tail"
	row /a int 1 0 p.md '~+1' | check tsvpatch 2 '' "tsvpatch: p.md: a Markdown file holds one document$tail"
}

@test "front matter between +++ lines is TOML" {
	put p.md '+++\nday = 2030-01-02\n+++\nday = 3\n'
	check 'conf2tsv p.md' 0 'p.md\t0\t2\t/day\tdate\t2030-01-02\n'
	row /by str me 0 p.md | patched p.md '+++\r\n[t]\r\n+++\r\nText' '+++\r\nby = "me"\r\n\r\n[t]\r\n+++\r\nText'
	row /by del '' 0 p.md | patched p.md '\xef\xbb\xbf+++\nby = 1\n+++\n' '\xef\xbb\xbf+++\n+++\n'
}

@test "empty front matter takes keys, also in Quarto and R Markdown" {
	put p.qmd '---\n# none yet\n---\nText\n' && put p.Rmd '+++\n+++\nText\n'
	check 'tsvedit put /k 1 --in p.qmd p.Rmd' 0
	holds p.qmd '---\n# none yet\nk: 1\n---\nText\n'
	holds p.Rmd '+++\nk = 1\n+++\nText\n'
}

@test "front matter in a form that is not read is refused, and not taken for none" {
	unread() {
		put p.md "$1"
		check 'conf2tsv p.md >/dev/null' 2 '' "conf2tsv: p.md:$2\n"
	}
	for text in '{\n  "a": 1\n}\nText\n' ';;;\n"a": 1\n;;;\n'; do
		unread "$text" '1: front matter in JSON is not read; only YAML between --- lines and TOML between +++ lines are'
	done
	for label in toml js ' # settings'; do
		unread "---$label\na = 1\n---\n" '1: front matter is read only if its first line is --- or +++ and nothing else'
	done
	unread '---\na: 1\nText\n' '1: the front matter that starts here is never closed'
	unread '+++\na = 1\n---\n' '1: the front matter that starts here is never closed'
	unread '\n---\na: 1\n---\n' '2: front matter is read only at the very start of the file; remove the white space before it'
	for text in '---\n\nA break above.\n' '{{< note >}}\n' '--- said the poet ---\n' ''; do
		put p.md "$text"
		check 'conf2tsv p.md' 0 'p.md\t0\t0\t.\tnull\t\n'
	done
}

@test 'of repeated "//" keys the last gives the row, and the others stay as they are' {
	local text='{"//": "one", "a": 1, "//": ["two"], "//": "three", "b": 2}\n'
	put p.json "$text"
	check 'conf2tsv p.json | cut -f4-' 0 '/a\tint\t1\n/~1~1\tstr\tthree\n/b\tint\t2\n'
	check 'conf2tsv p.json | tsvpatch && tsvdiff p.json p.json' 0
	{ row /a del '' 0 p.json && row /c int 3 0 p.json; } | patched p.json "$text" '{"//": "one", "//": ["two"], "//": "three", "b": 2, "c": 3}\n'
	row /~1~1 str new 0 p.json | patched p.json "$text" "${text/three/new}"
	row /~1~1 del '' 0 p.json | patched p.json "$text" '{"a": 1, "b": 2}\n'
	put p.json '{"//": 1, "//": 2, "/": 3, "/": 4}'
	check 'conf2tsv p.json >/dev/null' 2 '' "conf2tsv: p.json:1: duplicate key '/'; remove one of the two\n"
}

@test "a block scalar that starts with a tab is refused with a cure that keeps its value" {
	local cause='this block scalar starts with a tab, which is valid YAML, but libyaml then needs a digit in its header'
	put f.yaml 'é:\n  - run: >-\n\n       \tcc\n       ld\n'
	check 'yaml2tsv f.yaml >/dev/null' 2 '' "yaml2tsv: f.yaml:2: $cause; write >3 for >, which keeps the value as it is\n"
	check "sed 's/>/>3/' f.yaml | yaml2tsv | cut -f6" 0 '\\n\\tcc\\nld\n'
	for text in 'a: |\n\tcc\n' 'a: |\n    cc\n  \tld\n'; do
		put f.yaml "$text"
		check 'yaml2tsv f.yaml 2>&1 >/dev/null | cut -d";" -f2' 0 ' YAML does not allow a tab here: indent with spaces\n'
	done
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
