/* One program holds every target. FUZZ_TARGET in the environment chooses. */
#include "base/mem.h"
#include "fuzz.h"

static const struct {
	const char *name;
	void (*run)(struct str input);
} targets[] = {
	{"rows", fuzz_rows},     {"json", fuzz_json},     {"query", fuzz_query},
	{"paths", fuzz_paths},   {"expr", fuzz_expr},     {"regex", fuzz_regex},
	{"rst", fuzz_rst},       {"schema", fuzz_schema}, {"spec", fuzz_spec},
	{"splice", fuzz_splice}, {"toml", fuzz_toml},     {"panel", fuzz_panel},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *name = getenv("FUZZ_TARGET");
	size_t chosen = 0;

	REQUIRE(name);
	while (chosen < COUNT_OF(targets) && strcmp(targets[chosen].name, name) != 0)
		chosen++;
	REQUIRE(chosen < COUNT_OF(targets));
	targets[chosen].run((struct str){(const char *)data, size});
	return 0;
}
