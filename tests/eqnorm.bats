# The dollars here belong to equations.
# shellcheck disable=SC2016
load helpers

equation() {
	row "/Panel Config/m/${2:-value}" str "$1" "${3:-5}"
}

form() {
	equation "$1" >in
	check "eqnorm ${3-} in >once && eqnorm ${3-} once | cmp - once && cut -f6 once" 0 "${2//%/%%}\n"
}

@test "spacing is even, and only the parentheses that matter stay" {
	form '((x))+(y*$z)' 'x + y * $z'
	form 'x/(y*z)-(p+q)' 'x / (y * z) - (p + q)'
	form 'x*(y/z)+(p-q)' 'x * y / z + p - q'
	form 'f( (x),(1.0E3) , g() )*(-(y))' 'f(x, 1.0E3, g()) * -y'
}

@test "constants leave aggregates, until none can" {
	form 'MAX(x/y*8)' '8 * MAX(x / y)'
	form 'AVG(SUM(x*2*4))' '4 * 2 * AVG(SUM(x))'
	form 'z/SUM(2*x)' 'z / (2 * SUM(x))'
	form 'SUM(x*(y*2))' '2 * SUM(x * y)'
	form 'MIN(x*-1)+ROUND(2*x)+SUM(x//y*z%2)' 'MIN(x * -1) + ROUND(2 * x) + SUM(x // y * z % 2)'
}

@test "Python's other operators keep their precedence" {
	form '(x if (p and (not q)) else (y if r else z))' 'x if p and not q else y if r else z'
	form '(x if p else y) if q else z' '(x if p else y) if q else z'
	form '(0<x)<(y<=9)' '(0 < x) < (y <= 9)'
	form '0<(x+1)<=9 or (y is  not None)' '0 < x + 1 <= 9 or y is not None'
	form 'x*((y%2)*z)' 'x * (y % 2 * z)'
	form '-(x**(-y))+(-x)**2' '-x ** -y + (-x) ** 2'
	form "f(T[ a+1 ][::_1],'(x)+y')" "f(T[ a+1 ][::_1], '(x)+y')"
}

@test "& | and ~ bind as in Python: tighter than comparisons, looser than sums" {
	form 'x if ((p!=0)&(q!=0)) else y' 'x if (p != 0) & (q != 0) else y'
	form '((p&q)|(~r))==((x+1)&y)' 'p & q | ~r == x + 1 & y'
	form '(p|q)&~(r>0)' '(p | q) & ~(r > 0)'
	form '(~x)**2+~(x**2)*(p&q)' '(~x) ** 2 + ~x ** 2 * (p & q)'
	form 'SUM(p&q*2)' 'SUM(p & q * 2)'
}

@test "a list stands after in, and nowhere else" {
	form 'x if (y not  in[1,(2+z),"]",]) else (y in [ ])' 'x if y not in [1, 2 + z, "]"] else y in []'
	equation 'HIT+[0]' | check 'eqnorm --check' 1 '' 'eqnorm: f.yaml:5: /Panel Config/m/value: malformed equation: expected a value\n    HIT+[0]\n        ^\n'
	equation 'x in [1 2]' | check 'eqnorm --check' 1 '' 'eqnorm: f.yaml:5: /Panel Config/m/value: malformed equation: expected a comma or ]\n    x in [1 2]\n            ^\n'
}

@test "--keep-order keeps the parentheses of a right operand" {
	form '(x+y)+(z*(p/q)+r)' 'x + y + (z * (p / q) + r)' --keep-order
}

@test "white space around an equation stays" {
	form ' x+\n y\n' ' x + y\\n'
}

@test "other rows pass as they are" {
	{
		equation 'x+y' unit && equation 'x+y' header/value && equation N/A && equation '"x"+y' && equation ''
		row /zone/value str eu-west-1 && row '/Panel Config/value' 'str!T' 'x+y'
	} >r
	check 'eqnorm r | cmp - r' 0
	check 'eqnorm --changed --under /zone --under "/*/m" --key unit r | cut -f6' 0 'x + y\neu - west - 1\n'
}

@test "a malformed equation passes, and is shown with a caret" {
	equation 'é*(x+1.2.3)' | check 'eqnorm' 1 'f.yaml\t0\t5\t/Panel Config/m/value\tstr\té*(x+1.2.3)\n' 'eqnorm: f.yaml:5: /Panel Config/m/value: malformed equation: not a number\n    é*(x+1.2.3)\n         ^\n'
	equation 'x if y' | check 'eqnorm --check' 1 '' 'eqnorm: f.yaml:5: /Panel Config/m/value: malformed equation: expected else\n    x if y\n          ^\n'
}

@test "--check and --diff list what would change" {
	{ equation 'x+y' && equation 'x' peak && row '/Panel Config/pop' str z 1 g.yaml; } >r
	check 'eqnorm --check r' 1 'f.yaml:5: /Panel Config/m/value\n'
	check 'eqnorm --diff -v --count r' 1 'f.yaml:5: /Panel Config/m/value\n- x+y\n+ x + y\ng.yaml: OK\n1 finding in 3 equations\n'
	check 'eqnorm r | eqnorm --check' 0
}

