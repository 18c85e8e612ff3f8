# Reading and editing JSON.
# The backslashes before closing quotes are for printf.
# shellcheck disable=SC1003
load helpers

# entry PATH TYPE VALUE [DOC]: a row for f.json.
entry() {
	row "$1" "$2" "$3" 0 f.json "${4-0}"
}

# becomes BEFORE AFTER: tsvpatch, given the rows on stdin, makes the one text the other.
becomes() {
	put f.json "$1"
	check tsvpatch 0
	holds f.json "$2"
}

# stays TEXT MESSAGE: tsvpatch refuses the rows on stdin and leaves the file whole.
stays() {
	put f.json "$1"
	check tsvpatch 2 '' "tsvpatch: $2\ntsvpatch: no file was written\n"
	holds f.json "$1"
}

# broken TEXT LINE MESSAGE
broken() {
	put f.json "$1"
	check 'json2tsv f.json >rows' 2 '' "json2tsv: f.json:$2: $3\n"
	[ "$(cut -f5 rows)" = error ]
}

holds_for() {
	check "'$PYTHON' '$SOURCE/tests/property/json_files.py' $1" 0
}

@test "a number is an int or a float as written, and a string is always a string" {
	put f.json '[-0, 123456789012345678901234, 1.50, 1e3, 1E-7, "no", "1", true, null, {}, []]'
	check 'json2tsv f.json | cut -f5-' 0 'int\t-0\nint\t123456789012345678901234\nfloat\t1.50\nfloat\t1e3\nfloat\t1E-7\nstr\tno\nstr\t1\nbool\ttrue\nnull\tnull\nmap\t\nseq\t\n'
}

@test "escapes are decoded, surrogate pairs included, and << is a key like any other" {
	put f.json '{"\\ud83d\\ude80\\/": "\\u00e9\\u20ac\\u0000\\n\\b\\"\\\\", "<<": {"7": 1}}'
	check 'json2tsv f.json | cut -f4-' 0 '/🚀~1\tstr\té€\\0\\n\b"\\\\\n/<</~:7\tint\t1\n'
}

@test "comments and last commas are read, and lines are counted as an editor counts them" {
	put f.json '\357\273\277// "no": 0\r\n{ /* two\r\nlines */ "a" // why\r: [1,\n"//",],\n} // end'
	check 'json2tsv f.json | cut -f3-' 0 '4\t/a/0\tint\t1\n5\t/a/1\tstr\t//\n'
}

@test "--comments gives the comment that ends an entry's line" {
	put f.json '{\n  // above\n  "a": 1, // one\n  "b": 2 /* two */\n}\n'
	check 'json2tsv --comments f.json | cut -f4-' 0 '/a\tabove\tabove\n/a\tint\t1\n/a\tcomment\tone\n/b\tint\t2\n/b\tcomment\ttwo\n'
}

@test "several values in a row are documents, and none is a null" {
	put f.json '{"a":1}\n\n[2]{} "x" 3\n'
	check 'json2tsv f.json | cut -f2-' 0 '0\t1\t/a\tint\t1\n1\t3\t/0\tint\t2\n2\t3\t.\tmap\t\n3\t3\t.\tstr\tx\n4\t3\t.\tint\t3\n'
	check 'echo "// nothing" | json2tsv | cut -f4-' 0 '.\tnull\t\n'
}

@test "a directory gives its JSON files, whatever the suffix's case" {
	for name in a.json b.JSONL c.jsonc d.ndjson e.yaml f.json5; do put "d/$name" '1\n'; done
	check 'json2tsv d | cut -f1' 0 'd/a.json\nd/b.JSONL\nd/c.jsonc\nd/d.ndjson\n'
}

