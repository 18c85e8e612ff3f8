# The dollars here are Make's.
# shellcheck disable=SC2016
load helpers

MAKE="make -s -j4 -I '$BUILD/include'"

@test "the pattern rules build rows and each format, and a second run does nothing" {
	put Makefile 'include conftsv.mk\n'
	put a.yaml 'k: [1]\n'
	put "it's.yml" 'k: 2\n'
	put c.toml 'k = 3\n'
	put d.json '{"k": 4}\n'
	targets="a.out.json \"it's.rows\" c.out.yaml d.out.toml"
	check "$MAKE $targets && cat $targets" 0 "{\"k\":[1]}\nit's.yml\t0\t1\t/k\tint\t2\nk: 3\nk = 4\n"
	check "$MAKE -q $targets" 0
	age a.out.json
	check "$MAKE a.out.json && $MAKE -q a.out.json" 0
}

@test "a user's own files are left alone, whatever newer file stands beside them" {
	put Makefile 'include conftsv.mk\nall: x.tsv x.json x.yaml x.yml x.toml x.out.json ;\n'
	for old in x.tsv x.json x.yaml x.yml x.toml; do
		rm -f x.*
		for file in x.tsv x.json x.yaml x.yml; do put $file '{"k": 1}\n'; done
		put x.toml 'k = 1\n'
		age $old
		check "$MAKE" 0
		untouched $old
		holds x.out.json '{"k":1}\n'
	done
}

@test "a failure leaves no target, and no temporary" {
	put Makefile 'include conftsv.mk\n'
	put a.yaml 'k: [\n'
	put b.yaml 'k: .nan\n'
	check "$MAKE -k a.rows b.out.json 2>../err" 2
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
	check 'cat out/small.out.json out/defaults.mk; grep "^[-+]r" out/scale.patch' 0 '{"vocab_size":32000,"pua_budget":8000,"min_bpe_budget":16000,"extensions":[".c",".h"]}\nruntime ?= 2.10\nreports ?= time,memory\nPROF_JOBS ?= 2\nexport PROF_JOBS\nPROF_QUIET ?= false\nexport PROF_QUIET\n-replicas: 8\n+replicas: 16\n'
	check 'grep ^log out/quiet.out.toml; grep "^[-+] .*strict.:" out/strict.patch' 0 'log = "warning"\n-    "strict": false,\n+    "strict": true,\n'
}
