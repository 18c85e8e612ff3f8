# shellcheck disable=SC2016
load helpers

commit_all() {
	git init -q . 2>/dev/null
	git add -A
	git -c user.name=test -c user.email=test@example.org commit -qm test
}

# A project that uses one hook, with the given settings, from a repository that offers them.
use_hook() {
	export PRE_COMMIT_HOME=$BATS_TEST_TMPDIR/cache
	unset "${!GIT_@}"
	mkdir ../hooks
	cp "$SOURCE/.pre-commit-hooks.yaml" ../hooks
	(cd ../hooks && commit_all)
	copy_examples
	put .pre-commit-config.yaml "repos:\n- repo: $PWD/../hooks\n  rev: $(git -C ../hooks rev-parse HEAD)\n  hooks: [{$1}]\n"
	commit_all
}

@test "the eqfmt hook fixes equations, and then passes" {
	use_hook 'id: eqfmt'
	check 'pre-commit run --all-files >../log' 1
	check 'git diff --name-only' 0 'analysis_configs/gfx100/cache.yaml\n'
	check 'pre-commit run --all-files >../log' 0
}

@test "the descsync hook fails until the descriptions are in step" {
	use_hook 'id: descsync, args: [--docs-file, docs/metrics.yaml, analysis_configs]'
	check 'pre-commit run --all-files >../log' 1
	check 'git status --short; grep -c "^+++ " ../log' 0 '3\n'
	descsync --sync-all --docs-file docs/metrics.yaml analysis_configs
	check 'pre-commit run --all-files >../log' 0
}

@test "the panelcheck hook fails until the panels are right" {
	use_hook 'id: panelcheck, args: [--ignore, columns, analysis_configs]'
	check 'pre-commit run --all-files >../log' 1
	check 'grep -c "cache.yaml:18: .* \[siblings\]$" ../log' 0 '1\n'
	sed -i 's/max: MIN/max: MAX/' analysis_configs/gfx100/cache.yaml
	check 'pre-commit run --all-files >../log' 0
}

@test "the confcheck hook checks TOML and YAML against the spec" {
	use_hook 'id: confcheck, args: [tokenizer/spec.yaml], files: ^tokenizer/, exclude: spec'
	check 'pre-commit run --all-files >../log' 1
	check 'grep -c "^confcheck: tokenizer/wrong.toml:" ../log' 0 '3\n'
	git mv tokenizer/wrong.toml 'tokenizer/now right.yaml'
	put 'tokenizer/now right.yaml' 'seed: 7\n'
	check 'pre-commit run --all-files >../log' 0
}

@test "the confcheck hook checks all configs when the spec has changed, and otherwise only those that have" {
	put rules/s.yaml 'arguments: {a: {type: int}}\n'
	put configs/spec.yaml 'a: 0644\nb: 1\n'
	use_hook "id: confcheck, args: [--yaml, '1.1', rules/s.yaml, --allow-unknown], files: ^configs/"
	check 'pre-commit run --all-files >../log' 0
	put rules/s.yaml 'arguments: {a: {type: int, max: 9}}\n'
	check 'git add -A; pre-commit run >../log' 1
	check 'grep ^confcheck: ../log' 0 'confcheck: configs/spec.yaml:1: /a: 420 is out of range: it must be at most 9\n'
	commit_all
	put configs/new.yaml 'a: 1\n'
	check 'git add -A; pre-commit run >../log' 0
}

@test "the confcheck hook does not take the spec for a config" {
	put mine/spec.yaml 'arguments: {a: }\n'
	put mine/c.yaml 'a: x\n'
	use_hook 'id: confcheck, args: [./mine/spec.yaml], files: ^mine/'
	check 'pre-commit run --all-files >../log' 0
}

@test "the confcheck hook checks JSON, and all configs when a file that the schema refers to has changed" {
	put s/main.json '{"$schema": "http://json-schema.org/draft-07/schema#", "$ref": "part.json"}'
	put s/part.json '{"required": ["name"]}'
	put p/package.json '{"name": "a"}'
	use_hook 'id: confcheck, args: [s/main.json], exclude: "^(?!p/|s/)"'
	check 'pre-commit run --all-files >../log' 0
	put s/part.json '{"required": ["version"]}'
	check 'git add -A; pre-commit run >../log' 1
	check 'grep ^confcheck: ../log' 0 'confcheck: p/package.json:1: /version: required, but missing\n'
}

@test "the confcheck hook checks all configs in another stage, and with another config file" {
	put s.yaml 'arguments: {a: {type: int}}\n'
	put p/c.yaml 'a: 10\n'
	use_hook 'id: confcheck, args: [s.yaml], files: ^p/, stages: [push]'
	git mv .pre-commit-config.yaml 'my hooks.yaml'
	put s.yaml 'arguments: {a: {type: int, max: 10}}\n'
	check 'git add -A; pre-commit run -c "my hooks.yaml" --hook-stage push >../log' 0
	git init -q --bare ../remote
	commit_all
	git push -q ../remote HEAD:refs/heads/main
	pre-commit install -c 'my hooks.yaml' -t pre-push
	put s.yaml 'arguments: {a: {type: int, max: 9}}\n'
	commit_all
	check 'git push ../remote HEAD:refs/heads/main >../log 2>&1' 1
	check 'grep ^confcheck: ../log' 0 'confcheck: p/c.yaml:1: /a: 10 is out of range: it must be at most 9\n'
}

@test "the confcheck-auto hook checks a file whose schema has changed" {
	put s.json '{"required": ["name"]}'
	put p/package.json '{"$schema": "../s.json", "name": "a"}'
	use_hook 'id: confcheck-auto, args: [--include, /p/]'
	check 'pre-commit run >../log' 0
	put s.json '{"required": ["version"]}'
	check 'git add -A; pre-commit run >../log' 1
	check 'grep ^confcheck: ../log' 0 'confcheck: ./p/package.json:1: /version: required, but missing\nconfcheck: 0 valid, 1 invalid, 0 without a schema\n'
}
