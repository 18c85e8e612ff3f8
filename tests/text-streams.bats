# tsvedit on text from a pipe, and with --stdout.
load helpers

@test "text in gives text out, with no other byte changed" {
	put in '\357\273\277# made\r\nid:   7 # seven\r\n---\r\nid: 8'
	check 'tsvedit --where id=8 set /id 9 <in' 0 '\357\273\277# made\r\nid:   7 # seven\r\n---\r\nid: 9'
	check "printf '[t]\\nk = 1  # c\\n' | tsvedit set /t/k 2 --in -" 0 '[t]\nk = 2  # c\n'
	check "echo '{\"k\":1}' | tsvedit put /j 2 | tsvedit rename /k i" 0 '{"i":1,"j":2}\n'
	check "bash -c 'tsvedit set /k 2 --in <(echo k: 1)'" 0 'k: 2\n'
}

@test "a text that needs no change is printed as it is" {
	check "echo 'k:  1' | tsvedit set /k 1" 0 'k:  1\n'
	check "echo 'k:  1' | tsvedit --optional delete /j" 0 'k:  1\n'
}

@test "nothing is printed if an edit fails" {
	check "echo 'port: 1' | tsvedit set /port 2 set /prot 3" 1 '' "tsvedit: '/prot' matches nothing; the nearest is '/port'\n"
	check "echo 'k: 1' | tsvedit append /k 2" 2 '' 'tsvedit: -:1: /k: append needs a sequence\n'
	check "printf 'k: 1\\nk: 2\\n' | tsvedit set /k 3 2>err" 2
}

@test "--stdout writes no file, and joins several into one stream" {
	put d/a.yaml 'k: 1'
	put d/b.yaml '# other\nj: 1\n'
	put d/c.yaml '---\nk: 3\n'
	age d/*
	check 'tsvedit --stdout set /k 2 --in d' 0 'k: 2\n---\n# other\nj: 1\n---\nk: 2\n'
	untouched d
}

@test "--stdout refuses files that make no stream together" {
	put a.toml 'k = 1\n'
	put b.toml 'k = 1\n'
	check 'tsvedit --stdout set /k 2 --in a.toml b.toml' 2 '' 'tsvedit: b.toml: TOML cannot follow the TOML of a.toml in one stream; print one file at a time\n'
}

@test "--diff and --follow-aliases work on a pipe" {
	check "echo 'k: 1' | tsvedit --diff set /k 2" 1 '--- -\n+++ -\n@@ -1 +1 @@\n-k: 1\n+k: 2\n'
	check "printf 'a: &x 1\\nb: *x\\n' | tsvedit --follow-aliases set /a 2" 0 'a: &x 2\nb: *x\n'
}
