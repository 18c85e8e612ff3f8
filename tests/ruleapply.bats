load helpers

# apply RECORDS OPTIONS RESULT [STDERR]: in place, and as a copy with the same data.
apply() {
	put f.yaml "$1"
	yaml2tsv f.yaml >r
	check "ruleapply $2 r >all" 0 '' "${4-}"
	check "ruleapply $2 --changed r | tsvpatch" 0 '' "${4-}"
	holds f.yaml "$3"
	check 'tsv2yaml all | yaml2tsv >copy && yaml2tsv f.yaml | tsvdiff copy -' 0
	put f.yaml "$1"
	check 'tsvpatch all' 0
	holds f.yaml "$3"
}

@test "the first matching rule replaces the field or adds it" {
	put rules.yaml 'overrides:\n- {match: "^w", dims: file}\n'
	apply '- name: wq # c\n  dims: old\n- name: wk\n- name: b\n' "--override-config rules.yaml --override-dims ' q : x:y '" '- name: wq # c\n  dims: x:y\n- name: wk\n  dims: file\n- name: b\n'
}

@test "rules for both sides come first, and those that never fire are named" {
	apply 'name: a\n' '--side target --override-target-dims a:t --override-baseline-dims a:b --override-dims a:both --override-dims z:z' 'name: a\ndims: both\n' "ruleapply: --override-dims 'z:z': the rule never fired: unmatched\nruleapply: --override-target-dims 'a:t': the rule never fired: shadowed by --override-dims 'a:both'\n"
	check 'ruleapply --strict --changed --override-dims z:z r' 1 "--override-dims 'z:z'\t0\t0\t.\terror\tthe rule never fired: unmatched\n" "ruleapply: --override-dims 'z:z': the rule never fired: unmatched\n"
}

@test "a colon inside the pattern's brackets does not end it" {
	apply 'name: a:b\n' "--override-dims '(?:a)[]:]b:d'" 'name: a:b\ndims: d\n'
}

@test "without --side a record's own side counts, and an unknown one is an error" {
	apply '- {name: a, side: target}\n- {name: a, side: baseline}\n' '--override-target-dims a:t' '- {name: a, side: target, dims: t}\n- {name: a, side: baseline}\n'
	row /name str a 3 | check 'ruleapply --explain --override-target-dims a:t' 2 '' "ruleapply: f.yaml:3: the side of 'a' is not known: give --side, or the record a side field; it matches a rule for target only, --override-target-dims 'a:t'\n"
}

@test "set replaces fields with typed scalars and whole structures" {
	put rules.yaml 'overrides:\n- match: ^api\n  set: {n: 2, tag: "2", limits: {cpu: [1]}}\n'
	apply 's:\n  api:\n    n: 1\n    limits:\n      mem: 4\n  db: {n: 1}\n' "--records '/s/*' --override-config rules.yaml" "s:\n  api:\n    n: 2\n    limits:\n      cpu:\n        - 1\n    tag: '2'\n  db: {n: 1}\n"
	check "yaml2tsv f.yaml | ruleapply --changed --records '/s/*' --override-config rules.yaml" 0
}

@test "--name-field and file narrow the rules, and --explain names the winner" {
	put rules.yaml 'overrides:\n- {match: a, file: ^g, dims: g}\n- {match: a, dims: any}\n'
	{ row /id str a 1 && row /w/id str a 2 g.yaml && row /x/id str b 3 g.yaml; } |
		check 'ruleapply --name-field id --override-config rules.yaml --explain' 0 'f.yaml:1: .: a: rules.yaml:3\ng.yaml:2: /w: a: rules.yaml:2\ng.yaml:3: /x: b: no rule\n'
}

@test "merge changes the keys that it names, and replaces lists" {
	put rules.yaml 'overrides:\n- {match: oven, dims: d, merge: {heat: {top: 200, fan: 1}, args: [q]}}\n'
	apply 'name: oven\nheat: {top: 180, low: 90}\nargs: [a, b]\n' '--override-config rules.yaml' 'name: oven\nheat: {top: 200, low: 90, fan: 1}\nargs: [q]\ndims: d\n'
}

@test "records lie inside one another only with --records" {
	apply '- name: q\n  info: {name: tp}\n' '--override-dims .:d' '- name: q\n  info: {name: tp}\n  dims: d\n'
	put rules.yaml 'overrides:\n- {match: q, merge: {info: {k: 1}}}\n- {match: tp, dims: d}\n'
	apply '- name: q\n  info: {name: tp}\n' "--records '/**/[name]' --override-config rules.yaml" '- name: q\n  info: {name: tp, dims: d, k: 1}\n'
}

