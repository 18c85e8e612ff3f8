# Each rule has what it must find, and near misses that it must not.
# The dollars here belong to equations.
# shellcheck disable=SC2016
load helpers

P=c/gfx1/p.yaml

# table COLUMNS METRIC...: panel 200, with table 201. The metrics start on line 9.
table() {
	mkdir -p "$(dirname "$P")"
	{
		printf 'Panel Config:\n  id: 200\n  title: Speed\n  data source:\n  - metric_table:\n'
		printf '      id: 201\n      header: {metric: M, %s}\n      metric:\n' "$1"
		printf '        %s\n' "${@:2}"
		printf '      title: Rates\n'
	} >"$P"
}

# finds FINDING [OPTIONS]: the one finding in the panel; passes [OPTIONS]: there is none.
finds() {
	check "panelcheck ${2-} c" 1 "$P:$1\n"
}

passes() {
	check "panelcheck ${1-} c" 0
}

value() {
	table value "A: {value: \"$1\"}"
}

# sum COUNTER INDEX...
sum() {
	printf "$1[%s] + " "${@:2}"
	echo 0
}

@test "syntax: any column that is not text holds an equation" {
	table 'own, type' 'A: {own: 2 * (x + y, type: HBM (Stall}'
	finds '9: A, own: malformed equation: expected an operator or ) at the end [syntax]'
	value 'x + * y'
	finds "9: A, value: malformed equation: expected a value at '* y' [syntax]"
	table 'a, b, c, d, e, tips' 'A: {a: N/A, b: , c: -1.5, d: (x > 0) & ~y, e: Peak (Empirical), tips: a b}'
	passes
}

@test "aggregate: a statistic with another one's aggregate" {
	table 'avg, max' 'A: {avg: SUM(x), max: MAX(x)}'
	finds '9: A, avg: avg is computed with SUM, not AVG [aggregate]'
	table 'avg, max' 'A: {avg: SUM(x) / SUM(y), max: MAX(x / y)}'
	passes
}

@test "siblings: another body, or a mere copy" {
	table 'min, max' 'A: {min: MIN(x / y), max: MAX(x / z)}'
	finds "9: A, max: the body differs: max has 'z)' where min on line 9 has 'y)' [siblings]"
	table 'min, max' 'A: {min: MIN(x), max: MIN((x))}'
	finds '9: A, max: max is computed with MIN, not MAX [siblings]' '--ignore aggregate'
	table 'min, max' 'A: {min: MIN(2 * x), max: MAX((x)) * 2}' 'B: {min: MIN(y), max: MAX(y)}'
	passes
}

@test "aggregate: a minus or a division turns MIN into MAX" {
	for turned in '1 - F(x)' '-F(x)' '-2 * F(x)' '100 * (1 - F(x))' '8 / F(x)' 'F(x) / -2'; do
		table 'min, max' "A: {min: ${turned/F/MAX}, max: ${turned/F/MIN}}"
		passes
		table min "A: {min: ${turned/F/MIN}}"
		finds '9: A, min: min is computed with MIN, not MAX, which a minus or a division calls for [aggregate]'
	done
	table 'min, max' 'A: {min: 1 - (1 - MIN(x)), max: -1 * -MAX(x)}' 'B: {min: MIN(1 - x), max: 1 - MIN(x)}'
	passes
}

@test "siblings: bodies are compared by value, and a ratio of sums is an average" {
	table 'avg, min, max' 'A: {avg: 4 * SUM(x + y) / (SUM(t) / 1e9), min: MIN(4e9 * (y + x) / t), max: MAX((x / t + y / t) * 4e9)}'
	passes
	table 'avg, min' 'A: {avg: SUM(x) / SUM(y), min: MIN(x / z)}'
	finds "9: A, min: the body differs: min has '(x / z)' where avg on line 9 has 'SUM(x) / SUM(y)' [siblings]"
	table min 'A: {min: SUM(x) / SUM(y)}'
	finds '9: A, min: min is computed with a ratio of sums, not MIN [aggregate]'
	table 'min, max' 'A: {min: "MIN(MOD(x, 2))", max: "MAX(MOD(y, 2))"}'
	finds "9: A, max: the body differs: max has 'y, 2))' where min on line 9 has 'x, 2))' [siblings]"
}

