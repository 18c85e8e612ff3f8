# The dollars and backslashes here are for the shell or the Make under test.
# shellcheck disable=SC1003,SC2016
load helpers

Q='enumq -f s.yaml'

make_spec() {
	put s.yaml 'envs:\n  JOBS: {type: int, min: 1, default: 1}\n  DRY: {type: boolean, default: false}\n  OPT:\narguments:\n  sdk: {options: [3.1, 3.10, on, 4.RC1], default: 3.10, help: Which.}\n  parts: {type: list, options: [[a, b], [a]], default: [a, b]}\n  case: {options: [ab, AB]}\n'
}

@test "keys, options, defaults and types keep the spec's text" {
	make_spec
	check 'yaml2tsv s.yaml | enumq keys' 0 'sdk\nparts\ncase\nJOBS\nDRY\nOPT\n'
	check "$Q keys envs; $Q options sdk; $Q options parts" 0 'JOBS\nDRY\nOPT\n3.1\n3.10\non\n4.RC1\na,b\na\n'
	check "$Q options sdk --match '^3'; $Q default DRY; $Q default parts; $Q type sdk" 0 '3.1\n3.10\nfalse\na,b\nstr\n'
	check "$Q describe sdk" 0 'KEY  TYPE  DEFAULT  ALLOWED\nsdk  str   3.10     3.1, 3.10, on, 4.RC1\n    Which.\n'
}

@test "an unknown key or a missing default prints nothing and exits 1" {
	make_spec
	check "$Q type jobz" 1 '' "enumq: unknown key 'jobz'; the nearest is 'JOBS'\n"
	check "$Q default case" 1 '' 'enumq: case has no default\n'
}

@test "check takes any letter case and order where that is unambiguous" {
	make_spec
	check "$Q check SDK=4.rc1 'parts=B, a' jobs=0x10 dry=Yes case=AB" 0 'sdk=4.RC1\nparts=a,b\nJOBS=16\nDRY=true\ncase=AB\n'
	check "$Q check sdk=3.1 case=Ab parts=a,a JOBS=0" 1 '' "enumq: case: 'Ab' is not allowed; the options are: ab, AB\nenumq: parts: 'a,a' is not allowed; the options are: a,b | a\nenumq: JOBS: 0 is out of range: it must be at least 1\n"
}

@test "env validates, fills in defaults, and prints nothing after a bad value" {
	make_spec
	check "JOBS=3 $Q env" 0 "export JOBS='3'\nexport DRY='false'\n"
	check "JOBS=all $Q env" 1 '' "enumq: JOBS: expected int, got 'all'\n"
	put s.yaml 'envs: {NEEDED: {required: true}}'
	check "$Q env" 1 '' 'enumq: NEEDED: required, but not set\n'
}

@test "any value stays text under eval and in Make" {
	for text in ' a \\# $(shell touch x) `touch x` '\'' \\' 'one\\\nendef\n\t#$$ \n'; do
		put expected "$text"
		row /envs/V/default str "$text" >r
		check 'eval "$(enumq env <r)"; printf %s "$V" | cmp - expected' 0
		check 'enumq make <r >Makefile; printf "export V\nall:\n\t@printf %%s \"\$\$V\"\n" >>Makefile; make | cmp - expected' 0
	done
	[ ! -e x ]
}

wrong() {
	put s.yaml "$1"
	check "$Q keys" 2 '' "enumq: s.yaml:$2\n"
}

@test "a wrong spec is refused with its line" {
	wrong 'arguments:\n  a:\n    defualt: 1\n' "3: unknown key 'defualt' in a parameter; the nearest is 'default'"
	wrong 'arguments:\n  a: {type: bool}\n' "2: type is 'bool', and must be one of str, int, float, boolean, list, map, null, any"
	wrong 'arguments:\n  a:\n    options: [x]\n    default: z\n' "4: the default of a: 'z' is not allowed; the options are: x"
	wrong 'arguments:\n  a: {type: int, options: [1, x]}\n' "2: an option of a: expected int, got the str 'x'"
	wrong 'arguments:\n  a: {min: 1}\n' '2: min needs the type int or float'
	wrong 'arguments: {a: }\nenvs: {a: }\n' "2: 'a' is named twice; keep it in one section"
	wrong 'envs: {"A;b": }\n' "1: 'A;b' cannot name an environment variable"
	wrong 'arguments: {size: }\nchecks:\n- assert: sise > 1\n' "3: the check uses 'sise', which is no argument; the nearest is 'size'"
	wrong 'checks:\n- assert: abs(1)\n' '2: the check calls abs; there are len(x), min(...) and max(...)'
	wrong 'checks:\n- assert: 1 | 2\n' '2: a check has no &, | or ~; write and, or and not'
	wrong 'checks:\n- assert: 1 +\n' "2: malformed check: expected a value, after '1 +'"
}

