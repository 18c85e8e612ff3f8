# The pattern language of conftsv-patterns(7), in the programs that take it.
load helpers

# finds PATTERN VALUES: from rows, from the file, from its directory and from a pipe.
finds() {
	local status=1
	[ -z "$2" ] || status=0
	export PATTERN=$1
	check "conf2tsv d | tsvget --values \"\$PATTERN\"" $status "$2"
	check "tsvget --values \"\$PATTERN\" --in d" $status "$2"
	check "tsvget --values \"\$PATTERN\" <d/f.yaml" $status "$2"
}

# refused PATTERN MESSAGE
refused() {
	export PATTERN=$1
	check "tsvget --values \"\$PATTERN\"" 2 '' "tsvget: $2\n"
}

make_hosts() {
	put d/f.yaml 'hosts:\n- {id: a, cores: 2, os: big sur}\n- {id: b, cores: 16, os: "x && y"}\n- {id: c, cores: 16.0, os: "a]/b"}\n'
}

@test "blanks around an operator, a second equals sign and quotes do not count" {
	make_hosts
	finds '/hosts/[os = big sur]/id' 'a\n'
	finds '/hosts/[ os == "big sur" ]/id' 'a\n'
	finds "/hosts/[os != 'big sur']/id" 'b\nc\n'
	finds '/hosts/[os =~ "^big "]/id' 'a\n'
	finds '/hosts/[os !~ ^big]/id' 'b\nc\n'
	finds '/hosts/[os="a]/b"]/id' 'c\n'
	finds '/hosts/[os="x && y"]/id' 'b\n'
	finds '/hosts/["os"=big sur]/id' 'a\n'
}

@test "numbers are compared by value, and several tests must all pass" {
	make_hosts
	finds '/hosts/[cores<16]/id' 'a\n'
	finds '/hosts/[cores <= 16]/id' 'a\nb\nc\n'
	finds '/hosts/[cores>2][id!=b]/id' 'c\n'
	finds '/hosts/[cores>=1.6e1]/id' 'b\nc\n'
	finds '/hosts/[os>0]/id' ''
	put d/f.yaml 'l: [0644, 1_000]\n'
	finds '/l/[.>999]' '1_000\n'
	check "tsvget --values '/l/[.>500]' --in d" 2 '' 'tsvget: d/f.yaml:1: cannot compare with 500: 0644 is 420 in YAML 1.1 and 644 in YAML 1.2\n'
}

@test "an unquoted text equals another spelling of its value, unless both may be versions" {
	put d/f.yaml 'l: [0.001, 30.0, 1.1, 7, True, "30.0"]\nm: [{k: ~, id: a}]\n'
	finds '/l/[.=1e-3]' '0.001\n'
	finds '/l/[.=30]' '30.0\n'
	finds '/l/[.="30"]' ''
	finds '/l/[.=1.10]' ''
	finds '/l/[.=007]' ''
	finds '/l/[.=true]' 'True\n'
	finds '/m/[k=null]/id' 'a\n'
}

@test "two tests in one pair of brackets are refused" {
	advice='seems to join two; for both, write [a=1][b=2] or repeat --where, for either, a=~^(1|2)$, and for this very text, put it in quotes: "x && y"'
	for test in 'a=1 && b=2' 'a="1" || b="2"' 'a>1 && a<3' 'a != 1 and a != 2' 'a!=1,b!=2' 'a!=~x&&b=2'; do
		refused "/[$test]" "the test '$test' $advice"
	done
	refused '/[a && b]' "the test 'a && b' ${advice/text/key}"
}

@test "forms with two meanings, and those of other languages, are refused" {
	refused '/l/[0]' "'/[0]' has two meanings; write /0 for the item, or /[/0] for the children that have such an item"
	check "tsvget --values --where '[a=1]'" 2 '' "tsvget: the test '[a=1]' has two meanings; leave out the brackets to test the document, or write /[a=1] to test its children\n"
	refused '/l[a!==1]' "the test 'a!==1' has one = too many; write = or !=, and a text that starts with = in quotes"
	refused '/l[v>=1.2.3]' "the test 'v>=1.2.3' compares with '1.2.3', which is no plain number; a key with < or > in it needs double quotes"
	refused '/l[?(@.a==1)]' "the test '?(@.a==1)' is in another language; write it as in name=web"
	refused '.l[] | select(.a)' "'.l[] | select(.a)' is no pattern; select items as in /items[name=web]/image, and documents with --where"
}

