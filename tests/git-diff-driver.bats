# tsvdiff as git's diff driver.
load helpers

# Makes a repository whose one commit has the files that exist.
commit_all() {
	export HOME=$BATS_TEST_TMPDIR GIT_CONFIG_NOSYSTEM=1
	git init -q -b main
	git config user.name test
	git config user.email test@example.org
	git config diff.conftsv.command 'tsvdiff --git-driver --'
	mkdir -p .git/info
	echo '* diff=conftsv' >.git/info/attributes
	git add -A
	git commit -qm first
}

@test "git shows changed data, and says if only comments changed" {
	put -a.yaml 'k: 1\n'
	put b.toml 'k = 1\n'
	put - '{"k": 1}\n'
	commit_all
	put -a.yaml 'k: 2\n'
	put b.toml 'k = 1 # one\n'
	printf '{"k": 3}\n' >./-
	check 'git diff' 0 '-\n  /k\n    - 1\n    + 3\n-a.yaml\n  /k\n    - 1\n    + 2\nb.toml\n  only comments or layout differ\n'
}

@test "git shows renamed, added and deleted files, and changed modes" {
	put a.yaml 'first: some value\nsecond: another value\nk: 1\n'
	put gone.json '{"g": 1}\n'
	put mode.yaml 'm: 1\n'
	put same.yaml 's: 1\n'
	commit_all
	git mv a.yaml b.yaml
	git mv same.yaml twin.yaml
	sed -i 's/k: 1/k: 2/' b.yaml
	rm gone.json
	chmod +x mode.yaml
	put new.toml 'fresh = true\n'
	git add -A
	check 'git diff --cached' 0 'a.yaml -> b.yaml\n  renamed file\n  /k\n    - 1\n    + 2\ngone.json\n  deleted file\n  .\n    - g: 1\nmode.yaml\n  mode 100644 -> 100755\nnew.toml\n  new file\n  .\n    + fresh: true\nsame.yaml -> twin.yaml\n  renamed file\n'
}

@test "links, front matter and text that does not parse are compared by lines" {
	put bin.yaml '\0a'
	ln -s one link.yaml
	put p.md '---\nk: 1\n---\nold\n'
	put t.json '{\n"a": 1,\n"b": 2\n}\n'
	commit_all
	put bin.yaml '\0b'
	ln -sf two link.yaml
	put p.md '---\nk: 1\n---\nnew\n'
	put t.json '{\n"a": {{ x }},\n"b": 2\n}\n'
	check 'git diff bin.yaml link.yaml' 0 'bin.yaml\n  binary files differ\n--- link.yaml\n+++ link.yaml\n@@ -1 +1 @@\n-one\n\\ No newline at end of file\n+two\n\\ No newline at end of file\n'
	check 'git diff p.md | tail -n 2' 0 '-old\n+new\n'
	check 'git diff t.json | cut -d: -f1' 0 't.json\n  compared by lines, as the new text does not parse\n--- t.json\n+++ t.json\n@@ -1,4 +1,4 @@\n {\n-"a"\n+"a"\n "b"\n }\n'
}

@test "an unmerged path is named, and other arguments are refused" {
	put f.yaml 'k: 1\n'
	commit_all
	git checkout -qb topic
	put f.yaml 'k: 2\n'
	git commit -qam two
	git checkout -q main
	put f.yaml 'k: 3\n'
	git commit -qam three
	check 'git merge topic >/dev/null' 1
	check 'git diff --cached' 0 'f.yaml\n  unmerged\n'
	check 'tsvdiff --git-driver a b' 2 '' "tsvdiff: --git-driver takes the 1, 7 or 9 arguments that git gives; see 'tsvdiff --help'\n"
}
