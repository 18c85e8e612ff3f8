# shellcheck disable=SC2016
load helpers

# Files of many sizes, some too large to be held back for their turn, and one broken.
make_tree() {
	mkdir t
	for i in $(seq 10 69); do
		seq -f "- item %g of $i" $((i % 20 ? i * 3 : 20000)) >"t/$i.yaml"
		seq -f "k%g = $i" "$i" >"t/$i.toml"
	done
}

@test "the output is the same on any number of threads" {
	make_tree
	put t/35.yaml '*x'
	message='yaml2tsv: t/35.yaml:1: the alias *x is undefined: no anchor of that name comes before it in this document\n'
	check 'yaml2tsv -j1 t >one' 2 '' "$message"
	check 'yaml2tsv -j7 --exclude none t >many' 2 '' "$message"
	check 'cmp one many && cut -f1 many | uniq | wc -l' 0 '60\n'
	check 'toml2tsv -j1 t >one && toml2tsv -j7 t | cmp - one' 0
}

@test "one long stream gives the same rows, errors and edits on any number of threads" {
	awk 'BEGIN { for (i = 0; i < 9000; i++) printf "---\nname: &n app-%d # é\nalias: *n\nnote: |\n  ---\nl: [a, b]\n", i }' >s.yaml
	check 'yaml2tsv --comments -j1 s.yaml >one && yaml2tsv --comments -j3 s.yaml | cmp - one && wc -l <one' 0 '54000\n'
	check 'tsv2yaml --json s.yaml >s.jsonl && json2tsv -j1 s.jsonl >one && json2tsv -j3 s.jsonl | cmp - one' 0
	check 'cp s.yaml old && yaml2tsv s.yaml | sed "s/app-8000$/last/" | tsvpatch; diff old s.yaml' 1 '48002c48002\n< name: &n app-8000 # é\n---\n> name: &n last # é\n'
	sed -i '50001s/.*/alias: *x/' s.yaml
	for jobs in 1 3; do
		check "yaml2tsv -j$jobs s.yaml | cut -f3,5" 0 '50001\terror\n' 'yaml2tsv: s.yaml:50001: the alias *x is undefined: no anchor of that name comes before it in this document\n'
	done
}

@test "a query on one long stream gives the same values and errors on any number of threads" {
	awk 'BEGIN { for (i = 0; i < 9000; i++) printf "{\"id\": \"%d%s\", \"odd\": %d}\n", i, i % 4000 == 3 ? "\\u0000" : "", i % 2 }' >s.jsonl
	seq 1 2 8999 | grep -vx '3\|4003\|8003' >expected
	printf -v messages 'tsvget: s.jsonl:%d: /id holds a NUL, which -0 would take for its end\\n' 4 4004 8004
	for jobs in 1 3; do
		check "tsvget -j$jobs -0 --where /odd=1 /id --in s.jsonl >found" 2 '' "$messages"
		check 'tr "\0" "\n" <found | cmp - expected' 0
	done
}

@test "readers that share a slow pipe neither tear rows nor mix files" {
	make_tree
	check 'find t -name "*.yaml" -print0 | xargs -0 -P6 -n3 yaml2tsv | (sleep 0.2; cat) >rows' 0
	check 'cut -f1 rows | uniq | wc -l' 0 '60\n'
	check 'sort rows >sorted && yaml2tsv t | sort | cmp - sorted' 0
}

@test "filters that share a pipe do not tear rows" {
	make_tree
	check 'yaml2tsv t >rows && echo rows rows rows rows | xargs -P4 -n1 eqnorm | (sleep 0.2; cat) >all' 0
	check 'sort rows rows rows rows >sorted && sort all | cmp - sorted && cut -f1 rows | uniq | wc -l' 0 '60\n'
}

@test "many files are patched side by side" {
	make_tree
	check 'yaml2tsv t | sed "s/item 1 of/first of/" | tsvpatch' 0
	check 'cat t/*.yaml | grep -c "^- first of"' 0 '60\n'
}

