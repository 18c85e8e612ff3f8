# An edit changes only the comments that are its entry's own.
load helpers

@test "a document's only key can be deleted with the comment above it" {
	row /k del '' | edit '# title\n\n# note\nk: 1\n' '# title\n\n{}\n'
	row /0 del '' | edit '# title\n\n# note\n- 1\n' '# title\n\n[]\n'
}

@test "a block comment that is given */ becomes a line comment" {
	put f.jsonc '{\n  "a": 1 /* old */\n}\n'
	check "tsvedit comment /a 'src/**/*.c' --in f.jsonc" 0
	holds f.jsonc '{\n  "a": 1 // src/**/*.c\n}\n'
}

@test "an entry cannot overwrite or remove the comment of the line that it shares" {
	local reason='it shares its line with other entries, and the comment there is not its own'
	for text in new ''; do
		row /m/k comment "$text" | refused 'm: {k: 1}  # held\n' "f.yaml:1: /m/k: $reason"
	done
	row /m/0 comment new | refused 'm: [\n  1, 2  # both\n]\n' "f.yaml:2: /m/0: $reason"
	put f.toml 'm = { k = 1 }  # held\n'
	check 'tsvedit comment /m/k new --in f.toml' 2 '' "tsvedit: f.toml:1: /m/k: $reason\ntsvedit: no file was written\n"
}

@test "an item's comment is the one on its first line, and a line's comment can be removed" {
	row /0 comment new | edit '- k: 1  # old\n' '- k: 1  # new\n'
	row /m/0 comment '' | edit 'm: [\n  1, 2  # both\n]\n' 'm: [\n  1, 2\n]\n'
}
