load helpers

# sides SUFFIX BASE OURS THEIRS
sides() {
	suffix=$1
	put "base.$1" "$2"
	put "ours.$1" "$3"
	put "theirs.$1" "$4"
}

# gives RESULT [OPTIONS]
gives() {
	check "confmerge3 ${2-} ours.$suffix base.$suffix theirs.$suffix" 0
	holds "ours.$suffix" "$1"
}

# conflicts RESULT WHERE...; in the result, <, = and > on a line of their own stand for the markers.
conflicts() {
	local result=$1 messages=
	shift
	for where; do messages+="confmerge3: ours.$suffix: conflict $where\n"; done
	check "confmerge3 --marker-size 1 ours.$suffix base.$suffix theirs.$suffix" 1 '' "$messages"
	sed -E 's/^(<) ours$|^(>) theirs$/\1\2/' "ours.$suffix" >marked
	holds marked "$result"
}

holds_for() {
	check "'$PYTHON' '$SOURCE/tests/property/merges.py' $1" 0
}

@test "their values arrive with their quotes and comments, and their keys without new quotes" {
	sides yaml 'cpu: 1\nram: 1\ntag: a\n' 'cpu: 4\nram: 1  # in GB\ntag: a\n' "cpu: 1\nram: 8\ntag: 'a'\non: yes  # new\n"
	gives "cpu: 4\nram: 8  # in GB\ntag: 'a'\non: yes  # new\n"
}

@test "their text is indented to fit" {
	sides yaml 'job:\n  id: 1\n  run: x\n' 'job:\n    id: 2\n    run: x\n' 'job:\n  id: 1\n  # two steps\n  run: |\n    x\n    y\n'
	gives 'job:\n    id: 2\n    # two steps\n    run: |\n      x\n      y\n'
}

@test "their new indentation or line breaks hold for our changes too" {
	sides json '{\n  "a": {\n    "b": 1\n  }\n}\n' '{\n  "a": {\n    "b": 2\n  }\n}\n' '{\n\t"a": {\n\t\t"b": 1\n\t}\n}\n'
	gives '{\n\t"a": {\n\t\t"b": 2\n\t}\n}\n'
	sides yaml 'a: 1\n' 'a: 1\nb: 1\n' 'a: 1\r\nc: 1\r\n'
	gives 'a: 1\r\nb: 1\r\nc: 1\r\n'
}

@test "comments find a place when one side has a mapping on one line" {
	sides yaml 'm: {a: 1, b: 1}\n' 'm: {a: 2, b: 1}\n' 'm:\n  a: 1  # one\n  # two\n  b: 2\n'
	gives 'm:\n  a: 2  # one\n  # two\n  b: 2\n'
}

@test "comment blocks that belong to no entry are merged by lines" {
	sides yaml '# Values\n\nlimits: {}\n  # cpu: 1\n\n## Network\n\nport: 80\n' \
		'# Values\n\nlimits:\n  cpu: 5\n\n## Network\n\nhost: h\nport: 81\n' \
		'# Chart values\n\nlimits: {}\n  # cpu: 1\n\n## Network\n## See the docs\n\nport: 80\n# tls: true\n'
	gives '# Chart values\n\nlimits:\n  cpu: 5\n\n## Network\n## See the docs\n\nhost: h\nport: 81\n# tls: true\n'
}

@test "a comment that both have reworded is a conflict, and so is a new one on a removed entry" {
	sides yaml 'a: 1\n# old\nb: 1\n' 'a: 2\n# mine\nb: 1\n' 'a: 1\n# yours\nb: 2\n'
	conflicts 'a: 2\n<\n# mine\n=\n# yours\n>\nb: 2\n' 'at /b'
	sides toml 'a = 1\nb = 1\n' 'a = 2\n' 'a = 1\nb = 1  # needed\n'
	conflicts 'a = 2\n<\n=\nb = 1  # needed\n>\n' 'at /b'
}

