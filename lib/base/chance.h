/* Numbers that differ between calls and between processes. They are no secret. */
#ifndef CONFTSV_BASE_CHANCE_H
#define CONFTSV_BASE_CHANCE_H

#include <stdint.h>

/* Safe on any thread. */
uint32_t chance_number(void);

#endif
