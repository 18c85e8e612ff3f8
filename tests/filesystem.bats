# Containers, access lists, descriptors and other things that a file may turn out to be.
# shellcheck disable=SC2016
load helpers

BUMP='sed "s/1$/2/"'

# mounted MOUNT_COMMAND COMMAND STATUS [STDOUT [STDERR]]: the mount lasts only for the command.
mounted() {
	local unshare='unshare --mount'
	[ "$(id -u)" -eq 0 ] || unshare="$unshare --map-root-user"
	$unshare sh -c "$1" 2>/dev/null || skip 'this mount is not allowed here'
	printf '%s\n' "$1 && $2" >../script
	check "$unshare sh ../script" "${@:3}"
}

@test "the files of a container image are edited in one run" {
	put image/a.yaml 'k: 1\n'
	put image/d/b.yaml 'k: 1\n'
	mkdir upper work top
	mounted 'mount -t overlay overlay -o lowerdir=image,upperdir=upper,workdir=work top' \
		"yaml2tsv top | $BUMP | tsvpatch && cat top/a.yaml top/d/b.yaml image/a.yaml" 0 'k: 2\nk: 2\nk: 1\n'
}

@test "a mounted file is refused before any file is written" {
	put host 'k: 1\n'
	put d/a.yaml 'k: 1\n'
	put 'd/b c.yaml' ''
	age host d/*
	message='d/b c.yaml: cannot replace it: it is a mount point; mount its directory instead'
	mounted 'mount --bind host "d/b c.yaml"' "yaml2tsv d | $BUMP | tsvpatch" 2 '' "tsvpatch: $message\ntsvpatch: no file was written\n"
	mounted 'mount --bind host "d/b c.yaml"' "yaml2tsv host | $BUMP | tsv2yaml -o 'd/b c.yaml'" 2 '' "tsv2yaml: $message\ntsv2yaml: no file was written\n"
	untouched .
}

@test "a file in a mounted directory is edited" {
	put host/a.yaml 'k: 1\n'
	mkdir d
	mounted 'mount --bind host d' "yaml2tsv d | $BUMP | tsvpatch" 0
	holds host/a.yaml 'k: 2\n'
}

@test "-o writes to a descriptor where it stands, under any of its names" {
	row /a int 1 >r
	ln -s /dev/stdout link
	for name in /dev/stdout /dev/stderr /dev/fd/3 /proc/self/fd/1 /dev/./fd//1 link; do
		check "{ echo first; tsv2yaml -o $name r; echo last; } >log 2>&1 3>&1" 0
		holds log 'first\na: 1\nlast\n'
	done
	check 'exec 3>>log; (exec 3>&-; tsv2yaml -o /proc/$$/fd/3 r); echo end >&3' 0
	holds log 'first\na: 1\nlast\na: 1\nend\n'
	check 'tsv2yaml -o /dev/stdin r <log' 2 '' 'tsv2yaml: /dev/stdin: cannot write: Bad file descriptor\n'
}

@test "-o writes into a pipe or a device, and refuses a directory" {
	row /a int 1 >r
	mkfifo pipe
	check 'tsv2yaml -o pipe r & cat pipe; wait $! && test -p pipe' 0 'a: 1\n'
	check 'tsv2yaml -o /dev/null r && test -c /dev/null' 0
	check 'tsv2yaml -o /dev/full r' 2 '' 'tsv2yaml: /dev/full: cannot write: No space left on device\n'
	check 'tsv2yaml -o . r' 2 '' 'tsv2yaml: .: not a regular file, so it cannot be replaced\n'
}

@test "a file whose name is a number is no descriptor" {
	mkdir fd
	row /a int 1 | check 'tsv2yaml -o fd/1' 0
	holds fd/1 'a: 1\n'
}

@test "rows that name a descriptor do not replace the file behind it" {
	put f.yaml 'a: 1\n'
	row /a int 2 0 /dev/fd/3 | check 'tsvpatch 3<f.yaml' 2 '' 'tsvpatch: /dev/fd/3: cannot replace it: the name stands for an open descriptor\ntsvpatch: no file was written\n'
	holds f.yaml 'a: 1\n'
}

@test "a new file follows the umask" {
	row /a int 1 | check 'umask 027 && tsv2yaml -o d/f.yaml && stat -c %a d d/f.yaml' 0 '750\n640\n'
}

@test "a new file follows the default access list, and an old file keeps its own" {
	put d/old.yaml 'a: 1\n'
	put d/listed.yaml 'a: 1\n'
	setfacl -m u:"$(id -u)":r d/listed.yaml || skip 'no access lists here'
	setfacl -d -m u:"$(id -u)":rw,o::- d
	getfacl d/old.yaml d/listed.yaml >before
	for name in old listed new sub/new; do row /a int 2 0 d/$name.yaml; done | check 'tsvpatch --create' 0
	row /a int 2 | check 'tsv2yaml -o d/output.yaml' 0
	check 'getfacl d/old.yaml d/listed.yaml | diff before -' 0
	touch d/plain
	for name in new sub/new output; do
		check "getfacl -c d/$name.yaml" 0 "$(getfacl -c d/plain)\n\n"
	done
}

# python_then STATEMENTS: a command that runs them, and then its arguments as a child.
python_then() {
	printf "%s -c 'import fcntl, os, subprocess, sys; %s; sys.exit(subprocess.call(sys.argv[1:]))'" "$PYTHON" "$1"
}

@test "non-blocking input is waited for" {
	unblocked=$(python_then 'os.set_blocking(0, False)')
	put f.yaml 'a: 1\n'
	row /a int 1 >r
	check "{ sleep 0.3; cat f.yaml; } | $unblocked yaml2tsv" 0 '-\t0\t1\t/a\tint\t1\n'
	check "{ sleep 0.3; echo f.yaml; } | $unblocked yaml2tsv --files-from -" 0 'f.yaml\t0\t1\t/a\tint\t1\n'
	check "{ sleep 0.3; cat r; } | $unblocked tsv2yaml" 0 'a: 1\n'
}

@test "non-blocking output and messages are waited for" {
	unblocked=$(python_then 'os.set_blocking(1, False)')
	seq -f '- %g' 50000 >f.yaml
	check "$unblocked yaml2tsv f.yaml | { sleep 0.3; wc -l; }" 0 '50000\n'
	check "$unblocked yaml2tsv $(seq -s ' ' -f missing%g 3000) 2>&1 | { sleep 0.3; grep -o 'cannot read' | wc -l; }" 0 '6000\n'
}

@test "a lock that the parent holds on the output is not waited for" {
	put f.yaml 'a: 1\n'
	check "$(python_then 'fcntl.lockf(1, fcntl.LOCK_EX)') timeout 20 yaml2tsv f.yaml" 0 'f.yaml\t0\t1\t/a\tint\t1\n'
}

@test "locks that the parent holds on a file or its directory are not waited for" {
	put f.yaml 'a: 1\n'
	row /a int 2 | check 'flock . flock f.yaml timeout 20 tsvpatch && cat f.yaml' 0 'a: 2\n'
	row /a int 3 | check "$(python_then 'fcntl.lockf(os.open(".", 0), fcntl.LOCK_SH)') timeout 20 tsvpatch && cat f.yaml" 0 'a: 3\n'
}

@test "git and patch both apply a diff, however the files were named" {
	for name in ./d/f.yaml d//f.yaml ././d/./f.yaml d/../d/f.yaml "$PWD/d/f.yaml"; do
		for apply in 'git apply -p0' 'patch -s -p0'; do
			put d/f.yaml 'a: 1\n'
			row /a int 2 0 "$name" | check "tsvpatch --diff | GIT_CEILING_DIRECTORIES='$BATS_TEST_TMPDIR' $apply" 0
			holds d/f.yaml 'a: 2\n'
		done
	done
}
