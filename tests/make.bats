# The dollars here are Make's.
# shellcheck disable=SC2016
load helpers

MAKE="make -s -j4 -I '$BUILD/include'"

@test "the pattern rules build rows, JSON and YAML, and a second run does nothing" {
	put Makefile 'include conftsv.mk\n'
	put a.yaml 'k: [1]\n'
	put "it's.yml" 'k: 2\n'
	put c.toml 'k = 3\n'
	targets="a.json \"it's.tsv\" c.out.yaml"
	check "$MAKE $targets && cat $targets" 0 "{\"k\":[1]}\nit's.yml\t0\t1\t/k\tint\t2\nk: 3\n"
	check "$MAKE -q $targets" 0
	age a.json
	check "$MAKE a.json && $MAKE -q a.json" 0
}

@test "a failure leaves no target, and no temporary" {
	put Makefile 'include conftsv.mk\n'
	put a.yaml 'k: [\n'
	put b.yaml 'k: .nan\n'
	check "$MAKE -k a.tsv b.json 2>../err" 2
	check 'ls' 0 'Makefile\na.yaml\nb.yaml\n'
}

@test "conftsv_get reads a value as text, and stops Make if there is none" {
	put Makefile 'include conftsv.mk\nV := $(call conftsv_get,a b.toml,$(KEY))\n$(info $(V))\nall: ;\n'
	put 'a b.toml' '"the key" = "$(shell touch x) # ;"\n'
	check "$MAKE 'KEY=/the key'" 0 '$(shell touch x) # ;\n'
	check "$MAKE KEY=/no" 2 '' 'Makefile:2: *** cannot read /no from a b.toml.  Stop.\n'
}

@test "the example Makefile uses every program and changes no source" {
	copy_examples
	for program in "$BUILD"/bin/*; do
		grep -qw "${program##*/}" Makefile "$BUILD/include/conftsv.mk"
	done
	check "$MAKE && $MAKE -q && $MAKE check" 0 'shop/api:1.10\n'
	check "diff -r -x out . '$SOURCE/examples'" 0
	check 'cat out/small.json out/defaults.mk; grep "^[-+]r" out/scale.patch' 0 '{"vocab_size":32000,"pua_budget":8000,"min_bpe_budget":16000,"extensions":[".c",".h"]}\nruntime ?= 2.10\nreports ?= time,memory\nPROF_JOBS ?= 2\nPROF_QUIET ?= false\n-replicas: 8\n+replicas: 16\n'
}
