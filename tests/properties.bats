# Seeded random tests; see property/.
load helpers

holds_for() {
	check "'$PYTHON' '$SOURCE/tests/property/$1.py' $2" 0
}

@test "flattening and tsv2yaml keep the data" {
	holds_for documents round-trip
}

@test "a patch gives exactly the intended data, or is refused with the file whole" {
	holds_for documents patch
}

@test "old rows change exactly the edited values, or are refused with the file whole" {
	holds_for patches merge
}

@test "inserting, renaming and moving give the intended order, and comments stay with their entries" {
	holds_for patches restructure
}

@test "comment rows change their comments and nothing else" {
	holds_for patches comment
}

@test "a difference with comments gives the new file's comments, in their places" {
	holds_for comments replay
}

@test "tsv2yaml keeps every comment with its entry" {
	holds_for comments round-trip
}

@test "plain scalars have the type that both YAML versions give them" {
	holds_for documents scalar-types
}

@test "normalizing keeps an equation's value and is done after one run" {
	holds_for languages equations
}

@test "checks compute as Python does" {
	holds_for languages checks
}

@test "regular expressions match as Python's do" {
	holds_for languages patterns
}

@test "RST is refused when docutils refuses it" {
	holds_for languages rst-check
}

@test "escaped plain text renders as itself" {
	holds_for languages rst-escape
}

@test "JSON Schemas give the verdicts of a plain model" {
	holds_for schemas verdicts
}

@test "a spec and its JSON Schema accept the same configs" {
	holds_for schemas published
}

@test "the fuzz targets hold on their seeds" {
	for target in "$SOURCE"/tests/fuzz/seeds/*; do
		seeds=("$target"/*)
		check "FUZZ_TARGET=${target##*/} '$BUILD/tests/fuzz/replay' '$target'/*" 0 "${#seeds[@]}\n"
	done
}

@test "a saved edit lands on the item or document that it was made for, or is refused" {
	holds_for saved_edits moved
}
