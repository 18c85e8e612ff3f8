# Runs that write the same files wait for each other.
# shellcheck disable=SC2016
load helpers

# while_writing COMMAND STATUS [STDOUT [STDERR]]: a tsvpatch of the rows in `held` runs COMMAND
# right before its first rename. COMMAND's waits take no time.
while_writing() {
	skip_if_emulated
	check "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='$BUILD/tests/faults.so' FAULT_NO_SLEEP=1 \
		FAULT_PROGRAM=tsvpatch FAULT_CALL=rename FAULT_AT=1 \
		FAULT_RUN='unset FAULT_CALL; { $1; } 2>&1 | sed \"s/process \$PPID,/process N,/\"' tsvpatch --create held" "${@:2}"
}

GAVE_UP='gave up after a minute of waiting for process N, which is writing in the same directories; let it finish, and run again'

@test "a run gives up on another that never finishes, whichever of them has more files" {
	row /k int 1 0 a/b/f.yaml >one
	{ cat one && row /k int 1 0 c/g.yaml; } >two
	for pair in 'one one' 'one two' 'two one'; do
		rm -rf a c
		mkdir -p a/b c
		cp "${pair% *}" held
		while_writing "tsvpatch --create ${pair#* }" 0 "tsvpatch: $GAVE_UP\ntsvpatch: no file was written\n"
	done
}

@test "a run on another file does not wait" {
	row /k int 1 0 f.yaml >held
	while_writing 'tsv2yaml -o g.yaml held && tsv2yaml -o d/g.yaml held' 0
	check 'cat f.yaml g.yaml d/g.yaml' 0 'k: 1\nk: 1\nk: 1\n'
}

@test "many runs that write one output all succeed" {
	for i in $(seq 20); do row /k int "$i" >"r$i"; done
	check 'ls r* | xargs -P20 -n1 tsv2yaml -o d/f.yaml && ls -A d && grep -c "^k: [0-9]*$" d/f.yaml' 0 'f.yaml\n1\n'
}

@test "hundreds of directories need only a few descriptors" {
	for i in $(seq 300); do row /k int 1 0 "d$i/sub/f.yaml"; done >r
	check 'ulimit -n 20; tsvpatch --create r && sed "s/1$/2/" r | tsvpatch && cat d*/sub/* | uniq -c' 0 '    300 k: 2\n'
}

@test "runs that edit overlapping sets of files all land, in whatever order they name them" {
	files='f.yaml a/f.yaml b/c/g.yaml'
	for file in $files; do put "$file" "$(seq -f 'k%g: old' 30)\n"; done
	for i in $(seq 10); do
		yaml2tsv f.yaml a b | sed "/k$i\t/s/old$/new/" >"r$i"
		yaml2tsv b a f.yaml | sed "/k$((i + 10))\t/s/old$/new/" >"r$i-reversed"
		for file in $files; do
			yaml2tsv "$file" | sed "/k$((i + 20))\t/s/old$/new/" >"r$i-${file%%/*}"
		done
	done
	check "ls r* | xargs -P50 -n1 tsvpatch 2>../notes && cat $files | cut -d' ' -f2 | uniq -c" 0 '     90 new\n'
}
