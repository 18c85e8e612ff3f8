# Takes the examples out of a man page or the README. For the Nth, it writes N.sh, which runs the
# commands, and N.expected, the output that the page shows. An exit status other than 0 becomes
# output too, unless the page shows it with "echo $?".

function end_command(next_command) {
	if (running && next_command != "echo $?")
		print "_status=$?; [ $_status -eq 0 ] || echo \"[exit $_status]\"" > (count ".sh")
	running = 0
}

/^\.Bd -literal/ || /^```console/ {
	count++
	inside = 1
	is_man = /^\./
	printf "" > (count ".expected")
	next
}

inside && (/^\.Ed/ || /^```/) {
	end_command("")
	inside = 0
}

inside {
	if (is_man) {
		gsub(/\\&/, "")
		parts = split($0, part, /\\e/)
		for (i = 1; i <= parts; i++)
			$0 = (i == 1 ? "" : $0 "\\") part[i]
	}
	if (/^\$ /) {
		end_command(substr($0, 3))
		running = 1
	}
	if (/^[$>] /)
		print substr($0, 3) > (count ".sh")
	else
		print > (count ".expected")
}