@test "what is not JSON is refused with its line and its cause" {
	broken '{\n"a": b}' 2 "expected a value, but found 'b'"
	broken '{\na: 1}' 2 "expected a key in double quotes, but found 'a'"
	broken "['a']" 1 "expected a value, but found \"'\"; JSON's strings and keys take double quotes"
	broken '{"a" 1}' 1 "expected ':' after the key, but found '1'"
	broken '{"a": 1\n"b": 2}' 2 "expected ',' or '}', but found a string"
	broken '[1}' 1 "expected ',' or ']', but found '}'"
	broken '[1,,]' 1 "expected a value, but found ','"
	broken '{"a":' 1 'expected a value, but found the end of the file'
	broken '{}\n}' 2 "expected a value, but found '}'"
	broken '{"a":\n[1,\n2\n' 2 "the '[' on this line is never closed"
	broken '[\n/* open\n]' 2 'a comment is not closed with */'
	broken '# c\n1' 1 "expected a value, but found '#'; a comment starts with //"
	broken '[NaN]' 1 "expected a value, but found 'NaN'; JSON has no NaN and no infinity"
	broken '[\302\2401]' 1 'expected a value, but found U+00A0; that is a no-break space'
	broken '{"a": 1,\n"\\u0061": 2}' 2 "duplicate key 'a'; remove one of the two"
	broken '[\n"\351"]' 2 'byte 0xe9 is not UTF-8 (Latin-1?); save the file as UTF-8'
}

@test "numbers follow JSON's grammar" {
	for word in 01 +1 1. .5 1e 0x10 1_000 1.2.3; do
		broken "[$word]" 1 "expected a number such as 7, -0.5 or 1e3, but found '$word'"
	done
}

@test "a broken string is refused" {
	broken '"a\nb"' 1 'a string is not closed on its line; write a line break as \\n'
	broken '"a\tb"' 1 'a string holds a tab; write it as \\t'
	broken '"\033"' 1 'a string holds a control character; write it as a \\u escape'
	broken '"C:\\dir"' 1 'a string has an escape that JSON does not know; write a backslash as \\\\'
	broken '"C:\\users"' 1 '\\u needs four hexadecimal digits; write a backslash as \\\\'
	for half in '\\ud83d' '\\ude80' '\\ud83d\\u0041'; do
		broken "\"$half\"" 1 'a \\u escape is half of a surrogate pair, and UTF-8 cannot hold that'
	done
}

@test "nesting past the limit is refused at once, in little memory" {
	skip_if_sanitized
	{ repeat 256 '[' && printf 1 && repeat 256 ']'; } >deepest.json
	check 'json2tsv deepest.json | cut -f5-' 0 'int\t1\n'
	repeat 2000000 '[{"a":' >f.json
	check 'ulimit -v 200000; timeout 10 json2tsv -j1 f.json >rows' 2 '' 'json2tsv: f.json:1: nested deeper than the limit of 256 levels\n'
}

@test "an edit keeps comments and last commas" {
	entry /a int 2 | becomes '{\n  // tries\n  "a": 7, /* at most */\n}\n' '{\n  // tries\n  "a": 2, /* at most */\n}\n'
	entry /b str x | becomes '{\n\t"on": true // for now\n}' '{\n\t"on": true, // for now\n\t"b": "x"\n}'
	entry /b/c int 2 | becomes '{\n  "a": 1,\n}\n' '{\n  "a": 1,\n  "b": {\n    "c": 2,\n  },\n}\n'
	entry /a int 1 | becomes '{\n  // none yet\n}\n' '{\n  // none yet\n  "a": 1\n}\n'
}

@test "a removed entry takes its comma and its comments along" {
	entry /b del '' | becomes '{\n  "a": 1,\n  // on b\n  "b": 2 // two\n}\n' '{\n  "a": 1\n}\n'
	entry /0 del '' | becomes '[1, 2]' '[2]'
	entry /a del '' | becomes '{\n  "a": 1\n}\n' '{}\n'
}