@test "queries, edits and checks work on many files side by side" {
	make_tree
	wide="{$(seq -s, -f 'k%g: 1' 20)}"
	put spec.json '{"$schema": "http://json-schema.org/draft-07/schema#", "items": {"pattern": "^item"}}'
	check "tsvget -j5 --values '/[.=~^item 2 of]' --in t | wc -l" 0 '60\n'
	check 'confcheck -q spec.json t && tsvdiff t t' 0
	check "tsvedit -j5 set:yaml /k1 '$wide' --in t && tsvedit -j5 -v set:yaml /k1 '$wide' --in t" 0
	check 'tsvget --values /k1/k20 --in t | wc -l' 0 '60\n'
}

@test "programs that take files as operands get them in order, small, large and broken" {
	make_tree
	put t/35.yaml '*x'
	put spec.json '{"$schema": "http://json-schema.org/draft-07/schema#", "items": {"not": {"pattern": "^item 1 "}}}'
	check 'confcheck -q spec.json t 2>messages' 2
	check 'cut -d: -f2 messages >reported; printf " %s\n" t/*.yaml | cmp - reported' 0
	check 'rm t/35.yaml; tsv2yaml t >direct && conf2tsv t | tsv2yaml | cmp - direct' 0
}

@test "threads share schemas, specs and Kubernetes' kinds, and report the same in any number" {
	put store/main.json '{"$schema": "http://json-schema.org/draft-07/schema#", "additionalProperties": {"$ref": "https://s.invalid/part"}}'
	put store/p.json '{"$id": "https://s.invalid/part.json", "anyOf": [{"pattern": "^a"}, {"enum": ["b1"]}]}'
	put store/crd.yaml 'kind: CustomResourceDefinition\nspec:\n  group: g\n  names: {kind: K}\n  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {k: {pattern: "(?i)^A"}}}}}]\n'
	put catalog.json '{"schemas": [{"url": "store/main.json", "fileMatch": ["*.toml"]}]}'
	put spec.yaml 'arguments: {k: {type: str, match: "^a"}, o: {type: str, options: [x, z], default: x}}\n'
	for i in $(seq 10 49); do
		letter=$([ $((i % 4)) = 0 ] && echo c || echo a)
		put "t/$i.toml" "k = '$letter$i'\n"
		put "m/$i.yaml" "apiVersion: g/v1\nkind: K\nk: $letter$i\n"
	done
	for arguments in 'store/main.json t' 'spec.yaml t' '--auto -v --catalog catalog.json t m'; do
		check "confcheck -j1 --schema-dir store $arguments >rows 2>messages" 1
		check "confcheck -j6 --schema-dir store $arguments 2>again | cmp - rows && cmp again messages" 0
	done
	check 'tail -n 1 messages' 0 'confcheck: 60 valid, 20 invalid, 0 without a schema\n'
}

@test "one large JSON document is read the same on any number of threads" {
	check "'$PYTHON' '$SOURCE/tests/property/large_json.py' threads" 0
}

@test "one large document gives the same rows on any number of threads" {
	awk 'BEGIN { print "base: &b {x: 1, l: [a, {name: n}]}"
		for (i = 0; i < 9000; i++) printf "k%d:\n  <<: *b\n  t: !T {v: %d}\n  l: [*b, {name: n%d}, []]\n", i, i, i }' >f.yaml
	awk 'BEGIN { for (i = 0; i < 9000; i++) printf "[[a.items]]\nname = \"n%d\"\nl = [1, {b = 2}, []]\n", i }' >f.toml
	check 'conf2tsv -j1 f.yaml f.toml >one && wc -l <one' 0 '108003\n'
	check '(conf2tsv -j3 f.yaml && conf2tsv -j3 f.toml) | cmp - one' 0
}