@test "tests narrow the records and the documents" {
	apply 'k: 1\nl: [{name: a}, {name: b, big: 1}]\n---\nk: 2\nl: [{name: b, big: 1}]\n' "--where /k=1 --records '/l/[big]' --override-dims .:d" \
		'k: 1\nl: [{name: a}, {name: b, big: 1, dims: d}]\n---\nk: 2\nl: [{name: b, big: 1}]\n'
}

@test "with --strict, a rule that never fired stops the write" {
	put f.yaml 'name: q\n'
	check 'ruleapply --strict --override-dims q:a --override-dims typo:b f.yaml 2>err | tsvpatch 2>err' 2
	holds f.yaml 'name: q\n'
}

@test "a field that the rows did not show, or that has changed since, is not overwritten" {
	put f.yaml 'name: q\ndims: mine\n'
	check 'yaml2tsv f.yaml | grep name | ruleapply --override-dims q:a | tsvpatch 2>err; cat f.yaml' 0 'name: q\ndims: mine\n'
	ruleapply --override-dims q:a f.yaml >r
	put f.yaml 'name: q\ndims: newer\n'
	check 'tsvpatch r 2>err' 2
	holds f.yaml 'name: q\ndims: newer\n'
}

bad_rule() {
	put rules.yaml "overrides:\n- {match: a, dims: b}\n- {$1}\n"
	check 'ruleapply --explain --override-config rules.yaml no-rows' 2 '' "ruleapply: rules.yaml:3: $2\n"
}

@test "rule files are strict, and checked before the first row" {
	bad_rule 'match: a, dim: b' "unknown key 'dim' in a rule; the nearest is 'dims'"
	bad_rule 'match: a, match: b' "duplicate key 'match'; remove one of the two"
	bad_rule 'match: a' 'the rule needs dims, or a field in set or merge'
	bad_rule 'dims: a' 'the rule needs match'
	bad_rule 'match: a, dims: 4' 'dims must be text; put it in quotes'
	bad_rule 'match: a, dims: b, set: {dims: c}' 'dims is given twice: here and in set'
	bad_rule 'match: a, set: {k: 1}, merge: {k: 2}' 'k is both set and merged'
	bad_rule 'match: a, dims: b, side: up' "side is 'up', and must be one of both, baseline, target"
	check ': >rules.yaml; ruleapply --override-config rules.yaml </dev/null' 0
}

@test "a pattern that Python would refuse, or PCRE2 cannot express, is refused by name" {
	bad_rule "dims: b, match: 'a\\\\K'" "bad regular expression 'a\\\\K': Python's re has no escape \\\\K"
	bad_rule "dims: b, match: '(*ANY)'" "bad regular expression '(*ANY)': nothing to repeat"
	bad_rule "dims: b, match: '\\\\N{DASH}'" "bad regular expression '\\\\N{DASH}': PCRE2 cannot express \\\\N{name}; write \\\\uXXXX"
}

@test "a match after a leading lookahead is found" {
	apply 'name: a\n' "--override-dims '(?=a)b?a:d'" 'name: a\ndims: d\n'
	apply 'name: aa\n' "--override-dims 'a+(?:b)?+a:d'" 'name: aa\ndims: d\n'
}

@test "a named reference ignores case under (?ai) too" {
	apply 'name: aA\n' "--override-dims '(?ai)(?P<n>a)(?P=n):d'" 'name: aA\ndims: d\n'
}

@test "a long name matches, and endless backtracking is trouble" {
	row /name str "$(repeat 100000 ab)" | check "ruleapply --changed --override-dims '^(a|b)*$:d' | cut -f6" 0 'd\n'
	name=$(repeat 40 a)!
	row /name str "$name" | check "ruleapply --explain --override-dims '^(a|aa)+$:d'" 2 '' "ruleapply: --override-dims '^(a|aa)+\$:d': cannot tell whether '^(a|aa)+\$' matches '$name': match limit exceeded\n"
}

@test "among many rules the first that matches wins, whatever text each of them needs" {
	{
		echo overrides:
		for i in $(seq 199 -1 1); do
			[ "$i" -ne 9 ] || echo '- {match: "^.$", dims: short}'
			echo "- {match: 'n$i', dims: d$i}"
		done
	} >rules.yaml
	{ seq -f '- name: n%g' 199 && printf -- '- name: %s\n' x n70n130 other; } >f.yaml
	{ seq -f d%g 199 && printf '%s\n' short d130; } >expected
	check 'ruleapply --changed --override-config rules.yaml f.yaml | cut -f6 | cmp - expected' 0
}