@test "an edit follows a renamed table, and both new tables stay" {
	sides toml '[web]\nport = 1\n' '[http]\nport = 1\n\n[log]\nto = 1\n' '[web]  # public\nport = 2\n\n# Redis\n[cache]\nmb = 1\n'
	gives '[http]  # public\nport = 2\n\n[log]\nto = 1\n\n# Redis\n[cache]\nmb = 1\n'
}

@test "an edit does not follow what only looks like a rename" {
	sides yaml 'arm: {v: 1, os: linux, dev: true}\nppc: {v: 1, os: aix}\n' 'x64: {v: 2, os: linux, dev: true}\n' \
		'arm: {v: 1, os: linux, dev: false}\nppc: {v: 1, os: aix}\n'
	conflicts 'x64: {v: 2, os: linux, dev: true}\n<\n=\narm: {v: 1, os: linux, dev: false}\n>\n' 'at /arm'
}

@test "two new names for a key, and a new name that the other side has added, are conflicts" {
	sides yaml 'a:\n  v: 1\n' 'b:\n  v: 1\n' 'c:\n  v: 1\n'
	conflicts '<\nb:\n=\nc:\n>\n  v: 1\n' 'at /b'
	sides yaml 'a:\n  v: 1\n' 'b:\n  v: 1\n' 'a:\n  v: 1\nb:\n  v: 2\n'
	conflicts 'b:\n<\n  v: 1\n=\n  v: 2\n>\n' 'at /b'
}

@test "steps without names pair by their content" {
	sides yaml '- run: make all\n- run: make test\n' '- run: make all\n- run: make test\n  if: x\n' \
		'- uses: cache\n- run: make all\n- run: make test -j2\n'
	gives '- uses: cache\n- run: make all\n- run: make test -j2\n  if: x\n'
}

@test "two versions of one package stay apart" {
	package() { printf '[[package]]\\nname = "syn"\\nversion = "%s"\\nsum = "%s"\\n' "$@"; }
	sides toml "$(package 1.0.1 a)$(package 2.0.1 b)" "$(package 1.0.1 c)$(package 2.0.1 b)" "$(package 2.0.1 d)"
	conflicts "[[package]]\nname = \"syn\"\n<\nversion = \"1.0.1\"\nsum = \"c\"\n[[package]]\nname = \"syn\"\n=\n>\nversion = \"2.0.1\"\nsum = \"d\"\n" 'at /package/0'
}

@test "an item that has become two does not simply join the other side's edit" {
	sides yaml '- old\n- z\n' '- one\n- two\n- z\n' '- new\n- z\n'
	conflicts '<\n- one\n- two\n=\n- new\n>\n- z\n' 'at /0' 'at /1' 'at /0'
}

@test "what both add to a list appears once, but options keep their values" {
	sides yaml 'l: [a, b]\n' 'l: [x, a, b, y]\n' 'l: [a, b, x, y, z]\n'
	gives 'l: [x, a, b, y, z]\n'
	sides yaml 'l: [run]\n' 'l: [run, --set, a, --tls, on]\n' 'l: [run, --set, b, --log, on]\n'
	gives 'l: [run, --set, a, --tls, on, --set, b, --log, on]\n'
}

@test "one new name with two values is a conflict, and --key says what a name is" {
	sides yaml '- {name: a}\n' '- {name: b, v: 1}\n- {name: a}\n' '- {name: a}\n- {name: b, v: 2}\n'
	conflicts '<\n- {name: b, v: 1}\n=\n- {name: b, v: 2}\n>\n- {name: a}\n' 'at /0'
	sides yaml '- {p: 1}\n' '- {p: 1}\n- {name: dns, p: 53, by: tcp}\n' '- {p: 1}\n- {name: dns, p: 53, by: udp}\n'
	gives '- {p: 1}\n- {name: dns, p: 53, by: tcp}\n- {name: dns, p: 53, by: udp}\n' '--key p,by'
}