@test "--check does not pass in silence on nothing" {
	row /a int 1 | check 'eqnorm --check' 0 '' 'eqnorm: saw no equation below /Panel Config; --under names other places\n'
	check 'eqnorm --check </dev/null' 2 '' 'eqnorm: no rows came in: did the program before this one fail?\n'
	check 'eqnorm --check --allow-empty </dev/null' 0
}

@test "--lint finds a wrong aggregate and a differing body" {
	{ equation 'AVG(x/y*2)' avg 1 && equation 'MAX(x/y)*2' min 2 && equation '2*MAX(x/z)' max 3; } |
		check 'eqnorm --lint' 1 "f.yaml:2: /Panel Config/m/min: min is computed with MAX, not MIN\nf.yaml:3: /Panel Config/m/max: the body differs: max has 'z)' where avg on line 1 has 'y)'\n"
}

@test "--lint finds unknown functions and divisions by zero" {
	equation 'AVERAGE(x)/0.0+OWN(y%(0))/0.01' |
		check 'eqnorm --lint --function OWN' 1 'f.yaml:5: /Panel Config/m/value: unknown function AVERAGE\nf.yaml:5: /Panel Config/m/value: division by zero\n'
}

@test "--lint is quiet about ratios, placeholders and other metrics" {
	{ equation 'SUM(x)/SUM(y)' avg && equation 'MIN(x/y)' min && equation None max && equation 'MAX(z)' n/max; } |
		check 'eqnorm --lint' 0
}

@test "--names writes each distinct name once" {
	equation 'MAX(HIT[i]/$cu if HIT[0] else None)+MISS' | check 'eqnorm --names | cut -f3,6' 0 '5\tHIT\n5\t$cu\n5\tMISS\n'
}

@test "a changed row keeps its line and stamp, and a row of --names has no stamp" {
	equation '(x)' value 5:kQxZvB >r
	check 'eqnorm r' 0 'f.yaml\t0\t5:kQxZvB\t/Panel Config/m/value\tstr\tx\n'
	check 'eqnorm --names r | cut -f3 | tr : =' 0 '5\n'
}

@test "rows that are no data pass on, and are never taken for equations" {
	for type in comment rename before; do row '/Panel Config/m/value' $type '(x + (y'; done >r
	row '/Panel Config/m/value' del '' >>r
	check 'eqnorm r | cmp - r && eqnorm --changed r | cmp - r && eqnorm --names r' 0
	check 'eqnorm --lint r' 0 '' 'eqnorm: saw no equation below /Panel Config; --under names other places\n'
}

@test "old rows do not undo a later change to an equation" {
	put f.yaml 'Panel Config:\n  min: (x)\n  max: (x)\n'
	eqnorm f.yaml >r
	put f.yaml 'Panel Config:\n  min: (x)\n  max: y\n'
	check 'tsvpatch r 2>/dev/null' 2
	holds f.yaml 'Panel Config:\n  min: (x)\n  max: y\n'
}

@test "files give what their rows give, in every mode and for every -j" {
	for i in $(seq 40); do put "d/$i.yaml" "Panel Config:\n  m: {min: MAX((x$i)), max: '(x', avg: AVG(x$i)}\n"; done
	put d/fine.json '{"Panel Config": {"value": "x"}}'
	for mode in '' --changed --names '--diff -v --count' --lint; do
		conf2tsv d | sh -c "eqnorm $mode" >out 2>err || [ $? -eq 1 ]
		for jobs in 1 4; do
			check "eqnorm -j$jobs $mode d >out2 2>err2" 1
			cmp out out2
			cmp err err2
		done
	done
}

@test "--fix edits the files in place, and refuses rows" {
	put d/a.yaml 'Panel Config:\n  value: (x)  # c\n'
	put d/b.json '{"Panel Config": {"value": "x"}}'
	check 'eqnorm --fix -v d d/a.yaml' 0 'd/a.yaml: updated\n'
	holds d/a.yaml 'Panel Config:\n  value: x  # c\n'
	check "echo 'Panel Config: {value: (x)} # c' | eqnorm --fix" 0 'Panel Config: {value: x} # c\n'
	check "echo 'a: 1' | yaml2tsv | eqnorm --fix" 2 '' 'eqnorm: -: this holds rows, and a config is needed here\neqnorm: no file was written\n'
}

@test "--lint blames a wrong subscript, and not the sibling that differs from it" {
	{ equation 'AVG(H[0]+H[1]+H[1]+H[3]+H[4])' avg 1 && equation 'MIN(H[0]+H[1]+H[2]+H[3]+H[4])' min 2; } |
		check 'eqnorm --lint' 1 'f.yaml:1: /Panel Config/m/avg: in the sum of H[0] to [4], [1] occurs twice and [2] is missing\n'
}

@test "--lint knows NOISE_CLAMP, and that ~0 is not zero" {
	equation 'NOISE_CLAMP(x/~0,y)/0x10' | check 'eqnorm --lint' 0
}
