# confcheck --auto: how each file's schema is found, and what the command says in CI.
# shellcheck disable=SC2016
load helpers

# port_schema FILE [MORE KEYWORDS]
port_schema() {
	put "$1" "{${2-}\"properties\": {\"port\": {\"type\": \"integer\"}}}"
}

# wrong FILE:LINE...: the messages about a port that is a word.
wrong() {
	printf "confcheck: %s: /port: expected integer, got the str 'w'\\\\n" "$@"
}

counts() {
	printf 'confcheck: %d valid, %d invalid, %d without a schema\\n' "$@"
}

@test "a comment comes before the key, and that before a chart's schema and the catalog" {
	for name in comment key catalog; do put "s/$name.json" '{}'; done
	put c/values.schema.json '{}'
	put catalog.json '{"schemas": [{"url": "s/catalog.json", "fileMatch": ["*.yaml"]}]}'
	said() {
		check 'confcheck --auto -v --catalog catalog.json c/values.yaml' 0 '' "confcheck: c/values.yaml: checked against $1\n$(counts 1 0 0)"
	}
	put c/values.yaml '\xef\xbb\xbf#yaml-language-server: $schema=../s/comment.json\r\n$schema: ../s/key.json\r\n'
	said s/comment.json
	put c/values.yaml 'text: |\n  # yaml-language-server: $schema=../s/comment.json\n$schema: ../s/key.json\n'
	said s/key.json
	put c/values.yaml ''
	said c/values.schema.json
	rm c/values.schema.json
	said s/catalog.json
}

@test "each document may name its own schema, or a part of one" {
	put s.json '{"$defs": {"a": {"required": ["a"]}, "b": {"required": ["b"]}}}'
	line='# yaml-language-server: $schema=s.json#/$defs'
	put f.yaml "---\n$line/a\na: 1\n$line/b\n---\nb: 1\n---\n---\nb: 1\n"
	put f.toml '#:schema s.json#/$defs/b\nb = 1\n'
	check 'confcheck --auto f.yaml f.toml' 1 '' "confcheck: f.yaml:9: /a: required, but missing\n$(counts 1 1 0)"
}

@test "the key that names the schema need not be allowed by it" {
	port_schema s.json '"additionalProperties": false, '
	put t/good.json '{"$schema": "../s.json", "port": 1}'
	put t/bad.json '{"$schema": "../s.json", "port": "w"}'
	check 'confcheck --auto t' 1 '' "$(wrong t/bad.json:1; counts 1 1 0)"
}

@test "an address is found by its id in any spelling, or else by its file name" {
	port_schema store/other-name.json '"$id": "https:\\/\\/json.schemastore.org\\/tool.json#", '
	put store/tool.json 'false'
	port_schema store/v2/plain.json
	put store/v1/plain.json 'false'
	put store/config.json '{"$id": "https://json.schemastore.org/config.json"}'
	for address in https://www.schemastore.org/tool http://json.schemastore.org/tool.json# https://h.invalid/v2/plain; do
		put f.yaml "\$schema: $address\nport: w\n"
		check 'confcheck --auto --schema-dir store f.yaml' 1 '' "$(wrong f.yaml:2; counts 0 1 0)"
	done
	put f.yaml '$schema: https://h.invalid/config.json\n'
	check 'confcheck --auto --schema-dir store f.yaml' 2 '' "confcheck: f.yaml:1: cannot find the schema 'https://h.invalid/config.json'; nothing is downloaded, so put a copy under --schema-dir (--allow-missing lets this pass)\n$(counts 0 0 1)"
	check 'confcheck --auto --allow-missing f.yaml' 0 '' "$(counts 0 0 1)"
}

@test "schemas that share an id do not share their references" {
	for type in integer string; do
		put "$type/values.schema.json" '{"$id": "https://h.invalid/v", "$ref": "https://h.invalid/v#/$defs/v", "$defs": {"v": {"properties": {"port": {"type": "'$type'"}}}}}'
		put "$type/values.yaml" 'port: w\n'
	done
	check 'confcheck --auto string integer' 1 '' "$(wrong integer/values.yaml:1; counts 1 1 2)"
}

