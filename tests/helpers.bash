# What every bats file shares. Each test starts in an empty directory, with the build on PATH.
# Texts are printf formats, so that tabs, line ends and odd bytes show.
# shellcheck disable=SC2059

SOURCE=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
: "${BUILD:=$SOURCE/build}" "${PYTHON:=python3}"
PATH=$BUILD/bin:$PATH
export PYTHONDONTWRITEBYTECODE=1
unset MAKEFLAGS MAKELEVEL MFLAGS

setup() {
	mkdir "$BATS_TEST_TMPDIR/work"
	cd "$BATS_TEST_TMPDIR/work" || return
}

# put FILE TEXT
put() {
	mkdir -p -- "$(dirname -- "$1")"
	printf -- "$2" >"$1"
}

# holds FILE TEXT
holds() {
	printf -- "$2" | diff -a -u --label expected --label "$1" - "./$1"
}

# row PATH TYPE VALUE [LINE [FILE [DOC]]]; the arguments are as they stand in a row.
row() {
	printf '%s\t%s\t%s\t%s\t%s\t%s\n' "${5:-f.yaml}" "${6:-0}" "${4:-0}" "$1" "$2" "$3"
}

# check COMMAND STATUS [STDOUT [STDERR]]: runs it under plain sh, as Make would. All three are exact.
# Rows are compared without their stamps, unless STDOUT shows some: stamps.bats pins those.
check() {
	local status=0 stamp=':([bhjkqvwxyz][BHJKQVWXYZ]){3,}'
	sh -c "$1" >../stdout 2>../stderr || status=$?
	[[ ${3-} =~ $stamp ]] || LC_ALL=C sed -i -E "s/((^|\t)[0-9]+)$stamp(\t|\$)/\1\4/" ../stdout
	holds ../stderr "${4-}"
	holds ../stdout "${3-}"
	[ "$status" -eq "$2" ] || { echo "exit status $status, not $2: $1" && false; }
}

# edit BEFORE AFTER [OPTION]: tsvpatch, given the rows on stdin, makes the one text the other.
edit() {
	put f.yaml "$1"
	check "tsvpatch ${3-}" 0
	holds f.yaml "$2"
}

# refused BEFORE MESSAGE [OPTION]: tsvpatch refuses the rows on stdin and leaves the file whole.
refused() {
	put f.yaml "$1"
	check "tsvpatch ${3-}" 2 '' "tsvpatch: $2\ntsvpatch: no file was written\n"
	holds f.yaml "$1"
}

# Sets the files' times far back. `untouched` then holds if none has been written since.
age() {
	touch -d 2001-01-01 -- "$@"
}

untouched() {
	[ -z "$(find "$@" -type f -newermt 2002-01-01)" ]
}

# repeat COUNT TEXT
repeat() {
	awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

copy_examples() {
	cp -R "$SOURCE/examples/." .
	chmod -R u+w .
}

skip_if_emulated() {
	[ -z "${EMULATED-}" ] || skip 'an emulator stands between the program and the system'
}

skip_if_sanitized() {
	skip_if_emulated
	[[ ${BUILD_CFLAGS-} != *-fsanitize* ]] || skip "the sanitizers need the address space and their own malloc"
}
