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
	wrong 'arguments:\n  a: {type: int, options: [1, x]}\n' "2: an option of a: expected int, got 'x'"
	wrong 'arguments:\n  a: {min: 1}\n' '2: min needs the type int or float'
	wrong 'arguments: {a: }\nenvs: {a: }\n' "2: 'a' is named twice; keep it in one section"
	wrong 'envs: {"A;b": }\n' "1: 'A;b' cannot name an environment variable"
	wrong 'arguments: {size: }\nchecks:\n- assert: sise > 1\n' "3: the check uses 'sise', which is no argument; the nearest is 'size'"
	wrong 'checks:\n- assert: abs(1)\n' '2: the check calls abs; there are len(x), min(...) and max(...)'
	wrong 'checks:\n- assert: 1 +\n' "2: malformed check: expected a value, after '1 +'"
}

@test "a key may be one that a star matches" {
	put s.yaml 'arguments: {w/*/m: {type: int}}'
	check "$Q check w/0/m=+3" 0 'w/0/m=3\n'
}
