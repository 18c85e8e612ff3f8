# JSON Schema. The dollars here belong to its keywords.
# shellcheck disable=SC2016
load helpers

DRAFT4='$schema: "http://json-schema.org/draft-04/schema#"'
DRAFT7='$schema: "http://json-schema.org/draft-07/schema#"'
DRAFT2019='$schema: "https://json-schema.org/draft/2019-09/schema"'
C='confcheck -q --schema s.yaml'

# schema KEYWORDS: they stand as they are, in flow style.
schema() {
	printf '{%s}\n' "$1" >s.yaml
}

passes() {
	for document; do
		put c.yaml "$document\n"
		check "$C c.yaml" 0
	done
}

# fails DOCUMENT PROBLEM...
fails() {
	put c.yaml "$1\n"
	check "$C c.yaml" 1 '' "$(printf 'confcheck: c.yaml:%s\\n' "${@:2}")"
}

# trouble DOCUMENT MESSAGE
trouble() {
	put c.yaml "$1\n"
	check "$C c.yaml" 2 '' "confcheck: s.yaml:$2\n"
}

# filled DOCUMENT JSON
filled() {
	put c.yaml "$1\n"
	check 'confcheck --schema --defaults s.yaml c.yaml | tsv2yaml --json' 0 "$2\n"
}

@test "schemas and configs may be in any format, and every problem has its line" {
	put s.json '{"$schema": "http://json-schema.org/draft-07/schema#", "additionalProperties": false,
		"properties": {"name": {"type": "string"}, "since": {"type": "string"}, "db": {"required": ["url"]}}}'
	put c/a.toml 'since = 2020-01-02\nname = 1\n\n[db]\nuser = "x"\n'
	put c/b.json '{\n"nmae": {\n"first": 1}}'
	check 'confcheck -q s.json c' 1 '' "confcheck: c/a.toml:2: /name: expected string, got the int '1'; put it in quotes
confcheck: c/a.toml:4: /db/url: required, but missing
confcheck: c/b.json:2: /nmae: unknown key; the nearest is 'name'\n"
	put s.toml '"$schema" = "http://json-schema.org/draft-04/schema"\nmaxProperties = 1\n'
	check 'confcheck -q s.toml c' 1 '' 'confcheck: c/a.toml:1: the document: has 3 keys, and must have at most 1\n'
}

@test "numbers are compared exactly" {
	schema 'items: {type: integer, maximum: 9007199254740992, exclusiveMinimum: -1e400}'
	passes '[1.0, 1e3, 0x10, 9007199254740992]'
	fails '[9007199254740993, 1.5, .nan]' '1: /0: 9007199254740993 is out of range: it must be at most 9007199254740992' \
		"1: /1: expected integer, got the float '1.5'" "1: /2: expected integer, got the float '.nan'"
	schema 'multipleOf: 0.01'
	passes 19.99 1e308 text
	fails 0.015 '1: the document: 0.015 is not a multiple of 0.01'
}

@test "draft 4 has its own integers and exclusive bounds" {
	schema "$DRAFT4, type: integer, minimum: 1, exclusiveMinimum: true, const: 7"
	passes 2
	fails 1 '1: the document: 1 is out of range: it must be above 1'
	fails 2.0 "1: the document: expected integer, got the float '2.0'"
}

@test "enum, const and uniqueItems go by value" {
	schema 'uniqueItems: true, items: {enum: [1, "2", null, {a: [1], b: true}]}'
	passes '[1.0, "2", ~, {b: True, a: [1e0]}]'
	fails '- 1\n- 0x1\n- 2\n- true' '2: /1: repeats item 0, and the items must all differ' \
		"3: /2: '2' is not allowed; the options are: 1, \"2\", null, {a: [1], b: true}" \
		"4: /3: expected string, number, object or null, got the bool 'true'; put it in quotes; the options are: 1, \"2\", null, {a: [1], b: true}"
}

@test "a long list of options is cut, and the nearest is named" {
	schema "enum: [$(seq -s, -f 'zone-%g' 60), frankfurt]"
	fails frankfrut "1: the document: 'frankfrut' is not allowed; the options are: $(seq -s', ' -f 'zone-%g' 50) and 11 more; the nearest is 'frankfurt'"
}

@test "lengths are in code points, and format is not checked" {
	schema 'minLength: 2, maxLength: 2, format: email, unheardOf: 1'
	passes '🚀é'
	fails '🚀' '1: the document: has 1 character, and must have at least 2'
}

# matches PATTERN TEXT OTHER: the texts are in YAML's double quotes.
matches() {
	schema "pattern: '$1'"
	printf '"%s"\n' "$2" >yes.yaml
	printf '"%s"\n' "$3" >no.yaml
	check "$C yes.yaml" 0
	check "$C no.yaml 2>err" 1
}

