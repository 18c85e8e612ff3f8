# The commands that conftsv(7) sets beside yq's. Each test takes its command from the page.
load helpers

setup() {
	mkdir "$BATS_TEST_TMPDIR/work"
	cd "$BATS_TEST_TMPDIR/work" || return
	put old/app.yaml 'kind: Deployment\nreplicas: 2  # two zones\n\ncontainers:\n- name: web\n  image: shop/web:1\n  env:\n  - name: DEBUG\n    value: "1"\n  - name: PORT\n    value: "80"\n- name: cache\n  image: redis:6\n  limits: {cpu: 2}\n---\nkind: Service\nports: [80]\n'
	put old/ci.yml 'steps:\n  - uses: actions/checkout@v4\n  - run: make\n'
	put old/Cargo.toml '[dependencies]\nlog = "0.4"  # stable\n\n[features]\nfast = []\n'
	put old/base.yaml 'seed: 1\noptim: {lr: 0.1, decay: 0}\n'
	put old/site.yaml 'optim: {decay: 0.5}\n'
	put old/spec.yaml 'arguments: {seed: {type: int}, optim/lr: {type: float}, optim/decay: {type: float}}\n'
	cp -R old new
	export TAG='shop/web:2' APP_OPTIM__LR=0.25
}

section() {
	sed -n '/^\.Sh COMING FROM YQ/,/^\.Sh [^C]/{/^\.Bd -unfilled/,/^\.Ed/{/^\./d;s/\\e/\\/g;p;};}' "$SOURCE/man/conftsv.7"
}

# Of the lines below a title, ours start with the one that starts with tsv.
command_for() {
	section | awk -v title="$1" '/^[^ ]/ { inside = $0 == title; ours = 0 } inside && /^  tsv/ { ours = 1 } ours'
}

# job TITLE RESULT: what the command prints, and then the lines that it changed.
job() {
	check "cd new && $(command_for "$1")
		cd .. && diff -r old new | sed -n '/^[<>]/p'" 0 "$2"
}

@test "every job in the page has a test" {
	diff <(section | grep '^[^ ]' | sort) <(sed -n "s/^	job '\([^']*\)'.*/\1/p" "$BATS_TEST_FILENAME" | sort)
}

@test "questions" {
	job 'Read a value' '2\n'
	job 'Read a field of the item with a name' 'shop/web:1\n'
	job 'List every image' 'shop/web:1\nredis:6\n'
}

@test "tables and counts" {
	job 'Make a table' 'web\tshop/web:1\ncache\tredis:6\n'
	job 'List keys' 'lr\ndecay\n'
	job 'Count the entries of a list or a mapping' '2\n'
	job 'Count matches' '1\n'
}

@test "parts of files" {
	job 'Print a part as JSON' '{"lr":0.1,"decay":0}\n'
	job 'Print a part as it is written' '- uses: actions/checkout@v4\n- run: make\n'
	job 'Take one kind of document from a stream' 'kind: Service\nports: [80]\n'
	job 'Join files into a stream' 'seed: 1\noptim: {lr: 0.1, decay: 0}\n---\noptim: {decay: 0.5}\n'
}

@test "edit in a pipe" {
	job 'Edit in a pipe' 'seed: 2\noptim: {lr: 0.1, decay: 0}\n'
}

@test "add" {
	job 'Append an item unless it is there, in order' '< ports: [80]\n> ports: [22, 80]\n'
}

@test "after" {
	job 'Put a key after another' '< seed: 1\n> seed: 1\n'
}

@test "above" {
	job 'Write a comment above a key' '> # Tuned.\n'
}

@test "copy" {
	job 'Copy a value' '> warmup: {lr: 0.1, decay: 0}\n'
}

@test "move" {
	job 'Move a value' '< seed: 1\n> run: {seed: 1}\n'
}

@test "promote" {
	job 'Promote a value from one file to another' '< optim: {lr: 0.1, decay: 0}\n> optim: {lr: 0.1, decay: 0.5}\n'
}

@test "sort" {
	job 'Sort all keys' '> optim: {decay: 0, lr: 0.1}\n< optim: {lr: 0.1, decay: 0}\n'
}

@test "sort-by" {
	job 'Sort items by a field' '> - name: cache\n>   image: redis:6\n>   limits: {cpu: 2}\n< - name: cache\n<   image: redis:6\n<   limits: {cpu: 2}\n'
}

@test "pipe" {
	job 'Compute a value' '< seed: 1\n> seed: 2\n'
}

@test "a value from a file" {
	job 'Take a value from a file' '> site: |\n>   optim: {decay: 0.5}\n'
}

@test "set" {
	job 'Set a value in one kind of document' '< replicas: 2  # two zones\n> replicas: 3  # two zones\n'
}

@test "set from a variable" {
	job 'Set a field of the item with a name, from a variable' '<   image: shop/web:1\n>   image: shop/web:2\n'
}

@test "sub" {
	job 'Replace text in values' '<   image: shop/web:1\n>   image: ghcr.io/shop/web:1\n'
}

@test "pin" {
	job 'Pin an action, with its version in a comment' '<   - uses: actions/checkout@v4\n>   - uses: actions/checkout@11bd719  # v4\n'
}

@test "default" {
	job 'Add limits where they are missing' '>   limits:\n>     cpu: 1\n'
}

@test "append" {
	job 'Append an item' '< ports: [80]\n> ports: [80, 443]\n'
}

@test "delete" {
	job 'Remove a variable by name' '<   - name: DEBUG\n<     value: "1"\n'
}

@test "rename" {
	job 'Rename a key' '< seed: 1\n> rng: 1\n'
}

@test "Cargo" {
	job 'Add a Cargo dependency' '> serde = "1.0"\n'
}

@test "merge" {
	job 'Merge two files' 'seed: 1\noptim:\n  lr: 0.1\n  decay: 0.5\n'
}

@test "layers" {
	job 'Layer defaults, environment and command line, then validate' 'seed: 4\noptim:\n  lr: 0.25\n  decay: 0\n'
}
