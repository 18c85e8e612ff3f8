# New text looks like its neighbours, and removed text leaves no trace.

load helpers

# replays SUFFIX OLD NEW: the rows of the difference, which say nothing of layout, give NEW's bytes.
replays() {
	printf '%b' "$2" >"f.$1"
	printf '%b' "$3" >"new.$1"
	check "tsvdiff --ordered f.$1 new.$1 | tsvpatch" 0
	holds "f.$1" "$3"
}

# replays_both SUFFIX ONE OTHER
replays_both() {
	replays "$1" "$2" "$3"
	replays "$1" "$3" "$2"
}

@test "a YAML entry comes and goes with its blank line, at any place" {
	local all='s:\n  - p: 1\n\n  - q: 2\n\n  - r: 3\nt: 4\n'
	replays_both yaml 's:\n  - q: 2\n\n  - r: 3\nt: 4\n' "$all"
	replays_both yaml 's:\n  - p: 1\n\n  - r: 3\nt: 4\n' "$all"
	replays_both yaml 's:\n  - p: 1\n\n  - q: 2\nt: 4\n' "$all"
	replays_both yaml 'p: 1\r\n\r\n\r\nq: 2\r\n' 'p: 1\r\n\r\n\r\nq: 2\r\n\r\n\r\nr: 3\r\n'
}

@test "moved entries are parted as they were" {
	replays_both yaml 'p: 1\n\nq: 2\n\nr: 3\n' 'r: 3\n\np: 1\n\nq: 2\n'
	replays_both toml 'p = 1\n\nq = 2\n\nr = 3\n' 'r = 3\n\np = 1\n\nq = 2\n'
}

@test "a new entry joins the group above it, and the groups stay apart" {
	replays_both yaml 'p: 1\nq: 2\nr: 3\n\ns: 4\nt: 5\n' 'p: 1\nq: 2\nr: 3\nm: 0\n\ns: 4\nt: 5\n'
	replays_both toml 'p = 1\nq = 2\nr = 3\n\ns = 4\nt = 5\n' 'p = 1\nq = 2\nr = 3\nn = 0\n\ns = 4\nt = 5\n'
}

@test "blank lines at one level do not spread to another" {
	replays yaml 'p:\n  x: 1\n\nq:\n  x: 2\n' 'p:\n  x: 1\n  z: 3\n\nq:\n  x: 2\n'
}

@test "no blank line goes after a block scalar that would keep it" {
	replays yaml 'p: 1\n\nq: |+\n  text\n' 'p: 1\n\nq: |+\n  text\nr: 2\n'
	replays yaml 'p: 1\n\n---\nq: |+\n  text\n' 'p: 1\n\n---\nq: |+\n  text\n---\nr: 2\n'
}

@test "blank lines part JSON members, TOML pairs and documents too" {
	replays_both json '{\n  "p": 1,\n\n  "q": 2\n}\n' '{\n  "p": 1,\n\n  "q": 2,\n\n  "r": 3\n}\n'
	replays_both toml '[t]\np = 1\n\nq = 2\n\n[u]\n' '[t]\np = 1\n\nq = 2\n\nr = 3\n\n[u]\n'
	replays_both yaml 'p: 1\n\n---\nq: 2\n' 'p: 1\n\n---\nq: 2\n\n---\nr: 3\n'
}

@test "a new YAML item takes each key's style from the item beside it" {
	local first='- id: one\n  title: "First"\n  args: [ -v, -q ]\n\n  needs:\n  - x\n'
	replays yaml "$first" "$first"'- id: two\n  title: "Second"\n  args: [ -s ]\n\n  needs:\n  - z\n'
}

@test "quotes that are needed are of the kind that the file uses" {
	replays yaml 'p:\n  on_call: "no"\nq: x\n' 'p:\n  on_call: "no"\nq: x\nr: "007"\n'
	replays yaml 'p: "no"\nq: x\n' 'p: "no"\nq: x\nr: word\n'
}

@test "a long YAML string is wrapped or folded as its neighbours are" {
	local line='one two three four five six seven eight nine ten eleven twelve thirteen'
	replays yaml "p: $line\n  fourteen\n" "p: $line\n  fourteen\nq: $line\n  nineteen twenty\n"
	replays yaml "p: >-\n  $line\n  fourteen\n" "p: >-\n  $line\n  fourteen\nq: >-\n  $line\n  nineteen\n"
	replays yaml "p: $line $line\n" "p: $line $line\nq: $line $line\n"
}

@test "a plain value that gets several lines becomes a block" {
	replays yaml 'run: make  # all\nz: 1\n' 'run: |  # all\n  make\n  make check\nz: 1\n'
}