@test "patterns are ECMA-262's" {
	matches '^a$' 'a' 'a\n'
	matches '^\d\w$' '1_' '٣é'
	matches '^\s$' '\uFEFF' '\x1c'
	matches '^.$' '🚀' '\u2028'
	matches '^[^]$' '\n' ''
	matches 'a[]|b' 'b' 'a]'
	matches '^\uD83D\uDE80\u{e9}\cJ$' '🚀é\n' '🚀é'
	matches '^\p{Letter}\P{gc=Nd}\p{Script=Greek}$' 'é-α' 'é-a'
	matches '^[\w-.]+\/{,2}$' 'a-./{,2}' 'a/'
	matches '^(?:(?<x>a)|b)\k<x>\1$' 'b' 'aa'
	matches '^[[:a]+$' '[:a' 'b'
	schema 'pattern: "a++"'
	passes 1
	trouble a "1: bad regular expression 'a++': there is nothing to repeat (while checking c.yaml)"
}

@test "lists: first items, other items and contains" {
	schema 'prefixItems: [{type: string}], items: {type: number}, contains: {const: 1}, maxContains: 1'
	passes '[a, 1, 2]'
	fails '[a, b]' "1: /1: expected number, got the str 'b'" "1: the document: needs the item '1'"
	fails '[a, 1, 1]' "1: the document: has 2 items of the sort that 'contains' asks for, and must have at most 1"
	schema "$DRAFT7, items: [{}], additionalItems: false"
	fails '- a\n- b' '2: /1: the list may not have this item'
}

@test "keys: names, patterns, dependencies and odd spellings" {
	schema 'propertyNames: {maxLength: 3}, patternProperties: {"^\\d+$": {type: string}}, properties: {a/b: false}, dependentRequired: {tls: ["443"]}'
	passes '{tls: 1, 443: x}' '{tls: 1, "443": x}'
	fails 'tls: 1\n80: []\nlong: 1\na/b: 1' "1: /443: required with 'tls', but missing" '2: /~=80: expected string, got a list' \
		'3: /long: as a key, has 4 characters, and must have at most 3' '4: /a~1b: nothing is allowed here'
}

@test "unevaluated keys are those that no passing schema speaks of" {
	schema 'allOf: [{$ref: "#/$defs/base"}], anyOf: [{properties: {size: {type: integer}}}, true], unevaluatedProperties: false, $defs: {base: {properties: {name: {type: string}}}}'
	passes '{name: a, size: 1}'
	fails 'name: []\nnaem: 1' '1: /name: expected string, got a list' "2: /naem: unknown key; the nearest is 'name'"
	fails 'size: x' '1: /size: this key is not allowed together with the others'
	schema 'prefixItems: [true], contains: {const: c}, unevaluatedItems: {type: integer}'
	passes '[a, c, 1]'
	fails '[a, c, b]' "1: /2: expected integer, got the str 'b'"
}

@test "of anyOf and oneOf, the nearest branch is reported" {
	schema 'oneOf: [{enum: [auto]}, {type: array},
		{type: object, required: [kind, path], properties: {kind: {const: file}, path: {type: string}}},
		{type: object, required: [kind, url, port], properties: {kind: {const: http}, port: {maximum: 9}}}]'
	fails 'kind: http\nport: 10' '1: /url: required, but missing' '2: /port: 10 is out of range: it must be at most 9'
	fails 'path: a\nkind: ftp' "2: /kind: 'ftp' is not allowed; the options are: file, http"
	fails 'manual' "1: the document: 'manual' is not allowed; the options are: auto, or a value of type array or object"
	fails 'null' '1: the document: expected string, array or object, got no value; the options are: auto'
}

@test "a value that has a choice of its own does not decide between branches" {
	schema 'anyOf: [{properties: {run: true}, additionalProperties: false},
		{properties: {uses: true, secrets: {oneOf: [{const: inherit}, {pattern: "^%"}]}}}]'
	fails 'uses: a\nsecrets: all' "2: /secrets: 'all' is not allowed; the options are: inherit"
	schema 'patternProperties: {"^[a-z]": {anyOf: [{type: number}, {type: string, pattern: "^%"}]}}, additionalProperties: false'
	fails 'wait: soon\n1st: 1' "1: /wait: 'soon' does not match ^%%; a value of type number would also do" '2: /1st: the key does not match ^[a-z]'
}