@test "function: a wrong number of arguments" {
	value 'ROUND(x) + ROUND(y)'
	finds '9: A, value: ROUND takes 2 arguments, not 1 [function]'
	value 'SUM(x, y)'
	finds '9: A, value: SUM takes 1 argument, not 2 [function]'
	value 'MAX(x, y, z)'
	finds '9: A, value: MAX takes 1 or 2 arguments, not 3 [function]'
	value 'MIN(MAX(x), MAX(y, 0))'
	passes
}

@test "guard: a condition that lets the divisor be zero" {
	for equation in 'x / d if x != 0 else None' 'x / (c * d) if c > 0 else 0' '0 if c == 0 else x / d' \
		'x / c + y / d if 0 != c else 0' 'x / d if c + d != 0 else 0' 'x / d if (c != 0) | (d != 0) else 0' \
		'x / SUM(2 * d) if c else 0' 'x / d if d == 0 else None' '0 if d > 0 else x / d'; do
		value "$equation"
		finds "9: A, value: the condition does not keep the divisor 'd' from being 0 [guard]"
	done
	value 'x / (a - b) if a != 0 else 0'
	finds "9: A, value: the condition does not keep the divisor 'a - b' from being 0 [guard]"
	value 'x / $numActiveCUs if c != 0 else 0'
	finds "9: A, value: the condition does not keep the divisor '\$numActiveCUs' from being 0 [guard]"
	value 'x / H[1] if H[0] != 0 else 0'
	finds "9: A, value: the condition does not keep the divisor 'H[1]' from being 0 [guard]"
	value 'x / d if d != None else 0'
	finds "9: A, value: '!= None' holds for a counter of 0 too; compare with 0 [guard]"
}

@test "guard: any spelling that protects the divisor passes" {
	for equation in 'x / (a + b) if a != 0 else 0' 'x / (a - b) if b - a != 0 else 0' 'x / a if a * b != 0 else 0' \
		'x / a / b if (a != 0) & (b != 0) else 0' '(x / a / b if a != 0 else 0) if b != 0 else 0' \
		'None if d == 0 else x / d' 'x / (d * $num_xcd) / (End_Timestamp - Start_Timestamp) if d != 0 else 0' \
		'x / d if $num_xcd > 1 else x' '(x if c != 0 else 0) / d' 'x / d if c == 0 else 0' \
		'x / (d * $numActiveCUs) if d != 0 else 0'; do
		value "$equation"
		passes
	done
}

@test "constant: a power of two with swapped digits, in a peak" {
	table peak 'A: {peak: $max_sclk * 4069 / 1000}'
	finds '9: A, peak: 4069 looks like 4096 with two digits swapped [constant]'
	table 'value, peak' 'A: {value: x * 4069, peak: 4096 * 100 * 40 * 1000 * 5300 * 0.128}'
	passes
}

unit() {
	table 'value, unit' "A: {value: \"${1//TIME/(End_Timestamp - Start_Timestamp)}\", unit: $2}"
}

@test "unit: a value for each unit of time needs a rate" {
	for equation in 'AVG(x / TIME)' 'SUM(x) / (SUM(TIME) / 1e9)' 'AVG(x * (1 / TIME))'; do
		unit "$equation" Ops
		finds "9: A, unit: the value is divided by the duration, but 'Ops' is no rate [unit]"
	done
	unit 'x / TIME' Ops/s && passes
	unit 'x / TIME' 'Ops per second' && passes
	unit 'x / TIME / $hbmBandwidth' Percent && passes
	unit 'x / TIME / $L2_empirical_peak' Percent && passes
	unit 'TIME / x' ns && passes
}

@test "unit: requests are no bytes without a size" {
	unit 'SUM(L2_RDREQ_32B + L2_WRITE) / TIME / 1e9' GB/s
	finds "9: A, unit: 'GB/s' counts bytes, but the requests in L2_RDREQ_32B are not multiplied by a size [unit]"
	unit 'SUM(L2_REQ * 64) / TIME' GB/s && passes
	unit 'L2_REQ * $wave_size' Bytes && passes
	unit 'L2_READ_BYTES' Bytes && passes
	unit 'x / L2_REQ' Bytes/Request && passes
	unit 'L2_REQ' Requests && passes
}

@test "zero and function: each once in an equation" {
	value 'x / 0.0 + y / 0'
	finds '9: A, value: division by zero [zero]'
	value 'MEAN(x) + MEAN(y)'
	finds '9: A, value: unknown function MEAN [function]'
	value 'NOISE_CLAMP(0 / x, y) / 0.01'
	passes
}