@test "the documents of a stream merge like items" {
	sides yaml 'kind: Job\nn: 1\n' 'kind: Job\nn: 1\n---\nkind: Role\n' '# first\nkind: Pod\n---\nkind: Job\nn: 2\n---\nkind: Secret\n'
	gives '# first\nkind: Pod\n---\nkind: Job\nn: 2\n---\nkind: Role\n---\nkind: Secret\n'
	sides yaml 'a: 1\n---\nb: 1\n' 'a: 1\n---\nb: 2\n' 'a: 1\n---\nb: 3\n'
	conflicts 'a: 1\n---\n<\nb: 2\n=\nb: 3\n>\n' 'at /b in document 1'
}

@test "the lines of a block scalar are merged, and only the disputed ones conflict" {
	sides yaml 'sh: |\n  a\n  b\n  c\n  d\n  e\nn: 1\n' 'sh: |\n  A\n  b\n  c\n  d\n  e\nn: 2\n' 'sh: |\n  a\n  b\n  c\n  d\n  E\nn: 1\n'
	gives 'sh: |\n  A\n  b\n  c\n  d\n  E\nn: 2\n'
	sides yaml 'sh: |\n  a\n  b\n  c\n  d\n  e\n' 'sh: |\n  A\n  b\n  c\n  d\n  E\n' 'sh: |\n  a\n  b\n  C\n  d\n  F\n'
	conflicts 'sh: |\n  A\n  b\n  C\n  d\n<\n  E\n=\n  F\n>\n' 'at /sh'
}

@test "anchors, aliases and merge keys stay as they are written" {
	sides yaml 'd: &d\n  a: 1\n  b: 1\nx: *d\ny:\n  c: 1\n' 'd: &d\n  a: 2\n  b: 1\nx: *d\ny:\n  c: 2\n' 'd: &d\n  a: 1\n  b: 2\nx: *d\ny:\n  c: 1\n  e: &e 1\nz: *e\n'
	gives 'd: &d\n  a: 2\n  b: 2\nx: *d\ny:\n  c: 2\n  e: &e 1\nz: *e\n'
	sides yaml 'd: &d {a: 1}\nx:\n  b: 1\n' 'd: &d {a: 1}\nx:\n  b: 2\n' 'd: &d {a: 1}\nx:\n  <<: *d\n  b: 1\n'
	gives 'd: &d {a: 1}\nx:\n  <<: *d\n  b: 2\n'
}

@test "a new alias of an anchor that the other side has changed is a conflict" {
	local doubt='at /y: one side uses an anchor that the other has changed'
	sides yaml 'd: &d\n  a: 1\nm: 1\nx: 1\n' 'd: &d\n  a: 2\nm: 1\nx: 1\n' 'd: &d\n  a: 1\nm: 1\nx: 2\ny: *d\n'
	conflicts 'd: &d\n  a: 2\nm: 1\nx: 2\n<\ny:\n  a: 1\n=\ny: *d\n>\n' "$doubt"
	sides yaml 'd: &d\n  a: 1\nm: 1\nx: 1\n' 'd: &d\n  a: 1\nm: 1\nx: 2\ny: *d\n' 'd: &d\n  a: 2\nm: 1\nx: 1\n'
	conflicts 'd: &d\n  a: 2\nm: 1\nx: 2\n<\ny:\n  a: 1\n=\ny: *d\n>\n' "$doubt"
}

@test "a conflict in JSON takes along the comma that depends on it" {
	sides json '{\n  "a": 1,\n  "b": 1\n}\n' '{\n  "a": 2\n}\n' '{\n  "a": 1,\n  "b": 2\n}\n'
	conflicts '{\n<\n  "a": 2\n=\n  "a": 2,\n  "b": 2\n>\n}\n' 'at /b'
}

