# Where confcheck must agree with the programs that read the files: formats, syntax and tags.
# shellcheck disable=SC2016
load helpers

DRAFT7='$schema: "http://json-schema.org/draft-07/schema#"'
DRAFT2020='$schema: "https://json-schema.org/draft/2020-12/schema"'
C='confcheck -q s.yaml'

schema() {
	printf '{%s, %s}\n' "${2:-$DRAFT7}" "$1" >s.yaml
}

# sorts KEYWORD GOOD... -- BAD...: of these strings, exactly the bad ones are reported.
sorts() {
	local text is_bad=false line=0 expected=''
	schema "items: {$1}"
	: >c.yaml
	for text in "${@:2}"; do
		[ "$text" != -- ] || { is_bad=true && continue; }
		printf -- "- '%s'\n" "$text" >>c.yaml
		line=$((line + 1))
		! $is_bad || expected+="$line\n"
	done
	check "$C c.yaml 2>&1 | cut -d: -f3" 0 "$expected"
}

# says FILE TEXT [PROBLEM...]
says() {
	put "$1" "$2"
	if [ $# -eq 2 ]; then
		check "$C $1" 0
	else
		check "$C $1" 1 '' "$(printf "confcheck: $1:%s\\\\n" "${@:3}")"
	fi
}

@test "dates, times and durations follow RFC 3339" {
	sorts 'format: date' 2000-02-29 -- 1900-02-29 2031-04-31 2031-4-01 2031-04-01T10:00:00Z ''
	sorts 'format: time' 07:15:00.25z 23:59:60Z 05:29:60+05:30 18:59:60-05:00 -- \
		07:15:00 07:15Z 12:00:60Z 23:59:60+02:00 24:00:00Z 07:15:00+0200
	sorts 'format: date-time' 2031-04-01t07:15:00-03:00 -- '2031-04-01 07:15:00Z' 2031-02-30T07:15:00Z
	sorts 'format: duration' P3W P2M5DT7M PT90S 1h15m -- P PT P3W1D PT1Y P5D2M soon
	schema 'format: duration' "$DRAFT2020"
	C='confcheck -q --formats s.yaml' says c.yaml '1h\n' "1: the document: '1h' is not a duration such as P1DT12H"
	schema 'additionalProperties: {format: date-time}'
	says c.toml 'at = 2031-04-01 07:15:00Z\n'
}

@test "addresses follow their RFCs" {
	sorts 'format: email' a.b+c@example.org '"a b"@example.org' 'a@[192.0.2.1]' 'a@[IPv6:2001:db8::1]' -- \
		a a@ a..b@example.org 'a b@example.org' a@-example.org 'a@[192.0.2]' 'a@[2001:db8::1]'
	sorts 'format: hostname' db-1.example.org 4u "$(repeat 63 a)" -- db_1 db- a..b '' "$(repeat 64 a)"
	sorts 'format: ipv4' 0.0.0.0 192.0.2.255 -- 192.0.2 192.0.2.01 192.0.2.1. 192.0.2.1/24 192.0.2.300
	sorts 'format: ipv6' :: 2001:db8::a ::ffff:192.0.2.1 -- 2001::db8::a fe80::1%lo 12345:: 192.0.2.1
	sorts 'format: uri' 'https://u:p@example.org:80/a%20b?q=/#f?' 'ftp://[2001:db8::1]:21' urn:a:b file:///a -- \
		none //example.org 'https://example.org/a b' https://example.org/%2 https://example.org:x \
		'https://[::g]' 1a:b https://example.org/é 'a:b#c#d' 'a#b:c'
	sorts 'format: uri-reference' '' ../a '#b:c' //example.org -- 'a\b' :a '{a}'
	sorts 'format: iri' https://example.org/é -- é 'https://example.org/é a'
	sorts 'format: uri-template' '/a/{b}{?c,d*}{e.f:3}' -- '/a/{b' '{}' '{a:0}' 'a}'
}

@test "UUIDs, pointers and patterns are checked, and unknown formats pass" {
	sorts 'format: uuid' 0A1b2c3d-0000-4000-8000-0123456789ab -- 0a1b2c3d000040008000 0a1b2c3g-0000-4000-8000-0123456789ab
	sorts 'format: json-pointer' '' / /a~0~1//b -- a /a~ /~2
	sorts 'format: relative-json-pointer' 0 2/a '1#' -- '' /a 01 '1#/a'
	sorts 'format: regex' '^\p{L}+$' '(?<=a+)b' '(ab){9000}' -- '[' 'a)' '*a' 'a{2,1}'
	sorts 'format: colour' anything --
}

@test "the draft and the options decide whether formats are checked" {
	local problem="1: the document: 'x' is not an IPv4 address"
	schema 'format: ipv4'
	says c.yaml 'x\n' "$problem"
	says c.yaml '7\n'
	C='confcheck -q --no-formats s.yaml' says c.yaml 'x\n'
	schema 'format: ipv4' "$DRAFT2020"
	says c.yaml 'x\n'
	C='confcheck -q --formats s.yaml' says c.yaml 'x\n' "$problem"
}

@test "a .json file must be JSON, for a schema and for a spec" {
	local comment='JSON has no comments; remove this one, or name the file .jsonc'
	local comma='JSON allows no comma after the last entry'
	schema 'title: any'
	says a.json '{"a": [1,\n], /* b */\n"c": "//",\n}' "1: $comma" "2: $comment" "3: $comma"
	says a.json '1\n\n2\n' '3: a second value starts here, and JSON allows only one; for one value on each line, name the file .jsonl'
	says a.json '\357\273\277{}' '1: JSON must be saved as UTF-8 without a byte order mark'
	says a.json ' \n' '1: the file has no value, and JSON needs one'
	put s.yaml 'arguments: {a: {type: int}}\n'
	says a.json '{"a": 1,}' "1: $comma"
}

@test "comments and trailing commas pass where the reader or the schema takes them" {
	schema 'title: any'
	for name in a.jsonc a.jsonl tsconfig.app.json web/jsconfig.json .devcontainer.json .eslintrc.json .vscode/tasks.json; do
		says "$name" '\357\273\277[1,] // a\n'
	done
	check 'cd .vscode && confcheck -q ../s.yaml tasks.json' 0
	schema 'allowComments: true'
	says a.json '// a\n[1,]' '2: JSON allows no comma after the last entry'
	schema 'allowTrailingCommas: true, $ref: "#/definitions/a", definitions: {a: {}}'
	says a.json '[1,]'
}

@test "--toml 1.0 reports each form that only 1.1 allows" {
	local text='a = {b = 1,\n c = 2}\nd = {e = 1,}\n"\\e" = 1\nf = "\\x41"\ng = 07:15\nh = {i = [\n1,\n], j = """\n"""}\n'
	schema 'title: any'
	says a.toml "$text"
	C='confcheck -q --toml 1.0 s.yaml' says a.toml "$text" \
		'1: in TOML 1.0, an inline table must stay on one line' \
		'3: TOML 1.0 allows no comma after the last pair of an inline table' \
		'4: TOML 1.0 has no escape \\e; write \\u001B' \
		'5: TOML 1.0 has no escape \\xHH; write \\u00HH' \
		'6: in TOML 1.0, a time must have seconds'
}

@test "a value with a tag of its own passes wherever some value would" {
	schema 'properties: {a: {type: integer}, b: false, c: {uniqueItems: true, contains: {const: 1}}, d: {const: [1]}}'
	says c.yaml 'a: !env [A, 1]\nc: [!env A, !env A]\nd: [!env A]\n'
	says c.yaml 'b: !env B\n' '1: /b: nothing is allowed here'
	says c.yaml 'a: !!str 1\n' "1: /a: expected integer, got the str '1'"
	says c.yaml '!settings\na: x\n' "2: /a: expected integer, got the str 'x'"
	schema 'oneOf: [{properties: {a: {const: 1}}}, {properties: {a: {const: 2}}}], not: {properties: {a: {const: 3}}},
		if: {properties: {a: {const: 1}}}, then: {required: [b]}, else: {required: [c]}'
	says c.yaml 'a: !env A\nc: 1\n'
	says c.yaml 'a: !env A\n' '1: /b: required, but missing'
	put s.yaml 'arguments: {a: {type: int}, b/c: {required: true}}\nchecks: [{assert: a > 1, message: low}]\n'
	says c.yaml 'a: !env A\nb: !include b.yaml\n'
}

@test "a repeat may have any count, and the count is exact" {
	sorts 'pattern: "^([a-z]|-x){2,3000}$"' a-x "$(repeat 2999 a)-x" -- a "$(repeat 3001 a)"
	sorts 'pattern: "^a{70000,70001}$"' "$(repeat 70000 a)" "$(repeat 70001 a)" -- "$(repeat 69999 a)" "$(repeat 70002 a)"
	sorts 'pattern: "^((a|aa){5}b){1,9000}?c\\2$"' aaaaabaaaaaaaaaabcaa -- aaaabca aaaaaaaaaaabca
	sorts 'pattern: "^(a?){9000}$"' '' aa -- b
	put s.yaml 'arguments: {a: {match: "^(ab){2,20000}$"}}\n'
	says c.yaml 'a: abab\n'
}

@test "multipleOf is exact for long numbers, up to a limit" {
	schema "items: {multipleOf: $(repeat 30000 7)}"
	put c.json "[$(repeat 60000 7), $(repeat 30000 7)e99999,\n$(repeat 59999 7)]"
	check "$C c.json 2>&1 | cut -d: -f3,4" 0 '2: /2\n'
	schema "multipleOf: $(repeat 50001 7)"
	check "$C c.json" 2 '' 'confcheck: s.yaml:1: multipleOf is past the limit of 50000 digits\n'
}

@test "many values that fail many branches are all reported, the later ones briefly" {
	schema "items: {anyOf: [$(seq -s, -f '{const: %g}' 300)]}"
	seq -f '- %g' 1001 3000 >c.yaml
	check "$C c.yaml 2>&1 | sed -n '1s/; the options.*//p;\$p;\$='" 0 "confcheck: c.yaml:1: /0: '1001' is not allowed
confcheck: c.yaml:2000: /1999: '3000' fits none of the 300 alternatives (s.yaml:1)\n2000\n"
}

@test "a value that a filter has changed or added is not blamed on the file" {
	local wrong="expected integer, got the str 'x'"
	schema 'properties: {a: {type: integer}, l: {items: {type: integer}}}, additionalProperties: false'
	put base.yaml 'a: 1\n'
	put layer.yaml '\n\na: x\nz: 1\n'
	check "tsvmerge base.yaml layer.yaml | $C" 1 '' "confcheck: base.yaml:1: /a: $wrong (not as in the file: it was changed on the way)
confcheck: base.yaml:1: /z: unknown key (not in the file: it was added on the way)\n"
	put c.yaml 'l:\n- x\n- 2\n- 3\n---\na: 1\n'
	check "yaml2tsv c.yaml | grep -v /l/2 | sed 's/int.2\$/str\tx/' | $C" 1 '' "confcheck: c.yaml:2: /l/0: $wrong
confcheck: c.yaml:3: /l/1: $wrong (not as in the file: it was changed on the way)\n"
	put s.yaml 'arguments: {a: {type: int, max: 5}}\n'
	put c.yaml 'a: 1_000\n'
	check "yaml2tsv c.yaml | $C" 1 '' 'confcheck: c.yaml:1: /a: 1000 is out of range: it must be at most 5\n'
}

@test "where a key and a list's item stand for each other, the message names both" {
	local listed='{required: [later], properties: {later: {contains: {const: size}}}}'
	schema "oneOf: [$listed, {required: [size]}], dependencies: {size: {not: $listed}}"
	says c.yaml 'size: 1\nlater:\n- name\n- size\n' "4: /later/1: 'size' is not allowed here together with the key 'size'"
	says c.yaml 'later: [name]\n' "1: /later: needs the item 'size', or else /size must be given"
	schema "not: $listed"
	says c.yaml 'later: [size]\n' "1: /later/0: 'size' is ruled out by 'not' (s.yaml:1)"
}

@test "--auto checks the syntax strictly, with or without a schema" {
	put s.json '{"allowTrailingCommas": true}'
	put r/a.json '{"$schema": "../s.json",}'
	put r/b.json '[1,]'
	put r/c.toml 'a = 07:15\n'
	check 'confcheck --auto --toml 1.0 r' 1 '' 'confcheck: r/b.json:1: JSON allows no comma after the last entry
confcheck: r/c.toml:1: in TOML 1.0, a time must have seconds
confcheck: 1 valid, 2 invalid, 0 without a schema\n'
}

# large LAST: a list that is checked in parts, of 3,000 mappings and LAST.
large() {
	{ echo '{"l": [' && seq -f '{"n": [%g]},' 3000 && echo "$1]}"; } >c.json
}

@test "a large document gets the verdict that a small one would" {
	schema 'properties: {l: {items: {required: [n], properties: {n: {items: {maximum: 3000}}}}}}'
	large '{"n": [1]}'
	check "$C -j4 c.json" 0
	large '{"n": [3001]}'
	for jobs in 1 4; do
		check "$C -j$jobs c.json" 1 '' 'confcheck: c.json:3002: /l/3000/n/0: 3001 is out of range: it must be at most 3000\n'
	done
	schema 'properties: {l: {not: {items: {required: [n]}}}}'
	check "$C -j4 c.json" 1 '' "confcheck: c.json:1: /l: this value is ruled out by 'not' (s.yaml:1)\n"
	schema 'properties: {l: {not: {uniqueItems: true}}}'
	check "$C -j4 c.json" 1 '' "confcheck: c.json:1: /l: this value is ruled out by 'not' (s.yaml:1)\n"
	schema 'properties: {l: {not: {items: {$ref: "#/lost"}}}}'
	check "$C -j4 c.json 2>/dev/null" 2
}

@test "a trailing comma has its line in a file that is parsed in parts" {
	schema 'title: any'
	{ echo '[' && seq -f '{"number": [%g]},' 150000 | sed '100000s/]/,]/' && echo '0]'; } >c.json
	check "$C -j4 c.json" 1 '' 'confcheck: c.json:100001: JSON allows no comma after the last entry\n'
}