@test "index: a subscript that is missing or repeated, once for the equation" {
	value "($(sum H 0 1 2 2 4 5)) / ($(sum H 0 1 2 2 4 5))"
	finds '9: A, value: in the sum of H[0] to [5], [2] occurs twice and [3] is missing [index]'
	value '(2 * H[0] + 2 * H[1]) + (2 * H[3] + 2 * H[4])'
	finds '9: A, value: in the sum of H[0] to [4], [2] is missing [index]'
	value "$(sum H 0 1 2 3 3 3)"
	finds '9: A, value: in the sum of H[0] to [3], [3] occurs 3 times [index]'
	value "$(sum H 0 1 2 3 4) + $(sum M 0 1 2 3)"
	finds '9: A, value: in the sum of M[0] to [4], [4] is missing [index]'
}

@test "index: a share, a stride, a few channels and separate ranges are meant" {
	for equation in "H[0] / ($(sum H 0 1 2 3 4))" "100 - H[0] / ($(sum H 0 1 2 3))" "$(sum H 0 2 4 6 8)" \
		"$(sum H 0 1 3)" "$(sum H 4 3 2 1) + $(sum H 1 2 3 4)" "($(sum H 0 1 2 3)) - ($(sum H 4 5 6 7))" \
		"$(sum H 0 1 2 3 4 5 6 7) + $(sum M 0 1 2 3)" "$(sum H 0 1 2 4000000000)" "$(sum H ::_1 ::_1 i i)" \
		"$(sum H 0 1 2 3) - H[0]"; do
		value "$equation"
		passes
	done
}

@test "columns: another name, number or order than the header's" {
	table 'avg, unit' 'A: {avg: x, units: u}'
	finds '9: A: the metric has avg, units but the header has avg, unit [columns]'
	table 'avg, unit' 'A: {unit: u, avg: x}'
	finds '9: A: the metric has unit, avg but the header has avg, unit [columns]'
	table 'avg, unit' 'A:' '  avg: x' '  unit: u' '  tips: t'
	finds '12: A: the metric has avg, unit, tips but the header has avg, unit [columns]'
	table avg 'A:'
	finds '9: A: the metric has no columns but the header has avg [columns]'
	table 'avg, unit' 'A: {alias: a_, avg: x, coll_level: L, unit: u}' 'placeholder_range: {"::_1": $num_xcd}'
	passes
}

@test "columns: only the memory chart may have a unit that its header lacks" {
	table value 'A: {value: x, unit: u}'
	finds '9: A: the metric has value, unit but the header has value [columns]'
	sed -i 's/id: 2/id: 3/' $P
	passes
}

@test "level: the accumulator without a coll_level, once for the metric" {
	table 'min, max' 'A: {min: MIN(SQ_ACCUM_PREV_HIRES), max: MAX(SQ_ACCUM_PREV_HIRES)}'
	finds '9: A, min: SQ_ACCUM_PREV_HIRES needs a coll_level in its metric [level]'
	table value 'A: {value: SQ_ACCUM_PREV_HIRES, coll_level: L}' 'B: {value: SQ_ACCUM_PREV_HIRES_sum}'
	passes
}

pop() {
	table 'value, peak, pop' "A: {value: \"$1\", peak: \"$2\", pop: \"$3\"}"
}

@test "peak: pop is compared by its value" {
	pop 'AVG(x)' 64 'AVG(x) * 3.125'
	finds '9: A, pop: this is 2 times 100 * value / peak [peak]'
	pop 'AVG(x[0])' '$wave_size' '100 * AVG(x[1]) / $wave_size'
	finds '9: A, pop: this differs from 100 * value / peak [peak]'
	pop x 3 'x * 33.33'
	finds '9: A, pop: this is 0.9999 times 100 * value / peak [peak]'
	pop 'AVG(x)' 64 'AVG(x * 1.5625)' && passes
	pop x 3 'x * 33.333333' && passes
	pop 'ROUND(AVG(x / y if y != 0 else None), 2)' 'TO_INT($num_xcd)' '100 * AVG(x / y) / $num_xcd' && passes
	pop x None x && passes
	pop x 64 None && passes
	pop 'MOD(x, 2)' 64 x && passes
}

