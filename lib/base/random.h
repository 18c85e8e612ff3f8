/* Numbers that differ between calls and between processes. They are no secret. */
#ifndef CONFTSV_BASE_RANDOM_H
#define CONFTSV_BASE_RANDOM_H

#include <stdint.h>

/* Safe on any thread. */
uint32_t random_number(void);

#endif
