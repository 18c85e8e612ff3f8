# The type that a user's text gets, in tsvedit and tsvmerge, and the slips that are refused.
# The dollars are for sub, not for the shell.
# shellcheck disable=SC2016
load helpers

# gives FILE BEFORE ARGUMENTS AFTER: in place, and through rows.
gives() {
	local command
	for command in "tsvedit $3 --in $1" "conf2tsv $1 | tsvedit $3 | tsvpatch"; do
		put "$1" "$2"
		check "$command" 0
		holds "$1" "$4"
	done
}

# sets FILE BEFORE TEXT AFTER: /v is set in each way, and a second time changes nothing.
sets() {
	local command
	for command in "tsvedit put /v '$3' --in $1" "conf2tsv $1 | tsvedit put /v '$3' | tsvpatch" \
		"tsvmerge --set '/v=$3' $1 | tsvpatch" "APP_V='$3' tsvmerge --env APP $1 | tsvpatch"; do
		put "$1" "$2"
		check "$command" 0
		holds "$1" "$4"
		age "$1"
		check "$command" 0
		untouched "$1"
	done
}

# declines FILE BEFORE ARGUMENTS STATUS MESSAGE: in place and through rows, the file stays whole.
declines() {
	put "$1" "$2"
	check "tsvedit $3 --in $1 2>err; status=\$?; head -1 err; exit \$status" "$4" "tsvedit: $5\n"
	check "conf2tsv $1 | tsvedit $3 2>err | tsvpatch 2>err2; status=\$?; head -1 err; exit \$status" 2 "tsvedit: $5\n"
	holds "$1" "$2"
}

EITHER='or a number; use :str for the string, or :yaml for the number'

@test "a number stays a number, as typed where the format reads it that way" {
	sets f.json '{"v": 2.5}' 6e-5 '{"v": 6e-5}'
	sets f.json '{"v": 2}' 0x10 '{"v": 16}'
	sets f.toml 'v = 5\n' 64_000 'v = 64_000\n'
	sets f.toml 'v = 0o600\n' 0o750 'v = 0o750\n'
	sets f.toml 'v = 2.5\n' -inf 'v = -inf\n'
	sets f.yaml 'v: 2.5\n' 6e-5 'v: 6.0e-5\n'
	sets f.yaml 'v: 2.5\n' 3 'v: 3\n'
	sets f.yaml 'v: 2\n' 64_000 'v: 64000\n'
	sets f.yaml 'v: 12\n' 09 'v: 9\n'
	sets f.yaml 'v: 80\n' 22:22 "v: '22:22'\n"
}

@test "a saved row with TOML's own spelling can be applied twice" {
	put f.toml 'v = 5\n'
	check 'conf2tsv f.toml | tsvedit set /v 64_000 >saved && tsvpatch saved && tsvpatch saved' 0
	holds f.toml 'v = 64_000\n'
}

@test "a boolean and a date keep their kind" {
	sets f.yaml 'v: true\n' Off 'v: false\n'
	sets f.json '{"v": false}' yes '{"v": true}'
	sets f.toml 'v = 2020-02-02\n' 2031-05-06T07:08:09Z 'v = 2031-05-06T07:08:09Z\n'
	sets f.toml 'v = 2020-02-02\n' 7 'v = 7\n'
}

@test "over a bare value, text of the same kind is written as typed, and other text is not" {
	sets f.yaml 'v: on\n' off 'v: off\n'
	sets f.yaml 'v: 0600\n' 0750 'v: 0750\n'
	sets f.yaml 'v: 2e3\n' 6e-5 'v: 6e-5\n'
	sets f.yaml 'v: 2020-02-02\n' 2031-05-06 'v: 2031-05-06\n'
	sets f.yaml 'v: 2020-02-02\n' 2031-02-30 "v: '2031-02-30'\n"
	sets f.yaml 'v: 0600\n' off "v: 'off'\n"
	sets f.yaml 'v: NO\n' DK 'v: DK\n'
}

@test "a string stays a string, and a tag stays" {
	sets f.yaml 'v: SE\n' NO "v: 'NO'\n"
	sets f.yaml 'v: abc1234\n' 4321e87 "v: '4321e87'\n"
	sets f.yaml 'v: x\n' '[a, b]' "v: '[a, b]'\n"
	sets f.yaml 'v: !Ref x\n' 5 'v: !Ref 5\n'
	sets f.json '{"v": "x"}' null '{"v": "null"}'
}