@test "peak: metrics of one name must agree within an architecture" {
	table peak 'A: {peak: $num_xcd * 0x10}'
	for other in c/gfx1/q.yaml c/gfx2/p.yaml; do
		P=$other table peak 'A: {peak: 8 * ($num_xcd + $num_xcd)}' 'B: {peak: 1}'
		sed -i 's/id: 2/id: 3/' $other
	done
	sed -i 's/8 \*/4 */' c/gfx2/p.yaml
	passes
	sed -i 's/0x10/32/' $P
	check 'panelcheck c' 1 "c/gfx1/q.yaml:9: A, peak: this is 0.5 times its peak at $P:9 [peak]\n"
}

@test "peak: an empirical one, and that of a namesake with other counters, are not compared" {
	table 'value, peak' 'A: {value: x, peak: 8}' 'B: {value: x, peak: 8}' 'C: {value: x, peak: 8}'
	P=c/gfx1/q.yaml table 'value, peak' 'A: {value: x, peak: $A_empirical_peak}' 'B: {value: y, peak: 4}' 'C: {value: x + y, peak: 4}'
	sed -i 's/id: 2/id: 3/' c/gfx1/q.yaml
	check 'panelcheck c' 1 "c/gfx1/q.yaml:11: C, peak: this is 0.5 times its peak at $P:11 [peak]\n"
}

@test "same: the architecture that differs from the others, by value" {
	table value 'A: {value: 4 * x}' 'B: {value: x + y}' 'Own: {value: x}'
	P=c/gfx2/p.yaml table value 'A: {value: 2 * x}' 'B: {value: (y + x)}'
	P=c/gfx3/p.yaml table value 'A: {value: x + x}' 'B: {value: x + y}'
	finds '9: A, value: this is 2 times that of gfx2 at c/gfx2/p.yaml:9 [same]' '--same gfx1,gfx2,gfx3'
	passes '--same gfx2,gfx3'
	check 'panelcheck --same gfx1,gfx2 c/gfx1' 0
	check 'panelcheck --same gfx2,gxf3 c' 2 '' "panelcheck: --same: there is no architecture 'gxf3'\n"
	check 'panelcheck --same gfx2 c' 2 '' "panelcheck: --same needs two architectures or more, as in gfx940,gfx941; see 'panelcheck --help'\n"
}

@test "--under checks the equations and units of other layouts" {
	put lib/gfx1/l2.yaml 'l2.a:\n  name: Not (an equation\n  formula: x / 0\nmore:\n  b: {formula: L2_REQ, unit: Bytes}\n'
	check 'panelcheck --under /l2.a lib' 1 'lib/gfx1/l2.yaml:3: l2.a, formula: division by zero [zero]\n'
	check 'panelcheck --under /more lib' 1 "lib/gfx1/l2.yaml:5: more/b, unit: 'Bytes' counts bytes, but the requests in L2_REQ are not multiplied by a size [unit]\n"
	check 'panelcheck --under /typo lib' 2 '' "panelcheck: found no panel: no document has the key 'Panel Config', or an equation below --under\n"
}

@test "unit: \$normUnit only in its one form" {
	for unit in 'Ops $normUnit' '$normUnit' '(Ops+$normUnit)' '($normUnit + Ops)' '(+ $normUnit)' '(Ops + $normUnit)s' \
		'(Read ops + $normUnit)' '(Work-items + $normUnit)' '( Ops + $normUnit)'; do
		table units "A: {units: $unit}"
		finds "9: A, units: '$unit' must have the form (Word + \$normUnit), with one word or none [unit]"
	done
	table unit 'A: {unit: (Work_items  + $normUnit)}' 'C: {unit: ( + $normUnit)}' 'B: {unit: (a + b) per $}'
	passes
}

spoiled() {
	value x
	sed -i "$1" $P
}

@test "table: titles, headers and ids" {
	spoiled '/Speed/d' && finds '1: the panel has no title [table]'
	spoiled 's/Rates/""/' && finds '5: the table has no title [table]'
	spoiled 's/metric: M, //' && finds "7: the header has no key 'metric' [table]"
	spoiled '/header/d' && finds '5: the table has no header [table]'
	spoiled 's/201/301/' && finds '6: the table id 301 lies outside the hundred of panel 200 [table]'
	spoiled 's/201/two/' && finds '6: the table needs a whole number as its id [table]'
	spoiled '$a\  - raw_csv_table: {id: 201}' && finds "11: the table id 201 is also used at $P:6 [table]"
	spoiled 's/- metric_table/  metric_table/' && finds "4: 'data source' must be a list [table]"
	spoiled '$a\  - raw_csv_table: {id: 299}' && passes
}

