# Whatever goes wrong while writing, each file is wholly old or wholly new.
# shellcheck disable=SC2016
load helpers

P=analysis_configs/gfx

# In tree/: what the writers below work on. In old/ and new/: the same before and after one.
prepare() {
	rm -rf tree old new
	for i in 1 2 3; do
		put tree/$P$i/p.yaml "Panel Config:\n  value: (x)\n  metrics_description: {A: {rst: r$i}}\n"
	done
	put tree/docs.yaml 'General: {A: {rst: old}}\n'
	cp -R tree old
	cp -R tree new
	(cd new && sh -c "$1" >/dev/null)
}

# each_writer TEST: calls TEST PROGRAM COMMAND FILES, where PROGRAM is the one that renames.
each_writer() {
	"$1" tsvpatch 'yaml2tsv analysis_configs | eqnorm | tsvpatch' 3
	"$1" tsv2yaml 'yaml2tsv analysis_configs | tsv2yaml -o docs.yaml' 1
	"$1" eqnorm 'eqfmt --fix analysis_configs' 3
	"$1" tsvpatch 'descsync --sync-all --docs-file docs.yaml --per-arch-output out/deep analysis_configs' 4
}

# inject PROGRAM COMMAND VARIABLE=VALUE...: runs it on a fresh tree/, and sets outcome to its exit status.
inject() {
	skip_if_emulated
	rm -rf tree mark
	cp -R old tree
	outcome=0
	(cd tree && env --default-signal ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD="$BUILD/tests/faults.so" \
		FAULT_MARK="$PWD/../mark" FAULT_PROGRAM="$1" "${@:3}" sh -c "$2") >out 2>err || outcome=$?
}

# Prints the files that are new, and fails on one that is neither old nor new.
written_files() {
	(cd tree && find . -type f ! -name "${1-}") | sort | while read -r file; do
		cmp -s "tree/$file" "old/$file" || { cmp "tree/$file" "new/$file" && echo "${file#./}"; } || exit
	done
}

fails_at_each_call() {
	prepare "$2"
	for call in open write fsync close rename; do
		for at in $(seq "$3"); do
			inject "$1" "$2" FAULT_CALL=$call FAULT_AT="$at"
			[ "$outcome" -eq 2 ]
			grep -q ': No space left on device$' err
			written_files >written
			sed -n "s/^$1: \(.*\): written$/\1/p" err | sed 's|//|/|' | sort | diff - written
			if [ $call = rename ] && [ "$at" -gt 1 ]; then
				[ "$(wc -l <written)" -eq $((at - 1)) ]
				[ "$(tail -n 1 err)" = "$1: no other file was written" ]
			else
				diff -r old tree
				[ "$(tail -n 1 err)" = "$1: no file was written" ]
			fi
		done
	done
}

@test "a full disk at each create, write, sync, close and rename is reported with what was written" {
	each_writer fails_at_each_call
}

fails_to_sync() {
	prepare "$2"
	inject "$1" "$2" FAULT_CALL=fsync-directory FAULT_AT=1
	[ "$outcome" -eq 2 ]
	sed -i '1s/: [^ ]*: /: FILE: /' err
	holds err "$1: FILE: cannot sync its directory: No space left on device\n$1: every file was written\n"
	diff -r new tree
}

@test "a directory that cannot be synced is trouble" {
	each_writer fails_to_sync
}

@test "each directory that got a file or a directory is synced once" {
	command='for f in a/x a/y b/c/d/z; do printf "$f.yaml\t0\t0\t/k\tint\t1\n"; done | tsvpatch --create'
	mkdir -p old/a
	inject tsvpatch "$command" FAULT_CALL=fsync-directory FAULT_AT=5
	[ "$outcome" -eq 2 ]
	inject tsvpatch "$command" FAULT_CALL=fsync-directory FAULT_AT=6
	[ "$outcome" -eq 0 ]
}

survives_signals() {
	prepare "$2"
	for signal in 2 15; do
		inject "$1" "$2" FAULT_CALL=fsync FAULT_AT="$3" FAULT_SIGNAL=$signal
		[ "$outcome" -ge 2 ]
		grep -qx "$1: interrupted; no file was written" err
		diff -r old tree
		inject "$1" "$2" FAULT_CALL=rename FAULT_AT=1 FAULT_SIGNAL=$signal
		[ "$outcome" -ge 2 ]
		grep -qx "$1: interrupted, after every file was written" err
		diff -r new tree
	done
}

@test "SIGINT and SIGTERM leave all files old or all new, and no temporary" {
	each_writer survives_signals
}

survives_kill() {
	prepare "$2"
	for call in write rename; do
		inject "$1" "$2" FAULT_CALL=$call FAULT_AT="$3" FAULT_SIGNAL=9
		[ "$outcome" -ge 2 ]
		[ -n "$(find tree -name '.conftsv-*')" ]
		written_files '.conftsv-*' >written
		check 'yaml2tsv --hidden tree >rows && grep -c conftsv- rows' 1 '0\n'
	done
}

@test "SIGKILL leaves each file whole, and temporaries that no reader takes for configs" {
	each_writer survives_kill
}

@test "signals at random moments leave each file whole" {
	for i in $(seq 100); do
		put old/"$i".yaml 'a: 1\n'
		put new/"$i".yaml 'a: 2\n'
	done
	yaml2tsv old | sed 's/^old/tree/; s/1$/2/' >rows
	RANDOM=1
	for signal in INT TERM KILL INT TERM KILL INT TERM KILL; do
		rm -rf tree
		cp -R old tree
		timeout -s $signal "0.0$((RANDOM % 3))$((RANDOM % 9 + 1))" tsvpatch rows 2>err || true
		[ $signal = KILL ] || [ -z "$(find tree -name '.conftsv-*')" ]
		check 'cat tree/*.yaml | grep -cx "a: [12]"' 0 '100\n'
	done
	# Left alone, the same rows do change every file.
	check 'rm -r tree && cp -R old tree && tsvpatch rows && diff -r new tree' 0
}