@test "git's bytes are used if they are right, and not if they repeat a key" {
	sides yaml 'a:   1\nm: 1\nz: 1\n' 'a:   2\nm: 1\nz: 1\n' 'a:   1\nm: 1\nz: 1\n...\n'
	gives 'a:   2\nm: 1\nz: 1\n...\n'
	sides json '{\n"a": 1,\n"m": 1,\n"z": 1\n}\n' '{\n"k": 1,\n"a": 1,\n"m": 1,\n"z": 1\n}\n' '{\n"a": 1,\n"m": 1,\n"k": 1,\n"z": 1\n}\n'
	gives '{\n"k": 1,\n"a": 1,\n"m": 1,\n"z": 1\n}\n'
}

@test "two new files are merged key by key, and an emptied file conflicts with an edit" {
	sides json '' '{"a": 1, "b": 1}\n' '{"a": 1, "c": 1}\n'
	gives '{"a": 1, "b": 1, "c": 1}\n'
	sides yaml 'a: 1\n' '' 'a: 2\n'
	conflicts '<\n=\na: 2\n>\n' 'at .'
}

@test "a file that does not parse is merged by lines, and a conflict says why" {
	sides json '{\n"a": 1,\n"m": 1,\n"z": 1\n' '{\n"a": 2,\n"m": 1,\n"z": 1\n' '{\n"a": 1,\n"m": 1,\n"z": 2\n'
	gives '{\n"a": 2,\n"m": 1,\n"z": 2\n'
	sides yaml 'a: 1\n' 'a: 2\n' 'a: 3\na: 4\n'
	conflicts '<\na: 2\n=\na: 3\na: 4\n>\n' "in the merge by lines, as theirs does not parse: line 2: duplicate key 'a'; remove one of the two"
}

@test "--label tells the format and names the file, and --stdout leaves ours alone" {
	sides tmp 'a = 1\nb = 1\n' 'a = 2\nb = 1\n' 'a = 1\nb = 2\n'
	check 'confmerge3 --stdout --label x.toml ours.tmp base.tmp theirs.tmp' 0 'a = 2\nb = 2\n'
	put theirs.tmp 'a = 3\nb = 1\n'
	check 'confmerge3 --stdout --label x.toml ours.tmp base.tmp theirs.tmp' 1 \
		'<<<<<<< ours\na = 2\n=======\na = 3\n>>>>>>> theirs\nb = 1\n' 'confmerge3: x.toml: conflict at /a\n'
	holds ours.tmp 'a = 2\nb = 1\n'
}

@test "pipes and UTF-16 are merged too, and no temporary file is left" {
	mkdir tmp
	sides yaml 'a: 1\nb: 1\n' 'a: 2\nb: 1\n' 'a: 1\nb: 2\n'
	check 'cat ours.yaml | TMPDIR=tmp confmerge3 - base.yaml theirs.yaml' 0 'a: 2\nb: 2\n'
	check 'ls -A tmp' 0
	sides json '\xff\xfe[\0001\0]\0' '\xff\xfe[\0000\0,\0001\0]\0' '\xff\xfe[\0001\0,\0002\0]\0'
	gives '\xff\xfe[\0000\0,\0001\0,\0002\0]\0'
}

@test "trouble leaves ours alone" {
	sides yaml 'a: 1\nb: 1\n' 'a: 2\nb: 1\n' 'a: 1\nb: 2\n'
	check 'confmerge3 ours.yaml base.yaml none.yaml' 2 '' 'confmerge3: none.yaml: cannot read: No such file or directory\n'
	check 'confmerge3 ours.yaml base.yaml t.json' 2 '' 'confmerge3: ours.yaml and t.json have different formats\n'
	check 'confmerge3 --marker-size 0 ours.yaml base.yaml theirs.yaml' 2 '' \
		"confmerge3: --marker-size takes a number from 1 to 1000; see 'confmerge3 --help'\n"
	holds ours.yaml 'a: 2\nb: 1\n'
}

