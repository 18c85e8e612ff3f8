# Seeded random tests of patterns, edits and merges; see property/queries.py.
load helpers

holds_for() {
	check "'$PYTHON' '$SOURCE/tests/property/queries.py' $1" 0
}

@test "sub replaces as Python's re.sub does" {
	holds_for substitution
}

@test "no spelling of a key or value makes --in skip a file that matches" {
	holds_for skipping
}

@test "patterns with tests select and edit what a plain search finds" {
	holds_for patterns
}

@test "merged rows are the result, and make the base into it" {
	holds_for merging
}

@test "a replaced document has the new data, however the edit is made" {
	check "'$PYTHON' '$SOURCE/tests/property/replacements.py' data" 0
}

@test "the items of a replaced list keep their comments" {
	check "'$PYTHON' '$SOURCE/tests/property/replacements.py' comments" 0
}

@test "skipping the parts of a file that cannot match changes no output" {
	holds_for pruning
}