@test "a catalog's globs have braces, sets, groups and exclusions, and the most exact one counts" {
	port_schema s.json
	put any.json '{}'
	put catalog.json '{"schemas": [{"name": "no globs"}, {"url": "any.json", "fileMatch": ["*.y*ml"]}, {"url": "s.json", "fileMatch":
		["ab.{yml,yaml}", "**/.ci/!(config).yml", "deep/**/v[0-9].yml", "!**/old/**", ".toolrc", "*.cff", "*.patch", "*.js"]}]}'
	for name in ab.yml cab.yml old/ab.yml .ci/config.yml .ci/config2.yml deep/v1.yml deep/a/b/v2.yml deep/vx.yml .toolrc x.cff x.txt x.js .cache/ab.yml; do
		put "t/$name" 'port: w\n'
	done
	put t/fix.patch 'diff a b\n--- a\n+++ b\n'
	check 'confcheck --auto --catalog catalog.json t' 1 '' "$(wrong t/{.ci/config2.yml,.toolrc,ab.yml,deep/a/b/v2.yml,deep/v1.yml,x.cff}:1)confcheck: t/.cache was not searched; --git or --hidden takes dot-directories too\n$(counts 4 6 0)"
	check 'confcheck --auto --catalog s.json t' 2 '' "confcheck: s.json: this is no catalog: it has no list 'schemas'\n"
}

@test "neither a broken file nor a broken schema hides the others" {
	port_schema s.json
	put t/a.yaml '*x\n'
	put t/d.yaml '$schema: ../s.json\nport: w\n'
	undefined='confcheck: t/a.yaml:1: the alias *x is undefined: no anchor of that name comes before it in this document\n'
	check 'confcheck --auto t' 1 '' "$undefined$(wrong t/d.yaml:2; counts 0 2 0)"
	put bad.json '{"required": 5}'
	put t/b.yaml '$schema: ../bad.json\n'
	cp t/b.yaml t/c.yaml
	check 'confcheck --auto t' 2 '' "${undefined}confcheck: bad.json:1: required takes a list of keys (while checking t/b.yaml)\n$(wrong t/d.yaml:2)confcheck: 0 valid, 2 invalid, 0 without a schema, 2 not checked\n"
}

@test "a schema is checked against its draft" {
	put s.json '{"$schema": "http://json-schema.org/draft-07/schema#", "title": 1}'
	check 'confcheck --auto s.json 2>&1 | cut -d: -f2-4' 0 ' s.json:1: /title\n 0 valid, 1 invalid, 0 without a schema\n'
}

@test "--auto refuses no input, rows and the options of a spec" {
	mkdir empty
	check 'confcheck --auto empty' 2 '' "confcheck: there is no config to check\n$(counts 0 0 0)"
	check ': | confcheck --auto 2>&1 | head -n 1' 0 'confcheck: -: nothing came in: did the program before this one fail?\n'
	check 'echo "a: 1" | yaml2tsv | confcheck --auto 2>&1 | head -n 1' 0 'confcheck: -: this holds rows, and --auto needs the configs themselves\n'
	check 'confcheck -q --allow-missing a b' 2 '' "confcheck: --catalog, --allow-missing and --verbose need --auto; see 'confcheck --help'\n"
}

@test "--github writes problems and trouble as commands, in which text stays text" {
	put s.json '{"definitions": {"a": {"additionalProperties": {"enum": [1]}}}}'
	put 't/1:2,%.yaml' 'k: "9%%\\r\\n::x"\n'
	check 'confcheck --github s.json#/definitions/a ./t' 1 "::error file=t/1%%3A2%%2C%%25.yaml,line=1::/k: expected number, got the str '9%%25%%0D%%0A::x'; the options are: 1\n"
	check 'confcheck --github s.json#/none t' 2 "::error file=s.json::the reference '#/none' names nothing\n" "confcheck: s.json: the reference '#/none' names nothing\n"
}

@test "--list-schemas follows every reference" {
	put s.json '{"$schema": "http://json-schema.org/draft-07/schema#", "not": {"$ref": "d/a.json#/x"}}'
	put d/a.json '{"x": {"items": {"$ref": "b.json"}}}'
	put d/b.json '{"$ref": "../s.json"}'
	check 'confcheck --list-schemas s.json | sed "s,.*/,,"' 0 's.json\na.json\nb.json\n'
}

@test "a named file in another language is trouble, and not an invalid config" {
	put run.sh 'echo\n'
	check 'confcheck --auto run.sh' 2 '' 'confcheck: run.sh: cannot tell the format: the name is that of a shell script; if it is YAML, TOML or JSON, say which with --format\nconfcheck: 0 valid, 0 invalid, 0 without a schema, 1 not checked\n'
}