@test "a git that is missing or fails is trouble" {
	skip_if_emulated
	sides yaml 'a: 1\nb: 1\n' 'a: 2\nb: 1\n' 'a: 1\nb: 2\n'
	put bin/git '#!/bin/sh\nexit 1\n'
	chmod +x bin/git
	check "PATH='$BUILD/bin:bin' confmerge3 ours.yaml base.yaml theirs.yaml" 2 '' \
		'confmerge3: ours.yaml: git merge-file could not merge it\n'
	check "PATH='$BUILD/bin' confmerge3 ours.yaml base.yaml theirs.yaml" 2 '' \
		'confmerge3: ours.yaml: cannot run git: No such file or directory\n'
	holds ours.yaml 'a: 2\nb: 1\n'
}

@test "a merge with an unchanged side gives the other side's bytes" {
	holds_for unchanged
}

@test "edits of different keys merge cleanly, to a plain model's data and comments" {
	holds_for different-keys
}

@test "swapping the sides gives the same data, no new comment is lost, and any choice is valid" {
	holds_for swapped
}

# lock_file FORMAT CHANGES: some thousand packages. awk's CHANGES may set v, w or more for package i.
lock_file() {
	awk -v format="$1" 'function put(name) {
		if (format == "toml") printf "[[package]]\nname = \"%s\"\nv = %d\nw = %d\n\n", name, v, w
		if (format == "yaml") printf "  %s:\n    v: %d\n    w: %d\n", name, v, w
		if (format == "json") printf "  \"%s\": {\n    \"v\": %d,\n    \"w\": %d\n  },\n", name, v, w
	}
	BEGIN {
		print format == "toml" ? "" : format == "yaml" ? "packages:" : "{"
		for (i = 0; i < 12000; i++) {
			v = w = 1; more = ""
			'"$2"'
			put("package" i)
			if (more) put(more)
		}
		if (format == "json") print "  \"end\": 1\n}"
	}'
}

@test "a long file merges as a short one does, whether or not git can merge it" {
	local ours='if (i == 300 || i == 9000) v = 2; if (i == 10) more = "twice";'
	for suffix in toml yaml json; do
		lock_file $suffix '' >base.$suffix
		for theirs in 'if (i == 5000) { w = 2; more = "new" }' 'if (i == 300) w = 2;'; do
			lock_file $suffix "$ours" >ours.$suffix
			lock_file $suffix "$theirs" >theirs.$suffix
			check "confmerge3 ours.$suffix base.$suffix theirs.$suffix" 0
			lock_file $suffix "$ours $theirs" | cmp - ours.$suffix
		done
		lock_file $suffix "$ours" >ours.$suffix
		lock_file $suffix 'if (i == 7000) more = "twice";' >theirs.$suffix
		check "confmerge3 --stdout ours.$suffix base.$suffix theirs.$suffix | cmp - ours.$suffix" 0
	done
}

@test "in a long file, a conflict has its true index, and a distant alias is seen" {
	lock_file toml '' >base.toml
	lock_file toml 'if (i == 9000) v = 2' >ours.toml
	lock_file toml 'if (i == 9000) v = 3' >theirs.toml
	check 'confmerge3 ours.toml base.toml theirs.toml' 1 '' 'confmerge3: ours.toml: conflict at /package/9000/v\n'
	{ echo 'top: &top 1' && lock_file yaml ''; } >base.yaml
	sed '1s/1/2/' base.yaml >ours.yaml
	{ cat base.yaml && echo 'end: *top'; } >theirs.yaml
	check 'confmerge3 ours.yaml base.yaml theirs.yaml' 1 '' \
		'confmerge3: ours.yaml: conflict at /end: one side uses an anchor that the other has changed\n'
}

