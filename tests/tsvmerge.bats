load helpers

# merges BASE LAYER OPTIONS RESULT: in place, also twice, and as a copy with the same data.
merges() {
	put f.yaml "$1"
	put layer.yaml "$2"
	check "tsvmerge $3 f.yaml layer.yaml >r && tsv2yaml -o copy.yaml r && tsvpatch r" 0
	holds f.yaml "$4"
	check 'tsvdiff f.yaml copy.yaml && tsvpatch r' 0
	holds f.yaml "$4"
}

# The same for a layer with new documents, whose rows fit only once.
appends() {
	put f.yaml "$1"
	put layer.yaml "$2"
	check "tsvmerge $3 f.yaml layer.yaml >r && tsv2yaml -o copy.yaml r && tsvpatch r" 0
	holds f.yaml "$4"
	check "tsvdiff f.yaml copy.yaml && tsvmerge $3 f.yaml layer.yaml | tsvpatch" 0
	holds f.yaml "$4"
}

# refuses ARGUMENTS MESSAGE
refuses() {
	check "$1 >r; status=\$?; cut -f5 r; exit \$status" 2 'error\n' "tsvmerge: $2\n"
}

@test "mappings merge, and lists and scalars are replaced whole" {
	merges 'm: {x: 1, z: 2} # m\nargs: [d, i] # args\ne: [a]\ns: {k: 1}\nq: 1\n' 'm: {x: 5, w: 3}\nargs: [q]\ne: []\ns: 7\nq: {a: null}\n' '' \
		'm: {x: 5, z: 2, w: 3} # m\nargs: [q] # args\ne: []\ns: 7\nq: {a: null}\n'
	merges 'm: {x: 1}\nt: !A {x: 1}\nu: !A {x: 1}\n' 'm: {}\nt: {z: 2}\nu: !B {z: 2}\n' '' 'm: {x: 1}\nt: !A {x: 1, z: 2}\nu: !B {z: 2}\n'
}

@test "layers may be of any format, rows or a directory, and the last wins" {
	put a.toml 'x = 1\nw = 1\n[r]\n200 = 1\n'
	put d/1.json '{"x": 2, "w": 2}'
	put d/2.yaml 'x: 3\nr: {200: 3}\n---\n'
	put d/3.yaml '# nothing\n'
	check "echo 'z: 4' | yaml2tsv | tsvmerge a.toml d - | cut -f1,4,6" 0 'a.toml\t/x\t3\na.toml\t/w\t2\na.toml\t/r/~:200\t3\na.toml\t/z\t4\n'
}

@test "--null-deletes removes keys, and adds no null" {
	merges 'a: 1\nm: {x: 1}\nl: [1]\n' 'a:\nm: {x: null}\nl: [null]\nk: {p: null, q: 1}\ngone:\n' --null-deletes 'm: {}\nl: [null]\nk: {q: 1}\n'
}

@test "--list-key merges the lists that have the key, item by item" {
	merges 'env:\n- {name: A, v: 1, w: 1} # a\n- {name: B}\np: [{id: 1, v: 1}]\nl: [1]\n' 'env: [{name: C}, {name: A, v: 2}, {name: D}]\np: [{id: 1, w: 2}]\nl: [2]\n' '--list-key name --list-key id' \
		'env:\n- {name: A, v: 2, w: 1} # a\n- {name: B}\n- {name: C}\n- {name: D}\np: [{id: 1, v: 1, w: 2}]\nl: [2]\n'
}

@test "items that the key does not tell apart are refused" {
	put a.yaml '- name: A\n- name: B\n- name: B\n'
	put none.yaml '- name: A\n- v: 1\n'
	put twice.yaml '- name: C\n- name: C\n'
	put b.yaml '- name: B\n'
	refuses 'tsvmerge --list-key name a.yaml none.yaml' "none.yaml:2: this item has no 'name', by which its list is merged"
	refuses 'tsvmerge --list-key name a.yaml twice.yaml' "twice.yaml:2: this list has two items whose 'name' is 'C'"
	refuses 'tsvmerge --list-key name a.yaml b.yaml' "b.yaml:1: the list that this one is merged into has two items whose 'name' is 'B'"
}

@test "variables come after the files, --set after those, and both keep a string a string" {
	put a.yaml 'optim: {LR: 0.5, tag: a}\nlog-level: x\nseed: 1\nl: [{k: 1}]\n'
	export APP_OPTIM__LR=0.25 APP_OPTIM__TAG=7 APP_LOG_LEVEL='a=b\n' APP_SEED=3 APP_L__0__K=true APP_NEW__KEY=NO APPLE=1
	check "tsvmerge --set /seed=4 --set '/l/[k=true]/h=~/x' --env APP a.yaml | cut -f4-" 0 \
		'/optim/LR\tfloat\t0.25\n/optim/tag\tstr\t7\n/log-level\tstr\ta=b\\\\n\n/seed\tint\t4\n/l/0/k\tbool\ttrue\n/l/0/h\tstr\t~/x\n/new/key\tstr\tNO\n'
}