@test "additions copy the file's indentation, line ends and spacing" {
	entry /m/k bool true | becomes '{\r\n    "a": 1\r\n}\r\n' '{\r\n    "a": 1,\r\n    "m": {\r\n        "k": true\r\n    }\r\n}\r\n'
	{ entry /a/- float 3 && entry /b/c int 4; } | becomes '{"a":[1]}' '{"a":[1,3.0],"b":{"c":4}}'
	entry /b/c int 2 | becomes '{ "a" : 1 }' '{ "a" : 1, "b" : { "c" : 2 } }'
	{ entry /b/0 int 2 && entry /b/1 int 3; } | becomes '{\n  "a": [1]\n}\n' '{\n  "a": [1],\n  "b": [2, 3]\n}\n'
	entry /-/n int 2 | becomes '[\n  { "n": 1 }\n]\n' '[\n  { "n": 1 },\n  { "n": 2 }\n]\n'
}

@test "empty brackets open up in an indented file, and not on one line" {
	entry /a/b int 1 | becomes '{\n\t"a": {}\n}\n' '{\n\t"a": {\n\t\t"b": 1\n\t}\n}\n'
	entry /a/b int 1 | becomes '{"a": {}}\n' '{"a": {"b": 1}}\n'
	entry /a int 1 | becomes '{}\n' '{\n  "a": 1\n}\n'
}

@test "entries are inserted, renamed and moved, with their comments" {
	{ entry /a/~+1 int 2 && entry /b before a && entry /b rename 'c"'; } |
		becomes '{\n  "a": [1, 3],\n  // on b\n  "b": 2 // two\n}\n' '{\n  // on b\n  "c\\"": 2, // two\n  "a": [1, 2, 3]\n}\n'
}

@test "any text can be a key or a value" {
	long=$(repeat 2000 k)
	entry "/$long" str $'\e\342\200\250🚀' | becomes '{"a": "\342\200\250"}' "{\"a\": \"\342\200\250\", \"$long\": \"\\\\u001B\\\\u2028🚀\"}"
}

@test "values get JSON's spellings, and the same rows change nothing more" {
	put f.json '[1.5, 1, 1, 1, 1, 1, 1]'
	{ entry /0 float 3 && entry /1 bool True && entry /2 bare no && entry /3 int 0x10 && entry /4 bare 1e3 &&
		entry /5 null '~' && entry /6 date 2030-01-02; } >r
	check 'tsvpatch r && tsvpatch r && cat f.json' 0 '[3.0, true, "no", 16, 1e3, null, "2030-01-02"]'
}

@test "what JSON cannot hold, or that has two readings, is refused" {
	entry /a float .inf | stays '{}' 'f.json: /a: JSON has no infinity and no NaN'
	entry /a 'str!Ref' x | stays '{}' 'f.json: /a: JSON has no tags; remove it from the type field to write the value'
	entry /~=1 int 1 | stays '{}' 'f.json: /~=1: JSON has no keys but strings; write ~: in place of ~='
	entry /a bare 0644 | stays '{}' 'f.json: /a: 0644 is 420 in YAML 1.1 and 644 in YAML 1.2'
}

@test "JSON Lines stay one document a line" {
	put f.jsonl '{"a":1,"b":2}\n{}\n{"a":3}\n'
	{ row /c/d int 4 0 f.jsonl 1 && row . del '' 0 f.jsonl 2 && row /e/0 int 5 0 f.jsonl '~+0'; } | check tsvpatch 0
	holds f.jsonl '{"e":[5]}\n{"a":1,"b":2}\n{"c":{"d":4}}\n'
}

@test "a new file is indented, unless it is JSON Lines" {
	{ row /a/0 null '' 0 new.json && row /a/0 int 1 0 new.jsonl && row /a int 2 0 new.jsonl 1; } | check 'tsvpatch --create' 0
	holds new.json '{\n  "a": [\n    null\n  ]\n}\n'
	holds new.jsonl '{"a":[1]}\n{"a":2}\n'
}

@test "random files give the values that they were written from" {
	holds_for reading
}

@test "a damaged file is refused if, and only if, Python's json refuses it" {
	holds_for verdicts
}

@test "random edits give the intended data in order, and comments stay with their entries" {
	holds_for patching
}

@test "an edited file looks as if Python's json had written it" {
	holds_for layout
}

@test "numbers keep their value between YAML 1.1, JSON and YAML 1.2" {
	holds_for numbers
}