@test "a key may be one that a star matches" {
	put s.yaml 'arguments: {w/*/m: {type: int}}'
	check "$Q check w/0/m=+3" 0 'w/0/m=3\n'
}

@test "check runs the spec's checks over the given values and the defaults" {
	put s.yaml 'arguments: {r/lo: {type: int, default: 1}, r/hi: {type: int, default: 5}}\nchecks:\n- {assert: r.lo <= r.hi, message: crossed}\n'
	check "$Q check r/lo=9" 1 '' 'enumq: crossed: r.lo <= r.hi (s.yaml:3) with r.lo = 9, r.hi = 5 (default)\n'
	check "$Q check r/lo=9 r/hi=9" 0 'r/lo=9\nr/hi=9\n'
}

@test "a boolean may be 0 or 1, and a union takes the type that the text has" {
	make_spec
	check "DRY=1 $Q env; $Q check dry=0" 0 "export JOBS='1'\nexport DRY='true'\nDRY=false\n"
	check "DRY=2 $Q env" 1 '' "enumq: DRY: expected boolean, got '2'\n"
	put s.yaml 'arguments: {seed: {type: [int, null]}, l: {type: [str, list], items: int}}'
	check "$Q type seed; $Q check seed=null seed=0x10 l=a l=1,+2" 0 'int,null\nseed=null\nseed=16\nl=a\nl=1,2\n'
}

@test "make exports the envs, and not the arguments" {
	make_spec
	check "$Q make >Makefile; printf 'all:\n\t@echo \$\$JOBS \$\${sdk-unset} \$\${OPT-unset} \$(sdk)\n' >>Makefile; make; make JOBS=4" 0 '1 unset unset 3.10\n4 unset unset 3.10\n'
}

@test "schema prints the arguments as a JSON Schema" {
	put s.yaml 'arguments:\n  n: {type: [int, null], min: 1, below: .inf, default: 1_0, help: How many.}\n  db/url: {required: true, match: ^x}\n  w/*: {type: list, options: [[a, b]], match: (?i)a|b}\nenvs: {E: }\n'
	check "$Q schema >schema.json && json2tsv schema.json | tsv2yaml --json" 0 '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"n":{"description":"How many.","type":["integer","null"],"minimum":1,"default":10},"db":{"type":"object","properties":{"url":{"type":"string","pattern":"^x"}},"required":["url"],"additionalProperties":false},"w":{"type":["array","object","null"],"additionalProperties":{"type":"array","items":{"enum":["a","b"]}},"items":{"$ref":"#/properties/w/additionalProperties"}}},"required":["db"],"additionalProperties":false}\n'
}

@test "in that schema, a star covers both keys and items" {
	put s.yaml 'arguments: {"é 1%%/*/*/n": {type: int}}'
	put c.yaml 'é 1%%: [{k: {n: 1}}, [{n: x}]]'
	check "$Q schema >schema.json && confcheck -q schema.json c.yaml" 1 '' "confcheck: c.yaml:1: /é 1%%/1/0/n: expected integer, got the str 'x'\n"
}

# completions WORD...: the last one is being typed.
completions() {
	bash -c '. "$0"; COMP_WORDS=(enumq "$@") COMP_CWORD=$#; _conftsv enumq "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"' \
		"$SOURCE/scripts/completion.bash" "$@"
}

@test "completion offers the spec's keys and options, as text" {
	put s.yaml 'arguments: {sdk: {options: [3.1, 4]}, size: , "x$(touch ran)": }\n'
	[ "$(completions -f s.yaml default s)" = 'sdk size' ]
	[ "$(completions --file = s.yaml check size = 1 sd)" = 'sdk=' ]
	[ "$(completions -f s.yaml check sdk =)" = '3.1 4' ]
	[ "$(completions -f s.yaml check sdk = 3)" = '3.1' ]
	[ "$(completions -f s.yaml type x)" = 'x\$\(touch\ ran\)' ]
	[ ! -e ran ]
}