@test "keys that need or exclude each other are named" {
	schema 'oneOf: [{required: [uses]}, {required: [run]}], not: {required: [run, with]}'
	fails 'name: a' "1: the document: needs one of the keys 'uses', 'run'"
	fails 'uses: a\nrun: b' "1: the document: has both 'uses' and 'run', and may have only one of them"
	fails 'run: a\nwith: b' "2: /with: this key is not allowed together with 'run' (s.yaml:1)"
	schema 'oneOf: [{minimum: 1},
		{maximum: 5}], not: {const: 0}'
	fails 3 '1: the document: fits two branches of oneOf, and may fit only one (s.yaml:1 and 2)'
	fails 0 "1: the document: '0' is ruled out by 'not' (s.yaml:2)"
}

@test "if chooses between then and else" {
	schema 'if: {type: string}, then: {minLength: 2}, else: {minimum: 2}'
	passes ab 2
	fails 1 '1: the document: 1 is out of range: it must be at least 2'
}

@test "references follow pointers, anchors and ids" {
	schema '$id: "https://schemas.invalid/a/root", prefixItems: [{$ref: "#/odd/~1%25/0"}, {$ref: "#low"}, {$ref: "../b/other#/$defs/x"}],
		odd: {"/%": [{const: 1}]}, $defs: {a: {$anchor: low, const: 2}, b: {$id: /b/other, $defs: {x: {$ref: "#low"}, y: {$anchor: low, const: 3}}}}'
	passes '[1, 2, 3]'
	fails '[1, 2, 2]' "1: /2: '2' is not allowed; the options are: 3"
}

@test "keywords beside a reference count from 2019-09 on" {
	keywords='$ref: "#/definitions/any", type: string, definitions: {any: {}}'
	schema "$DRAFT7, $keywords"
	passes '[]'
	schema "$DRAFT2019, $keywords"
	fails '[]' '1: the document: expected string, got a list'
}

@test "a dynamic reference leads to the outermost anchor" {
	schema '$dynamicAnchor: node, $ref: tree, maxItems: 1, $defs: {tree: {$id: tree, $dynamicAnchor: node, items: {$dynamicRef: "#node"}}}'
	fails '[[[], []]]' '1: /0: has 2 items, and must have at most 1'
	schema "$DRAFT2019"', $recursiveAnchor: true, $ref: tree, maxItems: 1, $defs: {tree: {$id: tree, $recursiveAnchor: true, items: {$recursiveRef: "#"}}}'
	fails '[[[], []]]' '1: /0: has 2 items, and must have at most 1'
}

@test "references reach files beside the schema, and by id those in a directory" {
	schema '$id: "https://schemas.invalid/s", properties: {a: {$ref: "parts/a%20b.yaml"}, b: {$ref: "https://schemas.invalid/b.toml"},
		c: {$ref: "https://other.invalid/c#/$defs/c"}}'
	put 'parts/a b.yaml' '$ref: ../b.toml\n'
	put b.toml 'type = "null"\n'
	put store/broken.json '{'
	put store/deep/named-otherwise.yaml '{$id: "https://other.invalid/c", $defs: {c: {type: "null"}}}\n'
	fails 'a: []\nb: []' '1: /a: expected null, got a list' '2: /b: expected null, got a list'
	trouble 'c: []' "2: cannot find the schema 'https://other.invalid/c'; nothing is downloaded, so put a copy under --schema-dir (while checking c.yaml)"
	check "$C --schema-dir store c.yaml" 1 '' 'confcheck: c.yaml:1: /c: expected null, got a list\n'
	check "$C --schema-dir none c.yaml" 2 '' 'confcheck: --schema-dir none: No such file or directory\n'
}

@test "a reference that names nothing is trouble, even under not" {
	schema 'not: {$ref: "#/$defs/gone"}'
	trouble 1 "1: the reference '#/\$defs/gone' names nothing (while checking c.yaml)"
	mkfifo pipe.json
	schema '$ref: pipe.json'
	trouble 1 "1: cannot find the schema 'pipe.json' (while checking c.yaml)"
}

@test "the drafts' metaschemas need no network" {
	for draft in http://json-schema.org/draft-0{4,6,7}/schema# https://json-schema.org/draft/{2019-09,2020-12}/schema; do
		schema "\$ref: '$draft'"
		passes '{properties: {a: {minLength: 1}}}'
		fails '{properties: {a: {minLength: -1}}}' '1: /properties/a/minLength: -1 is out of range: it must be at least 0'
	done
}

wrong() {
	schema "$1"
	trouble 1 "1: $2"
}