@test "a variable or a setting that has no one place is refused" {
	put a.yaml 'lr: 1\nLR: 2\nseed: 1\nl: [a]\n'
	refuses 'A_LR=1 tsvmerge --env A_ a.yaml' "A_LR: LR may be the key 'lr' or 'LR'; use --set"
	refuses 'A_SEED=1 A_seed=2 tsvmerge --env A_ a.yaml' 'A_seed: A_SEED sets /seed too'
	refuses 'A_SEED__X=1 tsvmerge --env A_ a.yaml' "A_SEED__X: /seed is a scalar, and cannot take the key 'x'"
	refuses 'tsvmerge --set /l/3=x a.yaml' "--set: '/l/3' matches nothing"
	refuses 'tsvmerge --set a.b=x a.yaml' "--set: the path 'a.b' does not start with /; write nested keys as /a/b, and the root as ."
	refuses 'tsvmerge --set /seed a.yaml' "--set: expected PATH=VALUE, not '/seed'"
}

@test "--explain names the source of each value, even one that changed nothing" {
	put a.yaml 'a: 1\nb: 1\nc: 1\nm: {}\n'
	put b.yaml '\nk:\n  x: 1\n  z: 1\nb: 1\n'
	check 'E_K__X=2 tsvmerge --explain --env E_ --set /c=3 a.yaml b.yaml' 0 'a.yaml:1: /a\nb.yaml:5: /b\n--set: /c\na.yaml:4: /m\nE_K__X: /k/x\nb.yaml:4: /k/z\n'
}

@test "several documents, another kind of root, requests and empty input are refused" {
	put a.yaml 'a: 1\n'
	put two.yaml 'a: 1\n---\na: 2\n'
	put env.yaml 'A=1\n'
	refuses 'tsvmerge a.yaml two.yaml' 'two.yaml:3: a second document; without --doc-key, a layer may have only one'
	refuses 'tsvmerge two.yaml a.yaml' 'two.yaml:3: a second document; without --doc-key, the base may have only one'
	refuses 'tsvmerge a.yaml env.yaml' 'env.yaml:1: this layer is a scalar, and the base is a mapping'
	row /a rename b | refuses 'tsvmerge a.yaml -' 'f.yaml: /a: the layer has no such path for its rename row'
	refuses 'tsvmerge a.yaml - </dev/null' '-: there are no rows'
}

@test "saved rows keep a later change to another value, and refuse one to a replaced list" {
	put f.yaml 'a: 1\nb: 1\nl: [p, q]\n'
	put layer.yaml 'a: 2\nl: [p, r]\n'
	tsvmerge f.yaml layer.yaml >r
	put f.yaml 'a: 1\nb: 1\nl: [z, q]\n'
	check 'tsvpatch r 2>err' 2
	put f.yaml '# new\na: 1\nb: 9\nl: [p, q]\n'
	check 'tsvpatch r 2>err' 0
	holds f.yaml '# new\na: 2\nb: 9\nl: [p, r]\n'
}

@test "the result can be validated, filled in and merged again" {
	put f.yaml 'l: [a, b]\n'
	put layer.yaml 'l: [c]\nm: {x: 1}\n'
	put spec.yaml 'arguments: {l: {type: list}, m/x: {type: int}, m/d: {type: int, default: 4}}\n'
	check 'tsvmerge f.yaml layer.yaml | confcheck spec.yaml | tsvmerge --set /m/z=2 - | tsvpatch' 0
	holds f.yaml 'l: [c]\nm:\n  x: 1\n  d: 4\n  z: 2\n'
}

@test "a list key may have several fields, of which an item may lack some" {
	merges 'p:\n- port: 9 # t\n  protocol: TCP\n- port: 8\nc: [{at: 1, protocol: TCP, x: 1}]\n' \
		'p: [{port: 9, protocol: UDP}, {port: "8", v: 1}, {port: 9, protocol: TCP, v: 2}, {port: 8, protocol: UDP}]\nc: [{at: 2, protocol: TCP}]\n' '--list-key port,protocol' \
		'p:\n- port: 9 # t\n  protocol: TCP\n  v: 2\n- port: '"'8'"'\n  v: 1\n- port: 9\n  protocol: UDP\n- port: 8\n  protocol: UDP\nc: [{at: 2, protocol: TCP}]\n'
	refuses 'tsvmerge --list-key port,protcol f.yaml layer.yaml' "layer.yaml:1: no item has 'protcol'; the nearest is 'protocol'"
	put twice.yaml 'p:\n- {port: 1}\n- {port: 1}\n'
	refuses 'tsvmerge --list-key port,protocol f.yaml twice.yaml' "twice.yaml:3: this list has two items whose 'port' is '1' and 'protocol' is missing"
	refuses 'tsvmerge --list-key port, f.yaml' "--list-key needs a field, or several with commas between them; see 'tsvmerge --help'"
}

