# panelcheck's baseline: what it accepts, what it calls unneeded, and what an update keeps.
# The dollars here belong to equations.
# shellcheck disable=SC2016
load helpers

# panel FILE ID METRICS: the metrics are on line 3.
panel() {
	put "$1" "Panel Config: {id: $2, title: T, data source: [metric_table: {id: $(($2 + 1)), title: T,\n  header: {metric: M, value: V}, metric: {\n  $3}}]}\n"
}

HEAD='# Accepted findings of panelcheck, counted by architecture, table, metric and rule.\n'
GATE='panelcheck --baseline b.yaml'
UPDATE="$GATE --update-baseline"
KNOWN="${HEAD}gfx1:\n  201:\n    A:\n      zero: 1\n  1001:\n    In/Out:\n      variable: 2\ngfx2:\n  201:\n    A:\n      zero: 1\n"

known() {
	panel c/gfx1/a.yaml 1000 'In/Out: {value: $qqq + $zzz}'
	panel c/gfx1/b.yaml 200 'A: {value: x / 0}'
	panel c/gfx2/b.yaml 200 'A: {value: x / 0}'
	check "$UPDATE c" 0
}

@test "an update writes a sorted file, which accepts the findings wherever they move" {
	known
	holds b.yaml "$KNOWN"
	mv c/gfx1/b.yaml c/gfx1/moved.yaml
	panel c/gfx2/b.yaml 200 '\n  A: {value: (x) / (0)}'
	check "$GATE c && $UPDATE c" 0
	holds b.yaml "$KNOWN"
}

@test "one more finding than an entry accepts shows them all" {
	known
	panel c/gfx1/a.yaml 1000 'In/Out: {value: $qqq + $www + $zzz}'
	check "$GATE c" 1 "$(printf 'c/gfx1/a.yaml:3: In/Out, value: unknown variable $%s [variable]\\n' qqq www zzz)"
}

@test "an entry that accepts too much is a finding" {
	known
	panel c/gfx1/a.yaml 1000 'In/Out: {value: $qqq}'
	rm c/gfx1/b.yaml
	rm -r c/gfx2
	check "$GATE c" 1 'b.yaml:5: gfx1, 201, A, zero: the entry is no longer needed [baseline]
b.yaml:8: gfx1, 1001, In/Out, variable: the entry accepts 2 findings, but needs only 1 [baseline]
b.yaml:12: gfx2, 201, A, zero: the entry is no longer needed [baseline]\n'
	check "$GATE --ignore baseline c" 0
}

@test "a run on a part, or with fewer rules, leaves the other entries alone" {
	known
	panel c/gfx2/b.yaml 200 'A: {value: y / 0 + y}'
	panel c/gfx2/c.yaml 400 'B: {value: x}'
	panel c/gfx3/c.yaml 400 'B: {value: y}'
	put s/gfx1_sets.yaml 'sets: [{title: S, metric: [9.1.0]}]\n'
	put defs.yaml 'rocprofiler-sdk: {counters: [{name: x, definitions: [architectures: [gfx1, gfx2]]}]}\n'
	put lib/gfx1/l.yaml 'a: {formula: x / 0}\n'
	all='--sets s --counters defs.yaml --same gfx2,gfx3 --under .'
	check "$UPDATE $all c lib && cp b.yaml before" 0
	for part in c c/gfx1 c/gfx1/a.yaml '--exclude gfx2 c' '--exclude b.yaml c' '--ignore zero c' \
		'--same gfx2,gfx3 c/gfx3' '--counters defs.yaml c/gfx2/c.yaml' "$all c" '--under . lib'; do
		check "$GATE $part && $UPDATE $part && cmp b.yaml before" 0
	done
}