@test "a document marker or a directive that only they have changed comes along" {
	sides yaml 'a: 1\nb: 1\n' 'a: 2  # two\nb: 1\n' '# Top.\n---\na: 1\nb: 3\n'
	gives '# Top.\n---\na: 2  # two\nb: 3\n'
	sides yaml '---\na: 1\nb: 1\n' '---\na: 2\nb: 1\n' '%%YAML 1.1\n---\na: 1\nb: 3\n'
	gives '%%YAML 1.1\n---\na: 2\nb: 3\n'
	sides yaml '---\na: 1\nb: 1\n' '---\na: 2\nb: 1\n' 'a: 1\nb: 3\n'
	gives 'a: 2\nb: 3\n'
}

@test "a second run refuses while the first one's conflict is unresolved" {
	sides yaml 'k: 0\na: 1\n' 'k: 0\na: 2\n' 'k: 0\na: 3\n'
	check 'confmerge3 ours.yaml base.yaml theirs.yaml' 1 '' 'confmerge3: ours.yaml: conflict at /a\n'
	cp ours.yaml before
	check 'confmerge3 ours.yaml base.yaml theirs.yaml' 2 '' 'confmerge3: ours.yaml:2: ours still has the conflict of an earlier merge; resolve it first\n'
	cmp ours.yaml before
}

@test "a reader names a conflict on the file's first line as the cause" {
	sides yaml 'a: 1\n' 'a: 2\n' 'a: 3\n'
	check 'confmerge3 ours.yaml base.yaml theirs.yaml' 1 '' 'confmerge3: ours.yaml: conflict at /a\n'
	check 'yaml2tsv ours.yaml 2>&1 >/dev/null | sed "s/.*; //"' 0 'the file holds an unresolved merge conflict\n'
}

@test "a document marker that only they have added stays beside a conflict" {
	sides yaml 'a: 1\nb: 1\n' 'a: 2\nb: 2\n' '%%YAML 1.1\n---\na: 1\nb: 3\n'
	conflicts '%%YAML 1.1\n---\na: 2\n<\nb: 2\n=\nb: 3\n>\n' 'at /b'
}

@test "a last line break that only they have added or removed comes along" {
	sides json '{"a": 1, "b": 1}' '{"a": 2, "b": 1}' '{"a": 1, "b": 2}\n'
	gives '{"a": 2, "b": 2}\n'
	sides toml 'a = 1\r\nb = 1\r\n' 'a = 2\r\nb = 1\r\n' 'a = 1\r\nb = 2'
	gives 'a = 2\r\nb = 2'
}

@test "a new alias stays in one conflict with its renamed or removed anchor" {
	local doubt='at /y: one side uses an anchor that the other has changed'
	sides yaml 'd: &d 1\nx: 1\n' 'd: &e 1\nx: 2\n' 'd: &d 1\nx: 1\ny: *d\n'
	conflicts '<\nd: &e 1\nx: 2\ny: 1\n=\nd: &d 1\nx: 2\ny: *d\n>\n' "$doubt"
	sides yaml 'd: &d 1\nx: 1\n' 'd: &d 1\nx: 1\ny: *d\n' 'd: &e 1\nx: 2\n'
	conflicts '<\nd: &d 1\nx: 2\ny: *d\n=\nd: &e 1\nx: 2\ny: 1\n>\n' "$doubt"
	sides yaml 'd: &d 1\nx: 1\n' 'x: 2\n' 'd: &d 1\nx: 1\ny: *d\n'
	conflicts '<\nx: 2\ny: 1\n=\nd: &d 1\nx: 2\ny: *d\n>\n' 'at /d'
}

@test "moving an item conflicts with its removal, and moving a key does not" {
	sides yaml '- a\n- b\n- c\n' '- b\n- c\n' '- b\n- c\n- a\n'
	conflicts '- b\n- c\n<\n=\n- a\n>\n' 'at /2'
	sides yaml 'a: 1\nb: 1\nc: 1\n' 'b: 1\nc: 1\n' 'b: 1\nc: 1\na: 1\n'
	gives 'b: 1\nc: 1\n'
}