keeps_other_writers_change() {
	prepare "$2"
	victim=$(cd new && find . -type f | sort | while read -r file; do
		[ ! -e "../old/$file" ] || cmp -s "$file" "../old/$file" || echo "${file#./}"
	done | tail -n 1)
	inject "$1" "$2" FAULT_CALL=close FAULT_AT="$3" FAULT_APPEND="$victim"
	[ "$outcome" -eq 2 ]
	holds err "$1: $victim: cannot replace it: another program has changed it; run again\n$1: no file was written\n"
	echo '# from another writer' >>"old/$victim"
	diff -r old tree
}

@test "another writer's change between the read and the rename is kept" {
	each_writer keeps_other_writers_change
}

# exhausts PROGRAM COMMAND: fails one allocation after another, all through the run.
exhausts() {
	prepare "$2"
	for ((at = 1; ; at += 1 + at / 16)); do
		inject "$1" "$2" FAULT_CALL=malloc FAULT_AT=$at
		[ -e mark ] || break
		if [ "$outcome" -eq 0 ]; then diff -r new tree; else [ "$outcome" -eq 2 ] && diff -r old tree; fi ||
			{ echo "allocation $at: status $outcome" && cat err && false; }
	done
	[ "$at" -gt 10 ]
}

@test "running out of memory is trouble, never a crash or a partial write" {
	skip_if_sanitized
	getconf GNU_LIBC_VERSION || skip 'faults.so can replace only the malloc of glibc'
	for program in yaml2tsv eqnorm tsvpatch; do
		exhausts $program 'yaml2tsv --exclude none analysis_configs | eqnorm | tsvpatch'
	done
	exhausts tsv2yaml 'yaml2tsv analysis_configs | tsv2yaml -o docs.yaml'
	exhausts toml2tsv 'echo "a.b = [1.5, \"some longer text in quotes\"]" | toml2tsv | tsv2yaml -o docs.yaml'
}

@test "a file-size limit is a failed write" {
	seq -f 'k%g: 1' 9999 >f.yaml
	age f.yaml
	row /k1 int 2 | check 'ulimit -f 8; tsvpatch' 2 '' 'tsvpatch: f.yaml: cannot write: File too large\ntsvpatch: no file was written\n'
	untouched .
}

refuses_read_only() {
	prepare "$2"
	find tree -type f -exec chmod 444 {} +
	local status=0
	(cd tree && sh -c "$2") >/dev/null 2>errors || status=$?
	[ "$status" -eq 2 ]
	grep -qE "^$1: [a-z_/0-9]+\.yaml: cannot write: the file is read-only$" errors
	diff -r old tree
}

@test "a read-only file is refused, even to root, unless it would not change" {
	each_writer refuses_read_only
	put f.yaml 'a: 1\n'
	chmod 444 f.yaml
	check 'tsvedit set /a 2 --in f.yaml' 2 '' 'tsvedit: f.yaml: cannot write: the file is read-only\ntsvedit: no file was written\n'
	check 'tsvedit set /a 1 --in f.yaml' 0
	holds f.yaml 'a: 1\n'
}

@test "a file or directory that only others may write is refused" {
	[ "$(id -u)" -ne 0 ] || as_user='setpriv --bounding-set=-dac_override --inh-caps=-dac_override'
	put d/f.yaml 'a: 1\n'
	row /a int 2 1 d/f.yaml >r
	chmod 464 d/f.yaml
	check "${as_user-} tsvpatch r" 2 '' 'tsvpatch: d/f.yaml: cannot write: Permission denied\ntsvpatch: no file was written\n'
	chmod u+w d/f.yaml
	chmod a-w d
	check "${as_user-} tsv2yaml -o d/f.yaml r" 2 '' 'tsv2yaml: d/f.yaml: cannot create a temporary in its directory: Permission denied\ntsv2yaml: no file was written\n'
	chmod u+w d
	holds d/f.yaml 'a: 1\n'
}

@test "mode, owner and symbolic links stay, and a hard link is parted" {
	put real.yaml 'a: 1\n'
	[ "$(id -u)" -ne 0 ] || chown 12:34 real.yaml
	chmod 604 real.yaml
	ln -s real.yaml f.yaml
	ln real.yaml hard.yaml
	row /a int 2 | check 'tsvpatch && readlink f.yaml && cat real.yaml hard.yaml' 0 'real.yaml\na: 2\na: 1\n'
	check 'stat -c %a:%u:%g real.yaml' 0 "$(stat -c %a:%u:%g hard.yaml)\n"
}

@test "rows that reach one file by several names are applied together" {
	ln -s f.yaml link.yaml
	{ row /a int 2 && row /b int 2 0 link.yaml && row /a int 2 0 ./f.yaml; } | edit 'a: 1\nb: 1\n' 'a: 2\nb: 2\n'
	{ row /a int 2 && row /a int 3 0 link.yaml; } | refused 'a: 1\n' "link.yaml: /a: rows disagree: another makes /a the int '2'"
	ln f.yaml hard.yaml
	check 'yaml2tsv f.yaml hard.yaml | sed "s/1$/2/" | tsvpatch && cat f.yaml hard.yaml' 0 'a: 2\na: 2\n'
}
