# Which known name a message suggests for a misspelt one.
# shellcheck disable=SC2016 # The dollars are for awk and the programs.
load helpers

# suggests WORD [NAME]
suggests() {
	check "enumq -f spec.yaml type $1" 1 '' "enumq: unknown key '$1'${2:+; the nearest is '$2'}\n"
}

@test "a name is suggested for one slip in three bytes, and four at most" {
	put spec.yaml 'arguments: {seed: , id: , cann_version: , checkpoint_interval_steps: }\n'
	for word in sead sed seeed sede SEEF; do suggests $word seed; done
	suggests cnan_verison cann_version
	suggests chekpoint_intervl_stps_ checkpoint_interval_steps
	for word in output is soad chekpoint_intrvl_stps_; do suggests $word; done
}

@test "of several near names the nearest wins, and then the first" {
	put spec.yaml 'arguments: {timeout_ms: , timeout_s: , timeout_m: }\n'
	suggests timeout_ timeout_s
}