@test "a wrong schema is refused with its line" {
	wrong 'properties: {a: {type: str}}' "type is 'str', and must be one of string, integer, number, boolean, array, object, null"
	wrong 'required: true' 'required takes a list of keys'
	wrong 'properties: {a: string}' 'properties takes a schema here: a mapping, true or false'
	wrong 'items: [{}]' 'items takes one schema in draft 2020-12; a list goes in prefixItems'
	wrong 'anyOf: []' 'anyOf takes at least one schema'
	wrong 'minimum: "1"' 'minimum takes a number'
	wrong 'multipleOf: 0' 'multipleOf takes a number above 0'
	wrong 'maxItems: 1.5' 'maxItems takes an integer from 0 on'
	wrong '$ref: ' '$ref takes a string; in YAML, one that starts with # needs quotes'
	wrong '$schema: mine' "\$schema is 'mine', and must name draft 4, 6, 7, 2019-09 or 2020-12 of JSON Schema"
	schema 'properties: {}'
	check 'confcheck -q s.yaml c.yaml' 2 '' "confcheck: s.yaml:1: unknown key 'properties' in a spec; a JSON Schema needs \$schema, or confcheck --schema\n"
	check "$C --allow-unknown c.yaml" 2 '' "confcheck: --allow-unknown is for a spec; a JSON Schema says which keys it allows; see 'confcheck --help'\n"
}

@test "bare values are read as YAML 1.2 unless --yaml says otherwise, and rows pass unchanged" {
	schema 'properties: {on: {type: string}, mode: {minimum: 500}}'
	put c.yaml 'mode: 0644\non: no\n'
	yaml2tsv c.yaml >rows
	check 'confcheck --schema s.yaml c.yaml | cmp - rows && confcheck --schema s.yaml <rows | cmp - rows' 0
	check "$C --yaml 1.1 c.yaml" 1 '' "confcheck: c.yaml:1: /mode: 0644 is out of range: it must be at least 500
confcheck: c.yaml:2: /on: expected string, got the bool 'no'; put it in quotes\n"
}

@test "--defaults fills in what applies, and nothing that the schema refuses" {
	schema 'required: [mode], properties: {mode: {default: safe}, bad: {type: string, default: null}, n: {$ref: "#/$defs/n"},
		db: {default: {}, properties: {port: {default: 5}}}, jobs: {items: {properties: {"1": {default: [a]}}}}},
		if: {properties: {mode: {const: fast}}}, then: {properties: {turbo: {default: true}}}, $defs: {n: {default: 1}}'
	filled '# empty' '{"mode":"safe","n":1,"db":{"port":5}}'
	filled '{mode: fast, n: null, db: 3, jobs: [{}]}' '{"mode":"fast","n":null,"db":3,"jobs":[{"1":["a"]}],"turbo":true}'
	fails '{}' '1: /mode: required, but missing'
	schema 'properties: {a: {$ref: gone.json}, b: {allOf: [{$ref: b.yaml}]}}'
	put b.yaml 'default: 2\n'
	filled '{}' '{"b":2}'
	schema 'properties: {child: {$ref: "#", default: {}}}'
	filled '{}' '{"child":{}}'
}

@test "a schema's defaults never replace what the file has" {
	schema 'properties: {rate: {default: 1}, tags: {default: [a, b]}}'
	put c.yaml 'name: x\nrate: 7\ntags: [c]\n'
	check 'yaml2tsv c.yaml | grep name | confcheck --schema --defaults s.yaml | tsvpatch 2>err' 2
	holds c.yaml 'name: x\nrate: 7\ntags: [c]\n'
}

@test "a schema that leads back to itself is refused" {
	schema 'anyOf: [{type: string}, {allOf: [{$ref: "#"}, {$ref: "#"}]}]'
	passes a
	trouble 1 "1: the reference '#' leads on without end, or past the limit of 1500 schemas within one another (while checking c.yaml)"
}

@test "a schema that doubles its work at each level finishes at once" {
	for keyword in allOf anyOf oneOf; do
		levels=$(for i in $(seq 80); do
			echo "d$i: {$keyword: [{\$ref: '#/\$defs/d$((i + 1))'}, {\$ref: '#/\$defs/d$((i + 1))'}], unevaluatedProperties: true},"
		done)
		schema "\$ref: '#/\$defs/d1', \$defs: {$levels d81: {required: [a]}}"
		put c.yaml 'b: 1\n'
		check "timeout 20 $C --defaults c.yaml" 1 '' 'confcheck: c.yaml:1: /a: required, but missing\n'
	done
	schema 'anyOf: [{type: array, items: {$ref: "#"}, maxItems: 9}, {type: array, items: {$ref: "#"}}]'
	put c.yaml "$(repeat 200 '[')1$(repeat 200 ']')"
	check "timeout 20 $C c.yaml" 1 '' "confcheck: c.yaml:1: $(repeat 200 /0): expected array, got the int '1'\n"
}