@test "a key's field may be a path, or itself hold a slash, a dot or a comma" {
	for key in m/id m.id /m/id; do
		merges 'l: [{m: {id: 1}}]\n' 'l: [{m: {id: 2}}]\n' "--list-key $key" 'l: [{m: {id: 1}}, {m: {id: 2}}]\n'
	done
	for key in a.io/id a.b a,b; do
		merges "l:\n- $key: 1\n" "l:\n- $key: 2\n" "--list-key $key" "l:\n- $key: 1\n- $key: 2\n"
	done
}

@test "--doc-key merges documents that have one key, and appends the others" {
	appends '# a\nk: A\nm: {id: 1}\n---\nk: A\nm: {id: 2} # b\n---\nfree: 1\n' '---\n---\nk: B\n---\nk: A\nm: {id: 2, v: 1}\n---\nk: C\n---\n' '--doc-key k,m/id' \
		'# a\nk: A\nm: {id: 1}\n---\nk: A\nm: {id: 2, v: 1} # b\n---\nfree: 1\n---\nk: B\n---\nk: C\n'
	appends 'k: A\n' 'k: B\n' '--doc-key k --set /v=1' 'k: A\nv: 1\n---\nk: B\nv: 1\n'
	appends '# none\n' 'k: A\n---\nk: B\n' '--doc-key k' '# none\nk: A\n---\nk: B\n'
}

@test "--doc-key lets later layers and filters see the new documents" {
	put f.yaml 'k: A\n---\n---\nk: Z\n---\n'
	put b.yaml 'k: B\nv: 1\n'
	put c.yaml 'k: C\n---\nk: B\nv: 2\n'
	check 'tsvmerge --doc-key k f.yaml b.yaml c.yaml | tsv2yaml' 0 'k: A\n---\nk: Z\n---\nk: B\nv: 2\n---\nk: C\n'
	check 'tsvmerge --doc-key k f.yaml b.yaml | tsvmerge --doc-key k - c.yaml | tsvpatch' 0
	holds f.yaml 'k: A\n---\n---\nk: Z\n---\n---\nk: B\nv: 2\n---\nk: C\n'
}

@test "--doc-key refuses a document that has no one place" {
	put d/a.yaml 'k: A\n---\nk: A\n'
	put d/b.yaml 'k: B\n'
	check 'echo "{k: B, v: 1}" | tsvmerge --doc-key k d - | tsvpatch' 0
	holds d/b.yaml 'k: B\nv: 1\n'
	refuses 'echo "k: A" | tsvmerge --doc-key k d -' "-:1: the stream that this one is merged into has two documents whose 'k' is 'A'"
	refuses 'echo "k: C" | tsvmerge --doc-key k d -' '-:1: this document is new, and the base has several files that could take it'
	refuses 'echo "v: 1" | tsvmerge --doc-key k d -' "-:1: this document has no 'k', by which its stream is merged"
	refuses 'tsvmerge --doc-key k d/b.yaml d/a.yaml' "d/a.yaml:3: this stream has two documents whose 'k' is 'A'"
}

@test "--null-deletes holds for settings and variables" {
	export T_S=null T_E=
	merges 'm: {a: {x: 1}, b: 2}\ns: text\ne: text\nl: [1]\nq: 1\nw: 1\n' '{}\n' \
		"--null-deletes --env T --set /m/a=null --set /no/such=null --set /l/0=null --set:str /q=null --set:yaml /w=~ --set:yaml '/k={x: null, z: 1}'" \
		"m: {b: 2}\ne: ''\nl: [null]\nq: 'null'\nk:\n  z: 1\n"
}

@test "--doc-key refuses a field that the documents have only further down" {
	put f.yaml 'kind: Job\nmetadata: {name: a}\n'
	put layer.yaml 'kind: Job\nmetadata: {name: b}\n'
	refuses 'tsvmerge --doc-key kind,name f.yaml layer.yaml' "layer.yaml:2: no document has 'name' at its top; it is below 'metadata'"
}