@test "an update keeps comments, and puts new entries in order" {
	known
	sed -i 's/variable: 2/&  # from the driver/; s/^gfx2/# Retired soon.\n&/' b.yaml
	panel c/gfx1/b.yaml 200 'A: {value: x}'
	panel c/gfx1/c.yaml 400 'B: {value: x / 0}'
	panel c/gfx1/a0.yaml 500 'C: {value: x / 0}'
	check "$UPDATE c" 0
	holds b.yaml "${HEAD}gfx1:\n  401:\n    B:\n      zero: 1\n  501:\n    C:\n      zero: 1\n  1001:\n    In/Out:\n      variable: 2  # from the driver\n# Retired soon.\ngfx2:\n  201:\n    A:\n      zero: 1\n"
}

@test "a baseline may be empty, and grow again" {
	panel c/gfx1/b.yaml 200 'A: {value: x}'
	check "$UPDATE c && $GATE c" 0
	panel c/gfx1/b.yaml 200 'A: {value: x / 0}'
	check "$UPDATE c" 0
	holds b.yaml "${HEAD}gfx1:\n  201:\n    A:\n      zero: 1\n"
}

@test "a missing or malformed baseline is trouble, and is not overwritten" {
	panel c/gfx1/b.yaml 200 'A: {value: x}'
	check "$GATE c" 2 '' 'panelcheck: b.yaml: no such file; to make it, give --update-baseline\n'
	put b.yaml 'gfx1: {201: {A: {zreo: 1}}}\n'
	check "$GATE c" 2 '' "panelcheck: b.yaml:1: unknown key 'zreo' in a metric of a baseline; the nearest is 'zero'\n"
	put b.yaml 'gfx1: {201: {A: {zero: yes}}}\n'
	check "$UPDATE c" 2 '' 'panelcheck: b.yaml:1: expected the number of findings that are accepted\n'
	holds b.yaml 'gfx1: {201: {A: {zero: yes}}}\n'
	check 'panelcheck --update-baseline c' 2 '' "panelcheck: --update-baseline needs --baseline; see 'panelcheck --help'\n"
}

@test "after a broken panel no entry is unneeded, and an update writes nothing" {
	known
	put c/gfx1/a.yaml 'a: 1\na: 2\n'
	panel c/gfx2/b.yaml 200 'A: {value: x}'
	broken="panelcheck: c/gfx1/a.yaml:2: duplicate key 'a'; remove one of the two\n"
	check "$GATE c" 2 '' "$broken"
	check "$UPDATE c" 2 '' "${broken}panelcheck: no file was written\n"
	holds b.yaml "$KNOWN"
}

@test "a baseline may be JSON" {
	panel c/gfx1/b.yaml 200 'A: {value: x / 0}'
	check 'panelcheck --baseline b.json --update-baseline c && panelcheck --baseline b.json c' 0
	check 'json2tsv b.json | cut -f4,6' 0 '/gfx1/~:201/A/zero\t1\n'
}

@test "a narrower --under keeps the entries that it leaves out, and one that matches nothing is refused" {
	put lib/gfx1/l.yaml 'a: {value: x / 0}\nb: {value: y / 0, peak: z}\n'
	check "$UPDATE --under . lib && cp b.yaml before" 0
	for under in /a "'/*/peak'"; do
		check "$GATE --under $under lib && $UPDATE --under $under lib && cmp b.yaml before" 0
	done
	put lib/gfx1/l.yaml 'a: {value: x}\nb: {value: y / 0}\n'
	check "$GATE --under /a lib" 1 'b.yaml:5: gfx1, l.yaml, a, zero: the entry is no longer needed [baseline]\n'
	panel c/gfx1/a.yaml 200 'A: {value: x}'
	check 'panelcheck --under /c c lib' 2 '' 'panelcheck: --under matches no equation in the files that are no panels\n'
}

@test "filtered rows leave the entries of the metrics that they lack alone" {
	panel c/gfx1/b.yaml 200 'A: {value: x / 0}, B: {value: x}'
	check "$UPDATE c" 0
	check "yaml2tsv c | grep -v /A/ >rows.tsv && $GATE <rows.tsv && $UPDATE <rows.tsv" 0
	holds b.yaml "${HEAD}gfx1:\n  201:\n    A:\n      zero: 1\n"
}