@test "brackets may follow a name, items count from the end, and jq's paths work" {
	make_hosts
	finds '/hosts[1]/id' 'b\n'
	finds '/hosts[id=c]/cores' '16.0\n'
	finds '/hosts[*]/id' 'a\nb\nc\n'
	finds '/hosts/-1/id' 'c\n'
	finds '/hosts[-3]/id' 'a\n'
	finds '/hosts/-4' ''
	finds '.hosts[].id' 'a\nb\nc\n'
	finds '.hosts[0]["os"]' 'big sur\n'
	finds '/hosts[.id == "b"]/cores' '16\n'
	check 'conf2tsv d | grep -v /1/ | tsvget --values /hosts/-3/id' 0 'a\n'
	check "tsvedit put '/hosts[-1]/id' z put '/new[0]' y --in d && tsvget --values /hosts/2/id /new/0 --in d" 0 'z\ny\n'
}

@test "a key with the very text of a segment is the only match, in the mapping that has it" {
	put d/f.yaml 'm: {ab: 1, l: [2], "l[0]": 3, "a*": 4, "[x]": 5, o: {x: 6}, "*": 7, -1: 8, "T[<U>]": 9}\nn: {ab: 10, l: [11]}\nq: {a: 12, "**": 13}\n.r: 14\nr: 15\n'
	finds '/*/a*' '4\n10\n12\n'
	finds '/*/l[0]' '3\n11\n'
	finds '/m/[x]' '5\n'
	finds '/m/-1' '8\n'
	finds '/m/T[<U>]' '9\n'
	finds '/q/**' '13\n'
	finds '/q/*' '12\n13\n'
	finds '.r' '14\n'
	check "conf2tsv d | tsvget /m | tsvget -v --values '/m/a*' | paste -sd,  -" 0 '1,2,3,5,6,7,8,9\n'
	check "tsvedit set '/*/a*' 0 put '/m/l[0]' 0 --in d && tsvget --values /m/ab /m/l '/m/\"l[0]\"' '/m/\"a*\"' /n/ab --in d" 0 '1\n2\n0\n0\n0\n'
}

@test "a quoted segment is one key, to the letter" {
	put d/f.yaml 'm: {a/b: 1, "*": 2, "~": 3, "q\\"": 4, 5: 5, "a=b": 6}\nl: [x]\n'
	finds '/m/"a/b"' '1\n'
	finds "/m/'a/b'" '1\n'
	finds '/m/"*"' '2\n'
	finds '/m/"~"' '3\n'
	finds '/m/"q\""' '4\n'
	finds '/m/"5"' '5\n'
	finds '/["a=b"=6]/"a/b"' '1\n'
	finds '/l/"0"' ''
	check "tsvmerge --set '/m/\"c=d/e\"=7' d/f.yaml | tsvget '/m/c*' | cut -f4,6" 0 '/m/c=d~1e\t7\n'
}

@test "put refuses a new key whose dots may mean something else" {
	put f.yaml 'tags: {a: 1}\n'
	check 'tsvedit put /tags/k8s.io/role x --in f.yaml' 2 '' "tsvedit: f.yaml:1: /tags: 'k8s.io' is missing; write \"k8s.io/role\" for one key, or \"k8s.io\"/role for a key in a new mapping\ntsvedit: no file was written\n"
	check 'tsvedit put /tags.a x --in f.yaml' 2 '' "tsvedit: f.yaml:1: .: 'tags.a' is missing; write \"tags.a\" for one key, or tags/a for a key in tags\ntsvedit: no file was written\n"
	check "tsvedit put '/tags/\"k8s.io/role\"' x put '/tags/\"b.c\"/d' z put /tags/e.f w --in f.yaml && cat f.yaml" 0 'tags: {a: 1, k8s.io/role: x, b.c: {d: z}, e.f: w}\n'
}