@test "table: ids must differ within an architecture only" {
	value x
	mkdir -p c/gfx2 c/copy/gfx1
	cp $P c/gfx2 && cp $P c/copy/gfx1
	check "panelcheck c ./$P" 0
	cp $P c/gfx1/q.yaml
	check 'panelcheck c' 1 "c/gfx1/q.yaml:2: the panel id 200 is also used at $P:2 [table]\nc/gfx1/q.yaml:6: the table id 201 is also used at $P:6 [table]\n"
}

@test "variable: an unknown one, with the nearest" {
	value '$cu_per_cpu * $cu_per_cpu'
	finds "9: A, value: unknown variable \$cu_per_cpu; the nearest is '\$cu_per_gpu' [variable]"
	value '$sclk'
	finds "9: A, value: unknown variable \$sclk; the nearest is '\$max_sclk' [variable]"
	table unit 'A: {unit: (Ops + $normunit)}'
	finds "9: A, unit: unknown variable \$normunit; the nearest is '\$normUnit' [variable]"
	table 'value, tips' 'A: {value: $denom + sclk, tips: costs $dollars}'
	passes
}

counters() {
	put defs.yaml 'rocprofiler-sdk:\n  counters:\n  - {name: HITS, definitions: [{architectures: [gfx10]}, {architectures: [gfx0, gfx1]}]}\n  - {name: NEW, definitions: [{architectures: [gfx10]}]}\n'
}

@test "counter: one that the architecture lacks, or that none has" {
	counters
	value 'NEW / NEW'
	finds '9: A, value: gfx1 has no counter NEW [counter]' '--counters defs.yaml'
	check 'cd c/gfx1 && panelcheck --counters ../../defs.yaml p.yaml' 1 'p.yaml:9: A, value: gfx1 has no counter NEW [counter]\n'
	passes
	value 'HIST'
	finds "9: A, value: unknown counter HIST; the nearest is 'HITS' [counter]" '--counters defs.yaml'
	value 'AVG(HITS[::_1] / End_Timestamp if HITS else None)'
	passes '--counters defs.yaml'
}

@test "counter: a family has those of its members, and an unknown architecture is one finding" {
	put defs.yaml 'rocprofiler-sdk:\n  counters:\n  - {name: HITS, definitions: [{architectures: [gfx1201]}]}\n  - {name: OLD, definitions: [{architectures: [gfx120]}]}\n'
	P=c/gfx120x/p.yaml value 'HITS + OLD'
	P=c/gfx120x/p.yaml finds '9: A, value: gfx120x has no counter OLD [counter]' '--counters defs.yaml'
	mv c/gfx120x c/gfx130x
	P=c/gfx130x/p.yaml finds '9: the counter definitions lack gfx130x, so its counters are not checked [counter]' '--counters defs.yaml'
}

@test "--names adds to each kind of known name" {
	counters
	table 'value, note' 'A: {value: OWN($dies + $more) / Queue_ID / $denom, note: some text}'
	put one.yaml 'variables: [dies]\ndispatch_columns: [Queue_ID]\ntext_columns: [note]\n'
	put two.yaml 'variables: [$more]\nfunctions: [OWN]\n'
	passes '--counters defs.yaml --names one.yaml --names two.yaml'
	put one.yaml 'variable: [dies]\n'
	check 'panelcheck --names one.yaml c' 2 '' "panelcheck: one.yaml:1: unknown key 'variable' in a file of names; the nearest is 'variables'\n"
}

S=s/gfx1_sets.yaml

# The entries start on line 3.
sets() {
	table value 'Busy: {value: x}' 'VALU Busy: {value: x}' 'In/Out: {value: x}'
	printf '  - metric_table: {id: 202, title: T, header: {metric: M}, metric: {Moved: , In/Out: }}\n' >>$P
	put $S "sets:\n- metric:\n$(printf '  - %s\\n' "$@")"
}

