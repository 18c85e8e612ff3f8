# Files as people save them give the same result as clean ones.
load helpers

FORMS='crlf bom utf16le utf16be unfinished blanks'

# resave FORM FILE
resave() {
	case $1 in
	crlf) sed 's/$/\r/' "$2" ;;
	bom) printf '\357\273\277' | cat - "$2" ;;
	utf16??) printf '\357\273\277' | cat - "$2" | iconv -f UTF-8 -t "UTF-16${1#utf16}" ;;
	unfinished) head -c -1 "$2" ;;
	blanks) sed 's/$/  /' "$2" ;;
	esac >"$2.new"
	mv "$2.new" "$2"
}

# same_in_every_form COMMAND FILE...
same_in_every_form() {
	copy_examples
	sh -c "$1" >../clean
	[ -s ../clean ]
	for form in $FORMS; do
		copy_examples
		for file in "${@:2}"; do
			resave "$form" "$file"
		done
		check "$1 >../resaved && cmp ../clean ../resaved" 0
	done
}

@test "YAML and TOML give the same rows" {
	same_in_every_form 'yaml2tsv analysis_configs/gfx101' analysis_configs/gfx101/cache.yaml
	same_in_every_form 'toml2tsv tokenizer/small.toml' tokenizer/small.toml
}

@test "rule files, specs and docs mean the same" {
	same_in_every_form 'yaml2tsv tensors/meta.yaml | ruleapply --side target --override-config tensors/rules.yaml' tensors/rules.yaml
	same_in_every_form 'toml2tsv tokenizer/small.toml | confcheck tokenizer/spec.yaml' tokenizer/spec.yaml
	same_in_every_form 'yaml2tsv analysis_configs/gfx100 | descmerge --docs docs/metrics.yaml' docs/metrics.yaml
}

@test "patching and resaving can be done in either order" {
	for form in $FORMS; do
		put a.yaml '# 注\nключ: [x, 🚀]\nlast: 1\n'
		put a.toml '"ключ" = ["x", "🚀"] # 注\nlast = 1\n'
		cp a.yaml b.yaml
		cp a.toml b.toml
		resave "$form" a.yaml
		resave "$form" a.toml
		check '{ yaml2tsv . && toml2tsv .; } | sed "s/🚀/שלום/; s/\t1$/\t2/" | tsvpatch -v | wc -l' 0 '4\n'
		resave "$form" b.yaml
		resave "$form" b.toml
		check 'cmp a.yaml b.yaml && cmp a.toml b.toml' 0
	done
}

@test "no result depends on the locale" {
	put t/a.yaml 'r: 1.5\nÉ: É'
	put t/B.yaml 'r: 0.5'
	put s.yaml 'arguments: {r: {type: float, min: 0.25}, É: {match: "(?i)é"}}\nchecks: [{assert: r * 2 > 0.75}]'
	# Turkish has a decimal comma, and sorts a before B.
	export LOCPATH=$PWD/locales
	mkdir locales
	localedef -i tr_TR -f UTF-8 locales/tr_TR.UTF-8
	check 'LC_ALL=tr_TR.UTF-8 locale decimal_point && LC_ALL=tr_TR.UTF-8 ls t' 0 ',\na.yaml\nB.yaml\n'
	for locale in C C.UTF-8 tr_TR.UTF-8; do
		check "export LC_ALL=$locale; yaml2tsv t | confcheck s.yaml | cut -f1,6" 0 't/B.yaml\t0.5\nt/a.yaml\t1.5\nt/a.yaml\tÉ\n'
	done
}