@test "a new value is a number if the format reads it as one" {
	sets f.json '{"a": 1}' 2e3 '{"a": 1, "v": 2e3}'
	sets f.json '{"a": 1}' +4930 '{"a": 1, "v": "+4930"}'
	sets f.json '{"v": null}' 0012 '{"v": "0012"}'
	sets f.json '{"v": null}' 05.11 '{"v": "05.11"}'
	sets f.json '{"v": null}' .5 '{"v": 0.5}'
	sets f.toml '' 64_000 'v = 64_000\n'
	sets f.yaml 'v:\n' 6e-5 'v: 6.0e-5\n'
	sets f.yaml 'v:\n' 2e3 "v: '2e3'\n"
	sets f.yaml 'v:\n' '[skip ci]' "v: '[skip ci]'\n"
}

@test "a new item is of the kind that all the others are" {
	gives f.yaml 'l: [--port]\n' 'append /l 80 insert /l/0 true' "l: ['true', --port, '80']\n"
	gives f.yaml 'l: [0.5]\n' 'append /l 2e3' 'l: [0.5, 2.0e+3]\n'
	gives f.toml 'l = [2020-02-02]\n' 'append /l 2031-05-06' 'l = [2020-02-02, 2031-05-06]\n'
	gives f.yaml 'l: [SE, NO]\n' 'append /l ON append /l 5' "l: [SE, NO, 'ON', 5]\n"
}

@test "what may be a version, a hash or octal is refused where it would be a number" {
	declines f.yaml 'v: 2.9\n' 'set /v 2.20' 2 "f.yaml:1: /v: 2.20 may be a version $EITHER"
	declines f.yaml 'v: 2.9\n' 'sub /v 9 20' 2 "f.yaml:1: /v: 2.20 may be a version $EITHER"
	declines f.json '{"v": 2}' 'set /v 2.20' 2 "f.json:1: /v: 2.20 may be a version $EITHER"
	declines f.toml 't = {}\n' 'put /t/v 2.20' 2 "f.toml:1: /t/v: 2.20 may be a version $EITHER"
	declines f.yaml 'v: 7654321\n' 'set /v 4321e87' 2 "f.yaml:1: /v: 4321e87 may be a hash $EITHER"
	declines f.yaml 'v: 384\n' 'set /v 0750' 2 'f.yaml:1: /v: 0750 may be octal, decimal or a string; use :str for the string, and for a number leave out the zeros or start with 0o'
	sets f.toml 'v = 2.9\n' 2.20 'v = 2.20\n'
	sets f.yaml 'v: 2.20\n' 2.20 'v: 2.20\n'
	sets f.yaml 'v: 2.9\n' 3.0 'v: 3.0\n'
	gives f.yaml 'v: 2.9\nw: 2.9\nt: !A x9\n' 'sub:str /v 9 20 sub:yaml /w 9 20 sub:str /t 9 20' "v: '2.20'\nw: 2.20\nt: !A x20\n"
}

@test "one edit does not write a string here and a guessed number there" {
	local two='2.5 would be a string where there is one, and no string where it is new; use :str or :yaml to give it one type'
	declines f.yaml 'v: x\n---\nw: 1\n' 'put /v 2.5' 2 "put /v: $two"
	gives f.yaml 'v: x\n---\nw: 1\n' 'put:str /v 2.5' "v: '2.5'\n---\nw: 1\nv: '2.5'\n"
	gives f.yaml 'v: x\n---\nv: 1\n' 'put /v 2.5' "v: '2.5'\n---\nv: 2.5\n"
	put d/a.json '{"v": "2.5"}'
	put d/b.json '{}'
	check 'tsvedit -j2 put /v 2.5 --in d' 2 '' "tsvedit: put /v: $two\n"
	holds d/b.json '{}'
	put f.yaml 'a: {v: x}\nb: {}\n'
	check "tsvmerge --set '/*/v=2.5' f.yaml >r" 2 '' "tsvmerge: --set: $two (the options are --set:str and --set:yaml)\n"
}

