/* The interpreted-text roles of docutils and Sphinx. */
#ifndef CONFTSV_METRICS_ROLES_H
#define CONFTSV_METRICS_ROLES_H

#include "base/mem.h"
#include "base/str.h"

/* Letter case does not count. */
bool role_is_known(struct str name, arg_list more);

#endif