@test "set: an entry that does not name its metric" {
	sets '2.1.0: VALU Busy' '2.1.0: Unbusy' '2.1.3: Gone' '3.1.0: In/Out' '2.1: Busy' 2.1.7
	check 'panelcheck --sets s/ c' 1 "$S:3: 2.1.0: this is 'Busy', not 'VALU Busy'; the label fits 2.1.1 [set]
$S:4: 2.1.0: this is 'Busy', not 'Unbusy' [set]
$S:5: 2.1.3: table 201 has no metric at position 3 [set]
$S:6: 3.1.0: gfx1 has no table 301 [set]
$S:7: '2.1' is not an id of the form X.Y.Z [set]
$S:8: 2.1.7: table 201 has no metric at position 7 [set]\n"
	sets '2.1.0: Busy' '2.1.0: Scalar unit Busy' '2.1.1: The VALU Busy' '2.1.2: In/Out' 2.2.1
	passes '--sets s'
}

@test "budget: a set with more counters of one block than a pass holds" {
	table value 'A: {value: "SQ_X[0] + SQ_X[1] + TA_X"}' 'B: {value: SQC_Y / SQ_ACCUM_PREV_HIRES, coll_level: L}' 'C: {value: $numActiveCUs}'
	put l.yaml 'mi_gpu_spec: [gpu_archs: [{gpu_arch: gfx1, perfmon_config: {SQ: 2}}]]\n'
	put $S 'sets:\n- {title: Fits, metric: [2.1.0, 2.1.1]}\n- {title: Large, metric: [2.1.0, 2.1.1, 2.1.2]}\n'
	check 'panelcheck --sets s --limits l.yaml c' 1 "$S:3: Large: the set needs 3 counters of SQ, but a pass holds 2: SQ_X, SQC_Y, SQ_BUSY_CU_CYCLES [budget]\n"
	check 'panelcheck --limits l.yaml c' 2 '' "panelcheck: --limits needs --sets; see 'panelcheck --help'\n"
	check "panelcheck --sets s --limits $S c" 2 '' "panelcheck: $S: expected a gpu_arch and a perfmon_config at /mi_gpu_spec/*/gpu_archs/*\n"
}

@test "set: a family is checked against the sets of its members" {
	P=c/gfx12x/p.yaml value x
	put s/gfx121_sets.yaml 'sets: [metric: [2.1.1]]\n'
	check 'panelcheck --sets s c' 1 's/gfx121_sets.yaml:1: 2.1.1: table 201 has no metric at position 1 [set]\n'
}

@test "--renumber moves the entries whose label fits one metric, and names the rest" {
	sets '2.1.0: L2 In/Out  # c' '2.1.2: The VALU Busy' '2.1.1: Moved' '2.1.0: Busy'
	check 'panelcheck --sets s --renumber c >r' 1 '' "panelcheck: $S:4: 2.1.2: this is 'In/Out', not 'The VALU Busy' [set]\n"
	check 'tsvpatch r && tsvpatch r' 0
	holds $S 'sets:\n- metric:\n  - 2.1.2: L2 In/Out  # c\n  - 2.1.2: The VALU Busy\n  - 2.2.0: Moved\n  - 2.1.0: Busy\n'
}

@test "--renumber leaves an entry whose panel it was not given" {
	sets '11.2.0: Moved'
	check 'panelcheck --sets s --renumber c' 1 '' "panelcheck: $S:3: 11.2.0: gfx1 has no table 1102 [set]\n"
}

@test "old rows of --renumber do not touch an entry that has changed" {
	sets '2.1.1: Moved'
	panelcheck --sets s --renumber c >r
	sets '2.1.1: VALU Busy'
	check 'tsvpatch r 2>/dev/null' 2
	holds $S 'sets:\n- metric:\n  - 2.1.1: VALU Busy\n'
}

@test "after a broken panel, --renumber writes an error row and no other" {
	sets '2.1.1: Moved'
	put c/gfx1/q.yaml 'a: 1\na: 2\n'
	check 'panelcheck --sets s --renumber c 2>/dev/null | cut -f5' 0 'error\n'
}

template() {
	spoiled '$a\  - raw_csv_table: {id: 202}'
	put t.yaml "panels:\n- {file: x, panel_id: ${3:-2}, panel_title: ${2:-Speed}, data_sources: [$1]}\n"
}

