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

@test "for and, or and not, a missing value is false, and a comparison with one is skipped" {
	spec='arguments: {image: , build: , n: {type: int}}\nchecks:\n- {assert: image or build, message: no source}\n'
	invalid "$spec" 'n: 1' '1: no source: image or build (s.yaml:3) with image = None, build = None'
	check 'echo "build: ." | yaml2tsv | confcheck -q s.yaml' 0
	put s.yaml 'arguments: {a: , n: {type: int}}\nchecks: [{assert: not a}, {assert: n == 1}, {assert: a or n > 1}, {assert: (a or n) == 1}, {assert: (n or 2) * 2 == 4}]'
	check 'echo "{}" | yaml2tsv | confcheck -q s.yaml' 0
	invalid 'arguments: {a: , n: {type: int}}\nchecks: [{assert: n > 1 and a}]' '{}' '1: a check failed: n > 1 and a (s.yaml:2) with n = None, a = None'
}

@test "checks have in and not in, with lists" {
	spec="arguments: {m: , l: {type: list}}\nchecks:\n- assert: m in ['a', 'b'] and m not in []\n- assert: l == [1, 0.1 * 1, [m]]\n"
	invalid "$spec" 'm: c\nl: [1.0, 0.10, [c]]' "1: a check failed: m in ['a', 'b'] and m not in [] (s.yaml:3) with m = c"
}

@test "types may be null, map, any or several" {
	spec='seed: {type: [int, null], min: 1, default: null}, build: {type: [str, map], options: [a]}, build/n: {type: int}, tool: {type: any}, only: {type: "null"}'
	valid "$spec" '{tool: {x: [1]}, build: {free: 1, n: 1_0}}' '{"seed":null,"build":{"n":10,"free":1},"tool":{"x":[1]}}'
	valid "$spec" '{seed: 2, build: a, only: }' '{"seed":2,"build":"a","only":null}'
	invalid "arguments: {$spec}" 'seed: x\nbuild: [a]\nonly: 1' "1: /seed: expected int or null, got the str 'x'" \
		'2: /build: expected str or map, got a list' "3: /only: expected null, got the int '1'"
	invalid "arguments: {$spec}" 'seed: 0\nbuild: b' '1: /seed: 0 is out of range: it must be at least 1' \
		"2: /build: 'b' is not allowed; the options are: a, or a value of type map"
	valid 'unset: {type: null, default: null}' 'unset: a' '{"unset":"a"}'
}

@test "a null that the type allows gets no defaults, and any other does" {
	valid 'a: {type: [map, null]}, a/x: {default: 1}, b/x: {default: 2}' '{a: , b: }' '{"a":null,"b":{"x":"2"}}'
}

@test "a list's options are whole lists or items" {
	valid 'l: {type: list, options: [[a, b], c, d]}' 'l: [b, a]' '{"l":["b","a"]}'
	valid 'l: {type: list, options: [[a, b], c, d]}' 'l: [d, c, d]' '{"l":["d","c","d"]}'
	invalid 'arguments: {l: {type: list, options: [c, d]}}' 'l:\n- c\n- a' "3: /l/1: 'a' is not allowed; the options are: c, d"
}

@test "a number that the YAML versions read differently needs --yaml" {
	advice='0644 is 420 in YAML 1.1 and 644 in YAML 1.2; choose with --yaml 1.1 or --yaml 1.2'
	invalid 'arguments: {mode: {type: int}}' 'mode: 0644' "1: /mode: $advice"
	invalid 'arguments: {mode: {type: int, default: 0644}}' '{}' "1: /mode: the default $advice (not in the file: it was added on the way)"
	valid 'mode: {type: int, max: 0777}, any: {type: any}' '{mode: 0644, any: [no]}' '{"mode":420,"any":[false]}' '--yaml 1.1'
	valid 'mode: {type: int, default: 0644}, any: {type: any}' '{any: [no]}' '{"mode":644,"any":["no"]}' '--yaml 1.2'
	valid 'mode: , day: {type: int}' '{mode: 0644, day: 07}' '{"mode":"0644","day":7}'
	check 'confcheck -q --yaml 2 s.yaml c.yaml' 2 '' "confcheck: --yaml takes 1.1, 1.2 or kubernetes, not '2'; see 'confcheck --help'\n"
}

