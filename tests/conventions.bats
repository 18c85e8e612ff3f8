# What holds for every program and script.
load helpers

programs() {
	find "$BUILD/bin" -type f -perm -u+x | sed 's|.*/||' | sort
}

options_in_help() {
	"$1" --help | sed -nE 's/^  (-(.), |    )(--[a-z:-]+).*/\3\n-\2/p' | grep -vx -- - | sort
}

# Those in the page's lists and sentences, and those of conftsv-input(7) if it refers to them.
# conftsv(7) has the rest.
options_in_page() {
	local pages=("$SOURCE/man/$1.1")
	! grep -q 'the options that choose files' "${pages[0]}" || pages+=("$SOURCE/man/conftsv-input.7")
	{
		grep -hE '^\.(It )?Fl ' "${pages[@]}" | grep -oE 'Fl [-a-z0-9:]+' | sed 's/Fl /-/'
		printf '%s\n' -h --help --version
	} | sort -u
}

# completions PROGRAM PREVIOUS CURRENT
completions() {
	bash -c '. "$0"; $(complete -p "$1" | grep -o "_conftsv") "$1" "$3" "$2"; printf "%s\n" "${COMPREPLY[@]}"' \
		"$SOURCE/scripts/completion.bash" "$@"
}

@test "each has --help with an example, --version, and refuses an unknown option" {
	[ "$(programs | wc -l)" -eq 19 ]
	version=$(sed -n 's/^PACKAGE_VERSION = //p' "$BUILD/Makefile")
	for program in $(programs); do
		check "$program --version" 0 "$program (conftsv) $version\n"
		check "$program -h >help && sed -n '1s/ [^ ]* .*//p; /^Example:$/p; \$p' help" 0 "Usage:\nExample:\nSee $program(1).\n"
		check "$program --nonsense 2>err >out" 2
		grep -qx "$program: unknown.* option --nonsense; see '$program --help'" err
	done
}

@test "the options in --help, the man page and completion are the same" {
	for program in $(programs); do
		diff <(options_in_help "$program") <(options_in_page "$program")
		diff <(options_in_help "$program" | grep -e --) <(completions "$program" "$program" - | sort)
	done
}

@test "completion knows commands and choices, and leaves file names to the shell" {
	[ "$(completions enumq enumq de)" = $'default\ndescribe' ]
	[ "$(completions ruleapply --side t)" = target ]
	[ "$(completions tsvmerge --format t)" = toml ]
	[ "$(completions enumq -f de)" = '' ]
	[ "$(completions tsvpatch tsvpatch '')" = '' ]
}

@test "the package's version is the programs'" {
	check 'yaml2tsv --version' 0 "yaml2tsv $(sed -n '1s/conftsv (\([^)]*\)).*/(conftsv) \1/p' "$SOURCE/debian/changelog")\n"
}

# The dollar is part of the name.
# shellcheck disable=SC2016
@test "names with a dash, spaces, tabs, newlines and shell syntax work everywhere" {
	export N=$'-a b\t$(c)\'\n*'
	put "$N/analysis_configs/gfx1/$N.yaml" 'Panel Config: {value: (x), metrics_description: {A: a}}\n'
	put "$N.toml" 'name = "n"\n'
	put "$N.spec" 'arguments: {name: }\n'
	put "$N.rules" 'overrides: [{match: n, set: {name: m}}]\n'
	check 'eqfmt --fix -- "$N" && find . -name "*.yaml" -print0 | xargs -0 -P2 eqfmt --check --' 0
	check 'descsync --sync-all --docs-file "$N.docs" --per-arch-output "$N.out" -- "$N/analysis_configs" | wc -l' 0 '1\n'
	check 'yaml2tsv -- "$N" "$N.out" >"$N.rows" && eqnorm -- "$N.rows" | tsvget --values "/**/value" "/**/rst"' 0 'x\na\n'
	check 'descmerge -- "$N.rows" | tsv2yaml -o "$N.new" && cat -- "$N.new"' 0 'General:\n  A:\n    rst: a\n'
	check 'toml2tsv -- "$N.toml" | confcheck -- "$N.spec" >"$N.rows" && tsvdiff -- "$N.rows" "$N.rows"' 0
	check 'ruleapply --override-config "$N.rules" -- "$N.rows" >"$N.rows2"; tsvpatch --diff -- "$N.rows2" | patch -s -p0' 0
	holds "$N.toml" 'name = "m"\n'
	check 'enumq -f "$N.spec" keys' 0 'name\n'
}
