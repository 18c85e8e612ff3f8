#include "base/random.h"

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"

uint32_t random_number(void)
{
	static atomic_uint calls;
	uint64_t state = hash_number(hash_number(0, (uint64_t)getpid()), calls++);
	struct timespec time;

	clock_gettime(CLOCK_REALTIME, &time);
	return (uint32_t)hash_finish(hash_number(state, (uint64_t)time.tv_nsec));
}