@test "a negated test whose path is nowhere matches nothing, in every program" {
	make_hosts
	cp d/f.yaml before
	message="'/hosts/[cors!=2]' matches nothing: the path 'cors' exists nowhere; the nearest is '/hosts/0/cores'"
	check "tsvedit delete '/hosts/[cors!=2]' --in d" 1 '' "tsvedit: $message\n"
	check "tsvedit --optional delete '/hosts/[cors!=2]' <d/f.yaml" 1 '' "tsvedit: $message\n"
	check "conf2tsv d | tsvedit delete '/hosts/[cors!=2]' | tail -n1 | cut -f5-" 0 "error\t$message\n" "tsvedit: $message\n"
	check "tsvget --values '/hosts/[cors!=2]' --in d" 1 '' "tsvget: $message\n"
	check "tsvget '/hosts/[cors!=2]' --in d | cut -f5-" 0 "error\t$message\n" "tsvget: $message\n"
	check "tsvmerge --set:str '/hosts/[cors!=2]=x' d/f.yaml >rows" 2 '' "tsvmerge: --set: $message\n"
	check "tsvedit --where 'host!=~x' delete . --in d" 1 '' "tsvedit: --where 'host!=~x' matches nothing: the path 'host' exists nowhere; the nearest is '/hosts'\n"
	check "ruleapply --name-field id --records '/hosts/[cors!=2]' --override-dims .:d d >rows" 1 '' "ruleapply: $message\n"
	check 'tail -n1 rows | cut -f5-' 0 "error\t$message\n"
	check 'cmp before d/f.yaml' 0
}

@test "the path of a negated test may be in any file, also in one that has no match" {
	put d/a.yaml 'size: 1\n'
	put d/b.yaml 'size: 2\n'
	put d/c.yaml 'stage: prod\n'
	check 'tsvget --values --where stage!=prod /size --in d' 0 '1\n2\n'
	check 'conf2tsv d | tsvget --values --where stage!=prod /size' 0 '1\n2\n'
	check 'tsvedit --where stage!=prod set /size 0 --in d && cat d/a.yaml' 0 'size: 0\n'
}

@test "a test for absence needs no such path, nor does a negated test that nothing reaches" {
	make_hosts
	finds '/hosts/[!disk]/id' 'a\nb\nc\n'
	check "tsvedit --optional delete '/users/[id!=a]' --in d" 0
	check "tsvget --values '/users/[id!=a]' /hosts/0/id --in d" 0 'a\n'
}

@test "on a terminal, tsvget names the nearest path" {
	command -v python3 >/dev/null || skip 'needs python3'
	make_hosts
	put tty.py 'import os, sys, subprocess\nm, s = os.openpty()\nsubprocess.run(sys.argv[1], shell=True, stderr=s)\nos.write(s, b"$")\nout = b""\nwhile not out.endswith(b"$"):\n    out += os.read(m, 999)\nprint(out[:-1].decode().strip())\n'
	for command in 'tsvget /hosts/0/cors --in d' 'conf2tsv d | tsvget /hosts/0/cors' 'tsvget /hosts/0/cors <d/f.yaml'; do
		check "python3 -I tty.py '$command'" 0 "tsvget: '/hosts/0/cors' matches nothing; the nearest is '/hosts/0/cores'\n"
	done
}

@test "nested searches at any depth end" {
	put d/f.yaml "$(repeat 250 '{a: ')1$(repeat 250 '}')\n"
	finds '/**/[**/[**/[**/[**/[**/[**/[**/b]]]]]]]' ''
	finds '/**/[**/[**/[**/[**/[**/[**/[**/a]]]]]]]' '1\n'
}

@test "a key is found among many in each of its spellings" {
	{ seq -f 'k%g: 0' 40; printf '7: a\n"7": b\ntrue: c\nl: [%s]\n' "$(seq -s, 0 40)"; } >many
	put d/f.yaml "$(cat many)\n"
	finds '/[.=a]' 'a\n'
	check 'tsvedit set /7 z set /true z set /~:k9 1 set /l/33 0 --in d && tsvget --values /7 /true /k9 /l/33 --in d' 0 '1\nz\nz\nz\n0\n'
}

@test "eqnorm --under takes quoted keys, and refuses tests" {
	put f.yaml 'a/b: {value: x+y}\nc: {value: x+y}\n'
	check "eqnorm --changed --under '/\"a/b\"' f.yaml | cut -f4" 0 '/a~1b/value\n'
	check "eqnorm --check --under '/[k=1]' f.yaml" 2 '' "eqnorm: '/[k=1]' cannot be used here, as each row is seen alone; select the rows with tsvget first, or put a key in double quotes\n"
}