@test "plain text does not replace a structure, or stand in for one" {
	declines f.yaml 'm: {a: 1}\n' 'set /m x' 2 'f.yaml:1: /m: plain text does not replace a mapping; use :yaml for a structure, or :str for a string'
	declines f.yaml 'l: []\n' "set /l '[a, b]'" 2 "f.yaml:1: /l: '[a, b]' would be a string; use :yaml for a list, or :str for the string"
	declines f.yaml 'a: 1\n' "put /m '{}'" 2 "f.yaml:1: /m: '{}' would be a string; use :yaml for a mapping, or :str for the string"
	gives f.yaml 'm: {a: 1}\nl: []\n' 'set:str /m x set /l y1' 'm: x\nl: y1\n'
}

@test "quotes around a number, an empty text over one, and a comment as YAML are refused" {
	declines f.yaml 'v: x\n' "set /v '\"2.20\"'" 2 'f.yaml:1: /v: the quotes of "2.20" would be part of the value; use :str to keep them, or :yaml for the string between them'
	declines f.yaml 'v: 3\n' "set /v ''" 2 'f.yaml:1: /v: an empty text would replace 3; use :str for an empty string'
	declines f.yaml 'v: 3\n' "set:yaml /v '#0af'" 2 "set:yaml: '#0af' is only a comment in YAML; use :str for that text, or write null"
}

@test "an option is no value without :str" {
	local advice="is an option; if a value is missing before it, write an empty one as '', and to have it as the value, use"
	declines f.yaml 'v: x\n' 'set /v --diff' 2 "'--diff' $advice set:str"
	declines f.yaml 'v: x\n' 'sub /v x --exclude=a' 2 "'--exclude=a' $advice sub:str"
	declines f.yaml 'v: x\n' 'comment /v --help' 2 "'--help' $advice comment:str"
	gives f.yaml 'v: x\nw: --diff\n' 'set:str /v --diff sub /w --diff --different' 'v: --diff\nw: --different\n'
}

@test "a replacement in the manner of yq or sed is refused, and a plain dollar or ampersand is not" {
	declines f.yaml 'v: ab\n' "sub /v '(a)' 'x\$1'" 2 "bad replacement 'x\$1': write \\\\g<1> for the group, or \\\\\$ for a plain \$"
	declines f.yaml 'v: ab\n' "sub /v '(?P<n>a)' '\${n}'" 2 "bad replacement '\${n}': write \\\\g<n> for the group, or \\\\\$ for a plain \$"
	declines f.yaml 'v: ab\n' "sub /v a 'old-&'" 2 "bad replacement 'old-&': write \\\\g<0> for the match, or \\\\& for a plain &"
	gives f.yaml 'v: ab\n' "sub /v '(a)' 'x\\\$1\$2\${HOME}a&b && c\\&'" 'v: x$1$2${HOME}a&b && c&b\n'
}

@test "an expression that is found nowhere matches nothing" {
	declines f.yaml 'v: ab\n' 'sub /v z y' 1 "'/v' matches nothing in which 'z' is found"
	gives f.yaml 'v: ab\n' '--optional sub /v z y' 'v: ab\n'
	gives f.yaml 'v: ab\n' 'sub /v a a' 'v: ab\n'
}

@test "tsvmerge takes strings and structures by --set:str and --set:yaml, in the order given" {
	put f.yaml 'l: [a]\n'
	check 'APP_L=b tsvmerge --env APP f.yaml >r' 2 '' 'tsvmerge: APP_L: /l: plain text does not replace a list; use :yaml for a structure, or :str for a string (the options are --set:str and --set:yaml)\n'
	check "tsvmerge --set /v=1 --set:str /v=2.20 --set:yaml '/l=[1, 2]' --set /l/1=3 f.yaml | tsv2yaml" 0 "l:\n  - 1\n  - 3\nv: '2.20'\n"
}

@test "an assignment or a sed command in one argument is named as the cause" {
	put f.yaml 'v: ab\n'
	check 'tsvedit set /v=1 --in f.yaml >r' 2 '' "tsvedit: set needs PATTERN VALUE before --in, as arguments of their own, not as '/v=1'\n"
	check 'tsvedit sub /v s/a/b/ --in f.yaml >r' 2 '' "tsvedit: sub needs PATTERN REGEX REPLACEMENT before --in, as arguments of their own, not as 's/a/b/'\n"
}

@test "what is written reads back as the meant type in PyYAML, json and tomllib" {
	for property in replaced appended added; do
		check "'$PYTHON' '$SOURCE/tests/property/value_types.py' $property" 0
	done
}