@test "a change in folded text leaves the other lines alone" {
	printf 'p: >\n  Red is first.\n  Then comes a much longer line about green.\n  Blue.\n\n  Last\n  words.\n' >f.yaml
	check 'tsvedit sub /p "is first" "is the very first" --in f.yaml' 0
	holds f.yaml 'p: >\n  Red is the very first.\n  Then comes a much longer line about green.\n  Blue.\n\n  Last\n  words.\n'
	check 'tsvedit sub /p green "green, and about yellow" --in f.yaml' 0
	holds f.yaml 'p: >\n  Red is the very first.\n  Then comes a much longer line about green,\n  and about yellow.\n  Blue.\n\n  Last\n  words.\n'
}

@test "TOML strings and keys get the file's quotes" {
	replays toml "[t]\n'p q' = 'x'\n" "[t]\n'p q' = 'x'\n'r s' = ['y']\nn = \"it's\"\n"
	replays toml '[t]\n"p" = 1\n' '[t]\n"p" = 1\n"q" = 2\n'
}

@test "a TOML table is inline, dotted or under a header as the same key is elsewhere" {
	local one='[[job]]\nenv = {ci = true}\nlimit.cpu = 1\nsteps = [\n  {run = "x"}\n]\n\n[job.notes]\nby = "me"\n'
	replays toml "$one" "$one\n${one//x/z}"
	replays toml '[p]\nlicense = { text = "MIT" }\n' '[p]\nlicense = { text = "MIT" }\n\n[tool.fmt]\nwidth = 9\n'
}

@test "a new array has its lines as the same key has elsewhere" {
	replays toml '[p]\nuse = [\n "x",\n]\nalso = ["y"]\n\n[q]\n' '[p]\nuse = [\n "x",\n]\nalso = ["y"]\n\n[q]\nuse = [\n "z",\n]\nalso = ["w"]\n'
	replays json '{\n "p": {\n  "s": [1],\n  "l": [\n   2\n  ]\n }\n}\n' \
		'{\n "p": {\n  "s": [1],\n  "l": [\n   2\n  ]\n },\n "q": {\n  "s": [3],\n  "l": [\n   4\n  ]\n }\n}\n'
}

@test "an array that would be too wide gets a line for each item" {
	local word=abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz
	local items="    \"1$word\",\n    \"2$word\""
	replays toml 'p = []\n' "p = [\n$items,\n]\n"
	replays toml "p = [\"1$word\"]\n" "p = [\n$items,\n]\n"
	replays json '{\n  "p": [1]\n}\n' "{\n  \"p\": [1],\n  \"q\": [\n$items\n  ]\n}\n"
	replays json "{\n  \"p\": [\"1$word\"]\n}\n" "{\n  \"p\": [\n$items\n  ]\n}\n"
}

@test "an array with filled lines goes on in the same way" {
	local line
	line="  $(seq -s ', ' 1000 1012),"
	replays toml "p = [\n$line\n  1, 2,\n]\n" "p = [\n$line\n  1, 2,\n]\nq = [\n$line\n  1013, 1014,\n]\n"
	replays toml "p = [\n  1, 2,\n$line\n]\n" "p = [\n  1, 2,\n$line\n  1013, 1014,\n]\n"
}

@test "removed items leave no blanks on their line" {
	replays toml 'p = [\n  1, 2,\n  3, 4,\n  5, 6,\n]\n' 'p = [\n  1,\n  5, 6,\n]\n'
	replays json '[\n  1, 2,\n  3, 4,\n  5, 6\n]\n' '[\n  3, 4\n]\n'
	replays yaml 'p: [1, 2,\n  3, 4,\n  5]\n' 'p: [1, 2,\n  5]\n'
}

@test "the thousandth new item looks like the first" {
	printf -- '- id: "n0"\n  tags: [x]\n\n- id: "n1"\n  tags: [x]\n' | tee f.yaml >new.yaml
	printf -- '\n- id: "n%s"\n  tags: [x]\n' {2..1000} >>new.yaml
	check 'tsvdiff --ordered f.yaml new.yaml | tsvpatch && cmp f.yaml new.yaml' 0
}

@test "a model is found behind siblings of any size" {
	local first='[[p]]\nneeds = [\n  "x",\n]\n' large
	large="\n[[p]]\nfiles = [$(seq -s ', ' 2000)]\n"
	replays toml "$first$large" "$first$large\n${first//x/z}"
}

@test "without a model, settings get a header and a dependency is inline" {
	replays toml '[tool.fmt]\nwidth = 9\n' '[tool.fmt]\nwidth = 9\n\n[tool.fmt.lint]\nfix = true\n'
	replays toml '[all.deps]\np = "1"\n' '[all.deps]\np = "1"\nq = { path = "q" }\n'
}
