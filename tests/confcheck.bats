load helpers

# valid ARGUMENTS CONFIG JSON [OPTION]
valid() {
	put s.yaml "arguments: {$1}\n"
	put c.yaml "$2"
	check "yaml2tsv c.yaml | confcheck ${4-} s.yaml | tsv2yaml --json" 0 "$3\n"
}

# invalid SPEC CONFIG PROBLEM...
invalid() {
	put s.yaml "$1"
	put c.yaml "$2"
	check 'yaml2tsv c.yaml | confcheck -q s.yaml' 1 '' "$(printf 'confcheck: c.yaml:%s\\n' "${@:3}")"
}

@test "defaults are filled in, and keys come in the spec's order" {
	spec='v: {default: 2.10}, r: {type: float, default: 1}, l: {type: list, default: [1, x]}, o: '
	valid "$spec" 'r: 2\nv: x\n' '{"v":"x","r":2,"l":[1,"x"]}'
	valid "$spec" '# empty\n' '{"v":"2.10","r":1,"l":[1,"x"]}'
	valid "$spec" 'z: 1\no: k\n' '{"v":"2.10","r":1,"l":[1,"x"],"o":"k","z":1}' --allow-unknown
}

@test "a bare value is read as the declared type" {
	valid 'b: {type: boolean}, s: , i: {type: int}, f: {type: float}' '{b: on, s: on, i: 1_000, f: 1e3}' '{"b":true,"s":"on","i":1000,"f":1.0e+3}'
}

@test "names reach into nested configs, and a star into each match" {
	valid 'db/port: {type: int, default: 5}, w/*/mem: {type: int, default: 1}, w/*/id: ' 'w: [{id: a}, {mem: 2}]' '{"db":{"port":5},"w":[{"mem":1,"id":"a"},{"mem":2}]}'
	invalid 'arguments: {db/port: , w/*/mem: {required: true}}' 'db: 5\nw:\n  a: {mam: x}\n' '1: /db: expected a mapping' '3: /w/a/mem: required, but missing' "3: /w/a/mam: unknown key; the nearest is 'mem'"
}

@test "every problem is reported in one run, by line" {
	invalid 'arguments:\n  i: {type: int}\n  b: {type: boolean}\n  s: {match: ^a}\n  t:\n  f: {type: float, above: 0}\n  l: {type: list, items: int, max: 9}\n  o: {options: [x]}\n  big: {type: int}\n' \
		'f: .nan\ni: 1.0\nb: "true"\ns: ba\nt: 2.10\nl: [1, 10]\no: X\nbig: 9223372036854775808\n' \
		'1: /f: .nan is out of range: it must be above 0' \
		"2: /i: expected int, got the float '1.0'" \
		"3: /b: expected boolean, got the str 'true'" \
		"4: /s: 'ba' does not match ^a" \
		"5: /t: expected str, got the float '2.10'; put it in quotes" \
		'6: /l/1: 10 is out of range: it must be at most 9' \
		"7: /o: 'X' is not allowed; the options are: x" \
		'8: /big: 9223372036854775808 does not fit 64 bits'
}

CHECKED='arguments: {a/n: {type: int, default: 2}, m: {type: int}, l: {type: list}}\nchecks:\n- {assert: "a.n * m <= len(l)", message: too many}\n'

@test "a failed check shows the values, and an overflow is an error" {
	invalid "$CHECKED" 'l: [x]\nm: 3\n' '2: too many: a.n * m <= len(l) (s.yaml:3) with a.n = 2 (default), m = 3, l = 1 item'
	invalid "$CHECKED" 'l: []\nm: 4611686018427387904\n' '2: cannot evaluate a check: the result does not fit 64 bits: a.n * m <= len(l) (s.yaml:3) with a.n = 2 (default), m = 4611686018427387904, l = 0 items'
}

@test "a check on a missing or invalid value is skipped" {
	invalid "$CHECKED" 'l: []\nm: x\n' "2: /m: expected int, got the str 'x'"
	check 'echo "m: 9" | yaml2tsv | confcheck -q s.yaml' 0
}

@test "checks compare integers exactly, and know strings and lists" {
	put s.yaml "arguments: {i: {type: int}, l: {type: list}}\nchecks:\n- assert: i > 9007199254740992.0 and i - 1 == 2 ** 53\n- assert: l[-1]['k'] + 'b' == 'éb' and len(l[1]['k']) == 1 and 4 in l and min('b', 'a') < 'ab'\n"
	check 'echo "{i: 9007199254740993, l: [4, {k: é}]}" | yaml2tsv | confcheck -q s.yaml' 0
}

@test "an invalid document becomes an error row, and the others pass" {
	put s.yaml 'arguments: {a: {type: int}}'
	check 'printf "a: x\n---\na: 1\n" | yaml2tsv | confcheck s.yaml' 1 "-\t0\t1\t.\terror\t/a: expected int, got the str 'x'\n-\t1\t3\t/a\tint\t1\n" "confcheck: -:1: /a: expected int, got the str 'x'\n"
	check 'confcheck -q s.yaml </dev/null' 2 '' 'confcheck: no rows came in: did the program before this one fail?\n'
}

@test "every bad item of a list is a problem" {
	invalid 'arguments: {l: {type: list, items: int}}' 'l:\n- a\n- 1\n- b\n' "2: /l/0: expected int, got the str 'a'" "4: /l/2: expected int, got the str 'b'"
}

@test "a default never makes an item of a list" {
	valid 'w/1/m: {default: x}' 'w: []' '{"w":[]}'
}

@test "a check that mentions None sees a missing value as that" {
	invalid 'arguments: {tls: {type: boolean}, cert: }\nchecks: [{assert: not tls or cert != None, message: no cert}]' 'tls: true' '1: no cert: not tls or cert != None (s.yaml:2) with tls = true, cert = None'
}
