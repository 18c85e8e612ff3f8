load helpers

TOO_DEEP='nested deeper than the limit of 256 levels'

nested() {
	printf '%s1%s\n' "$(repeat "$1" '[')" "$(repeat "$1" ']')"
}

# Every program that reads YAML refuses f.yaml in the same words.
refused_by_all() {
	check 'yaml2tsv f.yaml >rows' 2 '' "yaml2tsv: f.yaml$1\n"
	check 'enumq -f f.yaml keys' 2 '' "enumq: f.yaml$1\n"
	check 'confcheck -q f.yaml' 2 '' "confcheck: f.yaml$1\n"
	check 'ruleapply --explain --override-config f.yaml' 2 '' "ruleapply: f.yaml$1\n"
	check 'descmerge --explain --docs f.yaml' 2 '' "descmerge: f.yaml$1\n"
	row /a int 1 | check tsvpatch 2 '' "tsvpatch: f.yaml$1\ntsvpatch: no file was written\n"
}

@test "256 levels go through every stage" {
	nested 256 >f.yaml
	echo "a = $(nested 255)" >f.toml
	check 'yaml2tsv f.yaml | sed "s/1$/2/" | ruleapply | tsvpatch && yaml2tsv f.yaml | tsv2yaml -o g.yaml' 0
	check 'yaml2tsv g.yaml | cut -f4,6' 0 "$(repeat 256 /0)\t2\n"
	check 'toml2tsv f.toml | cut -f4' 0 "/a$(repeat 255 /0)\n"
}

@test "deeper documents are refused, through aliases too" {
	nested 257 >f.yaml
	refused_by_all ":1: $TOO_DEEP"
	nested 1000000 >f.yaml
	refused_by_all ":1: $TOO_DEEP"
	printf -- '- &a %s\n- [*a]\n' "$(nested 255)" >f.yaml
	refused_by_all ":2: $TOO_DEEP"
}

