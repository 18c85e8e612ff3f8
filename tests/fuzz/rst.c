/* The check has a reason for each refusal, and accepts any text once it is escaped. */
#include "metrics/rst.h"
#include "fuzz.h"

void fuzz_rst(struct str input)
{
	struct buf escaped = {0};
	struct buf fault = {0};
	bool valid = rst_check(input, (arg_list){0}, &fault);

	REQUIRE(valid == (fault.len == 0));
	rst_add_escaped(&escaped, input);
	REQUIRE(rst_check(buf_str(&escaped), (arg_list){0}, &fault));
	buf_free(&escaped);
	buf_free(&fault);
}
