# Copied nodes bring their text: format/origin.h, edit/copy_comments.h and edit/excerpt.h.
load helpers

PATH=$BUILD/tests:$PATH

samples() {
	cat >s.yaml <<-'END'
		# opening
		fleet:  # of ships
		  # the flagship
		  "aurora": &ship
		    crew: 'twelve'  # at least

		    # free-standing

		    log: |  # by hand
		      day one

		        # not a remark
		    motto: plain words
		      that go on
		  tender: *ship  # same build
		  barge:
		    <<: *ship
		    hold: !!str 40
		       # deeper
		ports:
		- name: Kiel  # home
		  # tides
		  depth: [4, 9]
		-   # unnamed
		  - >-
		    folded
		    text
		  - "two
		    lines"  # closing quote
		flags: [  # signal
		  red,  # port side
		  # between
		  {green: 1}
		]  # closing bracket
		empty: {}
		# final
	END
	cat >s.toml <<-'END'
		# opening
		title = 'fleet'  # literal
		# dotted
		owner.name = "Ada"  # first name
		owner.age  = 0x20

		# the flagship
		[ships.aurora]  # header
		crew   = { day = 8, night = 4 }  # shifts

		# free-standing

		"cargo list" = [  # signal
		  'tea',  # loose
		  # between
		  "rope",
		]  # closing bracket
		log = """
		  day one"""

		# first port
		[[ports]]
		name = "Kiel"  # home
		[ports.depth]
		low = 4  # tides

		[[ports]]
	END
	cat >s.jsonc <<-'END'
		// opening
		{
		  // the flagship
		  "aurora": {  // header
		    /* two
		       lines */
		    "crew": [8, 4],  // shifts
		    "log": "caf\u00e9"
		  },  // closing bracket
		  "ports": [
		    "Kiel",  /* home */
		    // between
		    {"low": 1e3},
		  ],
		  "empty": {}
		}
	END
	put plain.json '{\r\n\t"a": [1, 2],\r\n\t"b": {\r\n\t\t"c": "x"\r\n\t}\r\n}'
	put plain.yaml 'a:\r\n    - 1\r\n    - k: v\r\nb: |\r\n    x\r\n\r\nc: {d: []}\r\ne: 2'
}

@test "any node can be copied to any place, and no comment in it is dropped in silence" {
	# As any edit, a copy may not disturb an alias, nor cost a TOML table its comments.
	local fair='--follow-aliases|anchor is still in use|ports.*comment .home. would be lost|aurora: it would lose its comment'
	samples
	for from in s.yaml s.toml s.jsonc; do
		for to in s.yaml s.toml s.jsonc plain.json plain.yaml; do
			check "copy_node random $from ${SEED:-1} $to ${ROUNDS:-300} >out && sed -E '/$fair/d' out" 0
		done
	done
}

@test "a new entry brings its comments and quotes, indented anew and with the target's line ends" {
	samples
	put t.yaml 'x:\r\n    l:\r\n    - 1\r\n'
	check 'copy_node copy s.yaml /fleet/aurora t.yaml /x/l/-' 0 "x:\r\n    l:\r\n    - 1\r
    # the flagship\r\n    - crew: 'twelve'  # at least\r\n\r\n      # free-standing\r\n\r
      log: |  # by hand\r\n        day one\r\n\r\n          # not a remark\r
      motto: plain words\r\n        that go on\r\n"
}

@test "a replaced value brings only the comments inside it" {
	samples
	put t.yaml '# why\ny: 1  # own\n'
	check 'copy_node copy s.yaml /fleet/aurora/crew t.yaml /y' 0 "# why\ny: 'twelve'  # own\n"
	check 'copy_node copy s.yaml /fleet/aurora/log t.yaml /y' 0 '# why\ny: |  # own\n  day one\n\n    # not a remark\n'
}

@test "anchors inside a copy stay, unless the document has them already" {
	put f.yaml 'a:\n  p: &v 1\n  q: *v\n'
	put t.yaml 'z: 0\n'
	check 'copy_node copy f.yaml /a t.yaml /b' 0 'z: 0\nb:\n  p: &v 1\n  q: *v\n'
	check 'copy_node copy f.yaml /a f.yaml /b' 0 'a:\n  p: &v 1\n  q: *v\nb:\n  p: 1\n  q: 1\n'
}

@test "TOML sections and dotted keys keep their form under the new path" {
	samples
	put t.toml '[x]\ny = 1\n'
	check 'copy_node copy s.toml /ports t.toml /x/n' 0 '[x]\ny = 1\n\n# first port\n[[x.n]]
name = "Kiel"  # home\n\n[x.n.depth]\nlow = 4  # tides\n\n[[x.n]]\n'
	check 'copy_node copy s.toml /owner t.toml /x/n' 0 '[x]\ny = 1\n# dotted\nn.name = "Ada"  # first name\nn.age = 0x20\n'
}

@test "comments change their marks between formats, and one without a place is reported" {
	samples
	put t.jsonc '{\n  "y": 1 // own\n}\n'
	put t.json '{"y": 1}\n'
	check 'copy_node copy s.yaml /fleet/aurora/crew t.jsonc /n' 0 '{\n  "y": 1, // own\n  "n": "twelve"  // at least\n}\n'
	check 'copy_node copy s.jsonc /ports t.json /n' 0 '{"y": 1, "n": ["Kiel", {"low": 1e3}]}\nlost: home\nlost: between\n'
}

@test "a copy can be a new document" {
	samples
	put t.yaml 'z: 0\n'
	check 'copy_node copy s.yaml /ports/0 t.yaml +' 0 'z: 0\n---\nname: Kiel  # home\n# tides\ndepth: [4, 9]\n'
}

@test "a :yaml value with comments keeps them and its quotes, also when it is edited further" {
	put value '# why\na: "x"  # one\nb: [1]\n'
	put f.yaml 'k: 1\n'
	# shellcheck disable=SC2016 # The inner shell expands it.
	local edit='tsvedit put:yaml /m "$(cat value)"'
	for _ in once twice; do
		check "$edit --in f.yaml" 0
		holds f.yaml 'k: 1\nm:\n  # why\n  a: "x"  # one\n  b: [1]\n'
	done
	check "echo 'k: 1' | $edit set /m/a z" 0 'k: 1\nm:\n  # why\n  a: "z"  # one\n  b: [1]\n'
	check "echo 'k: 1' | tsvedit put:yaml /m '{a: \"x\"}'" 0 'k: 1\nm:\n  a: x\n'
	put f.json '{"k":1}\n'
	check "$edit --in f.json" 0 '' "tsvedit: f.json: /m/a: there is no place for the comment 'why'
tsvedit: f.json: /m/a: there is no place for the comment 'one'\n"
	holds f.json '{"k":1,"m":{"a":"x","b":[1]}}\n'
}

@test "an excerpt stands alone" {
	samples
	for file in s.yaml s.toml s.jsonc; do
		check "copy_node text $file . | diff - $file" 0
	done
	put f.yaml 'a: &x {k: 1}\nb:\n  c: *x  # shared\n'
	check 'copy_node text f.yaml /b' 0 'c: {k: 1}  # shared\n'
	check 'copy_node text s.toml /title' 0 "title = 'fleet'  # literal\n"
	check 'copy_node text s.jsonc /aurora' 0 '{  // header\n  /* two\n     lines */
  "crew": [8, 4],  // shifts\n  "log": "caf\\u00e9"\n}  // closing bracket\n'
}