@test "deeper TOML is refused, however it nests" {
	for text in "a = $(nested 256)" "a = $(nested 99999)" "$(repeat 99999 a.)a = 1" "[$(repeat 99999 a.)a]" \
		"a = $(repeat 200 "{$(repeat 200 a.)a = ")"; do
		echo "$text" >f.toml
		check 'toml2tsv f.toml >rows' 2 '' "toml2tsv: f.toml:1: $TOO_DEEP\n"
	done
}

@test "deeper paths, patterns and expressions are refused" {
	message='a path is deeper than the limit of 256 levels'
	row "$(repeat 257 /a)" int 1 >r
	check 'tsv2yaml r' 2 '' "tsv2yaml: r:1: $message\n"
	check "tsvget --values $(repeat 257 /a) </dev/null" 2 '' "tsvget: $message\n"
	for opening in '(' - 'f(' 'not ' 'a**'; do
		row /value str "$(repeat 99999 "$opening")a" 1 | check 'eqnorm --under . --check 2>err' 1
		check 'head -n 1 err' 0 "eqnorm: f.yaml:1: /value: malformed equation: $TOO_DEEP\n"
	done
}

@test "aliases that would add too much are refused before they are expanded" {
	message='goes past the limit on what aliases may add to a file: 5 million rows or 1 GiB'
	awk 'BEGIN { print "- &a0 []"; for (i = 0; i < 99; i++) printf "- &a%d [*a%d, *a%d]\n", i + 1, i, i }' >f.yaml
	refused_by_all ":23: the alias *a21 $message"
	echo "[&a $(repeat 1000000 x)$(repeat 2000 ', *a')]" >f.yaml
	refused_by_all ":1: the alias *a $message"
}

@test "a file past 2 GiB is refused unread" {
	truncate -s 2049M f.yaml
	refused_by_all ': larger than the limit of 2 GiB for one file; split it'
	check 'toml2tsv f.yaml >rows' 2 '' 'toml2tsv: f.yaml: larger than the limit of 2 GiB for one file; split it\n'
}

@test "equations and scalars have no limit of their own" {
	row /value str "SUM(x$(repeat 200000 '*2'))$(repeat 200000 ' if a else b')" >r
	row /value str "$(repeat 200000 '2 * ')SUM(x)$(repeat 200000 ' if a else b')" >expected
	check 'eqnorm --under . r | cmp - expected' 0
	check 'tsv2yaml r | yaml2tsv | cut -f6 >back && cut -f6 r | cmp - back' 0
}

@test "a reader's memory follows the largest file, not the number of files" {
	skip_if_sanitized
	echo "a: $(repeat 400000 0123456789.)" >f.yaml
	check 'ulimit -v 70000; yes f.yaml | head -n 40 | MALLOC_ARENA_MAX=1 yaml2tsv -j2 --files-from - | wc -l' 0 '40\n'
}

@test "the streaming filters need little memory for many rows" {
	skip_if_sanitized
	awk 'BEGIN { for (i = 0; i < 400000; i++) printf "f\t0\t1\t/Panel Config/m%d/avg\tstr\tAVG((c%d))\n", i, i }' >r
	check 'ulimit -v 16000; eqnorm r | eqnorm --names | tsvget /\* | wc -l; eqnorm --lint r' 0 '400000\n'
}

@test "long keys are not held once for each value below them" {
	skip_if_sanitized
	key=$(repeat 1000 k)
	echo "$(repeat 100 "{\"$key\":")[$(repeat 1199 '[1],')[1]]$(repeat 100 '}')" >old.json
	tr 1 2 <old.json >new.json
	cp old.json f.json
	export MALLOC_ARENA_MAX=1
	check 'json2tsv f.json | tsvedit sub "/**" 1 2 | (ulimit -v 90000 && tsvpatch) && cmp f.json new.json' 0
	check 'ulimit -v 90000; tsvedit sub "/**" 2 1 --in f.json && cmp f.json old.json' 0
	check 'ulimit -v 90000; tsvget --values "/**/[0=1]" --in f.json | wc -l' 0 '1200\n'
	check 'json2tsv f.json | (ulimit -v 90000 && tsvget "/k*") | cksum' 0 "$(json2tsv f.json | cksum)\n"
	check 'ulimit -v 90000; tsvdiff old.json new.json | wc -l' 0 '1200\n'
}

@test "an edit of one value makes no nodes for the rest of the document" {
	skip_if_sanitized
	awk 'BEGIN { printf "{\"a\":1,\"b\":["; for (i = 0; i < 1000000; i++) printf "0,"; print "0]}" }' >f.json
	sed 's/"a":1/"a":2/' f.json >expected
	check 'ulimit -v 120000; tsvedit -j1 set /a 2 --in f.json && cmp f.json expected' 0
}

@test "a long stream in which every document changes is written exactly" {
	documents() { awk -v text="$1" 'BEGIN { for (i = 0; i < 3000; i++) printf text, i, 0 }'; }
	documents '# above\n---\nn: %d # own\npad: x%0900d\nl:\n  - a\n' >f.yaml
	documents '# above\n---\nn: %d # own\npad: x%0900d\nl:\n  - a\n  - b\n' >expected
	check 'tsvedit append /l b --in f.yaml && cmp f.yaml expected' 0
	documents '---\nn: %d\npad: x%0900d\n' >f.yaml
	documents '---\nn: %d\npad: x%0900d\nz: 1\n' >expected
	check 'tsvedit put /z 1 --in f.yaml && cmp f.yaml expected' 0
	documents '{"n":%d,"pad":"%0900d"}\n' >f.jsonl
	awk 'BEGIN { for (i = 0; i < 3000; i++) print 7 }' >expected
	check 'tsvedit set:yaml . 7 --in f.jsonl && cmp f.jsonl expected' 0
}