@test "template: other panels, titles, tables or order" {
	rates='{type: metric_table, id: 1, title: Rates}' raw='{type: raw_csv_table, id: 2, title: Any}'
	template "$rates, $raw" && passes '--template t.yaml'
	template "$rates, $raw" Pace && finds "3: the title is 'Speed', but 'Pace' in the template [template]" '--template t.yaml'
	template "${rates/Rates/Sums}, $raw" && finds "10: the title is 'Rates', but 'Sums' in the template [template]" '--template t.yaml'
	template "$raw, $rates" && finds '5: this is metric_table 1, but the template has raw_csv_table 2 here [template]' '--template t.yaml'
	template "$rates" && finds '11: the template has no raw_csv_table 2 here [template]' '--template t.yaml'
	template "$rates, $raw, ${raw/2/3}" && finds "1: the panel lacks the template's raw_csv_table 3 [template]" '--template t.yaml'
	template "$rates, $raw" Speed 3
	check 'panelcheck --template t.yaml c' 1 "$P:2: the template has no panel 2 [template]\nt.yaml:2: gfx1 lacks panel 3, 'Speed' [template]\n"
}

@test "template: each architecture must fit one, and experimental panels are outside them" {
	template '{type: metric_table, id: 1, title: Rates}, {type: raw_csv_table, id: 2}'
	sed 's/Speed/Pace/; s/Rates/Sums/' t.yaml >u.yaml
	mkdir c/gfx2 && sed 's/Speed/Pace/; s/Rates/Sums/' $P >c/gfx2/p.yaml
	put c/gfx2/q.yaml 'Panel Config: {id: 900, title: Trial, experimental: true}\n'
	passes '--template t.yaml --template u.yaml'
	sed -i 's/Rates/Other/' $P
	finds "10: the title is 'Other', but 'Rates' in the template [template]" '--template u.yaml --template t.yaml'
}

@test "it reads rows and generated files, and passes over what is no panel" {
	value 'x / 0'
	sed -i '1i# AUTOGENERATED' $P
	put c/panel_template.yaml 'Panel Config: {id: 800}\n'
	put c/gfx1/notes.yaml '[1]\n'
	finds '10: A, value: division by zero [zero]'
	check 'yaml2tsv --comments c | panelcheck' 1 "$P:10: A, value: division by zero [zero]\n"
	passes '--ignore zero'
}

@test "a broken file is trouble, and the others are still checked" {
	value 'x / 0'
	put c/gfx1/a.yaml 'a: 1\na: 2\n'
	check 'panelcheck c' 2 "$P:9: A, value: division by zero [zero]\n" "panelcheck: c/gfx1/a.yaml:2: duplicate key 'a'; remove one of the two\n"
}

@test "it does not pass in silence when it was pointed at the wrong thing" {
	value x
	put other.yaml 'a: 1\n'
	check 'panelcheck other.yaml' 2 '' "panelcheck: found no panel: no document has the key 'Panel Config'\n"
	check 'panelcheck --sets typo c' 2 '' 'panelcheck: typo: found no file of sets here, such as gfx1_sets.yaml\n'
	check 'panelcheck --counters other.yaml c' 2 '' 'panelcheck: other.yaml: expected a list of counters at /rocprofiler-sdk/counters\n'
	check 'panelcheck --template other.yaml c' 2 '' "panelcheck: other.yaml: a template must have a list under 'panels'\n"
	check 'panelcheck --ignore colums c' 2 '' "panelcheck: there is no rule 'colums'; the nearest is 'columns'; see 'panelcheck --help'\n"
	check 'panelcheck --renumber c >r' 2 '' "panelcheck: --renumber needs --sets; see 'panelcheck --help'\n"
}

@test "a large table and a long sum take linear time" {
	table 'value, peak' "A: {value: '$(seq 0 99999 | sed 's/.*/H[&] +/' | tr '\n' ' ')0', peak: 1}"
	seq 50000 | sed 's/.*/        M&: {value: x, peak: 1}/' >metrics
	sed -i '9r metrics' $P
	put $S "sets:\n- metric:\n$(seq 50000 | sed 's/.*/  - 2.1.&: The M&/')\n"
	check 'timeout 60 panelcheck --sets s c' 0
}

@test "a pop passes however it is written, and a factor that is off is found" {
	check "'$PYTHON' '$SOURCE/tests/property/panels.py' peaks" 0
}

@test "one mistyped subscript is named, in any order and grouping of the sum" {
	check "'$PYTHON' '$SOURCE/tests/property/panels.py' subscripts" 0
}