@test "an entry whose removal is disputed keeps the lines above it" {
	sides toml '[p]\n\n# X\n[x]\nk = 1\n' '[p]\n\n# X\n[x]\nk = 2\n' '[p]\n'
	conflicts '[p]\n<\n\n# X\n[x]\nk = 2\n=\n>\n' 'at /x'
}

@test "an entry that both have added has its blank line and its comment once" {
	sides yaml 'a: 1\nb: 1\n' 'a: 2\nb: 1\n\n# New\nc: 1\n' 'a: 1\nb: 2\n\n# New\nc: 1\n'
	gives 'a: 2\nb: 2\n\n# New\nc: 1\n'
}

@test "tables that share only the start of their names come and go apart" {
	sides toml '[p]\n' '[p]\n\n[t.x]\nk = 1\n\n[[b]]\nname = "a"\n' '[p]\n\n[t.y]\nk = 2\n\n[[b]]\nname = "b"\n'
	gives '[p]\n\n[t.x]\nk = 1\n\n[t.y]\nk = 2\n\n[[b]]\nname = "a"\n\n[[b]]\nname = "b"\n'
	sides toml '[p]\n\n[t.x]\nk = 1\n' '[p]\n' '[p]\n\n[t.x]\nk = 1\n\n# Y\n[t.y]\nk = 2\n'
	gives '[p]\n\n# Y\n[t.y]\nk = 2\n'
	sides toml '[p]\n\n[t.x]\nk = 1\n' '[p]\n\n[t.x]\nk = 1\n\n# Y\n[t.y]\nk = 2\n' '[p]\n'
	gives '[p]\n\n# Y\n[t.y]\nk = 2\n'
	sides toml '[p]\n' '[p]\nlib.version = "1"\n' '[p]\nlib.path = ".."\n'
	conflicts '[p]\n<\nlib.version = "1"\n=\nlib.path = ".."\n>\n' 'at /p/lib'
}

@test "an edit follows its lines under a new header, as it does in git" {
	sides toml '[r]\nw = 1\nrule = "a"\nskip = "b"\nfix = 1\n' '[r]\nw = 1\n[r.l]\nrule = "a"\nskip = "b"\nfix = 1\n' \
		'[r]\nw = 1\nrule = "a"\nskip = "c"\nfix = 1\n'
	gives '[r]\nw = 1\n[r.l]\nrule = "a"\nskip = "c"\nfix = 1\n'
	sides toml '[r]\nw = 1\nrule = "a"\nskip = "b"\n' '[r]\nw = 1\n[r.l]\nrule = "a"\nskip = "b"\n' '[r]\nw = 1\nrule = "a"\n'
	gives '[r]\nw = 1\n[r.l]\nrule = "a"\n'
}

@test "an edit does not follow git into an entry that has only a few of the same lines" {
	sides yaml 'arm:\n  sum: 0123456789abcdef\n  a: 1\n  b: 1\n  c: 1\nz: 1\n' 'x64:\n  url: https://example.org\n  os: linux\n  a: 1\n  b: 1\n  c: 1\nz: 1\n' \
		'arm:\n  sum: 0123456789abcdef\n  a: 1\n  b: 2\n  c: 1\nz: 1\n'
	check 'confmerge3 ours.yaml base.yaml theirs.yaml' 1 '' 'confmerge3: ours.yaml: conflict at /arm\n'
}

@test "a key that they have written out is not dropped with our merge key" {
	sides yaml 'd: &d {a: 1}\nx:\n  <<: *d\n  b: 1\n' 'd: &d {a: 1}\nx:\n  b: 1\n' 'd: &d {a: 1}\nx:\n  <<: *d\n  b: 1\n  a: 1\n'
	conflicts 'd: &d {a: 1}\nx:\n  b: 1\n<\n=\n  a: 1\n>\n' 'at /x/a'
}
