load helpers

# Each example starts from a fresh copy of examples/, and its two streams mix as on a terminal.
examples_hold() {
	local pages=$BATS_TEST_TMPDIR/${1##*/} script
	mkdir "$pages"
	(cd "$pages" && awk -f "$SOURCE/tests/transcript.awk" "$1")
	for script in "$pages"/*.sh; do
		mkdir "$script.d"
		cd "$script.d" || return
		copy_examples
		HOME=$pages MAKEFLAGS=-I$BUILD/include sh "$script" </dev/null >../shown 2>&1
		diff -u "${script%.sh}.expected" ../shown
	done
}

@test "the README's examples do what it shows" {
	examples_hold "$SOURCE/README.md"
}

@test "the overviews' examples do what they show" {
	examples_hold "$SOURCE/man/conftsv.7"
	examples_hold "$SOURCE/man/conftsv-panels.7"
}

@test "every other page has examples, which do what it shows" {
	for page in "$SOURCE"/man/*.[15]; do
		examples_hold "$page"
	done
}