@test "a float gets a spelling that needs no tag, and other formats keep theirs" {
	put s.yaml 'arguments: {gain: {type: float}, eps: {type: float, default: 1e-8}, day: }'
	check 'echo "gain: 2e-5" | yaml2tsv | confcheck s.yaml | tsv2yaml' 0 'gain: 2.0e-5\neps: 1.0e-8\n'
	put c.toml 'gain = 2e-5\nday = 2020-01-02\n'
	check 'confcheck s.yaml c.toml | tsvpatch' 0
	holds c.toml 'gain = 2e-5\nday = 2020-01-02\neps = 1.0e-8\n'
}

DEFAULTS='arguments: {room: {type: int}, gain: {type: float, default: 0.5}, bands: {type: list, default: [a, b]}, db/host: {default: h}, db/port: {type: int, default: 5}}'

# gets_defaults BEFORE AFTER: and a second run changes nothing.
gets_defaults() {
	put c.yaml "$1"
	check 'confcheck s.yaml c.yaml >rows && tsvpatch rows && tsvpatch rows && confcheck s.yaml c.yaml | confcheck s.yaml | tsvpatch' 0
	holds c.yaml "$2"
}

@test "defaults are written into files, empty ones and null parents included" {
	put s.yaml "$DEFAULTS"
	gets_defaults 'bands: [c]  # mine\ndb:\n' 'bands: [c]  # mine\ndb:\n  host: h\n  port: 5\ngain: 0.5\n'
	gets_defaults '# nothing\n' '# nothing\ngain: 0.5\nbands:\n  - a\n  - b\ndb:\n  host: h\n  port: 5\n'
	gets_defaults 'bands: []\ndb: {port: 6}\n---\n# off\n---\nbands: []\ngain: 1\ndb: {}\n' 'bands: []\ndb: {port: 6, host: h}\ngain: 0.5\n---\n# off\n---\nbands: []\ngain: 1\ndb:\n  host: h\n  port: 5\n'
}

@test "a default never replaces what the rows did not show" {
	put s.yaml "$DEFAULTS"
	for hidden in 'gain: 0.003' 'gain:' 'bands: [c]' 'bands: [a]' 'bands: []' 'bands: [b, a, c]' 'db: {port: 6}' 'db: off'; do
		put c.yaml "room: 1\n$hidden\n"
		check 'yaml2tsv c.yaml | grep room | confcheck s.yaml | tsvpatch 2>err' 2
		holds c.yaml "room: 1\n$hidden\n"
	done
}

@test "rows keep their stamps, and requests for other edits pass on" {
	put s.yaml 'arguments: {a: , b: {type: int}}'
	put c.yaml 'a: x\nb: 1\n'
	yaml2tsv c.yaml >rows
	check 'confcheck s.yaml rows | cmp - rows' 0
	check "printf 'c.yaml\t0\t1\t/a\tcomment\twhy\n' | cat rows - | confcheck s.yaml | tsvpatch" 0
	holds c.yaml 'a: x  # why\nb: 1\n'
}

@test "an empty document is passed over, but an empty file is not" {
	invalid 'arguments: {kind: {required: true}}' '# nothing\n' '1: /kind: required, but missing'
	put d.yaml '---\n# off\n---\nkind: a\n---\n'
	check 'confcheck s.yaml d.yaml | cut -f2,4,5' 0 '0\t.\tnull\n1\t/kind\tstr\n2\t.\tnull\n'
	check 'yaml2tsv c.yaml d.yaml | confcheck -q s.yaml' 1 '' 'confcheck: c.yaml:1: /kind: required, but missing\n'
}

@test "a directory's configs are checked, but not the spec among them" {
	put d/spec.toml '[arguments.name]\n'
	check 'confcheck -q d/spec.toml d 2>&1' 2 'confcheck: there is no config to check\n'
	put d/a.yaml 'output:\n  # a comment\n  - x\n'
	check 'confcheck -q d/spec.toml d' 1 '' 'confcheck: d/a.yaml:1: /output: unknown key\n'
	check 'confcheck -q d/spec.toml d/spec.toml' 1 '' 'confcheck: d/spec.toml:1: /arguments: unknown key\n'
}

@test "many keys, options and checks take near linear time" {
	{
		echo arguments: && seq -f '  argument_%g: {type: int}' 30000
		echo "  l: {type: list, options: [$(seq -s, 30000)]}"
		echo checks: && seq -f '- assert: argument_%g > 0' 30000
	} >s.yaml
	{ seq -f 'argoment_%g: 1' 30000 && echo "l: [$(seq -s, 60000)]"; } >c.yaml
	check 'timeout 30 confcheck -q s.yaml c.yaml 2>err' 1
	check 'head -n 1 err; wc -l <err' 0 "confcheck: c.yaml:1: /argoment_1: unknown key; the nearest is 'argument_1'\n60000\n"
}
