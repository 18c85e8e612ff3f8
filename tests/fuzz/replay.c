/* Runs a fuzz target on the given files, in place of libFuzzer, and says how many there were. */
#include "base/file.h"
#include "fuzz.h"

int main(int argc, char **argv)
{
	struct error error = {0};
	struct file file = {0};

	for (int i = 1; i < argc; i++) {
		REQUIRE(file_read_bytes(&file, argv[i], &error));
		LLVMFuzzerTestOneInput((const uint8_t *)file.text.ptr, file.text.len);
	}
	buf_free(&file.text);
	printf("%d\n", argc - 1);
	return 0;
}
