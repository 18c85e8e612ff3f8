# Which files a directory holds.
load helpers

NAMES='cut -f1'

configs() {
	for name; do put "$name" 'k: 1\n'; done
}

# Keeps the user's settings, and any repository around the tests, out of the way.
isolate_git() {
	unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
	export HOME=$BATS_TEST_TMPDIR XDG_CONFIG_HOME=$BATS_TEST_TMPDIR GIT_CONFIG_NOSYSTEM=1 \
		GIT_CEILING_DIRECTORIES=$BATS_TEST_TMPDIR
	git config --global user.name Tester
	git config --global user.email tester@example.org
	git config --global init.defaultBranch main
}

@test "a chart's templates and node_modules are passed over, unless they are named" {
	configs chart/{Chart,values,templates/t,crds/templates/t}.yaml chart/charts/sub/{Chart,templates/t}.yaml \
		templates/t.yaml web/node_modules/m/p.yaml
	check "yaml2tsv --hidden . | $NAMES" 0 './chart/Chart.yaml\n./chart/charts/sub/Chart.yaml\n./chart/crds/templates/t.yaml\n./chart/values.yaml\n./templates/t.yaml\n'
	check "yaml2tsv chart/templates web/node_modules | $NAMES" 0 'chart/templates/t.yaml\nweb/node_modules/m/p.yaml\n'
}

@test "a suffix counts in any letter case" {
	configs A.YAML b.Yml c.yamlx
	check "yaml2tsv . | $NAMES" 0 './A.YAML\n./b.Yml\n'
}

@test "--git takes what git tracks or would track" {
	isolate_git
	configs .github/w.yml new.yaml out/{built,forced}.yaml gone.yaml chart/{Chart,templates/t}.yaml node_modules/p.yaml
	put .gitignore 'out\n'
	git init -q
	configs .git/inside.yaml
	git add -f out/forced.yaml gone.yaml chart
	rm gone.yaml
	check "yaml2tsv --git | $NAMES" 0 './.github/w.yml\n./chart/Chart.yaml\n./new.yaml\n./out/forced.yaml\n'
	check "yaml2tsv --git out// chart out/built.yaml | $NAMES" 0 'out/forced.yaml\nchart/Chart.yaml\nout/built.yaml\n'
	check "cd out && echo .. | yaml2tsv --git --files-from - | $NAMES" 0 '../.github/w.yml\n../chart/Chart.yaml\n../new.yaml\n../out/forced.yaml\n'
}

@test "--git takes any name as it is" {
	isolate_git
	git init -q
	configs '-d [*]/é "q".yaml' $'-d [*]/two\nlines.yaml'
	check "yaml2tsv --git -- '-d [*]' | $NAMES" 0 '-d [*]/two\\nlines.yaml\n-d [*]/é "q".yaml\n'
}

@test "--git stays out of submodules and other repositories, unless they are named" {
	isolate_git
	configs own.yaml module/m.yaml other/o.yaml
	for directory in . module other; do git init -q $directory; done
	git -C module add . && git -C module commit -qm first
	git add module 2>../err
	check "yaml2tsv --git . module | $NAMES" 0 './own.yaml\nmodule/m.yaml\n'
}

@test "--git is trouble outside a work tree, and without git" {
	isolate_git
	configs f.yaml
	message='git could not list its files; --git needs a directory in a git work tree'
	check 'yaml2tsv --git . 2>../err' 2 ".\t0\t0\t.\terror\t$message\n"
	check 'tail -n 1 ../err' 0 "yaml2tsv: .: $message\n"
	skip_if_emulated
	check "PATH='$BUILD/bin' yaml2tsv --git . >../rows" 2 '' 'yaml2tsv: .: cannot run git: No such file or directory\n'
}

@test "a long list of names is read to its last name, which needs no newline" {
	configs some-file.yaml last.yaml
	check "{ yes some-file.yaml | head -n 9999; printf last.yaml; } | yaml2tsv --files-from - | $NAMES | uniq -c" 0 '   9999 some-file.yaml\n      1 last.yaml\n'
}
